//! Colour glyphs, from bitmaps and from layers.

use onedraw::engine::Api;
use onedraw::{Atlas, Color, TextStyle, TrueTypeFont};

use crate::fonts::*;
use crate::support::{RenderFixture, TestImage};

/// The text's colour is green, which must not tint a colour glyph.
fn draw_text(font: &TrueTypeFont, text: &str) -> TestImage {
    let style = TextStyle::at([4.0, 0.0]).size(32.0).color(Color::rgb(0, 255, 0));
    RenderFixture::new(Api::Gl, [64, 48])
        .paint(&mut Atlas::default(), |frame| frame.text(font, text, style))
}

/// DejaVu with `colr` and a palette of red and blue, in place of its first two tables.
fn create_layered_font(colr: &[u16]) -> TrueTypeFont {
    let cpal = [0, 2, 1, 2, 0, 14, 0, 0x0000, 0xffff, 0xff00, 0x00ff];
    let mut bytes = std::fs::read(DEJAVU).unwrap();
    for (record, tag, table) in [(12, b"COLR", colr), (28, b"CPAL", &cpal)] {
        let fields = [
            *tag,
            [0; 4],
            (bytes.len() as u32).to_be_bytes(),
            (2 * table.len() as u32).to_be_bytes(),
        ];
        bytes[record..record + 16].copy_from_slice(fields.as_flattened());
        bytes.extend(table.iter().flat_map(|word| word.to_be_bytes()));
    }
    TrueTypeFont::new(bytes).unwrap()
}

fn find_glyph_index(text: &str) -> u16 {
    list_glyph_indices(&open_font(DEJAVU), text)[0].unwrap() as u16
}

#[test]
fn a_bitmap_emoji_keeps_its_colours_and_is_scaled_to_the_text() {
    let image = draw_text(&open_font(EMOJI), "🟥");
    let red_count =
        image.pixels.iter().filter(|[r, g, b, _]| *r > 200 && *g < 100 && *b < 100).count();
    assert!((900..1300).contains(&red_count), "{red_count}");
}

#[test]
fn layers_are_painted_in_order_with_their_palette_colours() {
    let [base, block, dot] = ["A", "█", "●"].map(find_glyph_index);
    let font = create_layered_font(&[0, 1, 0, 14, 0, 20, 2, base, 0, 2, block, 0, dot, 1]);
    let image = draw_text(&font, "A");
    assert_eq!([image[[8, 4]], image[[17, 21]]], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn a_version_1_gradient_fills_its_glyph() {
    let [base, block] = ["A", "█"].map(find_glyph_index);
    let header = [1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0];
    let base_glyphs = [0, 1, base, 0, 10];
    let paint_glyph = [0x0a00, 6, block];
    let gradient = [0x0400, 16, 300, 0, 1300, 0, 300, 100];
    // The extend mode is one byte, so the stops (red at 0, blue at 1) straddle these words.
    let color_line = [0x0000, 0x0200, 0x0000, 0x0040, 0x0040, 0x0000, 0x0140, 0x0000];
    let image = draw_text(
        &create_layered_font(
            &[&header[..], &base_glyphs, &paint_glyph, &gradient, &color_line].concat(),
        ),
        "A",
    );
    assert_eq!([image[[6, 20]], image[[26, 20]]], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert!(image[[16, 20]][0].abs_diff(128) < 12, "{:?}", image[[16, 20]]);
}
