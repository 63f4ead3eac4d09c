//! Integer arithmetic on 8-bit RGBA texels.

/// Red, green, blue and alpha.
pub(crate) type Rgba = [u8; 4];

const EVEN_BYTES: u32 = 0x00ff_00ff;

pub(super) fn premultiply(pixel: Rgba) -> Rgba {
    let pixel = u32::from_le_bytes(pixel);
    let (opaque, alpha) = (pixel | 0xff00_0000, pixel >> 24);
    (scale_pair(opaque, alpha) | scale_pair(opaque >> 8, alpha) << 8).to_le_bytes()
}

/// Source-over blending of premultiplied texels, as GL does it, up to the end of the shorter row.
#[inline]
pub(crate) fn blend_row_over(source: &[Rgba], destination: &mut [Rgba]) {
    for (texel, &source) in destination.iter_mut().zip(source) {
        let [source, beneath] = [source, *texel].map(u32::from_le_bytes);
        // Two channels at a time and without branches, so that the loop is vectorised.
        let blend_pair = |source_pair: u32, pair: u32| {
            let sum = (source_pair & EVEN_BYTES) + scale_pair(pair, !source >> 24);
            let carries = sum & !EVEN_BYTES;
            (sum | (carries - (carries >> 8))) & EVEN_BYTES
        };
        *texel = (blend_pair(source, beneath) | blend_pair(source >> 8, beneath >> 8) << 8)
            .to_le_bytes();
    }
}

#[inline]
pub(crate) fn is_opaque(texels: &[Rgba]) -> bool {
    texels.iter().fold(u32::MAX, |all, &texel| all & u32::from_le_bytes(texel)) >> 24 == 0xff
}

/// Writes the mean of each 2x2 block of two rows to `output`. An odd last column is left out.
#[inline]
pub(super) fn average_blocks(top: &[Rgba], bottom: &[Rgba], output: &mut [Rgba]) {
    let blocks = top.as_chunks::<2>().0.iter().zip(bottom.as_chunks::<2>().0);
    for (texel, (&[a, b], &[c, d])) in output.iter_mut().zip(blocks) {
        let [even, odd] = [0, 8].map(|shift| {
            let pairs = [a, b, c, d].map(|texel| u32::from_le_bytes(texel) >> shift & EVEN_BYTES);
            (pairs.into_iter().sum::<u32>() + 0x0002_0002) >> 2 & EVEN_BYTES
        });
        *texel = (even | odd << 8).to_le_bytes();
    }
}

/// Rounds `channel * alpha / 255` exactly, for both even bytes of `pair` in one multiplication.
#[inline]
fn scale_pair(pair: u32, alpha: u32) -> u32 {
    let product = (pair & EVEN_BYTES) * alpha + 0x0080_0080;
    ((product + ((product >> 8) & EVEN_BYTES)) >> 8) & EVEN_BYTES
}

#[inline]
pub(crate) fn unpremultiply(pixel @ [red, green, blue, alpha]: Rgba) -> Rgba {
    let divisor @ 1..255 = u16::from(alpha) else { return pixel };
    let restore = |channel: u8| ((u16::from(channel) * 255 + divisor / 2) / divisor).min(255) as u8;
    [restore(red), restore(green), restore(blue), alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_rounds_exactly_and_saturates() {
        let mut rng = fastrand::Rng::with_seed(1);
        let [source, beneath] = [(); 2].map(|()| [(); 999].map(|()| rng.u32(..).to_le_bytes()));
        let mut actual = beneath;
        blend_row_over(&source, &mut actual);
        for ((source, beneath), actual) in source.into_iter().zip(beneath).zip(actual) {
            let transparency = 1.0 - f64::from(source[3]) / 255.0;
            let blend = |channel: usize| {
                f64::from(source[channel]) + f64::from(beneath[channel]) * transparency
            };
            assert_eq!(actual, [0, 1, 2, 3].map(|channel| blend(channel).round() as u8));
        }
    }

    #[test]
    fn premultiplying_rounds_every_pair_exactly() {
        for alpha in 0..=255 {
            for value in 0..=255 {
                let scaled =
                    |value: u8| (f64::from(value) * f64::from(alpha) / 255.0).round() as u8;
                assert_eq!(
                    premultiply([value, !value, value / 2, alpha]),
                    [scaled(value), scaled(!value), scaled(value / 2), alpha]
                );
            }
        }
    }
}
