//! The sharp filter applies only to quads whose texels would be uneven without it.

use onedraw::{Atlas, Color, Flip, Frame, NineSlice, Place, Transform};

use crate::art::{RED, add_image, create_atlas, generate_noise};
use crate::support::{RenderFixture, spy};

#[test]
fn integer_ratios_equal_nearest_whatever_else_the_frame_smooths() {
    let mut atlas = create_atlas([16, 16], 16);
    let [sprite, split] =
        [[8, 6], [20, 4]].map(|size| add_image(&mut atlas, &generate_noise(size, 1)));
    let panel = NineSlice::new(sprite, [2; 4]).unwrap();
    let record = |frame: &mut Frame<'_>| {
        frame.sprite(sprite, [0.3, 0.6]);
        frame.sprite(sprite, Place::at([10.4, 0.2]).scale_xy([3.0, 2.0]).flip(Flip::DIAGONAL));
        frame.sprite(sprite, Place::at([40.7, 0.7]).scale(0.5));
        frame.with_transform(Transform::at([0.25, 20.6]).scale([2.0; 2]), |frame| {
            frame.sprite(split, [0.0; 2])
        });
        frame.nine_slice(&panel, [3.3, 32.4, 37.0, 11.0], Color::WHITE);
        frame.fill([50.5, 3.2, 4.4, 7.7], RED);
    };
    for mut fixture in RenderFixture::each([64, 48]) {
        let (view, black) = (fixture.view(), Color::BLACK);
        let nearest = fixture.render(&mut atlas, view, black, record);
        spy::LINK_COUNT.take();
        fixture.render(&mut atlas, view.sharp(), black, record).assert_same(&nearest, "alone");
        assert_eq!(spy::LINK_COUNT.take(), 0, "it needs the nearest filter's program only");

        let mixed = fixture.render(&mut atlas, view.sharp(), black, |frame| {
            record(frame);
            frame.sprite(sprite, Place::at([30.0, 30.0]).rotation(0.3).tint(Color::TRANSPARENT));
        });
        assert_eq!(spy::LINK_COUNT.take(), 1);
        mixed.assert_same(&nearest, "beside a smoothed sprite");
    }
}

#[test]
fn rotated_and_fractionally_scaled_sprites_are_smoothed() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([8, 8], 1));
    for mut fixture in RenderFixture::each([32, 32]) {
        for (scale, rotation, scope_scale) in
            [(1.5, 0.0, 1.0), (2.0, 0.2, 1.0), (1.0, 0.0, 2.5), (0.7, 0.0, 1.0)]
        {
            let [nearest, sharp] = [fixture.view(), fixture.view().sharp()].map(|view| {
                fixture.render(&mut atlas, view, Color::BLACK, |frame| {
                    frame.with_transform(Transform::IDENTITY.scale([scope_scale; 2]), |frame| {
                        frame.sprite(sprite, Place::at([4.0, 4.0]).scale(scale).rotation(rotation));
                    });
                })
            });
            assert!(
                sharp != nearest,
                "scale {scale}, rotation {rotation}, scope scale {scope_scale}"
            );
        }
    }
}

#[test]
fn a_split_sprite_is_filtered_as_a_whole_one_is() {
    let image = generate_noise([20, 6], 2);
    for mut fixture in RenderFixture::each([64, 24]) {
        for (scale, scope_scale) in [(3.0, 0.5), (2.0, 1.5), (0.5, 1.0), (1.0, 1.25)] {
            let [split, whole] = [8, 32].map(|page_side| {
                let mut atlas = create_atlas([page_side; 2], 16);
                let sprite = add_image(&mut atlas, &image);
                fixture.render(&mut atlas, fixture.view().sharp(), Color::BLACK, |frame| {
                    frame.with_transform(
                        Transform::at([0.375, 1.25]).scale([scope_scale; 2]),
                        |frame| {
                            frame.sprite(sprite, Place::at([0.0; 2]).scale(scale));
                        },
                    );
                })
            });
            split.assert_close(&whole, 2, &format!("scale {scale}, scope scale {scope_scale}"));
        }
    }
}
