//! Drawing small sprites as point primitives changes no pixel.

use fastrand::Rng;
use onedraw::{Atlas, Color, Filter, Flip, Frame, Place, Sprite, Transform, View};

use crate::art::{BLUE, MAGENTA, RED, add_image, generate_noise, random_between, to_flip};
use crate::support::{Format, RenderFixture, spy};

const SIZE: [u32; 2] = [90, 60];

fn record_particles(frame: &mut Frame<'_>, sprites: &[Sprite], seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..300 {
        // Steps of 1/256 include every tie.
        let position = SIZE.map(|side| match rng.bool() {
            true => rng.i32(-8..side as i32 + 8) as f32 + rng.i32(124..136) as f32 / 256.0,
            false => random_between(rng, -8.0, side as f32 + 8.0),
        });
        let params = Place::at(position)
            .anchor([(); 2].map(|()| f32::from(rng.u8(..3)) / 2.0))
            .flip(to_flip([rng.bool(), rng.bool(), false]))
            .tint(Color::rgba(rng.u8(..), 255, 255, rng.u8(100..)));
        let sprite = sprites[rng.usize(..sprites.len())];
        match rng.u8(..8) {
            0 => frame.sprite(sprite, params.additive()),
            1 => frame.sprite(sprite, params.flash(BLUE.faded(0.5))),
            2 => frame.sprite_part(sprite, [1, 0, 2, 2], params.scale_xy([3.0, 2.0])),
            3 => frame.fill([position[0], position[1], 5.0, 2.0], RED),
            4 => frame
                .with_transform(Transform::at([0.3, 7.7]), |frame| frame.sprite(sprite, params)),
            _ => frame.sprite(sprite, params),
        }
    }
}

#[test]
fn points_draw_the_same_pixels_as_triangles() {
    let mut atlas = Atlas::default();
    let sprites =
        [[4, 4], [3, 8], [7, 2]].map(|size| add_image(&mut atlas, &generate_noise(size, 1)));
    for mut fixture in RenderFixture::each(SIZE) {
        for seed in 0..20 {
            let view = match seed % 5 {
                0 => View::scaled(SIZE, 2.0),
                1 => fixture.view().for_texture(),
                2 => View::new([50, 30]).at_viewport([17, 9]),
                3 => fixture.view().sharp(),
                _ => fixture.view(),
            };
            let [triangles, points] = [false, true].map(|draws_points| {
                fixture.renderer.set_draws_points(draws_points);
                let image = fixture.render(&mut atlas, view, MAGENTA, |frame| {
                    record_particles(frame, &sprites, seed)
                });
                assert_eq!(
                    spy::POINT_COUNT.take(),
                    if draws_points { fixture.stats.sprites } else { 0 }
                );
                image
            });
            points.assert_same(&triangles, &format!("seed {seed}"));
        }
    }
}

#[test]
fn one_unsuitable_quad_makes_the_frame_triangles() {
    let (mut atlas, image) = (Atlas::default(), generate_noise([4, 4], 1));
    let sprite = add_image(&mut atlas, &image);
    let filtered = atlas.add(image.as_pixels().filter(Filter::Linear)).unwrap();
    let params = Place::at([9.0, 9.0]);
    let cases: [&dyn Fn(&mut Frame<'_>); 8] = [
        &|frame| frame.sprite(sprite, params.rotation(0.1)),
        &|frame| frame.sprite(sprite, params.scale(1.5)),
        &|frame| frame.sprite(sprite, params.scale(5.0)),
        &|frame| frame.sprite(sprite, params.scale(-1.0)),
        &|frame| frame.sprite(sprite, params.flip(Flip::DIAGONAL)),
        &|frame| frame.sprite(filtered, params),
        &|frame| frame.circle([9.0, 9.0], 2.0, RED),
        &|frame| frame.with_clip([0.0, 0.0, 11.0, 11.0], |frame| frame.sprite(sprite, params)),
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        fixture.renderer.set_draws_points(true);
        for (index, record) in cases.iter().enumerate() {
            fixture.paint(&mut atlas, |frame| {
                frame.sprite(sprite, params);
                record(frame);
            });
            assert_eq!(spy::POINT_COUNT.take(), 0, "case {index}");
        }
        fixture.retarget(SIZE, Format::Multisampled);
        fixture.paint(&mut atlas, |frame| frame.sprite(sprite, params));
        assert_eq!(spy::POINT_COUNT.take(), 0, "multisampled");
    }
}
