//! Text layout, tested with a font whose glyphs are single pixels with an ASCII code in red.

use fastrand::Rng;
use onedraw::{Align, Atlas, BitmapFont, Color, FontMetrics, Glyph, GlyphImage, TextStyle};

use crate::art::{RED, add_solid};
use crate::support::RenderFixture;

fn create_glyph(atlas: &mut Atlas, code: u8) -> Glyph {
    let sprite = add_solid(atlas, [1, 1], Color::rgb(code, 0, 0));
    Glyph { advance: 1.0, image: GlyphImage::Sprite { sprite, offset: [0.0; 2] } }
}

fn create_font(atlas: &mut Atlas) -> BitmapFont {
    let mut font = BitmapFont::new(FontMetrics { size: 1.0, ascent: 1.0, line_height: 1.0 });
    for byte in (b'a'..=b'z').chain(*b"-") {
        font.set_glyph(byte.into(), create_glyph(atlas, byte));
    }
    font.set_glyph(' ', Glyph { advance: 1.0, image: GlyphImage::Blank });
    font.set_glyph('é', create_glyph(atlas, b'E'));
    font.set_glyph(char::REPLACEMENT_CHARACTER, create_glyph(atlas, b'?'));
    font.set_kerning('v', 'w', 2.0);
    font.set_kerning('x', ' ', -1.0);
    font
}

/// Each case is an input text and the expected decoded image, with `|` between rows.
#[track_caller]
fn assert_layout(style: TextStyle, cases: &[(&str, &str)]) {
    let mut atlas = Atlas::default();
    let font = create_font(&mut atlas);
    for mut fixture in RenderFixture::each([16, 8]) {
        for &(text, expected) in cases {
            let actual = fixture.paint(&mut atlas, |frame| frame.text(&font, text, style));
            let decode_row = |row: &[[u8; 4]]| {
                let row: String = row.iter().map(|pixel| char::from(pixel[0].max(b' '))).collect();
                row.trim_end().to_owned()
            };
            let rows: Vec<String> = actual.pixels.chunks(16).map(decode_row).collect();
            assert_eq!(rows.join("|").trim_end_matches('|'), expected, "{text:?}");
        }
    }
}

#[test]
fn newlines_tabs_kerning_and_missing_glyphs() {
    assert_layout(
        TextStyle::default(),
        &[
            ("ab\n\nc", "ab||c"),
            ("ab\r\nc", "ab|c"),
            ("a\tb\t\tc", "a   b       c"),
            ("abcd\te", "abcd    e"),
            ("vw wv\nv\nw", "v  w wv|v|w"),
            ("x y", "xy"),
            ("café ☃", "cafE ?"),
            ("\u{feff}a\u{200d}b\u{7}\u{a0}c", "ab c"),
        ],
    );
    assert_layout(TextStyle::at([2.0, 1.0]).line_spacing(3.0), &[("a\nb", "|  a|||  b")]);
    assert_layout(TextStyle::default().size(2.0), &[("vw", "vv    ww|vv    ww")]);
}

#[test]
fn wrapping_breaks_at_spaces_after_hyphens_and_inside_long_words() {
    assert_layout(
        TextStyle::default().wrap(5.0),
        &[
            ("ab cd ef", "ab cd|ef"),
            ("abcde   fg", "abcde|fg"),
            ("ab-cde", "ab-|cde"),
            ("abc -de", "abc|-de"),
            ("a bcdefghi j", "a|bcdef|ghi j"),
            ("  ab cd", "  ab|cd"),
            ("a bc\u{a0}de", "a|bc de"),
            ("abc\u{200b}def", "abc|def"),
            ("éééééé", "EEEEE|E"),
            ("abcde \nf", "abcde|f"),
            ("ab vw", "ab|v  w"),
        ],
    );
    assert_layout(TextStyle::default().wrap(0.0), &[("ab c", "a|b|c")]);
}

#[test]
fn lines_align_to_the_position_or_within_the_wrapping_width() {
    let style = TextStyle::at([4.0, 0.0]);
    assert_layout(style.align(Align::Center), &[("abcd\nef", "  abcd|   ef")]);
    assert_layout(style.align(Align::Right), &[("abcd\nef", "abcd|  ef")]);
    assert_layout(style.wrap(6.0).align(Align::Center), &[("abcd ef", "     abcd|      ef")]);
    assert_layout(
        TextStyle::default().wrap(5.0).align(Align::Right),
        &[("abcd ef", " abcd|   ef"), ("abcde  \nf", "abcde|    f")],
    );
}

#[test]
fn text_that_starts_offscreen_keeps_its_position() {
    let text = format!("{}{}ab\ncd", "z\n".repeat(100), "z".repeat(100));
    assert_layout(TextStyle::at([-100.0, -100.0]), &[(&text, "ab")]);
}

#[test]
fn measuring_agrees_with_layout() {
    let (font, style) = (create_font(&mut Atlas::default()), TextStyle::default().size(3.0));
    assert_eq!(style.measure(&font, ""), [0.0, 3.0]);
    assert_eq!(style.measure(&font, "vw \nab"), [15.0, 6.0]);
    assert_eq!(style.line_spacing(2.0).wrap(12.0).measure(&font, "abc de"), [9.0, 9.0]);

    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let text: String = (0..30).map(|_| rng.choice(*b"abvw-  \t\n").unwrap() as char).collect();
        let style = style.size(1.0 + rng.f32() * 30.0);
        let [width, height] = style.measure(&font, &text);
        assert_eq!(style.wrap(width).measure(&font, &text)[1], height, "{text:?}");
        let text = text.replace(['\t', '\n'], " ");
        let limit = style.measure(&font, "abcdefg")[0];
        let wrapped = style.wrap(limit).measure(&font, text.trim_start())[0];
        assert!(wrapped <= limit, "{text:?} is {wrapped} wide");
    }
}

#[test]
fn a_font_with_no_fallback_glyph_draws_a_box() {
    let font = BitmapFont::new(FontMetrics { size: 16.0, ascent: 14.0, line_height: 18.0 });
    let style = TextStyle::default().color(RED);
    let [width, _] = style.measure(&font, "☃");
    for mut fixture in RenderFixture::each([32, 32]) {
        let actual = fixture.paint(&mut Atlas::default(), |frame| frame.text(&font, "☃", style));
        let mut lit_pixels = actual.enumerate().filter(|(_, pixel)| pixel[0] > 0);
        assert!(lit_pixels.all(|([x, y], _)| (x as f32) < width && y < 14));
        assert!(actual.count(RED) > 20 && actual[[5, 8]][0] == 0);
    }
}
