//! Nine-slice panels.

use super::sprites::to_source;
use super::{Color, Frame, Place, Rect, Transform};
use crate::encoding::{
    NineSliceSource, QuadInstance, QuadKind, ShaderFeatures, SourceRect, SourceRef,
};
use crate::math::Vec2;
use crate::{Error, Region, Result, Sprite};

/// A frame's first panels are nine quads each. A panel in one quad adds shader work to every
/// fragment of the frame, which only pays once there are many.
const MAX_PANELS_AS_NINE_QUADS: usize = 32;

/// A sprite whose corners keep their size while its edges and centre stretch.
///
/// ```
/// # use onedraw::{Atlas, Batch, Color, NineSlice, Pixels, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// # let sprite = atlas.add(Pixels::new(12, 12, &[255; 576])?)?;
/// let panel = NineSlice::new(sprite, [4, 4, 4, 4])?.border_scale(2.0);
/// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.nine_slice(&panel, [20.0, 20.0, 300.0, 80.0], Color::WHITE);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "NinePatch")]
pub struct NineSlice {
    sprite: Sprite,
    /// The four edges along each axis, in the sprite's pixels.
    edges: [[u32; 4]; 2],
    borders: [u32; 4],
    border_scale: f32,
}

impl NineSlice {
    /// Slices a sprite by the widths of its left, top, right and bottom borders.
    ///
    /// # Errors
    /// [`Error::RegionOutside`] if the borders leave no centre.
    pub fn new(sprite: Sprite, borders: [u32; 4]) -> Result<Self> {
        let ([left, top, right, bottom], size) = (borders, sprite.pixel_size());
        let subtract_borders =
            |side: u32, leading, trailing| side.saturating_sub(leading).saturating_sub(trailing);
        let center = Region::new(
            left,
            top,
            subtract_borders(size[0], left, right),
            subtract_borders(size[1], top, bottom),
        );
        if center.area() == 0 {
            return Err(Error::RegionOutside { region: center, size });
        }
        let edges = [[0, left, center.right(), size[0]], [0, top, center.bottom(), size[1]]];
        Ok(Self { sprite, edges, borders, border_scale: 1.0 })
    }

    /// Draws the borders at this multiple of their size.
    #[must_use]
    pub fn border_scale(self, border_scale: f32) -> Self {
        Self { border_scale, ..self }
    }
}

impl Frame<'_> {
    /// Draws a panel over a rectangle. In one too small for its borders, they shrink to fit.
    #[inline]
    pub fn nine_slice(&mut self, panel: &NineSlice, rect: impl Into<Rect>, tint: Color) {
        let (sprite, place) = (panel.sprite, Place::from(rect.into()).tint(tint));
        let quad = place.to_fast_path_quad(to_source(sprite), sprite.extent(), self.scope.origin);
        if self.batch.nine_slice_count < MAX_PANELS_AS_NINE_QUADS
            || !(self.fits_one_quad(panel, &quad) && self.scope.may_be_visible(&quad))
        {
            return self.push_nine_quads(panel, quad);
        }
        let aux_index = self.batch.aux_data.push(NineSliceSource {
            rect: SourceRect::new(sprite.slot(), Region::whole(sprite.pixel_size()), 0),
            borders: panel.borders.map(|width| width as u16),
            border_scale: panel.border_scale.abs(),
            padding: 0,
        });
        let source =
            SourceRef::from_aux(aux_index).with_kind(QuadKind::NINE_SLICE).with_unsmoothed(true);
        self.batch.push(&self.scope, QuadInstance { source, ..quad });
        self.batch.features |= ShaderFeatures::NINE_SLICES | ShaderFeatures::SOURCE_RECTS;
    }

    /// The shader can neither filter within each slice nor shrink the borders.
    #[inline]
    fn fits_one_quad(&self, panel: &NineSlice, quad: &QuadInstance) -> bool {
        let ([left, top, right, bottom], scale) = (panel.borders, panel.border_scale.abs());
        let min_size = (Vec2::new(left + right, top + bottom).cast::<f32>() + 1.0) * scale;
        panel.sprite.flags().is_empty()
            && self.batch.state.shading.material == 0
            && self.atlas.contains(panel.sprite)
            && !self.smooths(Transform::IDENTITY.scale([scale; 2]))
            && scale > 0.0
            && min_size.all_lt(Vec2::from(quad.size).abs())
            && self.scope.is_within_guard_band(quad)
    }

    fn push_nine_quads(&mut self, panel: &NineSlice, whole: QuadInstance) {
        self.batch.nine_slice_count += 1;
        if !(self.validate_sprite(panel.sprite)
            && self.validate_finite("rectangle", whole.position.into_iter().chain(whole.size))
            && self.validate_finite("border scale", [panel.border_scale]))
        {
            return;
        }
        if !self.scope.may_be_visible(&whole) {
            self.batch.culled_count += 1;
            return;
        }
        let [xs, ys] = panel.edges;
        let borders = panel.borders.map(|width| width as f32 * panel.border_scale.abs());
        // The sharp filter treats a panel as a whole, by the scale of its corners.
        let is_unsmoothed = self.view().is_sharp()
            && !self.smooths(Transform::IDENTITY.scale([panel.border_scale; 2]));
        let whole = QuadInstance { source: whole.source.with_unsmoothed(is_unsmoothed), ..whole };
        for (Vec2 { x: column, y: row }, quad) in slice_quad(whole, borders) {
            let (x, y) = (xs[column], ys[row]);
            let part = Region::new(x, y, xs[column + 1] - x, ys[row + 1] - y);
            self.push_part(panel.sprite, part, quad, 0);
        }
    }
}

/// Cuts the left, top, right and bottom `borders` from `whole`, and returns the column, row and quad
/// of each slice that has an area.
pub(super) fn slice_quad(
    whole: QuadInstance,
    [left, top, right, bottom]: [f32; 4],
) -> impl Iterator<Item = (Vec2<usize>, QuadInstance)> {
    let columns = slice_axis(whole.position[0], whole.size[0], left, right);
    let rows = slice_axis(whole.position[1], whole.size[1], top, bottom);
    (0..9).filter_map(move |index| {
        let cell = Vec2::new(index % 3, index / 3);
        let ((x, width), (y, height)) = (columns[cell.x], rows[cell.y]);
        let quad = QuadInstance { position: [x, y], size: [width, height], ..whole };
        (width != 0.0 && height != 0.0).then_some((cell, quad))
    })
}

/// The start and signed length of the three slices along one axis.
fn slice_axis(start: f32, signed_length: f32, leading: f32, trailing: f32) -> [(f32, f32); 3] {
    let length = signed_length.abs();
    let border_scale =
        if leading + trailing > length { length / (leading + trailing) } else { 1.0 };
    let center = (length - leading - trailing).max(0.0);
    // Each slice starts at the same sum that the shader computes for the end of the previous one.
    let mut end = start;
    [leading * border_scale, center, trailing * border_scale].map(|length| {
        let (start, length) = (end, length.copysign(signed_length));
        end += length;
        (start, length)
    })
}
