//! Masks: clips of any shape, whose edges may be soft.

use bytemuck::Pod;

use super::path::{PathStyle, Segment};
use super::saved_state::SavedState;
use super::shapes::ShapeGeometry;
use super::sprites::{compute_texel_transform, to_source};
use super::{FillRule, Frame, Path, Place, Shape, Stroke, Transform};
use crate::encoding::{ClipFlags, ClipNode, ImageMask, ShaderFeatures};
use crate::math::{Bounds, Vec2};
use crate::{Error, Region, Result, Sprite};

/// How far anti-aliasing may extend a mask, in pixels.
const EDGE_MARGIN: f64 = 1.5;

/// What [`Frame::with_mask`] shows. A [`Shape`] or a `&`[`Path`] converts to it.
#[derive(Clone, Copy, Debug)]
#[must_use]
#[doc(alias = "stencil")]
pub struct Mask<'a> {
    source: MaskSource<'a>,
    is_inverted: bool,
}

#[derive(Clone, Copy, Debug)]
enum MaskSource<'a> {
    Shape(Shape),
    Sprite(Sprite, Place),
    Fill(&'a Path),
    Stroke(&'a Path, Stroke<'a>),
}

impl<'a> Mask<'a> {
    /// The alpha of a sprite, where [`Frame::sprite`] would draw it. The tint's alpha multiplies it.
    pub fn sprite(sprite: Sprite, place: impl Into<Place>) -> Self {
        Self::new(MaskSource::Sprite(sprite, place.into()))
    }

    /// What [`Frame::stroke_path`] would cover.
    pub fn stroke(path: &'a Path, stroke: Stroke<'a>) -> Self {
        Self::new(MaskSource::Stroke(path, stroke))
    }

    /// Shows what this mask hides, and hides what it shows.
    pub const fn inverted(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }

    const fn new(source: MaskSource<'a>) -> Self {
        Self { source, is_inverted: false }
    }
}

impl From<Shape> for Mask<'_> {
    fn from(shape: Shape) -> Self {
        Self::new(MaskSource::Shape(shape))
    }
}

impl<'a> From<&'a Path> for Mask<'a> {
    /// What [`Frame::fill_path`] would cover.
    fn from(path: &'a Path) -> Self {
        Self::new(MaskSource::Fill(path))
    }
}

impl Frame<'_> {
    /// Multiplies the opacity of each thing that `draw` records by the coverage of `mask`, which is
    /// in the current coordinates. Masks and clips nest. A rejected mask hides everything.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, Place, Shape, Sprite, View};
    /// # let (mut atlas, mut batch, portrait) = (Atlas::default(), Batch::default(), Sprite::NONE);
    /// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// frame.with_mask(Shape::circle([64.0, 64.0], 48.0).blur(4.0), |frame| {
    ///     frame.sprite(portrait, Place::centered([64.0, 64.0]));
    /// });
    /// ```
    pub fn with_mask<'m, R>(
        &mut self,
        mask: impl Into<Mask<'m>>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let saved = self.enter_mask(mask.into());
        self.draw_and_restore(saved, draw)
    }

    pub(crate) fn enter_mask(&mut self, mask: Mask<'_>) -> SavedState {
        self.enter_state(|frame| frame.apply_mask(mask))
    }

    /// The longer side of a window pixel at `point`, in the current units.
    pub(super) fn compute_pixel_size(&self, point: Vec2<f64>) -> f64 {
        let to_pixels = self.view().canvas_to_pixels(self.batch.state.z);
        to_pixels.pre_transform(self.to_canvas()).compute_pixel_size(point)
    }

    /// `bounds`, which are in the current coordinates, with a margin for anti-aliasing.
    pub(super) fn expand_by_pixels(&self, bounds: Bounds) -> Bounds {
        let pixel_sizes = bounds.corners().map(|corner| self.compute_pixel_size(corner));
        bounds.expand(EDGE_MARGIN * pixel_sizes.into_iter().fold(0.0, f64::max))
    }

    /// Adds a node to the current state's chain, followed by its `data`. The mask covers nothing
    /// outside `bounds`, which are in the current coordinates, before it is inverted.
    pub(super) fn push_mask_node(
        &mut self,
        from_canvas: Transform,
        mut flags: ClipFlags,
        data: impl Pod,
        bounds: Bounds,
        is_inverted: bool,
    ) {
        let bounds = self.to_canvas().apply_to_bounds(self.expand_by_pixels(bounds));
        let batch = &mut *self.batch;
        if !is_inverted {
            batch.state.clip_bounds = batch.state.clip_bounds.intersection(bounds);
        }
        flags.set(ClipFlags::INVERTED, is_inverted);
        batch.state.clip_chain = batch.aux_data.push(ClipNode {
            axes: from_canvas.axes_to_f32(),
            translation: from_canvas.translation.cast().into(),
            flags,
            next: batch.state.clip_chain,
        });
        batch.aux_data.push(data);
        batch.state.has_mask = true;
        batch.features |= ShaderFeatures::CLIP | ShaderFeatures::CLIP_CHAIN | ShaderFeatures::MASKS;
    }

    fn apply_mask(&mut self, Mask { source, is_inverted }: Mask<'_>) {
        let identity = Transform::IDENTITY;
        let result = match source {
            MaskSource::Shape(shape) => self.apply_shape_mask(shape, is_inverted),
            MaskSource::Sprite(sprite, place) => self.apply_sprite_mask(sprite, place, is_inverted),
            MaskSource::Fill(path) => {
                let style = PathStyle::Fill(path.fill_rule());
                self.apply_path_mask(path.segments(), style, identity, is_inverted)
            }
            MaskSource::Stroke(path, stroke) => {
                let style = PathStyle::Stroke(stroke);
                self.apply_path_mask(path.segments(), style, identity, is_inverted)
            }
        };
        if !result.as_ref().is_ok_and(|&has_area| has_area || is_inverted) {
            self.batch.state.clip_bounds = Bounds::EMPTY;
        }
        if let Err(reason) = result {
            self.reject(reason);
        }
    }

    // These three return whether the mask has any area. If not, they add no node.

    fn apply_shape_mask(&mut self, shape: Shape, is_inverted: bool) -> Result<bool> {
        let Some(geometry) = ShapeGeometry::new(shape)? else { return Ok(false) };
        let size = geometry.outer_bounds().size();
        if size.x + size.y >= self.scope.max_radius.into() && !geometry.is_blurred() {
            let style = PathStyle::Fill(FillRule::NonZero);
            return self.apply_path_mask(
                geometry.to_segments(),
                style,
                geometry.to_local,
                is_inverted,
            );
        }
        let to_canvas = self.to_canvas() * geometry.centered_to_local();
        let Some(from_canvas) = to_canvas.inverse() else { return Ok(false) };
        // The shape's units become about those of the canvas, so that no square overflows.
        let scale = to_canvas.max_element();
        let from_canvas = Transform::from_scale(Vec2::splat(scale)) * from_canvas;
        let (is_aliased, mut flags) = (self.batch.is_aliased, ClipFlags::SHAPE);
        flags.set(ClipFlags::UNBIASED, !is_aliased && !self.view().is_projected());
        self.batch.features |= geometry.shader_features();
        let bounds = geometry.to_local.apply_to_bounds(geometry.outer_bounds());
        let data = geometry.to_data(scale, is_aliased);
        self.push_mask_node(from_canvas, flags, data, bounds, is_inverted);
        Ok(true)
    }

    fn apply_sprite_mask(
        &mut self,
        sprite: Sprite,
        place: Place,
        is_inverted: bool,
    ) -> Result<bool> {
        if sprite == Sprite::NONE {
            return Ok(false);
        }
        if !self.atlas.contains(sprite) {
            return Err(Error::UnknownSprite);
        }
        self.validate_sprite(sprite);
        let quad = place.to_quad(to_source(sprite), sprite.extent(), self.scope.origin);
        let trimmed_rect = self.atlas.trimmed_rect(sprite);
        let to_local = Transform::from_translation(self.scope.origin.cast())
            * compute_texel_transform(Region::whole(sprite.pixel_size()), &quad)
                .pre_translate(trimmed_rect.position().cast());
        if !to_local.is_finite() {
            return Err(Error::NotFinite { parameter: "position, size or rotation" });
        }
        let Some(from_canvas) = (self.to_canvas() * to_local).inverse() else { return Ok(false) };
        let size = Vec2::from(trimmed_rect.size()).cast::<f64>();
        let data = ImageMask {
            slot: sprite.slot(),
            padding: [0; 3],
            size: size.cast().into(),
            opacity: f32::from(quad.tint.to_le_bytes()[3]) / 255.0,
            trailing_padding: 0,
        };
        self.batch.features |= ShaderFeatures::IMAGES;
        let bounds = to_local.apply_to_bounds(Bounds { min: Vec2::splat(0.0), max: size });
        self.push_mask_node(from_canvas, ClipFlags::IMAGE, data, bounds, is_inverted);
        Ok(true)
    }

    fn apply_path_mask(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        style: PathStyle<'_>,
        to_local: Transform,
        is_inverted: bool,
    ) -> Result<bool> {
        let path = self.bin_path(segments, style, to_local)?;
        Ok(path.map(|path| self.push_path_mask(&path, is_inverted)).is_some())
    }
}
