//! The host's own texture, drawn as sprites.

use onedraw::engine::Api;
use onedraw::glow::{self, HasContext};
use onedraw::{Atlas, Batch, Color, Filter, Flip, Frame, HostTexture, Place, Sprite, View};

use crate::scene::{SIZE, create_pattern, create_texture};
use crate::support::{RenderFixture, TestImage};

const IMAGE_SIZE: [u32; 2] = [12, 10];

/// The test pattern with translucent and transparent columns on the right. The transparent columns
/// are magenta, which must not bleed.
fn create_image() -> TestImage {
    let opaque = create_pattern(IMAGE_SIZE);
    TestImage::from_fn(IMAGE_SIZE, |[x, y]| match (opaque[[x, y]], x) {
        (color, 0..8) => color,
        ([red, green, _, _], 8..10) => [red, green, 200, 128],
        _ => [255, 0, 255, 0],
    })
}

fn premultiply(image: &TestImage) -> TestImage {
    TestImage::from_fn(image.size, |position| {
        let [red, green, blue, alpha] = image[position].map(u32::from);
        [red, green, blue, 255].map(|channel| ((channel * alpha + 127) / 255) as u8)
    })
}

/// Asserts that `texture` renders like an atlas sprite when scaled, flipped, cropped and rotated.
#[track_caller]
fn assert_matches_atlas_sprite(fixture: &mut RenderFixture, texture: HostTexture, case: &str) {
    fixture.renderer.set_host_texture(Some(texture));
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut atlas = Atlas::default();
        let packed = atlas.add(create_image().as_pixels().filter(filter)).unwrap();
        let host_sprite = atlas.add_host_texture(IMAGE_SIZE, filter).unwrap();
        let record = |frame: &mut Frame<'_>, sprite: Sprite| {
            frame.sprite(sprite, [1.0, 1.0]);
            frame.sprite(packed, [8.0, 6.0]);
            frame.sprite(sprite, Place::at([24.0, 1.0]).scale(3.0).flip(Flip::Y));
            frame.sprite_part(sprite, [3, 1, 6, 4], Place::at([1.0, 20.0]).scale(4.0));
            let rotated = Place::centered([44.0, 38.0]).rotation(0.5).tint(Color::hex(0xff8040));
            frame.sprite(sprite, rotated);
        };
        let [expected, actual] = [packed, host_sprite].map(|sprite| {
            fixture.render(&mut atlas, View::new(SIZE), Color::hex(0x204060), |frame| {
                record(frame, sprite)
            })
        });
        actual.assert_close(&expected, 2, &format!("{case}, {filter:?}"));
    }
}

#[test]
fn an_uploaded_texture_matches_an_atlas_sprite() {
    for mut fixture in RenderFixture::each(SIZE) {
        let straight = create_texture(&fixture, &create_image(), glow::RGBA8);
        assert_matches_atlas_sprite(&mut fixture, HostTexture::uploaded(straight), "straight");

        let multiplied = create_texture(&fixture, &premultiply(&create_image()), glow::RGBA8);
        let multiplied = HostTexture::uploaded(multiplied).premultiplied(true);
        assert_matches_atlas_sprite(&mut fixture, multiplied, "premultiplied");

        let srgb = create_texture(&fixture, &create_image(), glow::SRGB8_ALPHA8);
        assert_matches_atlas_sprite(&mut fixture, HostTexture::uploaded(srgb).srgb(), "sRGB");
    }
}

#[test]
fn a_render_target_texture_matches_an_atlas_sprite() {
    use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, TEXTURE_2D};
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let sprite = atlas.add(create_image().as_pixels()).unwrap();
    for mut fixture in RenderFixture::each(SIZE) {
        // An sRGB texture must have been blended in linear light, which the renderer does on ES.
        let srgb = (fixture.api == Api::Gles).then_some(glow::SRGB8_ALPHA8);
        for internal_format in [glow::RGBA8].into_iter().chain(srgb) {
            for as_window in [true, false] {
                let texture = create_texture(
                    &fixture,
                    &TestImage::filled(IMAGE_SIZE, [0; 4]),
                    internal_format,
                );
                let (view, host) = match as_window {
                    true => (View::new(IMAGE_SIZE), HostTexture::rendered(texture)),
                    false => (
                        View::new(IMAGE_SIZE).for_texture(),
                        HostTexture::uploaded(texture).premultiplied(true),
                    ),
                };
                let mut frame = batch.begin(&mut atlas, view);
                frame.sprite(sprite, [0.0, 0.0]);
                // SAFETY: `gl` makes the context current.
                unsafe {
                    let gl = fixture.gl();
                    gl.bind_framebuffer(FRAMEBUFFER, gl.create_framebuffer().ok());
                    gl.framebuffer_texture_2d(
                        FRAMEBUFFER,
                        COLOR_ATTACHMENT0,
                        TEXTURE_2D,
                        Some(texture),
                        0,
                    );
                    fixture.draw(&frame);
                    fixture.gl().bind_framebuffer(FRAMEBUFFER, Some(fixture.target.framebuffer));
                }
                let host = if internal_format == glow::RGBA8 { host } else { host.srgb() };
                assert_matches_atlas_sprite(
                    &mut fixture,
                    host,
                    &format!("{internal_format:x}, window {as_window}"),
                );
            }
        }
    }
}

#[test]
fn the_texture_may_change_between_frames_and_keeps_its_parameters() {
    let mut atlas = Atlas::default();
    let sprite = atlas.add_host_texture([2, 2], Filter::Linear).unwrap();
    for mut fixture in RenderFixture::each([2, 2]) {
        for color in [Color::hex(0x123456), Color::hex(0xfedcba)] {
            let video_frame = TestImage::filled([2, 2], color);
            let texture = create_texture(&fixture, &video_frame, glow::RGBA8);
            fixture.renderer.set_host_texture(Some(HostTexture::uploaded(texture)));
            let actual = fixture.paint(&mut atlas, |frame| frame.sprite(sprite, [0.0, 0.0]));
            actual.assert_same(&video_frame, "a video frame");

            let gl = fixture.gl();
            // SAFETY: `gl` made the context current.
            let parameters = unsafe {
                gl.bind_texture(glow::TEXTURE_2D, Some(texture));
                [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER, glow::TEXTURE_WRAP_S]
                    .map(|name| gl.get_tex_parameter_i32(glow::TEXTURE_2D, name) as u32)
            };
            assert_eq!(parameters, [glow::NEAREST_MIPMAP_LINEAR, glow::LINEAR, glow::REPEAT]);
        }
    }
}
