//! Aseprite's blend modes, on straight alpha. Most are those of W3C's Compositing and Blending.

use std::array::from_fn;

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::formats::image::multiply_unorm8;

type Rgb = [f32; 3];

#[inline]
pub(super) fn blend(backdrop: [u8; 4], source: [u8; 4], opacity: u8, mode: BlendMode) -> [u8; 4] {
    let ([red, green, blue, _], alpha) = (source, multiply_unorm8(source[3], opacity));
    match (alpha, backdrop[3], mode) {
        (0, _, _) => backdrop,
        (_, 0, _) | (255, _, BlendMode::Normal) => [red, green, blue, alpha],
        (_, _, BlendMode::Normal) => composite_over(backdrop, [red, green, blue], alpha),
        _ => {
            let normal = composite_over(backdrop, [red, green, blue], alpha);
            let blended = composite_over(backdrop, blend_color([backdrop, source], mode), alpha);
            // Weights the mode by the backdrop's alpha. Two interpolations reproduce Aseprite's
            // rounding.
            lerp(lerp(normal, blended, backdrop[3]), blended, multiply_unorm8(backdrop[3], alpha))
        }
    }
}

fn lerp(from: [u8; 4], to: [u8; 4], fraction: u8) -> [u8; 4] {
    from_fn(|channel| {
        let (from, to) = (from[channel], to[channel]);
        let step = multiply_unorm8(from.abs_diff(to), fraction);
        if to > from { from + step } else { from - step }
    })
}

fn composite_over(backdrop: [u8; 4], source: [u8; 3], alpha: u8) -> [u8; 4] {
    let total = alpha + (backdrop[3] - multiply_unorm8(backdrop[3], alpha));
    let [red, green, blue] = from_fn(|channel| {
        let (backdrop, source) = (i32::from(backdrop[channel]), i32::from(source[channel]));
        (backdrop + (source - backdrop) * i32::from(alpha) / i32::from(total)) as u8
    });
    [red, green, blue, total]
}

fn blend_color(pixels: [[u8; 4]; 2], mode: BlendMode) -> [u8; 3] {
    let [backdrop, source]: [Rgb; 2] = pixels.map(|pixel| from_fn(|c| f32::from(pixel[c]) / 255.0));
    let mixed = match mode {
        BlendMode::Hue => {
            with_luminosity(with_saturation(source, get_saturation(backdrop)), backdrop)
        }
        BlendMode::Saturation => {
            with_luminosity(with_saturation(backdrop, get_saturation(source)), backdrop)
        }
        BlendMode::Color => with_luminosity(source, backdrop),
        BlendMode::Luminosity => with_luminosity(backdrop, source),
        _ => from_fn(|channel| blend_channel(backdrop[channel], source[channel], mode)),
    };
    mixed.map(|value| (value * 255.0 + 0.5) as u8)
}

fn blend_channel(backdrop: f32, source: f32, mode: BlendMode) -> f32 {
    let ratio = |numerator: f32, denominator: f32| {
        if numerator == 0.0 { 0.0 } else { numerator / denominator }
    };
    match mode {
        BlendMode::Multiply => backdrop * source,
        BlendMode::Screen => backdrop + source - backdrop * source,
        BlendMode::Overlay => blend_channel(source, backdrop, BlendMode::HardLight),
        BlendMode::Darken => backdrop.min(source),
        BlendMode::Lighten => backdrop.max(source),
        BlendMode::ColorDodge => ratio(backdrop, 1.0 - source),
        BlendMode::ColorBurn => 1.0 - ratio(1.0 - backdrop, source),
        BlendMode::HardLight if source <= 0.5 => backdrop * 2.0 * source,
        BlendMode::HardLight => blend_channel(backdrop, 2.0 * source - 1.0, BlendMode::Screen),
        BlendMode::SoftLight if source <= 0.5 => {
            backdrop - (1.0 - 2.0 * source) * backdrop * (1.0 - backdrop)
        }
        BlendMode::SoftLight => {
            let brightened = if backdrop <= 0.25 {
                ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop
            } else {
                backdrop.sqrt()
            };
            backdrop + (2.0 * source - 1.0) * (brightened - backdrop)
        }
        BlendMode::Difference => (backdrop - source).abs(),
        BlendMode::Exclusion => backdrop + source - 2.0 * backdrop * source,
        BlendMode::Addition => backdrop + source,
        BlendMode::Subtract => backdrop - source,
        BlendMode::Divide => ratio(backdrop, source),
        _ => source,
    }
}

fn find_channel_range([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn get_saturation(color: Rgb) -> f32 {
    let (low, high) = find_channel_range(color);
    high - low
}

fn with_saturation(color: Rgb, saturation: f32) -> Rgb {
    let (low, high) = find_channel_range(color);
    color.map(|value| if high > low { (value - low) * saturation / (high - low) } else { 0.0 })
}

/// W3C's `SetLum` and `ClipColor`: `color` with the luminosity of `reference`, desaturated as
/// needed to stay in range.
fn with_luminosity(color: Rgb, reference: Rgb) -> Rgb {
    let [current, target] =
        [color, reference].map(|[red, green, blue]| 0.3 * red + 0.59 * green + 0.11 * blue);
    let offsets = color.map(|value| value - current);
    let (low, high) = find_channel_range(offsets);
    let scale_to_fit = |headroom: f32, excursion: f32| {
        if excursion > headroom.max(0.0) { headroom / excursion } else { 1.0 }
    };
    let fraction = scale_to_fit(target, -low).min(scale_to_fit(1.0 - target, high));
    offsets.map(|offset| target + offset * fraction)
}
