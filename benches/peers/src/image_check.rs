//! Checks that two libraries drew the same image.

use anyhow::{Result, ensure};
use onedraw::benchmark::SCENE_SIZE;

/// Libraries round the results of blending differently.
const CHANNEL_TOLERANCE: u8 = 8;
/// They also snap vertices to different subpixel positions, which in `bullets` moves about 1% of
/// the samples to the adjacent texel.
const MAX_DIFFERING_FRACTION: f64 = 0.02;

/// Compares the colour channels of two RGBA images of a scene. If `expected` is anti-aliased and
/// `actual` is not, a pixel may instead match any of its eight neighbours in `expected`.
pub fn check_image(actual: &[u8], expected: &[u8], is_antialiased: bool) -> Result<()> {
    let [actual, expected] = [actual, expected].map(|rgba| rgba.as_chunks::<4>().0);
    let steps: &[isize] = if is_antialiased { &[0, -1, 1] } else { &[0] };
    let width = SCENE_SIZE[0] as isize;
    let is_different = |&(index, a): &(usize, &[u8; 4])| {
        let offsets = steps.iter().flat_map(|dy| steps.iter().map(move |dx| dy * width + dx));
        offsets
            .filter_map(|offset| expected.get(index.checked_add_signed(offset)?))
            .all(|b| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > CHANNEL_TOLERANCE))
    };
    let differing_count = actual.iter().enumerate().filter(is_different).count();
    let fraction = differing_count as f64 / expected.len() as f64;
    ensure!(fraction <= MAX_DIFFERING_FRACTION, "{:.1}% of the pixels differ", fraction * 100.0);
    Ok(())
}
