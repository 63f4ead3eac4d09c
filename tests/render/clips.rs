//! Axis-aligned clips are applied per vertex, or per fragment if a clipped quad is rotated. Both
//! paths must produce the same pixels.

use fastrand::Rng;
use onedraw::{Atlas, Color, Filter, Frame, Place, Sprite};

use crate::art::{generate_noise, to_flip};
use crate::support::RenderFixture;

fn draw_clipped_sprites(frame: &mut Frame<'_>, sprite: Sprite, seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    for _ in 0..20 {
        let [left, top, width, height, x, y] = [(); 6].map(|()| f32::from(rng.u16(..320)) / 8.0);
        let scale = [(); 2].map(|()| [-2.0, -1.0, 1.0, 1.5, 4.0][rng.usize(..5)]);
        let draw_params =
            Place::at([x, y]).scale_xy(scale).flip(to_flip([(); 3].map(|()| rng.bool())));
        let draw_params = draw_params.anchor([(); 2].map(|()| f32::from(rng.u8(..3)) / 2.0));
        frame.with_clip([left, top, width, height], |frame| frame.sprite(sprite, draw_params));
    }
}

#[test]
fn vertex_and_fragment_clipping_match() {
    let (mut atlas, image) = (Atlas::default(), generate_noise([14, 9], 1));
    for mut fixture in RenderFixture::each([64, 64]) {
        // Filtering weights differ in their last bit.
        for (filter, tolerance) in [(Filter::Nearest, 0), (Filter::Linear, 2)] {
            let sprite = atlas.add(image.as_pixels().filter(filter)).unwrap();
            for seed in 0..20 {
                let [vertex_clipped, fragment_clipped] = [0.0, 1.0].map(|rotation| {
                    fixture.paint(&mut atlas, |frame| {
                        draw_clipped_sprites(frame, sprite, seed);
                        let transparent = Place::at([9.0; 2]).tint(Color::WHITE.faded(0.0));
                        frame.with_clip([0.0, 0.0, 20.0, 20.0], |frame| {
                            frame.sprite(sprite, transparent.rotation(rotation));
                        });
                    })
                });
                vertex_clipped.assert_close(&fragment_clipped, tolerance, &format!("seed {seed}"));
                assert!(vertex_clipped.count(Color::BLACK) < 64 * 64, "seed {seed} drew nothing");
            }
        }
    }
}
