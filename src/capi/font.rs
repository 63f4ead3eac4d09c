//! Fonts.

use std::ffi::c_void;

use bytemuck::Zeroable;

use super::arguments::{CText, Out, copy_or_zero, filter_nonzero, read_array, require};
use super::atlas::{od_grid, od_pixels, od_sprite, read_grid};
use super::context::{Context, od_context};
use super::error::{Error, Result, od_result};
use super::file::od_load_options;
use super::handle::{od_font, od_source};
use super::value::od_vec2;
use crate::{BitmapFont, FontMetrics, FontStack, Glyph, GlyphImage, SharedFont, TrueTypeFont};

pub enum AnyFont {
    TrueType(TrueTypeFont),
    Bitmap(BitmapFont),
    Stack(FontStack),
}

impl AnyFont {
    #[inline]
    pub fn as_dyn(&self) -> &dyn SharedFont {
        match self {
            Self::TrueType(font) => font,
            Self::Bitmap(font) => font,
            Self::Stack(font) => font,
        }
    }
}

/// The value of a variation axis, such as "wght" or "wdth".
#[repr(C)]
pub struct od_font_variation {
    pub axis: CText,
    pub value: f32,
}

/// The value of an OpenType feature, such as "tnum": 0 disables it, and 1 enables it.
#[repr(C)]
pub struct od_font_feature {
    pub tag: CText,
    pub value: u32,
}

/// The options of a TrueType or OpenType font.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_font_options {
    /// Where the path is looked up. The default is the disk.
    pub source: od_source,
    /// The index of the font in a .ttc file.
    pub collection_index: u32,
    /// The em size in pixels, for a style that has none. The default is 16.
    pub size: f32,
    /// Optional. A BCP 47 tag, such as "ja", that selects glyph forms.
    pub language: CText,
    pub variations: *const od_font_variation,
    pub variation_count: usize,
    pub features: *const od_font_feature,
    pub feature_count: usize,
}

impl od_font_options {
    fn apply(&self, font: TrueTypeFont) -> Result<AnyFont> {
        let mut font =
            font.with_size(filter_nonzero(self.size).unwrap_or(TrueTypeFont::DEFAULT_SIZE));
        if let Some(language) = self.language.read_optional("language")? {
            font = font.with_language(language)?;
        }
        // SAFETY: the contract makes `variations` an array of `variation_count`.
        for variation in unsafe { read_array(self.variations, self.variation_count, "variations") }?
        {
            font = font.with_variation(variation.axis.read("axis")?, variation.value)?;
        }
        // SAFETY: the contract makes `features` an array of `feature_count`.
        for feature in unsafe { read_array(self.features, self.feature_count, "features") }? {
            font = font.with_feature(feature.tag.read("tag")?, feature.value)?;
        }
        Ok(AnyFont::TrueType(font))
    }
}

/// A font's metrics, in pixels at its native size.
#[repr(C)]
pub struct od_font_metrics {
    /// The size for a style that has none.
    pub size: f32,
    /// From the top of a line to its baseline.
    pub ascent: f32,
    /// From the top of one line to the top of the next.
    pub line_height: f32,
}

/// One character of a bitmap font.
#[repr(C)]
pub struct od_glyph {
    pub code_point: u32,
    /// The distance to the next glyph's origin.
    pub advance: f32,
    /// Zero for a blank glyph. It stays the caller's.
    pub sprite: od_sprite,
    /// The sprite's top left corner, from the pen position at the top of the line.
    pub offset: od_vec2,
}

/// Adds `amount` to the advance of the code point `first` when `second` follows it.
#[repr(C)]
pub struct od_kerning_pair {
    pub first: u32,
    pub second: u32,
    pub amount: f32,
}

/// A bitmap font that the program defines.
#[repr(C)]
pub struct od_bitmap_font_desc {
    pub metrics: od_font_metrics,
    pub glyphs: *const od_glyph,
    pub glyph_count: usize,
    pub kerning_pairs: *const od_kerning_pair,
    pub kerning_pair_count: usize,
}

/// Reads a .ttf, .otf or .ttc file. `options` may be `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_font(
    context: od_context,
    path: CText,
    options: Option<&od_font_options>,
    out: Out<od_font>,
) -> od_result {
    context.output(out, |context| {
        let options = copy_or_zero(options);
        let asset = context.find_asset(options.source, path.read("path")?)?;
        let font = TrueTypeFont::open_collection(asset, options.collection_index)?;
        context.objects.fonts.insert(options.apply(font)?)
    })
}

/// As `od_load_font`, from a copy of a file in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_decode_font(
    context: od_context,
    data: *const c_void,
    size: usize,
    options: Option<&od_font_options>,
    out: Out<od_font>,
) -> od_result {
    context.output(out, |context| {
        let options = copy_or_zero(options);
        // SAFETY: the contract makes `data` an array of `size` bytes.
        let bytes = unsafe { read_array::<u8>(data.cast(), size, "data") }?;
        let font = TrueTypeFont::from_collection(bytes, options.collection_index)?;
        context.objects.fonts.insert(options.apply(font)?)
    })
}

/// Loads a BMFont file, as text, XML or binary, and its pages. They may be distance fields.
#[unsafe(no_mangle)]
pub extern "C" fn od_load_bitmap_font(
    context: od_context,
    path: CText,
    options: Option<&od_load_options>,
    out: Out<od_font>,
) -> od_result {
    context.output(out, |context| {
        let (asset, filter) = context.read_load_arguments(path, options)?;
        let (font, warnings) = context
            .recorder
            .edit_atlas(|atlas| BitmapFont::load_with_warnings(atlas, asset, filter))?;
        context.set_load_warnings(&warnings);
        context.objects.fonts.insert(AnyFont::Bitmap(font))
    })
}

/// Creates a fixed-width font from a sheet whose cells hold `characters`, row by row.
#[unsafe(no_mangle)]
pub extern "C" fn od_create_grid_font(
    context: od_context,
    sheet: Option<&od_pixels>,
    grid: Option<&od_grid>,
    characters: CText,
    out: Out<od_font>,
) -> od_result {
    context.output(out, |Context { recorder, objects, .. }| {
        let (sheet, grid) = (require(sheet, "sheet")?.read()?, read_grid(grid)?);
        let characters = characters.read("characters")?.chars();
        let font =
            recorder.edit_atlas(|atlas| BitmapFont::from_sheet(atlas, sheet, grid, characters))?;
        objects.fonts.insert(AnyFont::Bitmap(font))
    })
}

/// Creates a bitmap font from sprites.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_bitmap_font(
    context: od_context,
    desc: Option<&od_bitmap_font_desc>,
    out: Out<od_font>,
) -> od_result {
    context.output(out, |context| {
        let desc = require(desc, "desc")?;
        let od_font_metrics { size, ascent, line_height } = desc.metrics;
        let mut font = BitmapFont::new(FontMetrics { size, ascent, line_height });
        // SAFETY: the contract makes each an array of its count.
        let (glyphs, pairs) = unsafe {
            (
                read_array(desc.glyphs, desc.glyph_count, "glyphs")?,
                read_array(desc.kerning_pairs, desc.kerning_pair_count, "kerning_pairs")?,
            )
        };
        for &od_glyph { code_point, advance, sprite, offset } in glyphs {
            let to_image = |sprite| GlyphImage::Sprite { sprite, offset: offset.into() };
            let image = sprite.to_optional().map_or(GlyphImage::Blank, to_image);
            font.set_glyph(read_character(code_point, "code_point")?, Glyph { advance, image });
        }
        for &od_kerning_pair { first, second, amount } in pairs {
            let (first, second) =
                (read_character(first, "first")?, read_character(second, "second")?);
            font.set_kerning(first, second, amount);
        }
        context.objects.fonts.insert(AnyFont::Bitmap(font))
    })
}

fn read_character(code_point: u32, parameter: &'static str) -> Result<char> {
    let (value, expected) = (code_point.into(), "a Unicode scalar value");
    char::from_u32(code_point).ok_or(Error::InvalidValue { parameter, value, expected })
}

/// Creates a font that draws each character with the first of `fonts` that has it. It keeps its own
/// reference to each, but needs the sprites of a bitmap font.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_font_stack(
    context: od_context,
    fonts: *const od_font,
    count: usize,
    out: Out<od_font>,
) -> od_result {
    context.output(out, |context| {
        let table = &mut context.objects.fonts;
        // SAFETY: the contract makes `fonts` an array of `count`.
        let [primary, fallbacks @ ..] = (unsafe { read_array(fonts, count, "fonts") })? else {
            return Err(Error::InvalidArgument("`count` is 0"));
        };
        let mut stack = FontStack::new(table.get(*primary)?.as_dyn());
        for &fallback in fallbacks {
            stack = stack.with_fallback(table.get(fallback)?.as_dyn());
        }
        table.insert(AnyFont::Stack(stack))
    })
}

/// Frees a font. For a bitmap font, call it outside a frame: it removes the sprites that it added.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_font(context: od_context, font: od_font) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        if let Some(AnyFont::Bitmap(bitmap)) = objects.fonts.get_optional(font)? {
            bitmap.clone().unload(recorder.borrow_idle_atlas()?);
        }
        objects.fonts.destroy(font)
    })
}

/// Gets a font's metrics.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_font_metrics(
    context: od_context,
    font: od_font,
    out: Out<od_font_metrics>,
) -> od_result {
    context.output(out, |context| {
        let FontMetrics { size, ascent, line_height } =
            context.objects.fonts.get(font)?.as_dyn().metrics();
        Ok(od_font_metrics { size, ascent, line_height })
    })
}
