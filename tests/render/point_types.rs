//! Any type that converts to an array is a point, and draws as that array does.

use mint::{Point2, Vector2};
use onedraw::{Atlas, Camera, Color, Frame, Place, Sprite, Transform};

use crate::art::{BLUE, RED, add_image, generate_noise};
use crate::support::RenderFixture;

fn record<P: Copy + Into<[f32; 2]>>(
    frame: &mut Frame<'_>,
    sprite: Sprite,
    point: fn([f32; 2]) -> P,
) {
    let player = point([100.0, 50.0]);
    frame.with_camera(Camera::centered_on(player), |world| {
        world.sprite(sprite, player);
        world.sprites(sprite, [point([80.0, 40.0]), point([90.0, 40.0])]);
        world.sprite(sprite, Place::at(player).anchor(point([1.0, 1.0])).size(point([9.0, 4.0])));
        world.line(player, point([120.0, 30.0]), 2.0, RED);
    });
    frame.with_transform(Transform::at(point([4.0, 40.0])).scale(point([2.0, 1.0])), |frame| {
        frame.circle(point([3.0, 3.0]), 3.0, BLUE);
        frame.polygon(&[[9.0, 0.0], [15.0, 0.0], [9.0, 9.0]].map(point), RED);
    });
}

#[test]
fn mint_points_and_vectors_draw_as_arrays_do() {
    let mut atlas = Atlas::default();
    let sprite = add_image(&mut atlas, &generate_noise([6, 6], 1));
    let mut fixture = RenderFixture::each([64, 64]).next().unwrap();
    let expected = fixture.paint(&mut atlas, |frame| record(frame, sprite, |array| array));
    assert!(expected.count(Color::BLACK) < 64 * 64 - 200);
    fixture
        .paint(&mut atlas, |frame| record(frame, sprite, Point2::from))
        .assert_same(&expected, "points");
    fixture
        .paint(&mut atlas, |frame| record(frame, sprite, Vector2::from))
        .assert_same(&expected, "vectors");
}

#[test]
fn a_camera_keeps_the_precision_of_an_f64_position() {
    assert_eq!(Camera::centered_on([1e9 + 0.25, 0.0]).position, [1e9 + 0.25, 0.0]);
    assert_eq!(Camera::scrolled_to(Point2 { x: 1.5_f32, y: 2.0 }).position, [1.5, 2.0]);
}
