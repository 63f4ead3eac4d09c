//! Converts the channel layouts of BMFont pages to RGBA.

use super::descriptor::{DistanceField, FontDescriptor, GlyphDescriptor};
use crate::formats::Image;

const RED: usize = 0;
const ALPHA: usize = 3;

/// The `alphaChnl` value for a channel that encodes both the glyph and its outline.
const GLYPH_AND_OUTLINE: u32 = 2;

/// The index of the channel that stores `glyph`, if the font packs glyphs into separate channels.
pub(super) fn find_packed_channel(font: &FontDescriptor, glyph: &GlyphDescriptor) -> Option<usize> {
    [4, 2, 1, 8].iter().position(|&bit| font.is_packed && glyph.channel_mask == bit)
}

/// Converts a page that stores only coverage to white glyphs with black outlines, which can be
/// tinted. Other pages are unchanged.
///
/// Exporters write wrong channel attributes, so a channel is discarded only if the pixels show
/// that it is redundant.
pub(super) fn expand_coverage(page: &mut Image, font: &FontDescriptor, packed: Option<usize>) {
    let is_encoded = font.has_outline && font.alpha_content == GLYPH_AND_OUTLINE;
    let pixels = page.pixels_mut();
    let is_grey = || pixels.iter().all(|[red, green, blue, _]| red == green && green == blue);
    let is_alpha_redundant = || {
        [0, 255].iter().any(|&alpha| pixels.iter().all(|pixel| pixel[ALPHA] == alpha))
            || pixels.iter().all(|pixel| pixel[ALPHA] == pixel[RED])
    };
    let is_color_uniform = || {
        let mut colors = pixels.iter().filter(|pixel| pixel[ALPHA] > 0).map(|p| &p[..ALPHA]);
        colors.next().is_none_or(|first| colors.all(|color| color == first))
    };
    let channel = match packed {
        Some(channel) => channel,
        None if is_grey() && is_alpha_redundant() => RED,
        None if is_encoded && is_color_uniform() => ALPHA,
        None => return,
    };
    for pixel in pixels {
        // Encoded values 0..128 are the outline's coverage, and 128..256 the glyph's.
        let (grey, alpha) = match pixel[channel] {
            value if !is_encoded => (255, value),
            value @ ..128 => (0, value * 2),
            value => ((value - 128) * 2 + 1, 255),
        };
        *pixel = [grey, grey, grey, alpha];
    }
}

/// Converts a page to the layout of [`Filter::DistanceField`](crate::Filter::DistanceField).
pub(super) fn encode_distance_field(page: &mut Image, field: DistanceField, packed: Option<usize>) {
    let pixels = page.pixels_mut();
    // A single distance is in alpha, unless the page is opaque.
    let is_opaque = pixels.iter().all(|pixel| pixel[ALPHA] == 255);
    let channel = packed.unwrap_or(if is_opaque { RED } else { ALPHA });
    for pixel in pixels {
        if !field.is_multichannel {
            *pixel = [pixel[channel]; 4];
        }
        pixel[ALPHA] = (field.range * 4.0).round() as u8;
    }
}
