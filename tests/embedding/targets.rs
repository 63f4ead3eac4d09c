//! Drawing into whatever framebuffer the host has bound.

use onedraw::engine::Api;
use onedraw::glow::{self, HasContext};
use onedraw::{Atlas, Batch, Color, Error, Fit, Frame, Sprite, View};

use crate::scene::{SIZE, create_pattern, has_extension};
use crate::support::{Format, RenderFixture, TestImage};

const BACKGROUND: [u8; 4] = [0, 0, 0, 255];

fn create_pattern_atlas(size: [u32; 2]) -> (Atlas, Sprite) {
    let mut atlas = Atlas::default();
    let sprite = atlas.add(create_pattern(size).as_pixels()).unwrap();
    (atlas, sprite)
}

#[test]
fn every_format_stores_the_source_bytes_regardless_of_framebuffer_srgb() {
    // Its first two channels take every value.
    let ramps = TestImage::from_fn([256, 2], |[x, y]| [x as u8, !x as u8, 128 * y as u8, 255]);
    let mut atlas = Atlas::default();
    let sprite = atlas.add(ramps.as_pixels()).unwrap();
    for mut fixture in RenderFixture::each(ramps.size) {
        let has_srgb_control =
            fixture.api == Api::Gl || has_extension(&fixture, "GL_EXT_sRGB_write_control");
        for format in [Format::Rgba8, Format::Multisampled, Format::Srgb] {
            for is_enabled in [false, true] {
                fixture.retarget(ramps.size, format);
                // SAFETY: `retarget` made the context current, and `FRAMEBUFFER_SRGB` is set only if supported.
                unsafe {
                    match (has_srgb_control, is_enabled) {
                        (true, true) => fixture.gl().enable(glow::FRAMEBUFFER_SRGB),
                        (true, false) => fixture.gl().disable(glow::FRAMEBUFFER_SRGB),
                        (false, _) => {}
                    }
                }
                // ES converts to linear and back, which rounds.
                let tolerance = u8::from(format == Format::Srgb && fixture.api == Api::Gles);
                let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
                actual.assert_close(
                    &ramps,
                    tolerance,
                    &format!("{format:?}, FRAMEBUFFER_SRGB {is_enabled}"),
                );
            }
        }
    }
}

#[test]
fn an_srgb_target_blends_in_gamma_space_on_desktop_and_linear_space_on_es() {
    for mut fixture in RenderFixture::each([1, 1]) {
        fixture.retarget([1, 1], Format::Srgb);
        let half_white = Color::rgba(255, 255, 255, 128);
        let actual = fixture
            .paint(&mut Atlas::default(), |frame| frame.fill([0.0, 0.0, 1.0, 1.0], half_white));
        let grey = if fixture.api == Api::Gl { 128 } else { 188 };
        actual.assert_close(&TestImage::filled([1, 1], [grey, grey, grey, 255]), 1, "half white");
    }
}

#[test]
fn a_multisampled_target_antialiases_diagonal_edges() {
    for mut fixture in RenderFixture::each(SIZE) {
        let partly_covered = [Format::Rgba8, Format::Multisampled].map(|format| {
            fixture.retarget(SIZE, format);
            let actual = fixture.paint(&mut Atlas::default(), |frame| {
                let rotated = onedraw::Transform::at([14.0, 2.0]).rotate(0.3);
                frame.with_transform(rotated, |frame| {
                    frame.fill([0.0, 0.0, 44.0, 28.0], Color::WHITE)
                });
            });
            actual.pixels.len() - actual.count(Color::WHITE) - actual.count(Color::BLACK)
        });
        assert!(partly_covered[0] == 0 && partly_covered[1] > 50, "{partly_covered:?}");
    }
}

#[test]
fn a_window_has_the_top_in_its_last_row_and_a_texture_in_its_first() {
    let (mut atlas, sprite) = create_pattern_atlas([32, 23]);
    let record = |frame: &mut Frame<'_>| {
        frame.with_clip([0.0, 0.0, 32.0, 20.0], |frame| frame.sprite(sprite, [0.0, 0.0]));
    };
    // The letterbox bars above and below differ in height.
    let view = View::fitted([32, 28], [32, 23], Fit::Integer);
    let source = create_pattern([32, 23]);
    let expected = TestImage::from_fn([32, 28], |[x, y]| match y {
        2..22 => source[[x, y - 2]],
        _ => BACKGROUND,
    });
    for mut fixture in RenderFixture::each([32, 28]) {
        fixture.render(&mut atlas, view, Color::BLACK, record).assert_same(&expected, "window");
        let stored = fixture.render(&mut atlas, view.for_texture(), Color::BLACK, record);
        stored.assert_same(&expected.flip_vertically(), "texture");
    }
}

#[test]
fn a_view_draws_only_inside_its_viewport() {
    let (mut atlas, sprite) = create_pattern_atlas([40, 40]);
    let source = create_pattern([40, 40]);
    for mut fixture in RenderFixture::each(SIZE) {
        // The second viewport extends past the framebuffer's bottom left corner.
        for [left, bottom] in [[10, 6], [-3, -4]] {
            let view = View::new([20, 12]).at_viewport([left, bottom]);
            let top = SIZE[1] as i32 - bottom - 12;
            let expected =
                TestImage::from_fn(SIZE, |[x, y]| match [x as i32 - left, y as i32 - top] {
                    [x @ 0..20, y @ 0..12] => source[[x as u32 + 5, y as u32 + 5]],
                    _ => BACKGROUND,
                });
            let actual = fixture
                .render(&mut atlas, view, Color::BLACK, |frame| frame.sprite(sprite, [-5.0, -5.0]));
            actual.assert_same(&expected, &format!("at {left},{bottom}"));
        }
    }
}

#[test]
fn a_view_taller_than_the_viewport_limit_is_an_error() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    for mut fixture in RenderFixture::each(SIZE) {
        let mut frame = batch.begin(&mut atlas, View::new([64, 100_000]));
        frame.fill([0.0, 0.0, 8.0, 8.0], Color::WHITE);
        let error = fixture.try_draw(&frame, None);
        assert!(matches!(error, Err(Error::GlLimit { needed: 100_000, .. })), "{error:?}");
    }
}
