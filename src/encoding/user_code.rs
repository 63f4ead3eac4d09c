//! GLSL that a user supplies: a frame's effect, and its materials.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

/// The source and uniforms of a public `Effect`.
#[derive(Debug)]
pub(crate) struct EffectData {
    /// Its address identifies the effect.
    pub source: Arc<str>,
    pub uniforms: Vec<UniformValue>,
}

#[derive(Debug, Default)]
pub(crate) struct UniformValue {
    pub name: String,
    /// The floats in one array element.
    pub component_count: usize,
    pub floats: Vec<f32>,
}

impl EffectData {
    pub fn contains_identifier(&self, name: &str) -> bool {
        self.source.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == name)
    }

    /// Makes this a copy of `other`, reusing its allocations.
    pub fn copy_from(&mut self, other: &Self) {
        self.source.clone_from(&other.source);
        self.uniforms.resize_with(other.uniforms.len(), UniformValue::default);
        for (copy, original) in self.uniforms.iter_mut().zip(&other.uniforms) {
            copy.name.clone_from(&original.name);
            copy.component_count = original.component_count;
            copy.floats.clone_from(&original.floats);
        }
    }
}

/// The name of the GLSL type that has `component_count` floats.
pub(crate) fn get_glsl_type(component_count: usize) -> &'static str {
    match component_count {
        1 => "float",
        2 => "vec2",
        3 => "vec3",
        4 => "vec4",
        16 => "mat4",
        _ => "of that many floats",
    }
}

/// A material's GLSL, ready to be linked beside other materials.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct MaterialCode {
    /// A hash of the user's source, so that equal sources share their programs.
    pub id: u32,
    /// Its global names start with [`to_prefix`](Self::to_prefix). It defines
    /// `vec4 PREFIXod_main(Surface surface, int parameter_offset)`.
    pub glsl: String,
}

impl MaterialCode {
    pub fn to_prefix(id: u32) -> String {
        format!("od_{id:08x}")
    }
}

/// Aux data: one use of a material. A texel for each of its parameters follows. GLSL twin:
/// `od_MaterialHeader`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MaterialHeader {
    pub id: u32,
    /// The texels by which a sprite's quad grows on each side.
    pub margin: f32,
    pub padding: [u32; 2],
}

/// Aux data: a material's parameter of type `Image`. GLSL twin: `od_decode_image`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ImageParameter {
    pub slot: u32,
    pub size: [u16; 2],
    /// The part that is not padding.
    pub trimmed_offset: [u16; 2],
    pub trimmed_size: [u16; 2],
}
