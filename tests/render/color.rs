//! Colour and alpha accuracy.

use onedraw::{Atlas, Color, Filter, Place};

use crate::art::{RED, add_image, add_solid, get_pixel_centre};
use crate::support::{Format, RenderFixture, TestImage};

#[test]
fn every_grey_reads_back_as_texel_tint_and_fill() {
    let ramp = TestImage::from_fn([256, 3], |[x, _]| [x as u8, x as u8, x as u8, 255]);
    let mut atlas = Atlas::default();
    let (texels, white) =
        (add_image(&mut atlas, &ramp), add_solid(&mut atlas, [1, 1], Color::WHITE));
    for mut fixture in RenderFixture::each([1, 1]) {
        for format in [Format::Rgba8, Format::Multisampled, Format::Srgb] {
            fixture.retarget(ramp.size, format);
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.sprite_part(texels, [0, 0, 256, 1], [0.0, 0.0]);
                for level in 0..=255 {
                    let (x, grey) = (f32::from(level), Color::rgb(level, level, level));
                    frame.sprite(white, Place::at([x, 1.0]).tint(grey));
                    frame.fill([x, 2.0, 1.0, 1.0], grey);
                }
            });
            // A driver's sRGB encoding may differ from the exact transfer function by one level.
            let tolerance = |[x, _]: [u32; 2]| u8::from(format == Format::Srgb && x != 128);
            actual.assert_within(&ramp, tolerance, &format!("{format:?}"));
        }
    }
}

#[test]
fn a_white_disc_on_white_has_no_fringe() {
    let disc = TestImage::from_fn([24, 24], |position| {
        let [x, y] = get_pixel_centre(position);
        let alpha = ((10.0 - (x - 12.0).hypot(y - 12.0)) * 128.0) as u8;
        if alpha == 0 { [0; 4] } else { [255, 255, 255, alpha] }
    });
    let mut atlas = Atlas::default();
    let sprite = atlas.add(disc.as_pixels().filter(Filter::Linear)).unwrap();
    let draw_params = Place::centered([32.3, 31.6]).scale(2.3).rotation(0.7);
    for mut fixture in RenderFixture::each([64, 64]) {
        let [on_white, on_black] = [Color::WHITE, Color::BLACK].map(|background| {
            fixture.render(&mut atlas, fixture.view(), background, |frame| {
                frame.sprite(sprite, draw_params)
            })
        });
        on_white.assert_same(&TestImage::filled([64, 64], Color::WHITE), "on white");
        assert!(on_black.count(Color::WHITE) > 900);
    }
}

#[test]
fn an_opaque_target_stays_opaque() {
    let mut atlas = Atlas::default();
    let alphas =
        add_image(&mut atlas, &TestImage::from_fn([256, 1], |[x, _]| [200, 9, 90, x as u8]));
    for mut fixture in RenderFixture::each([256, 256]) {
        let actual = fixture.paint(&mut atlas, |frame| {
            for alpha in 0..=255 {
                let draw_params =
                    Place::at([0.0, alpha.into()]).tint(Color::rgba(255, 255, 255, alpha));
                frame
                    .sprites(alphas, [draw_params, draw_params.additive(), draw_params.flash(RED)]);
            }
        });
        assert!(actual.pixels.iter().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn tint_alpha_fades_each_blend_exactly_once() {
    let mut atlas = Atlas::default();
    let sprite = add_solid(&mut atlas, [1, 1], Color::rgb(200, 100, 0));
    let faded_at = |x| Place::at([x, 0.0]).tint(Color::WHITE.faded(0.5));
    for mut fixture in RenderFixture::each([4, 1]) {
        // One flash selects a different shader variant for the whole frame.
        for (flash, flashed) in [(Color::TRANSPARENT, [100, 50, 0]), (Color::WHITE, [128; 3])] {
            let actual =
                fixture.render(&mut atlas, fixture.view(), Color::rgb(40, 40, 40), |frame| {
                    frame.sprites(sprite, [faded_at(0.0), faded_at(1.0).additive()]);
                    frame.sprites(
                        sprite,
                        [faded_at(2.0).flash(flash), faded_at(3.0).flash(flash).additive()],
                    );
                });
            let composite = |[r, g, b]: [u8; 3], background_level: u8| {
                [r + background_level, g + background_level, b + background_level, 255]
            };
            let pixels = [[100, 50, 0], flashed]
                .map(|source_color| [composite(source_color, 20), composite(source_color, 40)]);
            actual.assert_close(&TestImage { size: [4, 1], pixels: pixels.concat() }, 1, "faded");
        }
    }
}

#[test]
fn premultiplied_pixels_are_not_multiplied_again() {
    let (mut atlas, image) = (Atlas::default(), TestImage::filled([1, 1], [100, 50, 0, 128]));
    let sprite = atlas.add(image.as_pixels().premultiplied()).unwrap();
    for mut fixture in RenderFixture::each([1, 1]) {
        let actual = fixture.render(&mut atlas, fixture.view(), Color::TRANSPARENT, |frame| {
            frame.sprite(sprite, [0.0, 0.0]);
        });
        actual.assert_same(&image, "premultiplied");
    }
}
