//! AngelCode BMFont files, in text, XML or binary syntax.

mod channels;
mod descriptor;
mod markup;

use std::collections::hash_map::{Entry, HashMap};

use self::descriptor::{FontDescriptor, GlyphDescriptor};
use super::packed_region::PackedRegion;
use super::pages::{Pages, open_font_page};
use super::warning::WarningList;
use super::{Asset, Cause, Result, Warning};
use crate::math::Vec2;
use crate::{Atlas, BitmapFont, Filter, FontMetrics, Glyph, GlyphImage};

impl BitmapFont {
    /// Loads a BMFont file and its pages, by path or from a [`Source`](super::Source). The syntax
    /// (text, XML or binary) is detected from the contents. A font with a `distanceField` element, SDF
    /// or MSDF, has sharp edges at any scale and ignores the filter.
    ///
    /// ```no_run
    /// # use onedraw::{Atlas, Batch, BitmapFont, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// let font = BitmapFont::load(&mut atlas, "fonts/title.fnt")?;
    /// batch.begin(&mut atlas, View::new([640, 480])).text(&font, "READY", [8.0, 8.0]);
    /// # Ok::<(), onedraw::formats::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file or a page is missing or malformed, exceeds a limit, or does not fit in `atlas`,
    /// which is then unchanged.
    pub fn load(atlas: &mut Atlas, file: impl Into<Asset>) -> Result<Self> {
        Self::load_filtered(atlas, file, Filter::Nearest)
    }

    /// As [`load`](Self::load), with `filter` for the glyphs. [`Filter::Linear`] suits an
    /// anti-aliased font that is drawn scaled.
    ///
    /// # Errors
    /// As for [`BitmapFont::load`].
    pub fn load_filtered(
        atlas: &mut Atlas,
        file: impl Into<Asset>,
        filter: Filter,
    ) -> Result<Self> {
        Self::load_with_warnings(atlas, file, filter).map(|(font, _)| font)
    }

    /// As [`load_filtered`](Self::load_filtered), and also returns a warning for each glyph that
    /// was clipped to its page.
    ///
    /// # Errors
    /// As for [`BitmapFont::load`].
    pub fn load_with_warnings(
        atlas: &mut Atlas,
        file: impl Into<Asset>,
        filter: Filter,
    ) -> Result<(Self, Vec<Warning>)> {
        let file = file.into();
        let descriptor = read_descriptor(&file)?;
        let mut loader = PageLoader {
            file: &file,
            font: &descriptor,
            pages: Pages::default(),
            page_indices: HashMap::new(),
            warnings: WarningList::default(),
        };
        let filter = descriptor.distance_field.map_or(filter, |_| Filter::DistanceField);
        // Linear filtering needs a transparent pixel around each glyph.
        let border = u32::from(filter != Filter::Nearest);
        let regions = descriptor.glyphs.iter().map(|glyph| {
            let region = loader.load_region(glyph, border);
            region.map_err(|cause| file.error(cause).at(format_args!("char {}", glyph.id)))
        });
        let regions = regions.collect::<Result<Vec<_>>>()?;
        let sprites = loader.pages.add_to_atlas(atlas, regions.iter().flatten().copied(), filter);
        let sprites = sprites.map_err(|cause| file.error(cause))?;

        let FontDescriptor { size, base, line_height, .. } = descriptor;
        let size = if size == 0.0 { line_height } else { size.abs() };
        let metrics = FontMetrics { size, ascent: base, line_height };
        let mut font = Self::with_owned_sprites(metrics, sprites.all);
        for (glyph, region) in descriptor.glyphs.iter().zip(regions) {
            let offset = (Vec2::from(glyph.offset) - border as f32).into();
            let image = region.map_or(GlyphImage::Blank, |region| GlyphImage::Sprite {
                sprite: sprites.by_region[&region],
                offset,
            });
            if let Some(character) = id_to_char(glyph.id) {
                font.set_glyph(character, Glyph { advance: glyph.advance, image });
            }
        }
        for &(pair, amount) in &descriptor.kernings {
            if let [Some(first), Some(second)] = pair.map(id_to_char) {
                font.set_kerning(first, second, amount);
            }
        }
        Ok((font, loader.warnings.as_slice().to_vec()))
    }
}

fn read_descriptor(file: &Asset) -> Result<FontDescriptor> {
    let bytes = file.bytes()?;
    let font = if bytes.starts_with(b"BMF") {
        let font = bmfont_rs::binary::from_bytes(&bytes);
        font.map_err(|error| file.error(Cause::malformed(error)))?.into()
    } else {
        markup::read(file)?
    };
    let invalid = |reason| Err(file.error(Cause::malformed(format!("invalid BMFont: {reason}"))));
    match font {
        FontDescriptor { line_height: ..=0.0, .. } => invalid("no positive lineHeight"),
        _ if font.glyphs.is_empty() => invalid("no characters"),
        _ => Ok(font),
    }
}

/// Id -1 is the fallback glyph for missing characters.
fn id_to_char(id: i64) -> Option<char> {
    match id as u32 {
        u32::MAX => Some(char::REPLACEMENT_CHARACTER),
        id => char::from_u32(id),
    }
}

/// Opens pages on first use, once per packed channel.
struct PageLoader<'a> {
    file: &'a Asset,
    font: &'a FontDescriptor,
    pages: Pages,
    /// Indices into `pages`, by page id and packed channel.
    page_indices: HashMap<(u32, Option<usize>), usize>,
    warnings: WarningList,
}

impl PageLoader<'_> {
    /// Returns `None` for a glyph with no pixels.
    fn load_region(
        &mut self,
        glyph: &GlyphDescriptor,
        border: u32,
    ) -> Result<Option<PackedRegion>, Cause> {
        if glyph.region.area() == 0 {
            return Ok(None);
        }
        let position = Vec2::new(glyph.region.x, glyph.region.y).cast();
        let size = Vec2::from(glyph.region.size());
        let mut region = PackedRegion {
            offset: Vec2::splat(border.into()),
            size: size.map(|side| side.saturating_add(2 * border)),
            ..PackedRegion::new(self.load_page(glyph)?, position, size)
        };
        if let Some(cause) = self.pages.validate(&mut region)? {
            self.warnings.push(self.file, format_args!("char {}", glyph.id), cause);
        }
        Ok(Some(region))
    }

    fn load_page(&mut self, glyph: &GlyphDescriptor) -> Result<usize, Cause> {
        let channel = channels::find_packed_channel(self.font, glyph);
        Ok(match self.page_indices.entry((glyph.page, channel)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let missing = || Cause::NoSuch { kind: "page", name: glyph.page.to_string() };
                let name = self.font.pages.get(&glyph.page).ok_or_else(missing)?;
                let mut image = open_font_page(self.file, name, self.font.pages.len() == 1)?;
                match self.font.distance_field {
                    Some(field) => channels::encode_distance_field(&mut image, field, channel),
                    None => channels::expand_coverage(&mut image, self.font, channel),
                }
                *entry.insert(self.pages.push(image)?)
            }
        })
    }
}
