//! Occlusion culling: quads that later ones cover completely are left out.
//!
//! Instances are visited front to back against a coverage buffer with one bit per pixel. Every
//! approximation is conservative, so the image is unchanged.

mod alpha_mask;
mod coverage;
mod screen_bounds;

use alpha_mask::AlphaMaskCache;
use coverage::CoverageBuffer;
use screen_bounds::ScreenBounds;

use crate::encoding::{BlendMode, DrawList, QuadInstance, QuadKind, ScopeData, read_aux};
use crate::math::Vec2;
use crate::{Atlas, Flip};

#[derive(Default)]
pub(super) struct OcclusionCuller {
    coverage: CoverageBuffer,
    masks: AlphaMaskCache,
}

/// A rectangle of canvas pixels.
#[derive(Clone, Copy)]
struct PixelRect {
    position: Vec2<i32>,
    size: Vec2<i32>,
}

impl OcclusionCuller {
    /// Fills the empty `output` with the instances of `list` that may be visible, in order.
    pub fn cull(
        &mut self,
        list: &DrawList<'_>,
        atlas: &Atlas,
        subpixel_count: u32,
        output: &mut Vec<QuadInstance>,
    ) {
        let [_, _, width, height] = list.view.viewport;
        self.coverage.reset(Vec2::new(width, height));
        self.masks.invalidate_stale_masks(atlas);
        output.reserve(list.instances.len());
        let front_to_back = list.instances.iter().rev();
        output.extend(
            front_to_back.filter(|quad| self.test_and_cover(list, atlas, subpixel_count, quad)),
        );
        output.reverse();
    }

    /// Returns whether any pixel of `quad` may be uncovered, and covers those that it makes opaque.
    #[inline]
    fn test_and_cover(
        &mut self,
        list: &DrawList<'_>,
        atlas: &Atlas,
        subpixel_count: u32,
        quad: &QuadInstance,
    ) -> bool {
        // The fields of any other kind do not bound its pixels.
        if !matches!(
            quad.source.kind(),
            QuadKind::SPRITE | QuadKind::NINE_SLICE | QuadKind::BAKED_CHUNK
        ) {
            return true;
        }
        let scope = read_aux(list.aux_data, quad.style.scope().aux_index());
        let Some(bounds) = ScreenBounds::new(quad, scope) else { return true };
        let is_opaque = has_opaque_paint(quad);
        if let Some(slot) = quad.source.as_slot()
            && let Some(rect) = bounds.to_exact_pixels(subpixel_count)
        {
            if slot == atlas.white_sprite().slot() {
                let is_visible = self.coverage.test_rect(rect);
                if is_opaque {
                    self.coverage.cover_rect(rect);
                }
                return is_visible;
            }
            if bounds.has_size(rect.size)
                && let Some(mask) =
                    self.masks.get(atlas, slot, Flip::from_flags(quad.style.flip()), rect.size)
            {
                return self.coverage.test_and_cover_mask(rect.position, mask, is_opaque);
            }
        }
        self.coverage.test_rect(bounds.to_enclosing_pixels())
    }
}

/// How many times the quads that can occlude cover the view, estimated from a sample of `list`.
pub(super) fn estimate_overdraw(list: &DrawList<'_>) -> f32 {
    const SAMPLE_COUNT: usize = 64;
    let [_, _, width, height] = list.view.viewport.map(|value| value as f32);
    let stride = list.instances.len().div_ceil(SAMPLE_COUNT);
    let occluders = list.instances.iter().step_by(stride).filter(|quad| {
        quad.source.as_slot().is_some() && quad.rotation == 0.0 && has_opaque_paint(quad)
    });
    let fractions = occluders.map(|quad| {
        let ScopeData { axes, .. } = read_aux(list.aux_data, quad.style.scope().aux_index());
        (quad.size[0] * axes[0][0] * quad.size[1] * axes[1][1] / (width * height)).abs().min(1.0)
    });
    fractions.sum::<f32>() * stride as f32
}

#[inline]
fn has_opaque_paint(quad: &QuadInstance) -> bool {
    quad.tint.to_le_bytes()[3] == u8::MAX && quad.style.blend() == BlendMode::NORMAL
}
