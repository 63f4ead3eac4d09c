//! TrueType and OpenType text, with Debian's `fonts-dejavu-core` and `fonts-urw-base35`.

use std::fs;

use onedraw::engine::Api;
use onedraw::{Atlas, Batch, Color, Font, TextStyle, Transform, TrueTypeFont, View};

use crate::common::{create_zip, mutate};
use crate::support::{RenderFixture, TestImage};

/// Quadratic outlines, with the same kerning in `kern` and in `GPOS`.
const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
/// Cubic outlines, and `GPOS` alone.
const P052: &str = "/usr/share/fonts/opentype/urw-base35/P052-Italic.otf";

fn open_font(path: &str) -> TrueTypeFont {
    TrueTypeFont::open(path).unwrap()
}

/// DejaVu with one table hidden, and a pixel to each design unit.
fn open_dejavu_without(table: &[u8; 4]) -> TrueTypeFont {
    let mut bytes = fs::read(DEJAVU).unwrap();
    let tag = bytes.windows(4).position(|tag| tag == table).unwrap();
    bytes[tag + 3] += 1;
    TrueTypeFont::new(bytes).unwrap().with_size(2048.0)
}

/// The total coverage, in pixels.
fn sum_coverage(image: &TestImage) -> f32 {
    image.pixels.iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum()
}

#[test]
fn kerning_comes_from_either_table() {
    // The expected values are HarfBuzz's.
    for font in [open_dejavu_without(b"GPOS"), open_dejavu_without(b"kern")] {
        assert_eq!(
            [('A', 'V'), ('T', 'o'), ('l', 'l')].map(|(a, b)| font.kerning(a, b)),
            [-131.0, -348.0, 0.0]
        );
        assert_eq!(TextStyle::default().measure(&font, "AV"), [2.0 * 1401.0 - 131.0, 2384.0]);
    }
    assert_eq!(open_font(P052).with_size(1000.0).kerning('A', 'T'), -36.0);
}

#[test]
fn cached_text_allocates_nothing_and_threads_can_share_a_font() {
    let font = open_font(DEJAVU);
    let draw = || {
        let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
        let mut record = || {
            let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
            frame.text(&font, "AVATAR привет ώρα", [0.0; 2]);
            assert_eq!(frame.len(), 15);
        };
        record();
        assert_eq!(allocation_counter::measure(record).count_total, 0);
    };
    std::thread::scope(|threads| drop([threads.spawn(draw), threads.spawn(draw)]));
}

#[test]
fn a_glyph_has_its_outlines_area_at_any_size_angle_and_scale_factor() {
    let (mut fixture, mut atlas) = (RenderFixture::new(Api::Gl, [400, 400]), Atlas::default());
    let font = open_font(DEJAVU);
    // DejaVu's I is a rectangle of 202 by 1493 units.
    let area = |size: f32| 202.0 * 1493.0 * (size / 2048.0).powi(2);
    for (size, angle, factor) in
        [(12.0, 0.0, 1.0), (40.0, 0.6, 1.0), (30.0, 0.0, 2.0), (200.0, 0.0, 1.0)]
    {
        let view = View::scaled([400, 400], factor);
        let image = fixture.render(&mut atlas, view, Color::BLACK, |frame| {
            frame.with_transform(Transform::at([80.0, 20.0]).rotate(angle), |frame| {
                frame.text(&font, "I", TextStyle::default().size(size));
            });
        });
        let ratio = sum_coverage(&image) / area(size * factor as f32);
        assert!((0.97..1.03).contains(&ratio), "{ratio} at size {size}");
    }
}

#[test]
fn a_scale_factor_of_two_gives_the_pixels_of_twice_the_size() {
    let (mut fixture, mut atlas) = (RenderFixture::new(Api::Gl, [400, 60]), Atlas::default());
    for font in [DEJAVU, P052].map(open_font) {
        let [small, large] = [(16.0, 2.0), (32.0, 1.0)].map(|(size, factor)| {
            fixture.render(&mut atlas, View::scaled([400, 60], factor), Color::BLACK, |frame| {
                frame.text(&font, "Quartz vow, \u{e9}\u{10ffff}", TextStyle::default().size(size));
            })
        });
        assert!(sum_coverage(&large) > 500.0, "the text is missing");
        small.assert_same(&large, "scale factor 2");
    }
}

#[test]
fn an_invalid_font_is_an_error_that_names_the_file() {
    let font = fs::read(DEJAVU).unwrap();
    let source =
        create_zip(&[("part", &font[..700_000]), ("web", b"wOF2"), ("text", b"hello, world")]);
    for (name, cause) in [("part", "the file ends before"), ("web", "WOFF"), ("text", "magic")] {
        let error = TrueTypeFont::open(source.asset(name)).unwrap_err().to_string();
        assert!(error.contains(&format!("{name}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_corrupt_font_never_panics() {
    let mut rasterized_count = 0;
    for (path, prefix_length) in [(DEJAVU, 400), (DEJAVU, 70_000), (P052, 300), (P052, 1 << 20)] {
        for font in mutate(&fs::read(path).unwrap(), prefix_length, 200).flat_map(TrueTypeFont::new)
        {
            assert!(TextStyle::default().measure(&font, "AVTo\u{e9}")[0].is_finite());
            rasterized_count +=
                "Ag&\u{e9}".chars().filter_map(|character| font.rasterize(character, 2.0)).count();
        }
    }
    assert!(rasterized_count > 1000);
}

#[test]
fn legacy_character_maps_translate_characters_outside_ascii() {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
    let symbol = open_font(&format!("{cases}/ttf-symbol/icons.ttf"));
    assert_eq!(symbol.rasterize('\u{f054}', 1.0).unwrap(), symbol.rasterize('T', 1.0).unwrap());
    assert_eq!(symbol.glyph('A'), None);

    // Maps Mac Roman code 0x8e to the glyph of `L` in the format 0 subtable.
    const GLYPH_ARRAY_OFFSET: usize = 0x1a2;
    let mut bytes = fs::read(format!("{cases}/ttf-mac-roman/old.ttf")).unwrap();
    bytes[GLYPH_ARRAY_OFFSET + 0x8e] = bytes[GLYPH_ARRAY_OFFSET + usize::from(b'L')];
    let mac_roman = TrueTypeFont::new(bytes).unwrap();
    assert_eq!(mac_roman.rasterize('é', 1.0).unwrap(), mac_roman.rasterize('L', 1.0).unwrap());
    assert_eq!(mac_roman.glyph('\u{8e}'), None);
}
