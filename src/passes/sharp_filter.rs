//! Leaves the sharp filter out of a frame in which it would change no pixel.

use super::texel_scale::{all_distinct_quads, compute_pixels_per_texel};
use crate::Atlas;
use crate::encoding::{DrawList, ShaderFeatures, is_integer_ratio};

/// Whether the filter may change any pixel of `list`. It is the conservative counterpart of
/// `needs_smoothing` in `shaders/sprite.vert`.
pub(super) fn needs_sharp_filter(list: &DrawList<'_>, atlas: &Atlas) -> bool {
    let white_slot = atlas.white_sprite().slot();
    // Beside lights or materials the filter costs little, and their many scopes make the scan slow.
    list.view.projection.is_some()
        || list.features.intersects(ShaderFeatures::LIGHTS | ShaderFeatures::MATERIALS)
        || !all_distinct_quads(list, |quad| {
            quad.source.is_unsmoothed()
                || quad.source.as_any_slot() == Some(white_slot)
                || compute_pixels_per_texel(list, atlas, quad)
                    .is_some_and(|scale| scale.all(is_integer_ratio))
        })
}
