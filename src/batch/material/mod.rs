//! Fragment shader code that is chosen per draw.

mod library;
mod record;
mod reload;
mod scope_cache;
mod tokens;
mod translate;

use std::sync::Arc;

pub(crate) use record::SavedMaterial;
pub(super) use scope_cache::MaterialScopeCache;
use scope_cache::Revision;
use translate::{IMAGE_TYPE, Parameter};

use super::Uniform;
use crate::encoding::{MaterialCode, get_glsl_type};
use crate::reloadable::Reloadable;
use crate::{Error, Result, Sprite};

/// GLSL that computes the colour of a sprite's texels, with values for its uniforms. Any number of
/// materials share a frame's one draw call. See
/// [`Frame::with_material`](crate::Frame::with_material).
///
/// The source defines `vec4 material(Surface surface)` and any helpers, in the GLSL that 3.30 and ES
/// 3.00 share, with no `#version`. It may declare up to 32 uniforms of the types `float`, `vec2`,
/// `vec3`, `vec4` and `Image`. Colours have premultiplied alpha. The tint, flash, lights and masks
/// apply to the result.
///
/// | GLSL | Gives |
/// |---|---|
/// | `vec4 surface.color` | The sprite's own colour at this fragment |
/// | `vec2 surface.texel_position` | Where that is, in texels from the top left of the part drawn |
/// | `vec2 surface.size` | That part's size in texels |
/// | `vec2 surface.footprint` | The texels that one pixel spans |
/// | `vec2 surface.position` | The position in the viewport; in a projected view, in the world |
/// | `vec4 surface.params` | The numbers of [`Frame::with_params`](crate::Frame::with_params) |
/// | `vec4 sample_sprite(vec2 texel_position)` | The sprite's colour anywhere; transparent outside it |
/// | `vec4 sample_image(Image image, vec2 texel_position)` | Another sprite's, clamped to its edges |
/// | `vec2 image.size` | That sprite's size |
/// | `vec4 unpremultiply(vec4 color)` | The colour with straight alpha |
///
/// ```
/// # use onedraw::{Atlas, Batch, Material, Sprite, View};
/// let mut wave = Material::new(
///     "uniform float phase;
///      vec4 material(Surface surface) {
///          float shift = 2.0 * sin(phase + 0.3 * surface.texel_position.y);
///          return sample_sprite(surface.texel_position + vec2(shift, 0.0));
///      }",
/// )?;
/// wave.set_margin(2.0).set("phase", 1.5);
/// # let (mut atlas, mut batch, flag) = (Atlas::default(), Batch::default(), Sprite::NONE);
/// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.with_material(&wave, |frame| frame.sprite(flag, [20.0, 20.0]));
/// # Ok::<(), onedraw::Error>(())
/// ```
///
/// Create a material once. Clones share its code and have values of their own.
#[derive(Clone, Debug)]
#[doc(alias = "Shader")]
pub struct Material {
    code: Arc<MaterialCode>,
    parameters: Arc<[Parameter]>,
    /// One for each of `parameters`.
    values: Vec<Value>,
    margin: f32,
    revision: Revision,
    /// The first invalid call of a setter.
    error: Option<Error>,
    /// The latest version of the file that it was loaded from.
    latest: Option<Reloadable<Self>>,
}

#[derive(Clone, Copy, Debug)]
enum Value {
    Floats([f32; 4]),
    Image(Sprite),
}

impl Material {
    /// A material whose numbers are zero, and whose images are one white texel.
    ///
    /// # Errors
    /// [`Error::Shader`] if the source has no `material` function or an unsupported uniform. Other
    /// errors in it are found by [`Renderer::check_material`](crate::Renderer::check_material), or
    /// by the first draw.
    pub fn new(source: &str) -> Result<Self> {
        let (code, parameters) = translate::translate(source)?;
        let to_default = |parameter: &Parameter| match parameter.glsl_type {
            IMAGE_TYPE => Value::Image(Sprite::NONE),
            _ => Value::Floats([0.0; 4]),
        };
        let values = parameters.iter().map(to_default).collect();
        Ok(Self {
            code: code.into(),
            parameters: parameters.into(),
            values,
            margin: 0.0,
            revision: Revision::new(),
            error: None,
            latest: None,
        })
    }

    /// Sets a uniform for the draws that follow. After a wrong name or type, they are all rejected.
    #[inline]
    pub fn set<U: Uniform>(&mut self, name: &str, value: U) -> &mut Self {
        let mut floats = [0.0; 4];
        floats.iter_mut().zip(value.floats()).for_each(|(target, float)| *target = float);
        self.set_value(name, get_glsl_type(U::COMPONENTS), Value::Floats(floats))
    }

    /// Sets a `uniform Image` to a sprite of up to 65,535 pixels a side, as [`set`](Self::set) does.
    pub fn set_image(&mut self, name: &str, sprite: Sprite) -> &mut Self {
        self.set_value(name, IMAGE_TYPE, Value::Image(sprite))
    }

    /// Enlarges each sprite's quad by `margin` texels on every side, for a material that draws
    /// outside the sprite. Meshes and shapes are not enlarged.
    pub fn set_margin(&mut self, margin: f32) -> &mut Self {
        self.margin = margin;
        self.revision.advance();
        self
    }

    /// Returns the error of the first invalid call of a setter, and makes the material valid again.
    #[allow(dead_code, reason = "only the C interface, an optional layer, uses it")]
    pub(crate) fn take_error(&mut self) -> Option<Error> {
        self.error.take()
    }

    pub(crate) fn code(&self) -> &Arc<MaterialCode> {
        &self.code
    }

    #[inline]
    fn set_value(&mut self, name: &str, glsl_type: &'static str, value: Value) -> &mut Self {
        if let Some(reloaded) = self.get_reloaded() {
            *self = reloaded;
        }
        self.revision.advance();
        let is_match =
            |parameter: &Parameter| parameter.name == name && parameter.glsl_type == glsl_type;
        match self.parameters.iter().position(is_match) {
            Some(index) => self.values[index] = value,
            None => {
                self.error.get_or_insert_with(|| Error::Uniform { name: name.into(), glsl_type });
            }
        }
        self
    }
}
