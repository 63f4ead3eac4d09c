//! Spans, outlines, shadows and revealing.

use onedraw::{Align, Atlas, Batch, Color, Error, Frame, Pixels, Span, TextStyle, View};

use crate::fonts::*;
use crate::support::RenderFixture;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

/// Asserts that `draw` gives the image of `rects`, painted in order.
#[track_caller]
fn assert_rects(atlas: &mut Atlas, rects: &[([u8; 4], Color)], draw: impl Fn(&mut Frame<'_>)) {
    for mut fixture in RenderFixture::each([32, 32]) {
        let expected = fixture.paint(atlas, |frame| {
            rects.iter().for_each(|&(rect, color)| frame.fill(rect.map(f32::from), color));
        });
        fixture.paint(atlas, &draw).assert_same(&expected, "rectangles");
    }
}

#[test]
fn spans_share_a_baseline_and_wrap_together() {
    let mut atlas = Atlas::default();
    let font = create_square_font(&mut atlas, 'a'..='z');
    let icon = atlas.add(Pixels::new(2, 1, &[0, 0, 255, 255, 0, 0, 255, 255]).unwrap()).unwrap();
    let spans =
        [Span::new("a"), Span::new("b").size(8.0).color(BLUE), Span::new(" c"), Span::sprite(icon)];
    let rects =
        [([0, 4, 4, 4], RED), ([4, 0, 8, 8], BLUE), ([0, 8, 4, 4], RED), ([4, 8, 8, 4], BLUE)];
    assert_rects(&mut atlas, &rects, |frame| {
        frame.spans(&font, &spans, TextStyle::default().color(RED).wrap(20.0))
    });
}

#[test]
fn every_outline_lies_beneath_every_glyph_and_the_shadow_beneath_both() {
    let mut atlas = Atlas::default();
    let font = create_square_font(&mut atlas, 'a'..='z');
    let style = TextStyle::at([2.0, 2.0]).outline(2.0, RED).shadow([3.0, 1.0], BLUE);
    let rects = [([3, 1, 12, 12], BLUE), ([0, 0, 12, 12], RED), ([2, 2, 8, 8], Color::WHITE)];
    assert_rects(&mut atlas, &rects, |frame| frame.text(&font, "ab\ncd", style));
    assert_rects(&mut atlas, &rects, |frame| {
        frame.spans(&font, &["a".into(), "b\ncd".into()], style)
    });
}

#[test]
fn the_outline_of_a_rasterised_glyph_has_the_area_of_its_offset_curve() {
    let font = open_font(DEJAVU);
    for mut fixture in RenderFixture::each([128, 128]) {
        for radius in [1.0, 2.5, 8.0] {
            let style = TextStyle::at([20.0, 4.0]).size(100.0).outline(radius, RED);
            let image = fixture.paint(&mut Atlas::default(), |frame| frame.text(&font, "I", style));
            // DejaVu's I is a rectangle of 202 by 1493 units.
            let [width, height] = [202.0, 1493.0].map(|units: f32| units * 100.0 / 2048.0);
            let expected = width * height
                + 2.0 * radius * (width + height)
                + std::f32::consts::PI * radius * radius;
            let actual: f32 = image.pixels.iter().map(|pixel| f32::from(pixel[0]) / 255.0).sum();
            assert!((actual / expected - 1.0).abs() < 0.05, "{actual}, expected {expected}");
        }
    }
}

#[test]
fn revealing_does_not_move_glyphs() {
    let mut atlas = Atlas::default();
    let font = create_square_font(&mut atlas, "abcdé".chars());
    let style = TextStyle::default().wrap(20.0).align(Align::Right).color(RED);
    let rects = [([12, 0, 8, 4], RED), ([16, 4, 4, 4], RED), ([4, 8, 4, 4], RED)];
    assert_rects(&mut atlas, &rects, |frame| frame.text(&font, "éé\nb abcd", style.reveal(6)));
    let mut layout = create_layout(&font, "éé\nb abcd", style);
    assert!(layout.set_reveal(9) && !layout.set_reveal(6));
    assert_rects(&mut atlas, &rects, |frame| frame.text_layout(&layout, [0.0; 2]));
}

#[test]
fn a_parameter_that_is_not_finite_is_rejected() {
    let (mut atlas, mut batch, font) = (Atlas::default(), Batch::default(), open_font(DEJAVU));
    let style = TextStyle::default();
    for (span, style) in [
        (Span::new("a").size(f32::NAN), style),
        (Span::new("a"), style.outline(f32::INFINITY, RED)),
        (Span::new("a"), style.shadow([0.0, f32::NAN], RED)),
    ] {
        let mut frame = batch.begin(&mut atlas, View::new([64, 64]));
        frame.spans(&font, &[span], style);
        assert!(
            frame.is_empty() && matches!(frame.first_rejection(), Some(Error::NotFinite { .. }))
        );
    }
}
