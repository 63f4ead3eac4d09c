//! The glyph cache: rasterisation on first use, and eviction of idle glyphs.

use std::cell::Cell;

use onedraw::{
    Atlas, Batch, Camera, Color, Coverage, Error, Font, FontId, FontMetrics, Glyph, GlyphImage,
    TextStyle, View,
};

use crate::art::{RED, create_atlas, create_rects_image};
use crate::support::{RenderFixture, TestImage};

/// A font whose glyphs are rectangles on the baseline, with the code point's low byte as coverage.
pub struct BarFont {
    id: FontId,
    rasterized: Cell<usize>,
}

impl BarFont {
    pub fn new() -> Self {
        Self { id: FontId::unique(), rasterized: Cell::new(0) }
    }
}

impl Font for BarFont {
    fn metrics(&self) -> FontMetrics {
        FontMetrics { size: 8.0, ascent: 8.0, line_height: 12.0 }
    }

    fn glyph(&self, _: char) -> Option<Glyph> {
        Some(Glyph { advance: 8.0, image: GlyphImage::Outline(self.id) })
    }

    fn rasterize(&self, character: char, scale: f32) -> Option<Coverage> {
        self.rasterized.set(self.rasterized.get() + 1);
        let size = [4.0, 8.0].map(|side| (side * scale).round() as u32);
        let alpha = vec![character as u8; (size[0] * size[1]) as usize];
        (character != ' ').then(|| Coverage { size, offset: [1, -(size[1] as i32)], alpha })
    }
}

#[test]
fn glyphs_are_rasterised_once_at_screen_size_and_snapped_to_pixels() {
    for mut fixture in RenderFixture::each([64, 32]) {
        let (mut atlas, font) = (Atlas::default(), BarFont::new());
        let style = TextStyle::at([2.1, 4.1]).color(RED);
        for (scale, bars) in [
            (1.0, [[3, 4, 4, 8], [19, 4, 4, 8]]),
            (1.25, [[4, 5, 5, 10], [24, 5, 5, 10]]),
            (2.0, [[5, 8, 8, 16], [37, 8, 8, 16]]),
        ] {
            let (before, expected) =
                (font.rasterized.get(), create_rects_image([64, 32], RED, &bars));
            let view = View::scaled([64, 32], scale.into());
            let scaled =
                fixture.render(&mut atlas, view, Color::BLACK, |f| f.text(&font, "ÿ ÿ", style));
            scaled.assert_same(&expected, &format!("scale factor {scale}"));
            let zoomed = fixture.paint(&mut atlas, |frame| {
                frame.with_camera(Camera::default().zoom(scale), |f| f.text(&font, "ÿ ÿ", style));
            });
            zoomed.assert_same(&expected, &format!("zoom {scale}"));
            assert_eq!(font.rasterized.get() - before, 2);
        }
    }
}

#[test]
fn fonts_do_not_share_glyphs_and_offscreen_glyphs_are_not_rasterised() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut frame = batch.begin(&mut atlas, View::new([64, 32]));
    let text: String = ('\u{100}'..'\u{900}').collect();
    for font in [BarFont::new(), BarFont::new()] {
        frame.text(&font, &text, [-4000.0, 0.0]);
        frame.text(&font, &text, [0.0, 500.0]);
        assert!((8..16).contains(&font.rasterized.get()));
    }
}

#[test]
fn projected_text_is_rasterised_at_screen_size() {
    // Text 0.5 units high at z = 2 projects to 16 pixels.
    #[rustfmt::skip]
    let view = View::projected([64, 32], [
        2.0, 0.0, 0.0, 0.0,
        0.0, -4.0, 0.0, 0.0,
        0.0, 0.0, 0.0, 1.0,
        0.0, 0.0, 0.0, 0.0,
    ]);
    let style = TextStyle::at([-0.5, -0.25]).size(0.5).color(RED);
    for mut fixture in RenderFixture::each([64, 32]) {
        let actual = fixture.render(&mut Atlas::default(), view, Color::BLACK, |frame| {
            frame.with_z(2.0, |frame| frame.text(&BarFont::new(), "ÿÿ", style));
        });
        let expected = create_rects_image([64, 32], RED, &[[17, 8, 8, 16], [33, 8, 8, 16]]);
        actual.assert_close(&expected, 1, "projected text");
    }
}

#[test]
fn huge_text_uses_magnified_glyphs_that_fit_the_atlas() {
    for mut fixture in RenderFixture::each([8, 8]) {
        let style = TextStyle::at([-1e5, -1e5]).size(1e6).color(RED);
        let mut atlas = Atlas::default();
        let actual = fixture.paint(&mut atlas, |frame| frame.text(&BarFont::new(), "ÿ", style));
        assert!(actual.count(RED) == 64 && atlas.pages().len() <= 2);
    }
}

/// Returns eight characters that are unique to `step`, and their expected image.
fn generate_unique_text(step: u32) -> (String, TestImage) {
    let code = |index: u32| 0x10000 + step * 8 + index;
    let actual = TestImage::from_fn([64, 8], |[x, _]| {
        let level = if (1..5).contains(&(x % 8)) { code(x / 8) as u8 } else { 0 };
        [level, level, level, 255]
    });
    ((0..8).map(|index| char::from_u32(code(index)).unwrap()).collect(), actual)
}

#[test]
fn a_small_atlas_evicts_glyphs_of_earlier_frames() {
    for mut fixture in RenderFixture::each([64, 8]) {
        let (mut atlas, font) = (create_atlas([32, 32], 1), BarFont::new());
        for step in (0..40).chain(0..4) {
            let (text, expected) = generate_unique_text(step);
            let actual = fixture.paint(&mut atlas, |frame| frame.text(&font, &text, [0.0, 0.0]));
            actual.assert_same(&expected, &format!("step {step}"));
        }
    }
}

#[test]
fn glyphs_used_by_the_current_frame_are_never_evicted() {
    for mut fixture in RenderFixture::each([64, 8]) {
        for is_interrupted in [false, true] {
            let (mut atlas, font, mut batch) =
                (create_atlas([32, 32], 1), BarFont::new(), Batch::default());
            let (text, expected) = generate_unique_text(20);
            batch.begin(&mut atlas, fixture.view()).text(&font, &text, [0.0, 0.0]);
            if is_interrupted {
                Batch::default().begin(&mut atlas, fixture.view());
            }
            let mut frame = batch.resume(&mut atlas).unwrap();
            for step in 0..4 {
                frame.text(
                    &font,
                    &generate_unique_text(step).0,
                    TextStyle::default().color(Color::TRANSPARENT),
                );
            }
            assert!(matches!(frame.first_rejection(), Some(Error::AtlasFull { .. })));
            fixture.clear(Color::BLACK);
            fixture.draw(&frame);
            fixture.read().assert_same(&expected, &format!("interrupted: {is_interrupted}"));
        }
    }
}

#[test]
fn changing_text_uses_bounded_memory_and_keeps_active_glyphs() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let (changing, constant) = (BarFont::new(), BarFont::new());
    let [_, growth] = [0..3000, 3000..12_000].map(|steps| {
        let allocations = allocation_counter::measure(|| {
            for step in steps {
                let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
                let style = TextStyle::default().size(8.0 + (step % 50) as f32);
                frame.text(&changing, &generate_unique_text(step).0, style);
                frame.text(&constant, "abc", [0.0, 0.0]);
                assert_eq!(frame.len(), 11);
            }
        });
        allocations.bytes_current
    });
    // Without eviction, the glyphs would take 200 MB.
    assert!(growth < 3 << 20 && atlas.pages().len() <= 2, "memory grew by {growth} bytes");
    assert_eq!(constant.rasterized.get(), 3);
}
