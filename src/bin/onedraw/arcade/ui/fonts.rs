//! The arcade's pixel font, with system fonts for the characters that it lacks.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use onedraw::engine::{Assets, Result};
use onedraw::formats::{Asset, Image};
use onedraw::{
    Atlas, BitmapFont, Font, FontMetrics, FontStack, Frame, Glyph, GlyphImage, Grid, TextStyle,
};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::system_fonts::SystemFonts;
use crate::assets::{FONT_FILE, open_font};

const LATIN_FILE: &str = "font-latin.png";
const LATIN_GRID: Grid = Grid::cells(16, 14);
/// The cells of [`LATIN_FILE`].
const LATIN_CHARACTERS: &str = "\
    ¡¢£¥§©ª«°±µ·º»¿ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐ\
    ÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïð\
    ñòóôõö÷øùúûüýþÿĀāĂăĄąĆćĈĉĊċČčĎďĐ\
    đĒēĔĕĖėĘęĚěĜĝĞğĠġĢģĤĥĦħĨĩĪīĬĭĮįİ\
    ıĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŌōŎŏŐőŒœŔŕŖŗŘ\
    řŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŲųŴŵŶŷŸŹź\
    ŻżŽžȘșȚț–—‘’‚“”„•…‹›€−";
/// As fractions of the line height: the baseline, and how far a Latin cell extends above the line
/// and in total.
const ASCENT: f32 = 0.7;
const ACCENT_HEIGHT: f32 = 0.3;
const LATIN_CELL_HEIGHT: f32 = 1.4;

pub struct Fonts {
    /// ASCII text uses it alone, which is the renderer's fastest path.
    ascii: Rc<BitmapFont>,
    /// Both sheets, then each system font that a text has needed.
    stack: RefCell<FontStack>,
    system_fonts: RefCell<SystemFonts>,
}

impl Fonts {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let ascii = assets.load(FONT_FILE, open_font)?;
        let latin = assets.load(LATIN_FILE, open_latin_font)?;
        // A sheet's baseline is the bottom of its cells, and fallback fonts need the true one.
        let mut primary = BitmapFont::new(create_metrics(ascii.metrics().size));
        for character in (' '..='~').chain([char::REPLACEMENT_CHARACTER]) {
            ascii
                .glyph(character)
                .into_iter()
                .for_each(|glyph| primary.set_glyph(character, glyph));
        }
        let stack = FontStack::new(&primary).with_fallback(&*latin).into();
        Ok(Self { ascii, stack, system_fonts: RefCell::default() })
    }

    pub fn draw(&self, frame: &mut Frame<'_>, text: &str, style: TextStyle) {
        match text.is_ascii() {
            true => frame.text(&*self.ascii, text, style),
            false => self.with_stack(text, |font, text| frame.text(font, text, style)),
        }
    }

    pub fn measure(&self, text: &str, style: TextStyle) -> [f32; 2] {
        match text.is_ascii() {
            true => style.measure(&*self.ascii, text),
            false => self.with_stack(text, |font, text| style.measure(font, text)),
        }
    }

    /// Calls `use_font` with a font that covers `text` if the system can, and with `text` in NFC,
    /// because the sheets have only precomposed letters.
    fn with_stack<R>(&self, text: &str, use_font: impl FnOnce(&FontStack, &str) -> R) -> R {
        let text = if is_nfc(text) { Cow::Borrowed(text) } else { text.nfc().collect() };
        let mut stack = self.stack.borrow_mut();
        for character in text.chars().filter(|character| !character.is_ascii()) {
            if stack.glyph(character).is_none()
                && let Some(font) = self.system_fonts.borrow_mut().load_font_for(character)
            {
                *stack = stack.clone().with_fallback(&font);
            }
        }
        use_font(&stack, &text)
    }
}

fn create_metrics(size: f32) -> FontMetrics {
    FontMetrics { size, ascent: ASCENT * size, line_height: size }
}

fn open_latin_font(file: &Asset, atlas: &mut Atlas) -> onedraw::formats::Result<BitmapFont> {
    let sprites = atlas
        .add_grid(Image::open(file)?.pixels(), LATIN_GRID)
        .map_err(|cause| file.error(cause))?;
    let [advance, cell_height] = sprites[0].size();
    let size = cell_height / LATIN_CELL_HEIGHT;
    let mut font = BitmapFont::new(create_metrics(size));
    for (character, sprite) in LATIN_CHARACTERS.chars().zip(sprites) {
        let image = GlyphImage::Sprite { sprite, offset: [0.0, -ACCENT_HEIGHT * size] };
        font.set_glyph(character, Glyph { advance, image });
    }
    font.set_glyph('\u{a0}', Glyph { advance, image: GlyphImage::Blank });
    Ok(font)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latin_sheet_has_accents_and_typographic_punctuation() {
        let file = crate::assets::open_built_in("").asset(LATIN_FILE);
        let font = open_latin_font(&file, &mut Atlas::default()).unwrap();
        let sign = "¡Cuidado! Ação, café. It’s … — „Größe“ Łódź İş";
        assert!(
            sign.chars().all(|character| character.is_ascii() || font.glyph(character).is_some())
        );
        assert_eq!(TextStyle::default().measure(&font, "ç…"), [16.0, 10.0]);
    }
}
