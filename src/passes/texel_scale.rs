//! The scale at which a draw list's quads show their texels.

use crate::encoding::{DrawList, QuadInstance, QuadKind, ScopeData, SourceRect, read_aux};
use crate::math::Vec2;
use crate::{Atlas, Flip};

/// Whether `predicate` holds for every instance. It is not called again for an instance that differs
/// from the previous one only in position or tint.
pub(super) fn all_distinct_quads(
    list: &DrawList<'_>,
    predicate: impl Fn(&QuadInstance) -> bool,
) -> bool {
    let is_alike = |a: &QuadInstance, b: &QuadInstance| {
        (a.size == b.size)
            & (a.rotation == b.rotation)
            & (a.source == b.source)
            & (a.style == b.style)
    };
    list.instances.chunk_by(is_alike).all(|run| predicate(&run[0]))
}

/// The signed scale along the canvas's axes, or `None` unless the quad is known to be axis-aligned.
pub(super) fn compute_pixels_per_texel(
    list: &DrawList<'_>,
    atlas: &Atlas,
    quad: &QuadInstance,
) -> Option<Vec2<f32>> {
    let scope: &ScopeData = read_aux(list.aux_data, quad.style.scope().aux_index());
    let [[x_scale, 0.0], [0.0, y_scale]] = scope.axes else { return None };
    if quad.rotation != 0.0
        || !matches!(quad.source.kind(), QuadKind::SPRITE | QuadKind::BAKED_CHUNK)
    {
        return None;
    }
    let source_size = match quad.source.as_any_slot() {
        Some(slot) => Vec2::from(atlas.piece(slot)?.split.padded_rect.size()).cast(),
        None => Vec2::from(read_aux::<SourceRect>(list.aux_data, quad.source.index()).size)
            .map(f32::from),
    };
    let source_size = Flip::from_flags(quad.style.flip()).orient(source_size);
    Some(Vec2::from(quad.size) / source_size * Vec2::new(x_scale, y_scale))
}
