//! The fonts of these tests.

use onedraw::{Atlas, BitmapFont, Grid, Pixels, SharedFont, TextLayout, TextStyle, TrueTypeFont};

pub const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
pub const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
pub const INTER: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";
/// A collection of a proportional and a monospaced font.
pub const CJK: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

pub fn get_noto_path(script: &str) -> String {
    format!("/usr/share/fonts/truetype/noto/NotoSans{script}-Regular.ttf")
}

pub fn open_font(path: &str) -> TrueTypeFont {
    TrueTypeFont::open(path).unwrap()
}

pub fn open_noto(script: &str) -> TrueTypeFont {
    open_font(&get_noto_path(script))
}

/// A bitmap font of white 4x4 squares.
pub fn create_square_font(
    atlas: &mut Atlas,
    characters: impl IntoIterator<Item = char>,
) -> BitmapFont {
    let rgba = vec![255; 64 * 32 * 4];
    BitmapFont::from_sheet(
        atlas,
        Pixels::new(64, 32, &rgba).unwrap(),
        Grid::cell_size(4, 4),
        characters,
    )
    .unwrap()
}

pub fn create_layout(font: &dyn SharedFont, text: &str, style: TextStyle) -> TextLayout {
    TextLayout::new(font, [text], style).unwrap()
}

/// The glyph indices of `text`, from left to right.
pub fn list_glyph_indices(font: &dyn SharedFont, text: &str) -> Vec<Option<u32>> {
    create_layout(font, text, TextStyle::default())
        .glyphs()
        .map(|glyph| glyph.glyph_index)
        .collect()
}
