//! What layout needs from a font beyond the public trait: shaping, segmentation and fallback.
//!
//! A *face* is one member of a [`FontStack`], or any other font itself. The items here are `pub`
//! because [`Font::kind`] names them, but they are not exported.

use std::ops::Range;

use super::ascii::AsciiTable;
use super::layout::{BasicSegmenter, is_ignorable};
use super::measure::MeasuringCache;
use super::{Coverage, Font, FontId, FontMetrics, FontStack, Glyph};
use crate::Sprite;

/// The capabilities of a font.
#[derive(Clone, Copy)]
pub enum FontKind<'a> {
    /// It maps each character to one glyph.
    Characters,
    /// As `Characters`, with a table for the fast path.
    Bitmap(&'a AsciiTable),
    /// It shapes runs of text.
    Shaped(&'a dyn Shaper),
    /// It chooses a face for each grapheme cluster.
    Stack(&'a FontStack),
}

/// A font that converts runs of text to glyphs, which it identifies by index.
pub trait Shaper {
    /// Appends the glyphs of `paragraph[range]` in logical order. The rest is context.
    fn shape(
        &self,
        paragraph: &str,
        range: Range<usize>,
        is_rtl: bool,
        glyphs: &mut Vec<ShapedGlyph>,
    );

    /// Rasterises a glyph at `scale` times the native size. Returns `None` for an empty glyph.
    fn rasterize_index(&self, glyph_index: u32, scale: f32) -> Option<GlyphBitmap>;

    /// How well the font can draw one grapheme cluster.
    fn get_support(&self, cluster: &str) -> Support;

    /// The Unicode algorithms for any text that uses this font.
    fn get_segmenter(&self) -> &'static dyn Segmenter;
}

/// Finds the boundaries and directions within one paragraph.
pub trait Segmenter {
    /// Returns the paragraph's embedding level, and fills the empty `levels` with that of each
    /// byte. It may leave `levels` empty if all are 0.
    fn resolve_levels(&self, paragraph: &str, levels: &mut Vec<u8>) -> u8;

    /// Visits each byte index at which a line may start, in ascending order.
    fn visit_line_breaks(&self, paragraph: &str, visit: &mut dyn FnMut(usize));

    /// Visits the range of each grapheme cluster, in order.
    fn visit_graphemes(&self, text: &str, visit: &mut dyn FnMut(Range<usize>));
}

/// How well a face can draw a grapheme cluster, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// It lacks the first character.
    None,
    /// It has the first character, but lacks another.
    Partial,
    /// It has a monochrome glyph for an emoji, or a colour glyph for a text symbol.
    OtherPresentation,
    /// It has every character.
    Full,
}

impl Support {
    /// The support of a face that has the characters for which `has_character` returns `true`.
    pub fn from_characters(cluster: &str, has_character: impl Fn(char) -> bool) -> Self {
        match cluster.chars().position(|c| !has_character(c) && !is_ignorable(c)) {
            None => Self::Full,
            Some(0) => Self::None,
            Some(_) => Self::Partial,
        }
    }
}

/// A glyph before line breaking. Lengths are in pixels at its face's native size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapedGlyph {
    /// The byte index, in the paragraph, of the first character of the glyph's cluster.
    pub cluster: u32,
    /// The distance to the next pen position.
    pub advance: f32,
    /// Added to the previous glyph's advance, unless a line starts with this glyph.
    pub kerning: f32,
    /// From the pen position on the baseline, with y down.
    pub offset: [f32; 2],
    /// What to draw.
    pub source: GlyphSource,
}

/// Where a glyph's image comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlyphSource {
    /// It has none.
    Blank,
    /// The face lacks the character, so it is drawn as a box.
    Missing,
    /// A glyph of a bitmap font.
    Sprite(Sprite),
    /// A sprite among the text, which keeps its colours and has no outline or shadow.
    InlineSprite(Sprite),
    /// [`Font::rasterize`].
    Character(FontId, char),
    /// [`Shaper::rasterize_index`].
    Index(FontId, u32),
}

/// A rasterised glyph.
pub struct GlyphBitmap {
    /// Its size, offset and alpha.
    pub coverage: Coverage,
    /// The premultiplied RGBA pixels of a colour glyph.
    pub rgba: Option<Vec<u8>>,
}

/// A font that a [`FontStack`] or a [`TextLayout`](super::TextLayout) can keep a clone of. It is
/// implemented for every font that is `Clone`, `Send` and `Sync`, as all of this crate's are.
pub trait SharedFont: Font + Send + Sync + 'static {
    /// Clones the font into a box.
    fn clone_boxed(&self) -> Box<dyn SharedFont>;
}

impl<F: Font + Clone + Send + Sync + 'static> SharedFont for F {
    fn clone_boxed(&self) -> Box<dyn SharedFont> {
        Box::new(self.clone())
    }
}

/// The face at `face_index` of `font`.
pub(super) fn get_face(font: &dyn Font, face_index: u32) -> &dyn Font {
    match font.kind() {
        FontKind::Stack(stack) => stack.get_face(face_index),
        _ => font,
    }
}

/// The first face of `font` that shapes text.
fn find_shaper(font: &dyn Font) -> Option<&dyn Shaper> {
    match font.kind() {
        FontKind::Shaped(shaper) => Some(shaper),
        FontKind::Stack(stack) => stack.faces().find_map(find_shaper),
        _ => None,
    }
}

/// The most capable segmenter that any of `fonts` has.
pub(super) fn choose_segmenter<'a>(
    mut fonts: impl Iterator<Item = &'a dyn Font>,
) -> &'static dyn Segmenter {
    fonts.find_map(find_shaper).map_or(&BasicSegmenter, Shaper::get_segmenter)
}

/// Makes a reference to a font that may be unsized coercible to `&dyn Font`.
pub(super) struct FontRef<'a, F: ?Sized>(pub &'a F);

impl<F: Font + ?Sized> Font for FontRef<'_, F> {
    fn metrics(&self) -> FontMetrics {
        self.0.metrics()
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        self.0.glyph(character)
    }

    fn kerning(&self, first: char, second: char) -> f32 {
        self.0.kerning(first, second)
    }

    fn rasterize(&self, character: char, scale: f32) -> Option<Coverage> {
        self.0.rasterize(character, scale)
    }

    fn cache_id(&self) -> Option<FontId> {
        self.0.cache_id()
    }

    fn kind(&self) -> FontKind<'_> {
        self.0.kind()
    }

    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        self.0.measuring_cache()
    }
}
