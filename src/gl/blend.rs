//! The blend state for a draw list: one for all modes, or one for each run of quads.

use std::ops::Range;

use glow::{
    DST_COLOR, ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR, SRC1_ALPHA, SRC1_COLOR, ZERO,
};

use crate::encoding::{BlendMode, DrawList};

/// Source and destination factors for colour, then for alpha.
pub(super) type BlendFactors = [u32; 4];

/// Serves the normal and the additive mode.
pub(super) const PREMULTIPLIED: BlendFactors = [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA];
/// Serves every mode: the shader's second output is the destination's factor.
pub(super) const DUAL_SOURCE: BlendFactors = [ONE, SRC1_COLOR, ONE, SRC1_ALPHA];

/// Divides the quads of `list` into runs that share their factors, for a context without dual-source
/// blending.
pub(super) fn split_into_runs(
    list: &DrawList<'_>,
) -> impl Iterator<Item = (Range<usize>, BlendFactors)> {
    let mut factors = list.blend_modes().map(to_factors).peekable();
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, run_factors) = (end, factors.next()?);
        end += 1 + std::iter::from_fn(|| factors.next_if_eq(&run_factors)).count();
        Some((start..end, run_factors))
    })
}

fn to_factors(mode: BlendMode) -> BlendFactors {
    match mode {
        BlendMode::MULTIPLY => [DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE],
        BlendMode::SCREEN => [ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA],
        BlendMode::ERASE => [ZERO, ONE_MINUS_SRC_ALPHA, ZERO, ONE_MINUS_SRC_ALPHA],
        _ => PREMULTIPLIED,
    }
}
