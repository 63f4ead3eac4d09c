//! Rasterises colour glyphs: embedded bitmaps (`CBDT`, `sbix`) and paint graphs (`COLR`).

mod bitmap;
mod paint;

use harfrust::{Font, GlyphId};
use read_fonts::model::glyph::bitmap::BitmapSource;
use read_fonts::model::metrics::GlyphExtents;
use tiny_skia::{Pixmap, Transform};

use crate::Coverage;
use crate::batch::text::face::GlyphBitmap;

/// The longest side of a colour glyph, in pixels. It is twice the largest rasterised font size.
const MAX_SIDE: u32 = 2048;

pub(super) fn has_color_bitmaps(font: &Font) -> bool {
    matches!(font.bitmap_strikes().source(), Some(BitmapSource::Cbdt | BitmapSource::Sbix))
}

pub(super) fn is_color_glyph(font: &Font, glyph: GlyphId) -> bool {
    font.color_glyphs().get(glyph).is_some()
        || has_color_bitmaps(font) && font.bitmap_strikes().select_bitmap(glyph, None).is_some()
}

/// `scale` is in pixels per design unit. Returns `None` if `glyph` has no valid colour image.
pub(super) fn rasterize(font: &Font, glyph: GlyphId, scale: f32) -> Option<GlyphBitmap> {
    let Canvas { pixmap, offset, .. } =
        paint::rasterize(font, glyph, scale).or_else(|| bitmap::rasterize(font, glyph, scale))?;
    let alpha = pixmap.pixels().iter().map(|pixel| pixel.alpha()).collect();
    let coverage = Coverage { size: [pixmap.width(), pixmap.height()], offset, alpha };
    Some(GlyphBitmap { coverage, rgba: Some(pixmap.take()) })
}

/// The pixels that enclose a glyph.
struct Canvas {
    pixmap: Pixmap,
    /// From the glyph's origin to the top left pixel.
    offset: [i32; 2],
    /// From design units, with y up, to the pixmap.
    transform: Transform,
}

impl Canvas {
    /// Returns `None` if the glyph is empty or exceeds [`MAX_SIDE`].
    fn new(extents: GlyphExtents<f32>, scale: f32) -> Option<Self> {
        let GlyphExtents { x_bearing, y_bearing, width, height } = extents;
        let [left, top] = [x_bearing, -y_bearing].map(|edge| (edge * scale).floor());
        let [width, height] =
            [(x_bearing + width) * scale - left, (height - y_bearing) * scale - top]
                .map(|side| side.ceil() as u32);
        let pixmap = (width.max(height) <= MAX_SIDE).then(|| Pixmap::new(width, height))??;
        let transform = Transform::from_row(scale, 0.0, 0.0, -scale, -left, -top);
        Some(Self { pixmap, offset: [left as i32, top as i32], transform })
    }
}
