//! Guard-band clipping: geometry that extends far outside the view must match shorter geometry.

use onedraw::{Atlas, Camera, Color, Frame, Gradient, NineSlice, Place, Transform};

use crate::art::{BLUE, RED, add_image, generate_noise};
use crate::support::{RenderFixture, TestImage};

const SIZE: [u32; 2] = [64, 48];
const DISTANCES: [f32; 4] = [1e6, 1e8, 1e12, 1e14];

type Shape = (&'static str, fn(&mut Frame<'_>, f32));

/// Each shape extends `distance` units from the view. No edge passes near a pixel centre.
const SHAPES: [Shape; 9] = [
    ("fill", |frame, distance| frame.fill([10.0, 20.0, distance, distance], RED)),
    ("fill around the view", |frame, distance| {
        frame.fill([-distance, -distance, 2.0 * distance, 2.0 * distance], RED)
    }),
    ("outline", |frame, distance| frame.outline([10.0, 20.0, distance, distance], 3.0, RED)),
    ("horizontal line", |frame, distance| frame.line([-distance, 9.0], [distance, 9.0], 4.0, RED)),
    ("diagonal line", |frame, distance| {
        frame.line([-distance, -distance], [distance, distance], 5.0, RED)
    }),
    ("line from the view", |frame, distance| {
        frame.line([0.25, 0.25], [distance, distance], 5.0, RED)
    }),
    ("polyline", |frame, distance| {
        frame.polyline(&[[distance, 8.0], [8.0, 8.0], [8.0, distance]], 4.0, RED)
    }),
    ("polygon", |frame, distance| {
        frame.polygon(&[[4.0, 4.0], [distance, 4.0], [distance, distance], [4.0, distance]], RED)
    }),
    ("gradient", |frame, distance| {
        frame.gradient([0.0, 8.0, distance, 32.0], Gradient::Vertical(RED, BLUE.faded(0.5)))
    }),
];

#[test]
fn distant_vertices_do_not_change_aliased_pixels() {
    let mut atlas = Atlas::default();
    for mut fixture in RenderFixture::each(SIZE) {
        for (name, draw) in SHAPES {
            let draw = |frame: &mut Frame<'_>, distance| {
                frame.with_antialiasing(false, |frame| draw(frame, distance));
            };
            let expected = fixture.paint(&mut atlas, |frame| draw(frame, 500.0));
            assert!(expected.count(Color::BLACK) < 64 * 46, "{name} covers too few pixels");
            for distance in DISTANCES {
                let actual = fixture.paint(&mut atlas, |frame| draw(frame, distance));
                // A clipped gradient's vertex colours are rounded to bytes.
                actual.assert_close(&expected, 2, &format!("{name} at distance {distance}"));
                assert_eq!(fixture.stats.rejected, 0);
            }
        }
    }
}

#[test]
fn distant_vertices_do_not_change_antialiased_edges() {
    let mut atlas = Atlas::default();
    for mut fixture in RenderFixture::each(SIZE) {
        for (name, draw) in SHAPES {
            let expected = fixture.paint(&mut atlas, |frame| draw(frame, 500.0));
            for distance in [1e4, 1e6, 1e12] {
                let actual = fixture.paint(&mut atlas, |frame| draw(frame, distance));
                // Beyond the guard band, a line's distance ramp becomes the pixel's exact area.
                actual.assert_close(&expected, 16, &format!("{name} at distance {distance}"));
            }
        }
    }
}

#[test]
fn a_huge_translucent_fill_covers_each_pixel_once_at_any_rotation() {
    let (mut atlas, color) = (Atlas::default(), RED.faded(0.5));
    for mut fixture in RenderFixture::each(SIZE) {
        let expected = fixture.paint(&mut atlas, |frame| frame.fill_view(color));
        assert_eq!(expected.count([128, 0, 0, 255]), 64 * 48);
        for (distance, angle) in
            DISTANCES.into_iter().chain([1e30]).zip([0.1, 0.785, 2.0, 4.0, 0.0])
        {
            let actual = fixture.paint(&mut atlas, |frame| {
                frame.with_transform(Transform::at([30.0, 20.0]).rotate(angle), |frame| {
                    frame.fill([-distance, -distance, 2.0 * distance, 2.0 * distance], color);
                });
            });
            actual.assert_same(&expected, &format!("at distance {distance}"));
        }
    }
}

#[test]
fn a_highly_magnified_sprite_samples_the_correct_texels() {
    let (mut atlas, image) = (Atlas::default(), generate_noise([8, 8], 1));
    let sprite = add_image(&mut atlas, &image);
    let panel = NineSlice::new(sprite, [3; 4]).unwrap();
    let expected = TestImage::from_fn(SIZE, |[x, y]| image[[3 + x / 32, 3 + y / 24]]);
    for mut fixture in RenderFixture::each(SIZE) {
        for scale in [3e4, 1e5] {
            let draw_params = Place::centered([32.0, 24.0]).scale(scale);
            fixture
                .paint(&mut atlas, |frame| frame.sprite(sprite, draw_params))
                .assert_same(&expected, "scaled");
            let camera = Camera::centered_on([4.0, 4.0]).zoom(scale);
            let zoomed = fixture.paint(&mut atlas, |frame| {
                frame.with_camera(camera, |world| {
                    world.nine_slice(&panel, [0.0, 0.0, 8.0, 8.0], Color::WHITE)
                });
            });
            zoomed.assert_same(&expected, "zoomed");
        }
    }
}
