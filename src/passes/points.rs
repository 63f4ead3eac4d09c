//! Decides whether a frame can be drawn as point primitives, by `shaders/point.vert`.

use super::texel_scale::{all_distinct_quads, compute_pixels_per_texel};
use crate::Atlas;
use crate::encoding::{DrawList, FlipFlags, ScopeData, ShaderFeatures, read_aux};
use crate::math::Vec2;

/// The largest side, in pixels, of a quad that is drawn as a point. Larger quads are bound by fill,
/// not by primitive setup.
const MAX_SIDE: f32 = 16.0;

/// Whether every quad of `list` is small and shows its texels at an integer scale, so that a point
/// draws exactly the same pixels. `max_point_side` is the back end's limit.
pub(super) fn fits_points(list: &DrawList<'_>, atlas: &Atlas, max_point_side: f32) -> bool {
    let [_, _, width, height] = list.view.viewport;
    (ShaderFeatures::SOURCE_RECTS | ShaderFeatures::FLASH).contains(list.features)
        && max_point_side.min(width.min(height) as f32) >= MAX_SIDE
        && all_distinct_quads(list, |quad| {
            let ScopeData { axes, .. } = read_aux(list.aux_data, quad.style.scope().aux_index());
            let size = Vec2::from(quad.size) * Vec2::new(axes[0][0], axes[1][1]);
            let is_positive_integer = |scale: f32| scale >= 1.0 && scale == scale as i32 as f32;
            size.all(|side| side <= MAX_SIDE)
                && !quad.style.flip().contains(FlipFlags::DIAGONAL)
                && compute_pixels_per_texel(list, atlas, quad)
                    .is_some_and(|scale| scale.all(is_positive_integer))
        })
}
