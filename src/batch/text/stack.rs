//! Font fallback.

use std::sync::Arc;

use super::face::{FontKind, Support};
use super::measure::MeasuringCache;
use super::{Coverage, Font, FontId, FontMetrics, Glyph, GlyphImage, SharedFont};

/// A font with fallbacks. Each grapheme cluster is drawn with the first font that has all of its
/// characters, and an emoji prefers a colour font.
///
/// Bitmap and outline fonts can be mixed. All are scaled to the size of the first, and share its
/// baseline and line height. Clones share their fonts.
///
/// ```
/// # use onedraw::{BitmapFont, FontMetrics, FontStack};
/// # let latin = BitmapFont::new(FontMetrics { size: 8.0, ascent: 7.0, line_height: 9.0 });
/// # let (arabic, emoji) = (latin.clone(), latin.clone());
/// let font = FontStack::new(&latin).with_fallback(&arabic).with_fallback(&emoji);
/// ```
#[derive(Clone)]
#[doc(alias = "FallbackFont", alias = "font-family")]
pub struct FontStack {
    /// None is itself a stack.
    faces: Vec<Arc<dyn SharedFont>>,
    id: FontId,
    measuring_cache: MeasuringCache,
}

impl FontStack {
    /// Creates a stack of one font.
    pub fn new(primary: &dyn SharedFont) -> Self {
        let (faces, measuring_cache) = Default::default();
        Self { faces, id: FontId::unique(), measuring_cache }.with_fallback(primary)
    }

    /// Appends a clone of `font`, or each font of another stack.
    #[must_use]
    pub fn with_fallback(mut self, font: &dyn SharedFont) -> Self {
        match font.kind() {
            FontKind::Stack(stack) => self.faces.extend_from_slice(&stack.faces),
            _ => self.faces.push(font.clone_boxed().into()),
        }
        Self { id: FontId::unique(), ..self }
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = &dyn Font> {
        self.faces.iter().map(|face| &**face as &dyn Font)
    }

    pub(super) fn get_face(&self, face_index: u32) -> &dyn Font {
        &*self.faces[face_index as usize]
    }

    /// The index of the first face with the best support for `cluster`.
    pub(super) fn choose_face(&self, cluster: &str) -> u32 {
        let mut best = (Support::None, 0);
        for (face, face_index) in self.faces().zip(0..) {
            let support = match face.kind() {
                FontKind::Shaped(shaper) => shaper.get_support(cluster),
                _ => Support::from_characters(cluster, |c| face.glyph(c).is_some()),
            };
            if support == Support::Full {
                return face_index;
            }
            if support > best.0 {
                best = (support, face_index);
            }
        }
        best.1
    }

    /// The first face that has `character`, its glyph, and the scale from its size to the stack's.
    fn find_glyph(&self, character: char) -> Option<(&dyn Font, Glyph, f32)> {
        let (face, glyph) = self.faces().find_map(|face| Some((face, face.glyph(character)?)))?;
        Some((face, glyph, self.metrics().size / face.metrics().size))
    }
}

/// Layout uses each face directly. These methods serve callers that ask for single characters.
impl Font for FontStack {
    fn metrics(&self) -> FontMetrics {
        self.faces[0].metrics()
    }

    fn glyph(&self, character: char) -> Option<Glyph> {
        let (_, Glyph { advance, image }, scale) = self.find_glyph(character)?;
        let is_outline = matches!(image, GlyphImage::Outline(_));
        let image = if is_outline { GlyphImage::Outline(self.id) } else { image };
        Some(Glyph { advance: advance * scale, image })
    }

    fn kerning(&self, first: char, second: char) -> f32 {
        self.find_glyph(first).map_or(0.0, |(face, _, scale)| face.kerning(first, second) * scale)
    }

    fn rasterize(&self, character: char, scale: f32) -> Option<Coverage> {
        let (face, _, face_scale) = self.find_glyph(character)?;
        face.rasterize(character, scale * face_scale)
    }

    fn cache_id(&self) -> Option<FontId> {
        // The stack owns its faces, so none can be modified.
        Some(self.id)
    }

    fn kind(&self) -> FontKind<'_> {
        FontKind::Stack(self)
    }

    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        Some(&self.measuring_cache)
    }
}

impl std::fmt::Debug for FontStack {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FontStack").field("fonts", &self.faces.len()).finish_non_exhaustive()
    }
}
