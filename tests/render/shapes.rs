//! Without anti-aliasing, shapes cover the expected pixels exactly once.

use std::f32::consts::TAU;

use fastrand::Rng;
use onedraw::{Atlas, Camera, Color, Frame, Gradient};

use crate::art::{BLUE, GREEN, RED, create_rects_image, get_pixel_centre, random_between};
use crate::support::{RenderFixture, TestImage};

type Point = [f32; 2];

const SIZE: [u32; 2] = [96, 96];
/// Translucent, so that overdraw gives a brighter pixel than `SINGLE_COVERAGE`.
const TRANSLUCENT: Color = Color::rgba(255, 255, 255, 100);
const SINGLE_COVERAGE: Color = Color::rgb(100, 100, 100);

/// `inset` returns a point's signed distance from the shape's edge, positive inside. A pixel within
/// `edge_tolerance` of the edge may be covered or not, but never twice.
fn assert_covers(
    fixture: &mut RenderFixture,
    edge_tolerance: f32,
    draw: impl FnOnce(&mut Frame<'_>),
    inset: impl Fn(Point) -> f32,
) {
    let actual = fixture.paint(&mut Atlas::default(), |frame| frame.with_antialiasing(false, draw));
    let expected = TestImage::from_fn(SIZE, |position| {
        let inset = inset(get_pixel_centre(position).map(|value| value as f32));
        let is_covered =
            if inset.abs() < edge_tolerance { actual[position][0] > 0 } else { inset > 0.0 };
        if is_covered { SINGLE_COVERAGE } else { Color::BLACK }.into()
    });
    actual.assert_same(&expected, "coverage");
    assert!(actual.count(SINGLE_COVERAGE) > 0);
}

/// The signed distance from the line through `a` and `b`, positive on its right in screen space.
fn distance_right_of_line(a: Point, b: Point, [x, y]: Point) -> f32 {
    ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / distance(a, b)
}

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn distance_inside_polygon(clockwise: &[Point], position: Point) -> f32 {
    let sides = clockwise.iter().zip(clockwise.iter().cycle().skip(1));
    sides.map(|(&a, &b)| distance_right_of_line(a, b, position)).fold(f32::MAX, f32::min)
}

fn random_point(rng: &mut Rng, low: f32, high: f32) -> Point {
    [(); 2].map(|()| random_between(rng, low, high))
}

#[test]
fn circles_and_rings_are_round_at_any_zoom() {
    let mut rng = Rng::with_seed(1);
    for mut fixture in RenderFixture::each(SIZE) {
        for zoom in [0.1, 1.0, 40.0].repeat(8) {
            let (centre, radius) =
                (random_point(&mut rng, 20.0, 70.0), random_between(&mut rng, 2.0, 60.0));
            let thickness = random_between(&mut rng, 1.0, 12.0);
            let (camera, in_world) =
                (Camera::default().zoom(zoom), centre.map(|value| value / zoom));
            let inset = |position| radius - distance(position, centre);
            let disc = |frame: &mut Frame<'_>| frame.circle(in_world, radius / zoom, TRANSLUCENT);
            assert_covers(&mut fixture, 0.13, |frame| frame.with_camera(camera, disc), inset);
            let ring = |frame: &mut Frame<'_>| {
                frame.circle_outline(in_world, radius / zoom, thickness / zoom, TRANSLUCENT);
            };
            let in_ring = |position| inset(position).min(thickness - inset(position));
            assert_covers(&mut fixture, 0.13, |frame| frame.with_camera(camera, ring), in_ring);
        }
    }
}

#[test]
fn polygons_and_mitred_outlines_accept_either_winding() {
    let mut rng = Rng::with_seed(2);
    for mut fixture in RenderFixture::each(SIZE) {
        for corners in (3..12_u8).cycle().take(27) {
            let start = rng.f32() * TAU;
            let corner = |index| {
                let angle = start + (f32::from(index) + rng.f32() * 0.3) * TAU / f32::from(corners);
                [48.0 + 36.0 * angle.cos(), 48.0 + 36.0 * angle.sin()]
            };
            let clockwise: Vec<Point> = (0..corners).map(corner).collect();
            let mut points = clockwise.clone();
            if rng.bool() {
                points.reverse();
            }
            if rng.bool() {
                points.insert(1, points[1]);
                points.push(points[0]);
            }
            let (inset, thickness) = (
                |position| distance_inside_polygon(&clockwise, position),
                random_between(&mut rng, 1.0, 7.0),
            );
            assert_covers(&mut fixture, 0.03, |frame| frame.polygon(&points, TRANSLUCENT), inset);
            let outline =
                |frame: &mut Frame<'_>| frame.polygon_outline(&points, thickness, TRANSLUCENT);
            assert_covers(&mut fixture, 0.03, outline, |position| {
                thickness / 2.0 - inset(position).abs()
            });
        }
    }
}

#[test]
fn a_sharp_corner_is_bevelled_and_covered_once() {
    for mut fixture in RenderFixture::each(SIZE) {
        for half_base in [6.0, 11.3, 19.0] {
            let wedge = [[48.2, 8.0], [48.2 + half_base, 88.0], [48.2 - half_base, 88.0]];
            for order in [[0, 1, 2], [1, 0, 2], [1, 2, 0]] {
                let points = order.map(|index| wedge[index]);
                let draw = |frame: &mut Frame<'_>| frame.polygon_outline(&points, 6.0, TRANSLUCENT);
                let bevel_y = 8.0 - 3.0 * f32::atan2(half_base, 80.0).sin();
                let inset = |position: Point| {
                    (3.0 - distance_inside_polygon(&wedge, position).abs())
                        .min(position[1] - bevel_y)
                };
                assert_covers(&mut fixture, 0.03, draw, inset);
            }
        }
    }
}

#[test]
fn a_line_has_butt_caps() {
    let mut rng = Rng::with_seed(3);
    for mut fixture in RenderFixture::each(SIZE) {
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| random_point(&mut rng, -10.0, 106.0));
            let (thickness, length) = (random_between(&mut rng, 1.0, 9.0), distance(from, to));
            assert_covers(
                &mut fixture,
                0.03,
                |frame| frame.line(from, to, thickness, TRANSLUCENT),
                |position| {
                    let along = ((position[0] - from[0]) * (to[0] - from[0])
                        + (position[1] - from[1]) * (to[1] - from[1]))
                        / length;
                    (thickness / 2.0 - distance_right_of_line(from, to, position).abs())
                        .min(along)
                        .min(length - along)
                },
            );
        }
    }
}

#[test]
fn a_polyline_turns_both_ways_and_back_on_itself() {
    for mut fixture in RenderFixture::each([16, 16]) {
        let steps = [[1.0, 2.0], [6.0, 2.0], [6.0, 8.0], [9.0, 8.0], [14.0, 8.0]];
        let actual =
            fixture.paint(&mut Atlas::default(), |frame| frame.polyline(&steps, 2.0, TRANSLUCENT));
        let expected = create_rects_image(
            [16, 16],
            SINGLE_COVERAGE,
            &[[1, 1, 6, 2], [5, 1, 2, 8], [5, 7, 9, 2]],
        );
        actual.assert_same(&expected, "steps");

        let hairpin = [[2.0, 4.0], [12.0, 4.0], [6.0, 4.0]];
        let actual =
            fixture.paint(&mut Atlas::default(), |frame| frame.polyline(&hairpin, 2.0, RED));
        actual.assert_same(&create_rects_image([16, 16], RED, &[[2, 3, 10, 2]]), "hairpin");
    }
}

#[test]
fn an_outline_lies_inside_its_rectangle_at_any_thickness_and_rotation() {
    let mut rng = Rng::with_seed(4);
    for mut fixture in RenderFixture::each(SIZE) {
        for rotation in [0.0, 0.0, 0.5, 2.0].repeat(6) {
            let ([width, height], thickness) =
                (random_point(&mut rng, 4.0, 60.0), random_between(&mut rng, 1.0, 20.0));
            let camera = Camera::centered_on([0.0; 2]).rotation(rotation);
            let rect = [-width / 2.0, -height / 2.0, width, height];
            let draw = |frame: &mut Frame<'_>| frame.outline(rect, thickness, TRANSLUCENT);
            assert_covers(
                &mut fixture,
                0.03,
                |frame| frame.with_camera(camera, draw),
                |[x, y]| {
                    let ((sin, cos), x, y) = (rotation.sin_cos(), x - 48.0, y - 48.0);
                    let inset = (width / 2.0 - (x * cos - y * sin).abs())
                        .min(height / 2.0 - (x * sin + y * cos).abs());
                    inset.min(thickness - inset)
                },
            );
        }
    }
}

#[test]
fn too_few_points_draw_nothing() {
    for mut fixture in RenderFixture::each([8, 8]) {
        for points in [&[][..], &[[4.0, 4.0]], &[[4.0, 4.0]; 3]] {
            let actual = fixture.paint(&mut Atlas::default(), |frame| {
                frame.polygon(points, RED);
                frame.polyline(points, 3.0, RED);
                frame.polygon_outline(points, 3.0, RED);
            });
            assert_eq!(actual.count(Color::BLACK), 64);
        }
    }
}

#[test]
fn gradients_interpolate_linearly_with_premultiplied_alpha() {
    let level = |index: u32| ((f64::from(index) + 0.5) / 64.0 * 255.0).round() as u8;
    for mut fixture in RenderFixture::each([64, 64]) {
        let mut draw = |gradient| {
            fixture.paint(&mut Atlas::default(), |frame| {
                frame.gradient([0.0, 0.0, 64.0, 64.0], gradient)
            })
        };
        let vertical = TestImage::from_fn([64, 64], |[_, y]| [255 - level(y), 0, level(y), 255]);
        draw(Gradient::Vertical(RED, BLUE)).assert_close(&vertical, 1, "vertical");
        let horizontal = TestImage::from_fn([64, 64], |[x, _]| [0, level(x), 0, 255]);
        draw(Gradient::Horizontal(RED.faded(0.0), GREEN)).assert_close(
            &horizontal,
            1,
            "horizontal",
        );

        let corners = [([0.0, 0.0], RED), ([128.0, 0.0], GREEN), ([0.0, 128.0], BLUE)];
        let shaded = fixture.paint(&mut Atlas::default(), |frame| frame.shaded_polygon(&corners));
        let expected = TestImage::from_fn([64, 64], |position| {
            let [green, blue] = position.map(|index| level(index) / 2);
            [255 - green - blue, green, blue, 255]
        });
        shaded.assert_close(&expected, 2, "shaded");
    }
}
