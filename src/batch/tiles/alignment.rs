//! Makes the texel that a pixel shows independent of how a stack is divided into quads.
//!
//! Corners are snapped to a subpixel grid, and texels are interpolated between them. So in general
//! one large quad and many small ones put some texel edges in different pixels. Two cases avoid that,
//! and a stack is baked or looked up only in those.

use super::TileStack;
use crate::Frame;
use crate::encoding::{MIN_SUBPIXEL_BITS, ShaderFeatures, TexelGrid};
use crate::math::Vec2;

/// The coarsest subpixel grid that a context snaps to.
const MIN_SUBPIXEL_COUNT: f64 = (1 << (MIN_SUBPIXEL_BITS - 1)) as f64;
/// A translation that is a multiple of this many parts of a pixel makes every corner exact in `f32`.
const TRANSLATION_STEP_COUNT: f64 = 1024.0;
/// The cell sides that are baked. Larger tiles are too few to gain from it.
pub(crate) const BAKED_CELL_SIDES: std::ops::RangeInclusive<u32> = 4..=64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TexelAlignment {
    /// Every texel edge is on the subpixel grid, so snapping moves all of them equally.
    SubpixelGrid,
    /// The shader maps pixels to texels in fixed point, by a [`TexelGrid`].
    FixedPoint,
}

impl Frame<'_> {
    /// `None` if the stack is drawn as any sprites are.
    pub(super) fn find_texel_alignment(
        &self,
        stack: TileStack<'_>,
        suits_lookup: bool,
    ) -> Option<TexelAlignment> {
        let to_canvas = self.to_canvas();
        let can_bake = stack.map.cell_size().iter().all(|side| BAKED_CELL_SIDES.contains(side));
        if self.view().is_projected() || !to_canvas.is_diagonal() || !(can_bake || suits_lookup) {
            return None;
        }
        let scale = Vec2::new(to_canvas.x_axis.x, to_canvas.y_axis.y);
        let steps = scale.abs() * MIN_SUBPIXEL_COUNT;
        // Lookup always works in fixed point.
        if !suits_lookup && steps.all(|steps| steps >= 1.0 && steps == steps as u32 as f64) {
            Some(TexelAlignment::SubpixelGrid)
        } else if scale.all(|scale| TexelGrid::SCALES.contains(&scale)) {
            Some(TexelAlignment::FixedPoint)
        } else {
            None
        }
    }

    /// Runs `draw`, which must record only unscaled sprites at integer positions, with `alignment`.
    pub(super) fn with_texel_alignment(
        &mut self,
        alignment: TexelAlignment,
        draw: impl FnOnce(&mut Self),
    ) {
        let apply = |frame: &mut Self| match alignment {
            // This does not change what `snap_to_subpixel` returns, so sprites stay flush with tiles.
            TexelAlignment::SubpixelGrid => {
                let translation = &mut frame.batch.state.to_canvas.translation;
                *translation =
                    (*translation * TRANSLATION_STEP_COUNT).floor() / TRANSLATION_STEP_COUNT;
            }
            TexelAlignment::FixedPoint => {
                frame.batch.state.has_texel_grid = true;
                frame.batch.features |= ShaderFeatures::TEXEL_GRID;
            }
        };
        self.with_state(apply, draw);
    }
}
