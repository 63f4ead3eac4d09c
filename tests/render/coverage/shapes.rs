//! Shapes that are one quad each.

use std::f64::consts::PI;

use onedraw::{Atlas, Batch, Camera, Color, Frame, Shape, Stroke, View};

use super::figure::{Figure, check_figures};
use super::region::{Region, length};
use super::space::Space;
use super::{SIZE, Tolerance, assert_coverage, measure_area, render};
use crate::art::create_rects_image;
use crate::support::RenderFixture;

#[test]
fn filled_shapes_match_the_reference() {
    check_figures(Figure::generate_filled_shape, 40);
}

#[test]
fn outlined_shapes_match_the_reference() {
    check_figures(Figure::generate_outlined_shape, 24);
}

#[test]
fn blurred_shapes_match_the_reference() {
    check_figures(Figure::generate_blurred_shape, 16);
}

#[test]
fn an_edge_is_one_pixel_wide_at_any_zoom() {
    let expected = Space::CENTERED.rasterize(&Region::from_predicate(|point| length(point) < 17.0));
    for mut fixture in RenderFixture::each(SIZE) {
        for zoom in [1e-9, 1e-3, 1.0, 1e3, 1e9] {
            let radius = 17.0 / zoom;
            for shape in [Shape::circle([0.0; 2], radius), Shape::ellipse([0.0; 2], [radius; 2])] {
                let actual = render(&mut fixture, View::new(SIZE), |frame| {
                    let camera = Camera::centered_on([0.0; 2]).zoom(zoom);
                    frame.with_camera(camera, |world| world.shape(shape, Color::WHITE));
                });
                assert_coverage(&actual, &expected, Tolerance::AREA, &format!("zoom {zoom}"));
            }
        }
    }
}

#[test]
fn a_huge_shape_keeps_a_precise_edge() {
    // Each has its rightmost point in the window's centre. The last three exceed the guard band.
    for mut fixture in RenderFixture::each(SIZE) {
        for radius in [300.0_f32, 2e4, 1e5, 1e7, 1e11] {
            let center = [-radius, 0.0];
            let get_depth = move |[x, y]: [f64; 2]| -x - y * y / (2.0 * f64::from(radius));
            let (circle, ellipse) =
                (Shape::circle(center, radius), Shape::ellipse(center, [radius; 2]));
            for (shape, thickness) in
                [(circle, f64::INFINITY), (circle.outline(6.5), 6.5), (ellipse.outline(6.5), 6.5)]
            {
                let contains = move |point| (0.0..thickness).contains(&get_depth(point));
                let expected = Space::CENTERED.rasterize(&Region::from_predicate(contains));
                for is_mask in [false, true] {
                    let actual = render(&mut fixture, View::new(SIZE), |frame| {
                        Space::CENTERED.apply(frame, |frame| match is_mask {
                            true => frame.with_mask(shape, |frame| frame.fill_view(Color::WHITE)),
                            false => frame.shape(shape, Color::WHITE),
                        });
                    });
                    actual.assert_close(&expected.exact, 16, &format!("{shape:?}, mask {is_mask}"));
                }
            }
        }
        let blurred = render(&mut fixture, View::new(SIZE), |frame| {
            frame.shape(Shape::circle([-1e6, 0.0], 1e6).blur(1e5), Color::WHITE);
        });
        assert!(blurred.pixels.iter().all(|pixel| pixel[0].abs_diff(128) <= 1));
    }
}

#[test]
fn edges_on_pixel_boundaries_are_crisp() {
    let corners = [[5.0, 7.0], [37.0, 7.0], [37.0, 16.0], [5.0, 16.0]];
    let shape = Shape::rounded_rect([5.0, 7.0, 32.0, 9.0], 0.0);
    let draws: [&dyn Fn(&mut Frame<'_>); 5] = [
        &|frame| frame.shape(shape, Color::WHITE),
        &|frame| frame.rounded_rect([37.0, 16.0, -32.0, -9.0], -1.0, Color::WHITE),
        &|frame| frame.line([5.0, 11.5], [37.0, 11.5], 9.0, Color::WHITE),
        &|frame| frame.polygon(&corners, Color::WHITE),
        &|frame| frame.with_mask(shape, |frame| frame.fill_view(Color::WHITE)),
    ];
    let expected = create_rects_image(SIZE, Color::WHITE, &[[5, 7, 32, 9]]);
    for mut fixture in RenderFixture::each(SIZE) {
        for (index, draw) in draws.iter().enumerate() {
            let actual = render(&mut fixture, View::new(SIZE), draw);
            actual.assert_same(&expected, &format!("draw {index}"));
        }
    }
}

#[test]
fn a_thin_line_has_the_same_weight_in_every_column() {
    type DrawLine = fn(&mut Frame<'_>, [[f32; 2]; 2], f32);
    let draws: [DrawLine; 2] = [
        |frame, [from, to], thickness| frame.line(from, to, thickness, Color::WHITE),
        |frame, ends, thickness| frame.stroke_polyline(&ends, Stroke::new(thickness), Color::WHITE),
    ];
    for mut fixture in RenderFixture::each([32, 48]) {
        for (thickness, slope) in [(0.1, 0.0), (0.1, 0.13), (0.3, 0.5), (0.25, 0.97), (1.0, 0.3)] {
            let ends = [-4.0, 36.0].map(|x| [x, 8.0 + x * slope]);
            let expected_weight = 255.0 * thickness * f32::hypot(1.0, slope);
            for (draw, is_smooth) in
                draws.into_iter().flat_map(|draw| [(draw, true), (draw, false)])
            {
                let actual = render(&mut fixture, View::new([32, 48]), |frame| {
                    frame.with_antialiasing(is_smooth, |frame| draw(frame, ends, thickness));
                });
                for x in 0..32 {
                    let weight: f32 = (0..48).map(|y| f32::from(actual[[x, y]][0])).sum();
                    let is_even = match is_smooth {
                        true => (weight / expected_weight - 1.0).abs() < 0.12,
                        false => weight == 255.0 || weight == 510.0 && slope > 0.0,
                    };
                    assert!(
                        is_even,
                        "{weight} in column {x}: thickness {thickness}, slope {slope}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_subpixel_circle_keeps_its_weight_as_it_moves() {
    for mut fixture in RenderFixture::each([8, 8]) {
        for radius in [0.2, 0.4, 1.0] {
            for offset in [0.0, 0.2, 0.5, 0.7] {
                let actual = render(&mut fixture, View::new([8, 8]), |frame| {
                    frame.circle([4.0 + offset; 2], radius, Color::WHITE);
                });
                let ratio = measure_area(&actual) / (PI * f64::from(radius * radius));
                assert!((0.7..1.4).contains(&ratio), "{ratio}: radius {radius}, offset {offset}");
            }
        }
    }
}

#[test]
fn a_filled_shape_uploads_one_instance() {
    let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    let mut fixture = RenderFixture::each(SIZE).next().unwrap();
    let [_, few, many] = [200, 100, 200].map(|count| {
        let mut frame = batch.begin(&mut atlas, View::new(SIZE));
        for _ in 0..count {
            frame.circle([9.0, 9.0], 100.0, Color::WHITE);
            frame.rounded_rect([9.0; 4], 3.0, Color::WHITE);
            frame.capsule([9.0, 9.0], [20.0, 30.0], 3.0, Color::WHITE);
            frame.line([9.0, 9.0], [20.0, 30.0], 3.0, Color::WHITE);
        }
        fixture.draw(&frame).bytes_uploaded
    });
    assert_eq!(many - few, 400 * 32);
}
