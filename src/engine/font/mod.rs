//! The built-in bitmap font.

use crate::batch::text::measure::MeasuringCache;
use crate::{Coverage, Font, FontId, FontMetrics, Glyph, GlyphImage};

/// Printable ASCII, 16 glyphs per row, with a blank line between rows. `#` is a set texel.
const SHEET: &str = include_str!("glyphs.txt");
/// The glyph size in texels. The bottom row is below the baseline.
const GLYPH_SIZE: [usize; 2] = [5, 8];

/// A small fixed-width font of printable ASCII, which needs no file and works with any atlas.
///
/// It is sharp at multiples of [`PixelFont::SIZE`], and anti-aliased at other sizes.
#[derive(Clone, Debug)]
pub struct PixelFont(FontId, MeasuringCache);

impl PixelFont {
    /// The font size at which one texel is one unit. The advance is then 6 and the line height 10.
    pub const SIZE: f32 = 8.0;
}

impl Default for PixelFont {
    fn default() -> Self {
        Self(FontId::unique(), MeasuringCache::default())
    }
}

impl Font for PixelFont {
    fn metrics(&self) -> FontMetrics {
        FontMetrics { size: Self::SIZE, ascent: 8.0, line_height: 10.0 }
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let image = match character {
            ' ' => GlyphImage::Blank,
            '!'..='~' => GlyphImage::Outline(self.0),
            _ => return None,
        };
        Some(Glyph { advance: 6.0, image })
    }

    fn cache_id(&self) -> Option<FontId> {
        Some(self.0)
    }

    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        Some(&self.1)
    }

    fn rasterize(&self, character: char, scale: f32) -> Option<Coverage> {
        let cell = (character as usize).checked_sub(' ' as usize)?;
        let rows = SHEET.lines().skip(cell / 16 * (GLYPH_SIZE[1] + 1)).take(GLYPH_SIZE[1]);
        let rows: Vec<_> = rows.map(|row| row.split(' ').nth(cell % 16)).collect::<Option<_>>()?;

        let top = (-7.0 * scale).floor();
        let [width, height] = [(GLYPH_SIZE[0] as f32 * scale).ceil(), scale.ceil() - top];
        // Box filter: the fraction of a pixel that a texel covers along one axis.
        let overlap = |pixel: f32, texel: f32| {
            (((texel + 1.0) * scale).min(pixel + 1.0) - (texel * scale).max(pixel)).max(0.0)
        };
        let mut alpha = Vec::new();
        for y in 0..height as u32 {
            let mut columns = [0.0; GLYPH_SIZE[0]];
            for (row, texels) in rows.iter().enumerate() {
                let weight = overlap(top + y as f32, row as f32 - 7.0);
                texels.match_indices('#').for_each(|(column, _)| columns[column] += weight);
            }
            alpha.extend((0..width as u32).map(|x| {
                let weights = columns
                    .iter()
                    .zip(0..)
                    .map(|(coverage, column): (_, u8)| coverage * overlap(x as f32, column.into()));
                (weights.sum::<f32>() * 255.0).round() as u8
            }));
        }
        Some(Coverage { size: [width as u32, height as u32], offset: [0, top as i32], alpha })
    }
}
