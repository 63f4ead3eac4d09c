//! Opens and validates a font file.

use harfrust::Font;
use read_fonts::types::Tag;
use read_fonts::{FileRef, FontRef};

use super::color::has_color_bitmaps;

/// The signatures of TrueType, OpenType, Apple's TrueType, and collections.
const MAGIC_NUMBERS: [&[u8]; 4] = [&[0, 1, 0, 0], b"OTTO", b"true", b"ttcf"];
const REQUIRED_TABLES: [&[u8; 4]; 5] = [b"head", b"hhea", b"hmtx", b"maxp", b"cmap"];

/// The number of fonts in a file, or 0 if it is no font file.
pub(super) fn count_fonts(bytes: &[u8]) -> u32 {
    match FileRef::new(bytes) {
        Ok(FileRef::Font(_)) => 1,
        Ok(FileRef::Collection(collection)) => collection.len(),
        Err(_) => 0,
    }
}

/// Returns the font at `index`, or what is wrong with it.
pub(super) fn parse_font(bytes: Vec<u8>, index: u32) -> Result<Font, String> {
    if bytes.starts_with(b"wOF") {
        return Err("WOFF is not supported; convert it to TTF or OTF".into());
    }
    if !MAGIC_NUMBERS.iter().any(|magic| bytes.starts_with(magic)) {
        return Err("unknown magic number".into());
    }
    let font_count = count_fonts(&bytes);
    if (1..=index).contains(&font_count) {
        return Err(format!("font index {index} is out of range: the file has {font_count}"));
    }
    let file = FontRef::from_index(&bytes, index)
        .map_err(|error| format!("invalid table directory: {error}"))?;
    // The parser skips truncated tables silently, which would lose glyphs.
    let mut records = file.table_directory().table_records().iter();
    if let Some(table) =
        records.find(|t| u64::from(t.offset()) + u64::from(t.length()) > bytes.len() as u64)
    {
        return Err(format!("the file ends before its {} table does", table.tag()));
    }
    if let Some(tag) =
        REQUIRED_TABLES.map(Tag::new).into_iter().find(|&tag| file.table_data(tag).is_none())
    {
        return Err(format!("the {tag} table is missing"));
    }

    let font = Font::new(bytes, index).ok_or("invalid table directory")?;
    let metrics = font.metrics();
    if metrics.raw_units_per_em != metrics.units_per_em {
        Err(format!("{} units per em is outside 16 to 16384", metrics.raw_units_per_em))
    } else if metrics.num_glyphs == 0 || metrics.hhea_line.is_none() {
        Err("the maxp or hhea table is invalid".into())
    } else if font.outline_glyphs().is_empty() && !has_color_bitmaps(&font) {
        Err("no glyf, CFF or CFF2 outline table, and no colour bitmaps".into())
    } else if !font.charmap().has_unicode() {
        Err("no Unicode, Symbol or Mac Roman character map".into())
    } else {
        Ok(font)
    }
}
