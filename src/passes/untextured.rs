//! Leaves texture sampling out of a frame of only shapes.

use crate::Atlas;
use crate::encoding::{DrawList, QuadKind, ShaderFeatures};

/// Whether `list` has shapes or paths, and all of its quads show the white texel.
pub(super) fn is_untextured(list: &DrawList<'_>, atlas: &Atlas) -> bool {
    let white_slot = Some(atlas.white_sprite().slot());
    list.features.intersects(ShaderFeatures::SHAPES | ShaderFeatures::PATHS)
        && list.instances.iter().all(|quad| {
            quad.source.as_any_slot() == white_slot || quad.source.kind() == QuadKind::STYLED_SHAPE
        })
}
