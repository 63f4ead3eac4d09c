//! Fonts made of sprites.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ascii::AsciiTable;
use super::face::FontKind;
use super::measure::MeasuringCache;
use super::{Font, FontId, FontMetrics, Glyph, GlyphImage};
use crate::{Atlas, Error, Grid, Pixels, Result, Sprite};

/// A font whose glyphs are sprites in an atlas.
///
/// A character that it lacks is drawn as its U+FFFD glyph, or as a box if it has none. Clones
/// share their data until one is modified.
///
/// ```
/// # use onedraw::{Atlas, BitmapFont, Grid, Pixels, TextStyle};
/// # let mut atlas = Atlas::default();
/// # let rgba = vec![255; 128 * 48 * 4];
/// # let sheet = Pixels::new(128, 48, &rgba)?;
/// let font = BitmapFont::from_sheet(&mut atlas, sheet, Grid::cell_size(8, 8), ' '..='~')?;
/// assert_eq!(TextStyle::default().size(16.0).measure(&font, "READY"), [80.0, 16.0]);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BitmapFont(Arc<FontData>);

#[derive(Clone, Debug)]
struct FontData {
    id: FontId,
    metrics: FontMetrics,
    ascii: AsciiTable,
    non_ascii: FxHashMap<char, Glyph>,
    kerning: FxHashMap<(char, char), f32>,
    measuring_cache: MeasuringCache,
    /// The sprites that the constructor added to the atlas, in order of allocation.
    owned_sprites: Vec<Sprite>,
}

impl BitmapFont {
    /// Creates a font with no glyphs.
    pub fn new(metrics: FontMetrics) -> Self {
        Self::with_owned_sprites(metrics, Vec::new())
    }

    pub(crate) fn with_owned_sprites(metrics: FontMetrics, owned_sprites: Vec<Sprite>) -> Self {
        let (non_ascii, kerning, measuring_cache) = Default::default();
        let (id, ascii) = (FontId::unique(), AsciiTable::new());
        Self(Arc::new(FontData {
            id,
            metrics,
            ascii,
            non_ascii,
            kerning,
            measuring_cache,
            owned_sprites,
        }))
    }

    /// Creates a fixed-width font from a sheet whose cells hold `characters` in row-major order.
    /// Its size is the cell height.
    ///
    /// # Errors
    /// [`Error::TooFewGlyphs`], [`Error::GridMismatch`] or [`Error::AtlasFull`]. `atlas` is then
    /// unchanged.
    pub fn from_sheet(
        atlas: &mut Atlas,
        sheet: Pixels<'_>,
        grid: Grid,
        characters: impl IntoIterator<Item = char>,
    ) -> Result<Self> {
        let characters: Vec<char> = characters.into_iter().collect();
        let mut cells = grid.regions(sheet.size())?.peekable();
        if cells.len() < characters.len() {
            return Err(Error::TooFewGlyphs { cells: cells.len(), characters: characters.len() });
        }
        let [advance, height] =
            cells.peek().map_or([0.0; 2], |cell| cell.size().map(|side| side as f32));
        let sprites = atlas.add_all(cells.take(characters.len()).map(|cell| sheet.crop(cell)))?;

        let metrics = FontMetrics { size: height, ascent: height, line_height: height };
        let mut font = Self::with_owned_sprites(metrics, sprites.clone());
        for (character, sprite) in characters.into_iter().zip(sprites) {
            let image = match character {
                ' ' => GlyphImage::Blank,
                _ => GlyphImage::Sprite { sprite, offset: [0.0; 2] },
            };
            font.set_glyph(character, Glyph { advance, image });
        }
        if font.glyph(' ').is_none() {
            font.set_glyph(' ', Glyph { advance, image: GlyphImage::Blank });
        }
        Ok(font)
    }

    /// Removes the sprites that loading this font added to `atlas`, which invalidates its clones.
    /// Sprites passed to [`set_glyph`](Self::set_glyph) belong to the caller, and stay.
    pub fn unload(self, atlas: &mut Atlas) {
        for &sprite in self.0.owned_sprites.iter().rev() {
            // Fails only if a clone has already removed it.
            atlas.remove(sprite).ok();
        }
    }

    /// Adds or replaces the glyph for `character`.
    pub fn set_glyph(&mut self, character: char, glyph: Glyph) {
        let data = self.modify_data();
        match character.is_ascii() {
            true => data.ascii.set_glyph(character as u8, glyph),
            false => drop(data.non_ascii.insert(character, glyph)),
        }
    }

    /// Adds `amount` to the advance of `first` when `second` follows it.
    pub fn set_kerning(&mut self, first: char, second: char, amount: f32) {
        let data = self.modify_data();
        data.kerning.insert((first, second), amount);
        if first.is_ascii() && second.is_ascii() {
            data.ascii.set_kerning(first as u8, second as u8, amount);
        }
    }

    /// Unshares the data and renews its id, which invalidates cached layouts.
    fn modify_data(&mut self) -> &mut FontData {
        let data = Arc::make_mut(&mut self.0);
        data.id = FontId::unique();
        data
    }
}

impl Font for BitmapFont {
    #[inline]
    fn metrics(&self) -> FontMetrics {
        self.0.metrics
    }

    #[inline]
    fn glyph(&self, character: char) -> Option<Glyph> {
        match character.is_ascii() {
            true => self.0.ascii.get_glyph(character as u8),
            false => self.0.non_ascii.get(&character).copied(),
        }
    }

    #[inline]
    fn kerning(&self, first: char, second: char) -> f32 {
        self.0.kerning.get(&(first, second)).copied().unwrap_or(0.0)
    }

    fn cache_id(&self) -> Option<FontId> {
        Some(self.0.id)
    }

    #[inline]
    fn kind(&self) -> FontKind<'_> {
        FontKind::Bitmap(&self.0.ascii)
    }

    fn measuring_cache(&self) -> Option<&MeasuringCache> {
        Some(&self.0.measuring_cache)
    }
}
