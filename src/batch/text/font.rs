//! The interface between fonts and text layout.

use std::rc::Rc;

use super::face::FontKind;
use super::measure::MeasuringCache;
use crate::Sprite;
use crate::id::generate_id;

/// A source of glyphs. Bitmap and outline fonts implement this, and share all layout.
///
/// Lengths are in pixels at the font's [native size](FontMetrics::size). Layout scales them.
pub trait Font {
    /// The font's size and vertical metrics.
    fn metrics(&self) -> FontMetrics;

    /// The glyph for `character`, or `None` if the font lacks it.
    fn glyph(&self, character: char) -> Option<Glyph>;

    /// The adjustment to the first character's advance when the second follows it.
    fn kerning(&self, _first: char, _second: char) -> f32 {
        0.0
    }

    /// Rasterises a character whose image is [`GlyphImage::Outline`], at `scale` times the native
    /// size. The atlas caches the result. Returns `None` for an empty glyph.
    fn rasterize(&self, _character: char, _scale: f32) -> Option<Coverage> {
        None
    }

    /// An id that changes whenever this font's metrics, glyphs or kerning do. With one, a batch
    /// caches the layout of each text. Without one, it lays the text out in every call.
    fn cache_id(&self) -> Option<FontId> {
        None
    }

    /// What this crate's own fonts can do beyond mapping characters to glyphs.
    #[doc(hidden)]
    fn kind(&self) -> FontKind<'_> {
        FontKind::Characters
    }

    /// Where this crate's own fonts cache the layouts that they measure.
    #[doc(hidden)]
    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        None
    }
}

/// The engine's assets share fonts this way.
impl<F: Font + ?Sized> Font for Rc<F> {
    fn metrics(&self) -> FontMetrics {
        (**self).metrics()
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        (**self).glyph(character)
    }

    fn kerning(&self, first: char, second: char) -> f32 {
        (**self).kerning(first, second)
    }

    fn rasterize(&self, character: char, scale: f32) -> Option<Coverage> {
        (**self).rasterize(character, scale)
    }

    fn cache_id(&self) -> Option<FontId> {
        (**self).cache_id()
    }

    fn kind(&self) -> FontKind<'_> {
        (**self).kind()
    }

    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        (**self).measuring_cache()
    }
}

/// A font's metrics, in pixels at its native size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FontMetrics {
    /// The native size, which applies when a style has none.
    pub size: f32,
    /// From the top of a line to its baseline.
    pub ascent: f32,
    /// From the top of one line to the top of the next.
    pub line_height: f32,
}

/// One character of a font.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// The horizontal distance from this glyph's origin to the next.
    pub advance: f32,
    /// The glyph's image.
    pub image: GlyphImage,
}

/// The image of a glyph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlyphImage {
    /// Nothing, as for a space.
    Blank,
    /// A sprite, scaled with the text.
    Sprite {
        /// The image.
        sprite: Sprite,
        /// Its top left corner, relative to the pen position at the top of the line.
        offset: [f32; 2],
    },
    /// The result of [`Font::rasterize`] at the text's size on screen.
    Outline(FontId),
}

/// Identifies a font in the glyph and layout caches. Create one per font and reuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FontId(pub(super) u64);

impl FontId {
    /// Creates an id that differs from all others.
    pub fn unique() -> Self {
        Self(generate_id())
    }
}

/// A rasterised glyph, as an alpha mask.
#[doc(alias = "GlyphBitmap")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The top left corner, relative to the pen position on the baseline, with y down.
    pub offset: [i32; 2],
    /// The coverage of each pixel, in row-major order.
    pub alpha: Vec<u8>,
}
