//! Occlusion culling must never change a pixel.

use fastrand::Rng;
use onedraw::{Atlas, Color, Effect, Filter, Frame, Place, Sprite, Transform, View};

use crate::art::{BLUE, MAGENTA, RED, add_solid, generate_noise, random_between, to_flip};
use crate::support::{Format, RenderFixture, TestImage};

const SIZE: [u32; 2] = [150, 70];

/// Returns mostly opaque noise, with some transparent and some translucent pixels.
fn generate_masked_image(size: [u32; 2], rng: &mut Rng) -> TestImage {
    let mut image = generate_noise(size, rng.u64(..));
    for pixel in &mut image.pixels {
        pixel[3] = [0, 0, 128, 255][rng.usize(..12).min(3)];
    }
    image
}

fn draw_overlapping_sprites(frame: &mut Frame<'_>, images: &[Sprite], seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..1500 {
        // Steps of 1/256 around the pixel centre cover every rounding tie.
        let position = SIZE.map(|side| match rng.bool() {
            true => rng.i32(-40..side as i32 + 20) as f32 + rng.i32(124..136) as f32 / 256.0,
            false => random_between(rng, -40.0, side as f32 + 20.0),
        });
        let draw_params = Place::at(position).flip(to_flip([(); 3].map(|()| rng.bool())));
        let draw_params = draw_params.anchor([(); 2].map(|()| f32::from(rng.u8(..3)) / 2.0));
        let sprite = images[rng.usize(..images.len())];
        match rng.u8(..24) {
            0 => frame.sprite(sprite, draw_params.rotation(rng.f32() * 7.0)),
            1 => frame.sprite(sprite, draw_params.scale(random_between(rng, -1.5, 1.5))),
            2 => frame.sprite(sprite, draw_params.scale_xy([2.0, 3.0])),
            3 => frame.sprite(sprite, draw_params.additive()),
            4 => frame.sprite(sprite, draw_params.tint(RED.faded(0.9))),
            5 => frame.sprite(sprite, draw_params.flash(BLUE)),
            6 => frame.sprite_part(sprite, [1, 1, 3, 2], draw_params),
            7 => frame.fill([position[0], position[1], rng.f32() * 20.0, rng.f32() * 20.0], RED),
            8 => frame.circle(position, 4.0, BLUE),
            9 => {
                frame.with_clip([30.5, 10.0, 60.0, 33.3], |frame| frame.sprite(sprite, draw_params))
            }
            10 => frame.with_transform(Transform::IDENTITY.rotate(0.1), |frame| {
                frame.with_clip([30.0, 0.0, 60.0, 40.0], |frame| {
                    let inverse_rotation = Transform::IDENTITY.rotate(-0.1);
                    frame.with_transform(inverse_rotation, |frame| {
                        frame.sprite(sprite, draw_params)
                    });
                });
            }),
            _ => frame.sprite(sprite, draw_params),
        }
    }
}

#[test]
fn occlusion_culling_changes_no_pixel() {
    let (mut atlas, mut rng) = (Atlas::default(), Rng::with_seed(1));
    let sizes = [[9, 14], [26, 11], [70, 5], [16, 16], [8, 8]];
    let images = sizes.map(|size| {
        let filter = if size == [8, 8] { Filter::Linear } else { Filter::Nearest };
        atlas.add(generate_masked_image(size, &mut rng).as_pixels().filter(filter)).unwrap()
    });
    for mut fixture in RenderFixture::each(SIZE) {
        for seed in 0..24 {
            atlas
                .replace(images[0], generate_masked_image(sizes[0], &mut rng).as_pixels())
                .unwrap();
            let view = match seed % 6 {
                0 => View::scaled(SIZE, 2.0),
                1 => fixture.view().for_texture(),
                2 => fixture.view().sharp(),
                _ => fixture.view(),
            };
            let [unculled, culled] = [false, true].map(|is_enabled| {
                fixture.renderer.set_skips_hidden(is_enabled);
                fixture.render(&mut atlas, view, MAGENTA, |frame| {
                    draw_overlapping_sprites(frame, &images, seed)
                })
            });
            culled.assert_same(&unculled, &format!("seed {seed}"));
            assert!(seed % 6 == 2 || fixture.stats.hidden > 300, "{:?}", fixture.stats);
        }
    }
}

#[test]
fn depth_tests_effects_and_multisampling_disable_occlusion_culling() {
    let mut atlas = Atlas::default();
    let tile = add_solid(&mut atlas, [8, 8], RED);
    let draw_stack = |frame: &mut Frame<'_>| (0..5).for_each(|_| frame.sprite(tile, [2.0, 2.0]));
    for mut fixture in RenderFixture::each([16, 16]) {
        fixture.renderer.set_skips_hidden(true);
        fixture.paint(&mut atlas, draw_stack);
        assert_eq!((fixture.stats.sprites, fixture.stats.hidden), (1, 4));

        fixture.render(&mut atlas, fixture.view().depth_tested(), Color::BLACK, draw_stack);
        assert_eq!(fixture.stats.hidden, 0);

        let mut batch = onedraw::Batch::default();
        let mut frame = batch.begin(&mut atlas, fixture.view());
        draw_stack(&mut frame);
        let effect = Effect::new("vec4 effect(Fragment f) { return f.color * 0.5; }");
        assert_eq!(fixture.try_draw(&frame, Some(&effect)).unwrap().hidden, 0);

        fixture.retarget([16, 16], Format::Multisampled);
        assert_eq!(fixture.draw(&frame).hidden, 0);
    }
}
