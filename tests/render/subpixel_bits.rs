//! The snapping grid follows `GL_SUBPIXEL_BITS`, so that the rasteriser can resolve the edge bias.

use fastrand::Rng;
use onedraw::{Atlas, Color, Frame};

use crate::art::{RED, add_image, generate_noise};
use crate::support::{RenderFixture, spy};

#[test]
fn an_edge_moves_to_the_next_pixel_half_a_grid_step_past_the_centre() {
    for (bits, edge_bias) in [(4, 1.0 / 16.0), (6, 1.0 / 64.0), (7, 1.0 / 128.0), (12, 1.0 / 128.0)]
    {
        spy::SUBPIXEL_BITS.set(Some(bits));
        for mut fixture in RenderFixture::each([4, 1]) {
            for (factor, expected_count) in [(0.0, 3), (0.9, 3), (1.1, 2)] {
                let rect = [1.5 + factor * edge_bias, 0.0, 9.0, 1.0];
                let image = fixture.paint(&mut Atlas::default(), |frame| frame.fill(rect, RED));
                assert_eq!(image.count(RED), expected_count, "{bits} bits, {factor} of the bias");
            }
        }
    }
}

#[test]
fn occlusion_culling_predicts_a_coarse_grid() {
    spy::SUBPIXEL_BITS.set(Some(4));
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([5, 5], 1));
    let record = |frame: &mut Frame<'_>| {
        let mut rng = Rng::with_seed(1);
        for _ in 0..2000 {
            frame.sprite(sprite, [(); 2].map(|()| f32::from(rng.u8(..60)) + 0.5 + rng.f32() / 8.0));
        }
    };
    for mut fixture in RenderFixture::each([64, 64]) {
        let [unculled, culled] = [false, true].map(|is_enabled| {
            fixture.renderer.set_skips_hidden(is_enabled);
            fixture.render(&mut atlas, fixture.view(), Color::BLACK, record)
        });
        culled.assert_same(&unculled, "culled");
        assert!(fixture.stats.hidden > 500, "{:?}", fixture.stats);
    }
}
