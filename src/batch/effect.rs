//! User-supplied fragment shader code for a whole frame.

use super::{Color, Frame};
use crate::encoding::{EffectData, UniformValue};

/// A fragment shader hook: GLSL that computes the final colour of each fragment of a frame, for
/// [`Frame::set_effect`] or [`Renderer::draw_with`](crate::Renderer::draw_with). To shade only some
/// draws, use a [`Material`](crate::Material).
///
/// The source defines `vec4 effect(Fragment f)` and any uniforms and helpers it needs, in the
/// GLSL that 3.30 and ES 3.00 share, with no `#version`. Names that start with `od_` or `OD_` are
/// reserved, and it can have no sampler. All colours, the result too, have straight alpha.
///
/// | `Fragment` field | Holds |
/// |---|---|
/// | `vec4 color` | What would be drawn: the texel, tinted and flashed |
/// | `vec4 texel` | The sprite's own colour |
/// | `vec4 tint` | Its tint |
/// | `vec2 texel_position` | Where in the sprite, or in the part drawn, in its pixels |
/// | `vec2 position` | Where in the viewport, in pixels; in a projected view, in the world |
/// | `vec4 params` | From [`Frame::with_params`](crate::Frame::with_params) |
///
/// ```
/// let mut grey = onedraw::Effect::new(
///     "uniform float amount;
///      vec4 effect(Fragment f) {
///          float light = dot(f.color.rgb, vec3(0.30, 0.59, 0.11));
///          return vec4(mix(f.color.rgb, vec3(light), amount), f.color.a);
///      }",
/// );
/// grey.set("amount", 0.8);
/// ```
///
/// An effect needs no context. Each renderer compiles it on first use, and frees that once the
/// effect is dropped.
#[derive(Debug)]
#[doc(alias = "Shader")]
pub struct Effect(pub(crate) EffectData);

impl Effect {
    /// An effect whose uniforms are all zero.
    pub fn new(source: &str) -> Self {
        Self(EffectData { source: source.into(), uniforms: Vec::new() })
    }

    /// Sets a uniform for the draws that follow. A wrong name or type is an error from the draw.
    pub fn set<U: Uniform>(&mut self, name: &str, value: U) -> &mut Self {
        self.set_array(name, &[value])
    }

    /// Sets an array of uniforms, such as a palette, from its first element on.
    pub fn set_array<U: Uniform>(&mut self, name: &str, values: &[U]) -> &mut Self {
        let uniform = match self.0.uniforms.iter().position(|uniform| uniform.name == name) {
            Some(index) => &mut self.0.uniforms[index],
            None => self
                .0
                .uniforms
                .push_mut(UniformValue { name: name.to_owned(), ..Default::default() }),
        };
        uniform.component_count = U::COMPONENTS;
        uniform.floats.clear();
        uniform.floats.extend(values.iter().flat_map(U::floats));
        self
    }
}

impl Frame<'_> {
    /// Passes every fragment of this frame through `effect`, with its uniforms as they are now. It
    /// is how an engine scene uses an effect.
    pub fn set_effect(&mut self, effect: &Effect) {
        let create = || EffectData { source: effect.0.source.clone(), uniforms: Vec::new() };
        self.batch.effect.get_or_insert_with(create).copy_from(&effect.0);
        self.batch.has_effect = true;
    }
}

/// A value for a `float`, a `vec2`, a `vec3`, a `vec4` or a `mat4` of an [`Effect`] or a
/// [`Material`](crate::Material).
pub trait Uniform {
    /// How many floats it has: 1 to 4, or 16.
    const COMPONENTS: usize;

    /// Those floats.
    fn floats(&self) -> impl Iterator<Item = f32>;
}

impl Uniform for f32 {
    const COMPONENTS: usize = 1;

    fn floats(&self) -> impl Iterator<Item = f32> {
        std::iter::once(*self)
    }
}

impl<const N: usize> Uniform for [f32; N] {
    const COMPONENTS: usize = N;

    fn floats(&self) -> impl Iterator<Item = f32> {
        self.iter().copied()
    }
}

impl Uniform for Color {
    const COMPONENTS: usize = 4;

    fn floats(&self) -> impl Iterator<Item = f32> {
        <[u8; 4]>::from(*self).into_iter().map(|channel| f32::from(channel) / 255.0)
    }
}
