//! Forward lighting: each lit fragment sums the lights of its tile, so that lit and unlit quads share
//! a draw call in any order.

mod grid;
mod light;
mod occluders;
mod shadow_cache;
mod shadow_map;

use grid::LightGrid;
pub use light::Light;
pub use occluders::Occluders;
use occluders::Segment;
use shadow_cache::ShadowCache;

use super::shading::SavedShading;
use super::{Color, Frame, Transform};
use crate::Error;
use crate::encoding::{IGNORES_SHADOWS, LightData, LightSetHeader, ShaderFeatures};
use crate::math::Bounds;

/// The ambient colour, the lights and the occluders that [`Frame::with_lighting`] applies.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Lighting<'a> {
    ambient: Color,
    lights: &'a [Light],
    occluders: Option<&'a Occluders>,
    moving_segments: &'a [Segment],
    shadow_softness: f32,
    shadow_bias: f32,
}

impl<'a> Lighting<'a> {
    /// The most lights that may be in view. Further ones are rejected.
    pub const MAX_LIGHTS: usize = 4096;

    /// `lights` on top of an `ambient` light that reaches everywhere, with no shadows. White ambient
    /// light leaves an image as it is.
    pub const fn new(ambient: Color, lights: &'a [Light]) -> Self {
        Self {
            ambient,
            lights,
            occluders: None,
            moving_segments: &[],
            shadow_softness: 0.0,
            shadow_bias: 0.0,
        }
    }

    /// Casts shadows from `occluders`.
    pub const fn occluders(self, occluders: &'a Occluders) -> Self {
        Self { occluders: Some(occluders), ..self }
    }

    /// Also casts shadows from segments that may change in each frame, such as doors. They are not
    /// indexed: each light tests each of them, and a light near one is not cached.
    pub const fn moving_occluders(self, segments: &'a [[[f32; 2]; 2]]) -> Self {
        Self { moving_segments: segments, ..self }
    }

    /// Blurs the edges of shadows over `angle` radians, as seen from the light. At the default of 0
    /// they are anti-aliased over one pixel.
    pub const fn shadow_softness(self, angle: f32) -> Self {
        Self { shadow_softness: angle, ..self }
    }

    /// Lets light travel `distance` past an occluder, so that the face of a wall is lit. The default
    /// is 0.
    #[doc(alias = "depth_bias")]
    pub const fn shadow_bias(self, distance: f32) -> Self {
        Self { shadow_bias: distance, ..self }
    }
}

/// What a batch keeps for lighting from one frame to the next.
#[derive(Default)]
pub(super) struct LightBuffers {
    /// The lights in view, and the visible part of each one's bounds.
    visible_lights: Vec<Light>,
    visible_bounds: Vec<Bounds>,
    encoded_lights: Vec<LightData>,
    shadows: ShadowCache,
}

impl LightBuffers {
    pub fn begin_frame(&mut self) {
        self.shadows.begin_frame();
    }
}

impl Frame<'_> {
    /// Multiplies what `draw` records by the ambient colour plus every light that reaches it. Lights
    /// and occluders are in the current coordinates. An inner call replaces an outer one.
    ///
    /// Only [`Blend::Normal`](super::Blend::Normal) is lit: the other modes emit light of their own, or
    /// filter what is lit already.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, Color, Light, Lighting, Occluders, Sprite, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// # let (hero, flame) = (Sprite::NONE, Sprite::NONE);
    /// let walls = Occluders::new([[[200.0, 100.0], [200.0, 300.0]]])?;
    ///
    /// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// let lights = [Light::point([120.0, 200.0], 250.0, Color::hex(0xffb060))];
    /// frame.with_lighting(Lighting::new(Color::hex(0x202038), &lights).occluders(&walls), |frame| {
    ///     frame.sprite(hero, [90.0, 180.0]);
    ///     frame.unlit(|frame| frame.sprite(flame, [120.0, 200.0]));
    /// });
    /// # Ok::<(), onedraw::Error>(())
    /// ```
    ///
    /// # Performance
    /// It uploads 2 KiB for each 128 lights in view, 48 bytes for each light, and 16 for each edge of
    /// its visibility polygon. That polygon is reused while the light does not move.
    pub fn with_lighting<R>(
        &mut self,
        lighting: Lighting<'_>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let saved = self.enter_lighting(lighting);
        self.draw_and_restore(saved, draw)
    }

    /// Exempts what `draw` records from the enclosing [`with_lighting`](Self::with_lighting).
    #[inline]
    #[doc(alias = "emissive", alias = "unshaded")]
    pub fn unlit<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_unlit();
        self.draw_and_restore(saved, draw)
    }

    /// Lights what `draw` records as if there were no occluders. A tree or a wall then stays lit
    /// although it casts a shadow itself.
    #[inline]
    pub fn without_shadows<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_without_shadows();
        self.draw_and_restore(saved, draw)
    }

    pub(crate) fn enter_lighting(&mut self, lighting: Lighting<'_>) -> SavedShading {
        self.enter_shading(|frame| {
            frame.batch.state.shading.lights = frame.push_light_set(lighting)
        })
    }

    #[inline]
    pub(crate) fn enter_unlit(&mut self) -> SavedShading {
        self.enter_shading(|frame| frame.batch.state.shading.lights = 0)
    }

    #[inline]
    pub(crate) fn enter_without_shadows(&mut self) -> SavedShading {
        let flag = if self.is_lit() { IGNORES_SHADOWS } else { 0 };
        self.enter_shading(|frame| frame.batch.state.shading.lights |= flag)
    }

    pub(super) fn is_lit(&self) -> bool {
        self.batch.state.shading.lights != 0
    }

    /// Appends a light set to the aux data, and returns its aux index, or 0 if nothing is visible.
    fn push_light_set(&mut self, lighting: Lighting<'_>) -> u32 {
        let Some(from_canvas) = self.to_canvas().inverse() else { return 0 };
        let lighting = self.validate_shadow_settings(lighting);
        let mut buffers = self.batch.light_buffers.take().unwrap_or_default();
        self.collect_visible_lights(lighting.lights, &mut buffers);
        let LightBuffers { visible_lights, visible_bounds, encoded_lights, shadows } =
            &mut *buffers;
        let (batch, grid) = (&mut *self.batch, LightGrid::new(visible_bounds.iter().copied()));

        let has_occluders = lighting.occluders.is_some() || !lighting.moving_segments.is_empty();
        encoded_lights.clear();
        encoded_lights.extend(visible_lights.iter().map(|light| {
            let mut data = light.encode(grid.origin);
            if has_occluders && light.casts_shadows {
                let map = shadows.get_map(light, lighting.occluders, lighting.moving_segments);
                (data.shadow_map, data.span_count) =
                    (batch.aux_data.push_all(map), map.len() as u32);
            }
            data
        }));

        let to_light_space = Transform::from_translation(-grid.origin) * from_canvas;
        let aux_index = batch.aux_data.push(LightSetHeader {
            axes: to_light_space.axes_to_f32(),
            translation: to_light_space.translation.cast().into(),
            tiles_per_unit: grid.tiles_per_unit.cast().into(),
            ambient: light::to_brightness(lighting.ambient),
            mask_texel_count: grid.mask_texel_count as u32,
            filter_radius: lighting.shadow_softness.max(0.0) / 2.0,
            depth_bias: lighting.shadow_bias,
            padding: [0; 2],
        });
        for masks in grid.compute_masks(visible_bounds) {
            batch.aux_data.push_all(&masks);
        }
        batch.aux_data.push_all(encoded_lights);

        batch.features |= ShaderFeatures::LIGHTS;
        if has_occluders {
            batch.features |= ShaderFeatures::SHADOWS;
        }
        if self.atlas.has_normal_maps() {
            batch.features |= ShaderFeatures::NORMAL_MAPS | ShaderFeatures::IMAGES;
        }
        batch.light_buffers = Some(buffers);
        aux_index
    }

    /// Returns `lighting` without the settings that it rejects.
    fn validate_shadow_settings<'l>(&mut self, mut lighting: Lighting<'l>) -> Lighting<'l> {
        let Lighting { shadow_softness, shadow_bias, moving_segments, .. } = lighting;
        if !self.validate_finite("shadow softness or bias", [shadow_softness, shadow_bias]) {
            (lighting.shadow_softness, lighting.shadow_bias) = (0.0, 0.0);
        }
        // A segment that is not finite has empty bounds, so no light visits it.
        self.validate_finite("occluder", moving_segments.iter().flatten().flatten().copied());
        lighting
    }

    fn collect_visible_lights(&mut self, lights: &[Light], buffers: &mut LightBuffers) {
        // An inner `with_z` changes what a projected view sees.
        let visible = if self.view().is_projected() { Bounds::UNBOUNDED } else { self.visible() };
        buffers.visible_lights.clear();
        buffers.visible_bounds.clear();
        for light in lights {
            let bounds = light.compute_bounds().intersection(visible);
            if !self.validate_finite("light", light.to_floats()) || bounds.is_empty() {
                continue;
            }
            if buffers.visible_lights.len() == Lighting::MAX_LIGHTS {
                self.reject(Error::TooManyLights { limit: Lighting::MAX_LIGHTS });
                continue;
            }
            buffers.visible_lights.push(*light);
            buffers.visible_bounds.push(bounds);
        }
    }
}
