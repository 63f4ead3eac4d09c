//! Text in a font, on a canvas that encloses all its glyphs.

use std::collections::HashMap;

use onedraw::math::Vec2;
use onedraw::{Font, Frame, GlyphImage, TextStyle};

/// The maximum number of characters in the default text.
const MAX_CHARACTER_COUNT: usize = 1024;
const CHARACTERS_PER_LINE: usize = 32;

pub struct FontPreview {
    font: Box<dyn Font>,
    text: String,
    position: [f32; 2],
    size: [u32; 2],
}

/// A glyph's bounding box relative to the pen at the top of its line, and its advance.
#[derive(Clone, Copy)]
struct GlyphBounds {
    min: Vec2<f32>,
    max: Vec2<f32>,
    advance: f32,
}

impl FontPreview {
    pub fn new(font: impl Font + 'static, text: Option<&str>) -> Self {
        let text = text.map_or_else(|| list_characters(&font), str::to_owned);
        let [min, max] = measure_text_bounds(&font, &text);
        let position = -min.floor();
        let size = (position + max).ceil().max(Vec2::splat(1.0)).cast().into();
        Self { font: Box::new(font), text, position: position.into(), size }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        frame.text(&*self.font, &self.text, self.position);
    }
}

fn list_characters(font: &impl Font) -> String {
    let printable = ('!'..='\u{1ffff}').filter(|c| !c.is_control() && !c.is_whitespace());
    let supported = printable.filter(|&c| font.glyph(c).is_some_and(|glyph| glyph.advance > 0.0));
    let characters: Vec<_> = supported.take(MAX_CHARACTER_COUNT).collect();
    characters.chunks(CHARACTERS_PER_LINE).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// The corners of the union of the layout box of `text` and the glyphs that overhang it.
fn measure_text_bounds(font: &impl Font, text: &str) -> [Vec2<f32>; 2] {
    let [mut min, mut max] = [[0.0; 2], TextStyle::default().measure(font, text)].map(Vec2::from);
    let mut cache = HashMap::new();
    for (row, line) in text.lines().enumerate() {
        let width = TextStyle::default().measure(font, line)[0];
        let top = row as f32 * font.metrics().line_height;
        // Only the first and last glyphs of a line are checked for horizontal overhang.
        let last_index = line.chars().count().saturating_sub(1);
        for (index, character) in line.chars().enumerate() {
            let glyph = *cache.entry(character).or_insert_with(|| measure_glyph(font, character));
            let Some(glyph) = glyph else { continue };
            (min.y, max.y) = (min.y.min(top + glyph.min.y), max.y.max(top + glyph.max.y));
            if index == 0 {
                min.x = min.x.min(glyph.min.x);
            }
            if index == last_index {
                max.x = max.x.max(width - glyph.advance + glyph.max.x);
            }
        }
    }
    [min, max]
}

fn measure_glyph(font: &impl Font, character: char) -> Option<GlyphBounds> {
    let glyph = font.glyph(character)?;
    let (min, size): (Vec2<f32>, Vec2<f32>) = match glyph.image {
        GlyphImage::Blank => return None,
        GlyphImage::Sprite { sprite, offset } => (offset.into(), sprite.size().into()),
        GlyphImage::Outline(_) => {
            let coverage = font.rasterize(character, 1.0)?;
            let baseline = Vec2::new(0.0, font.metrics().ascent.round());
            (baseline + Vec2::from(coverage.offset).cast(), Vec2::from(coverage.size).cast())
        }
    };
    Some(GlyphBounds { min, max: min + size, advance: glyph.advance })
}
