//! The caches, fast paths and retained layouts give the image of the plain path.

use std::fmt::Write;

use fastrand::Rng;
use onedraw::engine::Api;
use onedraw::{
    Align, Atlas, AtlasLimits, Batch, Camera, Color, Error, Glyph, GlyphImage, Span, TextLayout,
    TextStyle, View,
};

use crate::fonts::*;
use crate::support::RenderFixture;

fn create_ideographs(start: u32, count: u32) -> String {
    (0..count).map(|index| char::from_u32(0x4e00 + (start + index) % 20_000).unwrap()).collect()
}

#[test]
fn the_ascii_fast_path_matches_the_general_path() {
    let (mut fixture, mut atlas, mut rng) =
        (RenderFixture::new(Api::Gl, [64, 32]), Atlas::default(), Rng::with_seed(1));
    let plain = create_square_font(&mut atlas, 'a'..='z');
    let mut kerned = plain.clone();
    kerned.set_kerning('a', 'b', 2.0);
    for _ in 0..300 {
        let font = if rng.bool() { &plain } else { &kerned };
        let text: String =
            (0..rng.usize(..40)).map(|_| rng.choice(*b"aaabbb  z\n").unwrap() as char).collect();
        let style = TextStyle::at([rng.i8(-40..70), rng.i8(-9..36)].map(f32::from))
            .size(rng.choice([4.0, 8.0]).unwrap())
            .align(rng.choice([Align::Left, Align::Left, Align::Center, Align::Right]).unwrap());
        let style = if rng.u8(..3) == 0 { style.wrap(40.0) } else { style };
        let expected =
            fixture.paint(&mut atlas, |frame| frame.spans(font, &[Span::new(&text)], style));
        fixture
            .paint(&mut atlas, |frame| frame.text(font, &text, style))
            .assert_same(&expected, &text);
        assert_eq!(style.measure(font, &text), style.measure_spans(font, &[Span::new(&text)]));
    }
}

#[test]
fn a_modified_or_unloaded_font_is_not_drawn_from_the_cache() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    for text in ["ab", "aé"] {
        let mut font = create_square_font(&mut atlas, text.chars());
        let mut draw = |atlas: &mut Atlas, font: &_| {
            let mut frame = batch.begin(atlas, View::new([64, 64]));
            frame.text(font, text, [0.0; 2]);
            (frame.len(), frame.first_rejection().cloned())
        };
        assert_eq!(draw(&mut atlas, &font), (2, None));
        font.set_glyph('a', Glyph { advance: 4.0, image: GlyphImage::Blank });
        assert_eq!(draw(&mut atlas, &font), (1, None));
        font.clone().unload(&mut atlas);
        assert_eq!(draw(&mut atlas, &font), (0, Some(Error::UnknownSprite)));
    }
}

#[test]
fn cached_and_retained_text_survives_the_eviction_of_glyphs() {
    let (mut fixture, font) =
        (RenderFixture::new(Api::Gl, [200, 200]), open_font(CJK).with_size(12.0));
    let (text, style) = (
        create_ideographs(0, 150),
        TextStyle::at([3.3, 2.6]).wrap(190.0).shadow([1.0; 2], Color::hex(0xff)),
    );
    let expected = fixture.paint(&mut Atlas::default(), |frame| frame.text(&font, &text, style));
    let layout = create_layout(&font, &text, style);
    for is_retained in [false, true] {
        let mut atlas = Atlas::new(AtlasLimits { page_size: [256; 2], max_pages: 1 }).unwrap();
        let mut batch = Batch::default();
        for step in 0..60 {
            let (mut frame, is_shown) = (batch.begin(&mut atlas, fixture.view()), step % 30 < 15);
            match (is_shown, is_retained) {
                (true, true) => frame.text_layout(&layout, [0.0; 2]),
                (true, false) => frame.text(&font, &text, style),
                _ => {}
            }
            frame.text(
                &font,
                &create_ideographs(1000 + 30 * step, 30),
                style.color(Color::TRANSPARENT),
            );
            assert_eq!(frame.first_rejection(), None);
            fixture.clear(Color::BLACK);
            fixture.draw(&frame);
            if is_shown {
                fixture
                    .read()
                    .assert_same(&expected, &format!("step {step}, retained: {is_retained}"));
            }
        }
    }
}

#[test]
fn a_retained_layout_uploads_nothing_for_each_glyph_until_it_changes() {
    let (mut fixture, mut atlas) = (RenderFixture::new(Api::Gl, [400, 300]), Atlas::default());
    let (font, text) = (open_font(DEJAVU), "One call a frame. ".repeat(30));
    let style = TextStyle::default().wrap(390.0).outline(1.0, Color::hex(0xff));
    let mut layout = TextLayout::new(&font, [&*text], style).unwrap();
    for color in [Color::WHITE, Color::hex(0xff0000)] {
        layout.set_color(color);
        let expected =
            fixture.paint(&mut atlas, |frame| frame.text(&font, &text, style.color(color)));
        for _ in 0..4 {
            fixture
                .paint(&mut atlas, |frame| frame.text_layout(&layout, [0.0; 2]))
                .assert_same(&expected, "retained");
        }
        assert!(
            fixture.stats.sprites == 840 && fixture.traffic.bytes < 512,
            "{}",
            fixture.traffic.bytes
        );
    }
}

#[test]
fn zooming_rasterises_few_sizes_and_ends_sharp() {
    let (mut fixture, font) = (RenderFixture::new(Api::Gl, [200, 60]), open_font(DEJAVU));
    let mut draw = |atlas: &mut Atlas, batch: &mut Batch, zoom: f32| {
        let mut frame = batch.begin(atlas, fixture.view());
        frame
            .with_camera(Camera::default().zoom(zoom), |frame| frame.text(&font, "Zoom", [1.0; 2]));
        fixture.clear(Color::BLACK);
        fixture.draw(&frame);
        (fixture.read(), fixture.traffic.page_bytes)
    };
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let steps = (0..=100_u8).map(|step| draw(&mut atlas, &mut batch, 1.0 + f32::from(step) / 64.0));
    let upload_count = steps.filter(|(_, page_bytes)| *page_bytes > 0).count();
    assert!(upload_count <= 6, "{upload_count} frames rasterised glyphs");
    let (actual, _) = (0..5).map(|_| draw(&mut atlas, &mut batch, 2.5625)).last().unwrap();
    actual.assert_same(
        &draw(&mut Atlas::default(), &mut Batch::default(), 2.5625).0,
        "after the zoom",
    );
}

#[test]
fn endless_changing_text_stops_allocating() {
    let (mut atlas, mut batch, font) = (Atlas::default(), Batch::default(), open_noto(""));
    let mut text = String::with_capacity(64);
    let [_, allocations] = [100_000..108_000, 108_000..116_000].map(|steps| {
        allocation_counter::measure(|| {
            for step in steps {
                text.clear();
                write!(text, "Final score {step}").unwrap();
                let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
                frame.text(
                    &font,
                    &text,
                    TextStyle::at([TextStyle::default().measure(&font, &text)[0], 0.0]),
                );
                frame.spans(
                    &font,
                    &["Best: ".into(), Span::new(&text).color(Color::BLACK)],
                    [0.0; 2],
                );
            }
        })
    });
    assert_eq!(allocations.count_total, 0);
}
