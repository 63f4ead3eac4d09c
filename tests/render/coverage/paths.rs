//! Filled and stroked paths.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use onedraw::{Atlas, Camera, Color, FillRule, Frame, LineCap, Path, Shape, Stroke, View};

use super::figure::{Figure, check_figures, widen};
use super::region::{Region, length};
use super::space::Space;
use super::{SIZE, Tolerance, assert_coverage, render};
use crate::art::{BLUE, GREEN, RED, create_rects_image, random_between};
use crate::support::{RenderFixture, TestImage};

const TRANSLUCENT: Color = Color::rgba(255, 255, 255, 100);

#[test]
fn concave_polygons_match_the_reference() {
    check_figures(Figure::generate_concave_polygon, 24);
}

#[test]
fn intersecting_contours_follow_the_fill_rule() {
    check_figures(Figure::generate_intersecting_contours, 24);
}

#[test]
fn bezier_fills_match_the_reference() {
    check_figures(Figure::generate_curved_fill, 9);
}

#[test]
fn caps_and_joins_match_the_reference() {
    check_figures(Figure::generate_polyline, 40);
}

#[test]
fn dashes_match_the_reference() {
    check_figures(Figure::generate_dashed_polyline, 24);
}

#[test]
fn bezier_strokes_match_the_reference() {
    check_figures(Figure::generate_curved_stroke, 9);
}

fn check_region(
    space: Space,
    region: &Region,
    tolerance: Tolerance,
    draw: impl Fn(&mut Frame<'_>),
) {
    let expected = space.rasterize(region);
    assert!(expected.exact.count(Color::WHITE) > 0);
    for mut fixture in RenderFixture::each(SIZE) {
        let actual = render(&mut fixture, space.create_view(), |frame| space.apply(frame, &draw));
        assert_coverage(&actual, &expected, tolerance, "region");
    }
}

#[test]
fn arcs_and_sectors_span_their_angles_in_either_direction() {
    for (start, sweep) in [(0.3, 1.0), (2.0, -4.5), (-PI, PI), (1.0, TAU), (1.0, -20.0)] {
        let create_region = |radii: std::ops::Range<f64>| {
            Region::from_predicate(move |[x, y]| {
                let angle = (y.atan2(x) as f32 - start) * f32::signum(sweep);
                radii.contains(&length([x, y])) && angle.rem_euclid(TAU) <= f32::abs(sweep)
            })
        };
        check_region(Space::CENTERED, &create_region(0.0..20.0), Tolerance::AREA, |frame| {
            frame.sector([0.0; 2], 20.0, start..start + sweep, Color::WHITE);
        });
        check_region(Space::CENTERED, &create_region(10.0..22.0), Tolerance::AREA, |frame| {
            frame.arc([0.0; 2], 16.0, start..start + sweep, Stroke::new(12.0), Color::WHITE);
        });
    }
}

#[test]
fn the_closed_contours_of_a_path_match_the_shapes() {
    let rect = [4.5, 6.0, 45.0, 33.25];
    let inner_rect = [6.5, 8.0, 41.0, 29.25];
    let [mut ellipse, mut rounded, mut ring] = [(); 3].map(|()| Path::new());
    ellipse.ellipse([27.0, 22.0], [22.0, 13.0]);
    rounded.rounded_rect(inner_rect, 100.0);
    ring.set_fill_rule(FillRule::EvenOdd).circle([27.0, 22.0], 19.0).circle([27.0, 22.0], 11.0);
    type Draw<'a> = &'a dyn Fn(&mut Frame<'_>);
    let cases: [(Draw<'_>, Shape); 3] = [
        (
            &|frame| frame.fill_path(&ellipse, Color::WHITE),
            Shape::ellipse([27.0, 22.0], [22.0, 13.0]),
        ),
        (
            &|frame| frame.stroke_path(&rounded, Stroke::new(4.0), Color::WHITE),
            Shape::rounded_rect(rect, 100.0).outline(4.0),
        ),
        (
            &|frame| frame.fill_path(&ring, Color::WHITE),
            Shape::circle([27.0, 22.0], 19.0).outline(8.0),
        ),
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        for (draw, shape) in cases {
            let expected =
                render(&mut fixture, View::new(SIZE), |frame| frame.shape(shape, Color::WHITE));
            render(&mut fixture, View::new(SIZE), draw).assert_close(
                &expected,
                26,
                &format!("{shape:?}"),
            );
        }
    }
}

#[test]
fn a_path_that_passes_behind_the_eye_is_clipped() {
    // The horizon is 20 pixels below the centre, and the eye's plane is at y = -20.
    let space = Space::CENTERED.with_perspective(Some(0.05));
    let points = [[-9.0, -90.0], [14.0, -70.0], [2.0, 0.0], [300.0, 900.0], [-20.0, 30.0]];
    let region = Region::fill(vec![widen(&points)], FillRule::NonZero);
    check_region(space, &region, Tolerance { max: 64, mean: 6.0, elsewhere: 0 }, |frame| {
        frame.polygon(&points, Color::WHITE);
    });
}

#[test]
fn a_curve_stays_smooth_and_cheap_at_any_zoom() {
    // The parabola y = x * x, which has its vertex at a parameter that bisection never reaches.
    let mut path = Path::new();
    path.move_to([-1.0, 1.0]).quadratic_to([0.5, -2.0], [2.0, 4.0]);
    for mut fixture in RenderFixture::each(SIZE) {
        for zoom in [10.0, 1e3, 1e6, 1e11] {
            let actual = render(&mut fixture, View::new(SIZE), |frame| {
                let camera = Camera::centered_on([0.0; 2]).zoom(zoom);
                frame.with_camera(camera, |world| world.fill_path(&path, Color::WHITE));
            });
            let zoom = f64::from(zoom);
            let contains = move |[x, y]: [f64; 2]| y > x * x / zoom && y < x + 2.0 * zoom;
            let expected = Space::CENTERED.rasterize(&Region::from_predicate(contains));
            actual.assert_close(&expected.exact, 16, &format!("zoom {zoom}"));
            assert!(fixture.stats.sprites <= 12);
        }
    }
}

#[test]
fn a_translucent_polyline_blends_each_pixel_once() {
    let mut rng = Rng::with_seed(1);
    for mut fixture in RenderFixture::each(SIZE) {
        for range in [4.0, 10.0, 24.0].repeat(4) {
            let points =
                [(); 12].map(|()| [(); 2].map(|()| 24.0 + random_between(&mut rng, -range, range)));
            let actual = render(&mut fixture, View::new(SIZE), |frame| {
                frame.polyline(&points, 9.0, TRANSLUCENT);
            });
            assert_eq!(actual.pixels.iter().map(|pixel| pixel[0]).max(), Some(TRANSLUCENT.a));
            for &[[x, y], [next_x, next_y]] in points.array_windows() {
                if (next_x - x).hypot(next_y - y) > 3.0 {
                    let middle = [x.midpoint(next_x) as u32, y.midpoint(next_y) as u32];
                    assert_eq!(actual[middle][0], TRANSLUCENT.a);
                }
            }
        }
    }
}

#[test]
fn a_stroke_thicker_than_its_closed_contour_has_no_hole() {
    let square = [[26.0, 22.0], [30.0, 22.0], [30.0, 26.0], [26.0, 26.0]];
    for mut fixture in RenderFixture::each(SIZE) {
        for half_thickness in [2, 3, 4, 9] {
            let actual = render(&mut fixture, View::new(SIZE), |frame| {
                frame.polygon_outline(&square, 2.0 * half_thickness as f32, Color::WHITE);
            });
            let side = 4 + 2 * half_thickness;
            let rect = [26 - half_thickness, 22 - half_thickness, side, side];
            actual.assert_same(&create_rects_image(SIZE, Color::WHITE, &[rect]), "square");
        }
    }
}

#[test]
fn dashes_of_no_length_are_dots_and_a_dash_spans_a_closed_start() {
    let square = [[10.0, 10.0], [30.0, 10.0], [30.0, 30.0], [10.0, 30.0]];
    let corners = [
        [[9, 9, 6, 2], [9, 9, 2, 6], [25, 9, 6, 2], [29, 9, 2, 6]],
        [[9, 29, 6, 2], [9, 25, 2, 6], [25, 29, 6, 2], [29, 25, 2, 6]],
    ];
    for mut fixture in RenderFixture::each(SIZE) {
        let dots = render(&mut fixture, View::new(SIZE), |frame| {
            let stroke = Stroke::new(2.0).cap(LineCap::Square).dash(&[0.0, 8.0]);
            frame.stroke_polyline(&square[..2], stroke, Color::WHITE);
        });
        let expected = create_rects_image(SIZE, Color::WHITE, &[9, 17, 25].map(|x| [x, 9, 2, 2]));
        dots.assert_same(&expected, "dots");
        let brackets = render(&mut fixture, View::new(SIZE), |frame| {
            frame.stroke_polygon(
                &square,
                Stroke::new(2.0).dash(&[10.0]).dash_offset(5.0),
                Color::WHITE,
            );
        });
        brackets.assert_same(
            &create_rects_image(SIZE, Color::WHITE, corners.as_flattened()),
            "corners",
        );
    }
}

#[test]
fn dashes_out_of_view_are_skipped_and_keep_their_phase() {
    for mut fixture in RenderFixture::each(SIZE) {
        let [near, far] = [-8.0, -2f32.powi(36)].map(|start| {
            render(&mut fixture, View::new(SIZE), |frame| {
                let stroke = Stroke::new(4.0).dash(&[5.0, 3.0]);
                frame.stroke_polyline(&[[start, 9.0], [1e12, 9.0]], stroke, Color::WHITE);
            })
        });
        let dashes: Vec<_> = (0..7).map(|index| [8 * index, 7, 5, 4]).collect();
        near.assert_same(&create_rects_image(SIZE, Color::WHITE, &dashes), "near");
        far.assert_same(&near, "far");
    }
}

#[test]
fn abutting_fills_show_no_seam() {
    // Triangles, sectors and rectangles that each tile more than the window.
    let get_point = |index: u8| {
        let angle = f32::from(index % 7) * TAU / 7.0;
        [90.0 * angle.cos(), 90.0 * angle.sin()]
    };
    let draw_tiling = |frame: &mut Frame<'_>, kind: u8, colors: [Color; 2]| {
        for index in 0..7 {
            let (color, triangle) = (
                colors[usize::from(index % 2)],
                [[0.0; 2], get_point(index), get_point(index + 1)],
            );
            let [start, end] = [index, index + 1].map(|index| f32::from(index) * TAU / 7.0);
            match kind {
                0 => frame.polygon(&triangle, color),
                1 => frame.with_antialiasing(false, |frame| frame.polygon(&triangle, color)),
                2 => frame.shaded_polygon(&triangle.map(|point| (point, color))),
                3 => frame.sector([0.0; 2], 90.0, start..end, color),
                _ => frame.fill([f32::from(index) * 20.25 - 70.0, -70.0, 20.25, 140.0], color),
            }
        }
    };
    let mut rng = Rng::with_seed(2);
    for mut fixture in RenderFixture::each(SIZE) {
        for kind in (0..5).cycle().take(20) {
            let space = Space::generate(&mut rng);
            let mut paint = |background, colors| {
                fixture.render(&mut Atlas::default(), space.create_view(), background, |frame| {
                    space.apply(frame, |frame| draw_tiling(frame, kind, colors));
                })
            };
            let opaque = paint(RED, [GREEN, BLUE]);
            let leak = opaque.pixels.iter().map(|pixel| pixel[0]).max();
            assert_eq!(leak, Some(0), "kind {kind}, {space:?}");
            let expected = TestImage::filled(SIZE, Color::rgb(100, 100, 100));
            paint(Color::BLACK, [TRANSLUCENT; 2]).assert_close(
                &expected,
                3,
                &format!("kind {kind}"),
            );
        }
    }
}

#[test]
fn a_shaded_polygon_is_antialiased() {
    let points = [[-20.0, -15.0], [18.5, -19.0], [23.0, 6.0], [-3.0, 21.0]];
    let region = Region::fill(vec![widen(&points)], FillRule::NonZero);
    for order in [[0, 1, 2, 3], [3, 2, 1, 0]] {
        check_region(Space::CENTERED, &region, Tolerance::AREA, |frame| {
            frame.shaded_polygon(&order.map(|index| (points[index], Color::WHITE)));
        });
    }
}
