//! Predicts which pixels the vertex shader will make a quad cover.

use super::PixelRect;
use crate::encoding::{QuadInstance, ScopeData, ScopeLinks};
use crate::math::Vec2;

/// One pixel in the fixed-point format used here.
const FIXED_ONE: i32 = 4096;
/// Exceeds the difference between the CPU's and the GPU's position for a corner.
const TOLERANCE: i32 = FIXED_ONE / 512;
/// Beyond this many pixels, the precision of `f32` is coarser than the tolerance.
const MAX_COORDINATE: f32 = 8192.0;

/// The axis-aligned bounding box of a quad, in canvas pixels.
pub(super) struct ScreenBounds {
    min: Vec2<f32>,
    max: Vec2<f32>,
    /// The quad is exactly this box: not rotated, mirrored or clipped.
    is_exact: bool,
}

impl ScreenBounds {
    /// `None` if the quad is too far from the origin to predict, or if a material may enlarge it.
    #[inline]
    pub fn new(quad: &QuadInstance, scope: &ScopeData) -> Option<Self> {
        let ([x_axis, y_axis], size) = (scope.axes.map(Vec2::from), Vec2::from(quad.size));
        let mut center = (-quad.style.anchor() + 0.5) * size;
        let mut half_size = size.abs() / 2.0;
        if quad.rotation != 0.0 {
            (center, half_size) =
                (Vec2::splat(0.0), Vec2::splat((center.abs() + half_size).length()));
        }
        let (local, translation) =
            (Vec2::from(quad.position) + center, Vec2::from(scope.translation));
        let center = x_axis * local.x + y_axis * local.y + translation;
        let half_size = x_axis.abs() * half_size.x + y_axis.abs() * half_size.y;
        let (min, max) = (center - half_size, center + half_size);

        let is_axis_aligned = (quad.rotation == 0.0) & (x_axis.y == 0.0) & (y_axis.x == 0.0);
        let is_unmirrored = (x_axis.x * size.x > 0.0) & (y_axis.y * size.y > 0.0);
        let [clip_min, clip_max] = scope.clip_rect.map(Vec2::from);
        let is_unclipped =
            clip_min.all_le(min) & max.all_le(clip_max) & (scope.links == ScopeLinks::NONE);
        let is_exact = is_axis_aligned & is_unmirrored & is_unclipped;
        let magnitude = center.abs() + half_size + translation.abs();
        ((magnitude.x + magnitude.y < MAX_COORDINATE) & !scope.links.has_shading())
            .then_some(Self { min, max, is_exact })
    }

    /// The pixels that the quad fills, unless an edge is too close to a pixel centre to be certain.
    #[inline]
    pub fn to_exact_pixels(&self, subpixel_count: u32) -> Option<PixelRect> {
        // `OD_EDGE_BIAS` in the shaders.
        let edge_bias = FIXED_ONE >> (subpixel_count.ilog2() + 1);
        let mut is_certain = self.is_exact;
        let [start, end] = [self.min, self.max].map(|corner| {
            corner.map(|edge| {
                // The cast truncates by at most an eighth of the tolerance.
                let fixed = (edge * FIXED_ONE as f32) as i32 + FIXED_ONE / 2 - edge_bias;
                is_certain &= (fixed + TOLERANCE) & (FIXED_ONE - 1) > 2 * TOLERANCE;
                fixed >> FIXED_ONE.ilog2()
            })
        });
        is_certain.then_some(PixelRect { position: start, size: end - start })
    }

    /// Whether the quad's size is `size`, so that its texels line up with the pixels throughout.
    #[inline]
    pub fn has_size(&self, size: Vec2<i32>) -> bool {
        let error = (self.max - self.min - size.cast::<f32>()).abs();
        error.x + error.y < TOLERANCE as f32 / FIXED_ONE as f32
    }

    /// Pixels that certainly contain the quad.
    #[inline]
    pub fn to_enclosing_pixels(&self) -> PixelRect {
        let position = self.min.cast::<i32>() - 1;
        PixelRect { position, size: self.max.cast::<i32>() + 1 - position }
    }
}
