//! Assembles the GLSL of one shader variant.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::capabilities::Capabilities;
use crate::encoding::{EffectData, MaterialCode, ShaderFeatures, write_glsl_defines};

/// The start of both stages.
const COMMON_FILES: &[&str] =
    &[include_str!("../../shaders/encoding.glsl"), include_str!("../../shaders/varyings.glsl")];
/// What each stage's `main` calls. A feature's file is empty unless its macro is defined.
#[rustfmt::skip]
const VERTEX_FILES: &[&str] = &[
    include_str!("../../shaders/vertex_common.glsl"),
    include_str!("../../shaders/material.vert"),
    include_str!("../../shaders/mipmap.vert"),
    include_str!("../../shaders/animation.vert"),
    include_str!("../../shaders/lights.vert"),
    include_str!("../../shaders/shape.vert"),
];
#[rustfmt::skip]
const FRAGMENT_FILES: &[&str] = &[
    include_str!("../../shaders/pages.glsl"),
    include_str!("../../shaders/image.glsl"),
    include_str!("../../shaders/mipmap.glsl"),
    include_str!("../../shaders/distance_field.glsl"),
    include_str!("../../shaders/tile_lookup.glsl"),
    include_str!("../../shaders/lights.glsl"),
    include_str!("../../shaders/shape.glsl"),
    include_str!("../../shaders/path.glsl"),
    include_str!("../../shaders/coverage.glsl"),
];
const POINT_VERTEX_MAIN: &str = include_str!("../../shaders/point.vert");
const QUAD_VERTEX_MAIN: &str = include_str!("../../shaders/sprite.vert");
const FRAGMENT_MAIN: &str = include_str!("../../shaders/sprite.frag");
/// It follows the rest, so that its unprefixed names hide none of theirs.
const MATERIAL_INTERFACE: &str = include_str!("../../shaders/material.frag");

/// All that the source of a variant depends on, apart from the context.
#[derive(Clone, Copy)]
pub(super) struct ShaderKey<'a> {
    pub features: ShaderFeatures,
    pub materials: &'a [Arc<MaterialCode>],
    pub effect: Option<&'a EffectData>,
}

/// Returns each stage with its source.
pub(super) fn build_sources(
    capabilities: &Capabilities,
    ShaderKey { features, materials, effect }: ShaderKey<'_>,
) -> [(u32, String); 2] {
    let mut header = String::new();
    write_header(&mut header, capabilities, features, effect.is_some())
        .expect("writing to a String cannot fail");
    let draws_points = features.contains(ShaderFeatures::POINTS);
    let vertex_main = if draws_points { POINT_VERTEX_MAIN } else { QUAD_VERTEX_MAIN };
    let materials = join_materials(features, materials);
    // User code restarts the line count, so that errors name its own lines.
    let effect = effect.map_or(String::new(), |effect| format!("#line 1\n{}\n", effect.source));
    let [common, vertex, fragment] =
        [COMMON_FILES, VERTEX_FILES, FRAGMENT_FILES].map(<[_]>::concat);
    [
        (
            glow::VERTEX_SHADER,
            format!("{header}#define OD_VERTEX_STAGE\n{common}{vertex}{vertex_main}"),
        ),
        (
            glow::FRAGMENT_SHADER,
            format!("{header}{common}{fragment}{FRAGMENT_MAIN}{materials}{effect}"),
        ),
    ]
}

/// Removes the prefixes of the materials' names from a compiler's `log`.
pub(super) fn restore_material_names(log: String, key: ShaderKey<'_>) -> String {
    key.materials.iter().fold(log, |log, code| log.replace(&MaterialCode::to_prefix(code.id), ""))
}

/// The code of all `materials`, and the function that selects one.
fn join_materials(features: ShaderFeatures, materials: &[Arc<MaterialCode>]) -> String {
    if !features.contains(ShaderFeatures::MATERIALS) {
        return String::new();
    }
    let (mut code, mut calls) = (String::new(), String::new());
    for MaterialCode { id, glsl } in materials.iter().map(Arc::as_ref) {
        let prefix = MaterialCode::to_prefix(*id);
        code += &format!("#line 1\n{glsl}");
        calls += &format!("if (od_id == {id}u) return {prefix}od_main(od_surface, od_offset);\n");
    }
    format!(
        "{MATERIAL_INTERFACE}{code}\
         vec4 od_call_material(uint od_id, Surface od_surface, int od_offset) {{\n\
         {calls}return od_surface.color;\n}}\n"
    )
}

fn write_header(
    glsl: &mut String,
    capabilities: &Capabilities,
    features: ShaderFeatures,
    has_effect: bool,
) -> fmt::Result {
    writeln!(glsl, "#version {}", if capabilities.is_desktop { "330 core" } else { "300 es" })?;
    if features.contains(ShaderFeatures::DUAL_SOURCE) && !capabilities.is_desktop {
        writeln!(glsl, "#extension GL_EXT_blend_func_extended : enable")?;
    }
    writeln!(glsl, "#define OD_SUBPIXEL_COUNT {}.0", capabilities.subpixel_count)?;
    if capabilities.has_buffer_storage {
        writeln!(glsl, "#define OD_STREAM_BUFFER")?;
    }
    if has_effect {
        writeln!(glsl, "#define OD_EFFECT")?;
    }
    write_glsl_defines(glsl, features)
}
