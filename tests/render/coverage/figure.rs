//! Random shapes and paths, each with the region that it should cover.

use std::f32::consts::TAU;

use fastrand::Rng;
use onedraw::{Color, FillRule, Frame, LineCap, LineJoin, Mask, Paint, Path, Shape, Stroke};

use super::region::{
    Point, Region, StrokeStyle, create_ellipse_depth, cut_dashes, length, lerp,
    measure_rounded_rect_depth, rotate, sample_bezier, subtract,
};
use super::space::Space;
use super::{SIZE, Tolerance, assert_coverage, render};
use crate::art::random_between;
use crate::support::RenderFixture;

pub type Generator = fn(&mut Rng) -> Figure;

pub const GENERATORS: [Generator; 9] = [
    Figure::generate_filled_shape,
    Figure::generate_outlined_shape,
    Figure::generate_blurred_shape,
    Figure::generate_concave_polygon,
    Figure::generate_intersecting_contours,
    Figure::generate_curved_fill,
    Figure::generate_polyline,
    Figure::generate_dashed_polyline,
    Figure::generate_curved_stroke,
];

#[derive(Debug)]
enum Drawing {
    Shape(Shape),
    Fill(Path),
    /// With its dash pattern.
    Stroke(Path, Stroke<'static>, Vec<f32>),
}

pub struct Figure {
    drawing: Drawing,
    pub region: Region,
    pub tolerance: Tolerance,
}

impl Figure {
    pub fn draw(&self, frame: &mut Frame<'_>, paint: impl Into<Paint>) {
        match &self.drawing {
            Drawing::Shape(shape) => frame.shape(*shape, paint),
            Drawing::Fill(path) => frame.fill_path(path, paint),
            Drawing::Stroke(path, stroke, dashes) => {
                frame.stroke_path(path, stroke.dash(dashes), paint)
            }
        }
    }

    pub fn to_mask(&self) -> Mask<'_> {
        match &self.drawing {
            Drawing::Shape(shape) => (*shape).into(),
            Drawing::Fill(path) => path.into(),
            Drawing::Stroke(path, stroke, dashes) => Mask::stroke(path, stroke.dash(dashes)),
        }
    }

    pub fn generate_filled_shape(rng: &mut Rng) -> Self {
        let (shape, depth) = generate_shape(rng, 0.0);
        Self::from_shape(shape, Region::from_predicate(move |point| depth(point) > 0.0))
    }

    pub fn generate_outlined_shape(rng: &mut Rng) -> Self {
        let ((shape, depth), thickness) = (generate_shape(rng, 0.0), random_between(rng, 2.0, 5.0));
        let contains = move |point| (0.0..thickness.into()).contains(&depth(point));
        Self::from_shape(shape.outline(thickness), Region::from_predicate(contains))
    }

    pub fn generate_blurred_shape(rng: &mut Rng) -> Self {
        let blur = random_between(rng, 3.0, 6.0);
        let (shape, depth) = generate_shape(rng, blur);
        let region = Region::new(move |point| {
            let t = (0.5 + depth(point) / f64::from(2.0 * blur)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        });
        Self {
            tolerance: Tolerance { max: 8, mean: 2.0, elsewhere: 0 },
            ..Self::from_shape(shape.blur(blur), region)
        }
    }

    /// A star, which does not intersect itself.
    pub fn generate_concave_polygon(rng: &mut Rng) -> Self {
        let count = rng.u8(5..14);
        let step = TAU / f32::from(count) * if rng.bool() { 1.0 } else { -1.0 };
        let points = (0..count).map(|index| {
            let (angle, radius) = (f32::from(index) * step, random_between(rng, 4.0, 40.0));
            [radius * angle.cos(), radius * angle.sin()]
        });
        Self::from_contours(&[points.collect()], FillRule::NonZero)
    }

    pub fn generate_intersecting_contours(rng: &mut Rng) -> Self {
        let contours = [5, 3].map(|count| generate_points(rng, count, 36.0));
        let rule = if rng.bool() { FillRule::NonZero } else { FillRule::EvenOdd };
        // Random points form slivers that pass between the 21 samples of the test for a uniform pixel.
        let tolerance = Tolerance { elsewhere: u8::MAX / 21, ..Tolerance::AREA };
        Self { tolerance, ..Self::from_contours(&contours, rule) }
    }

    /// A cubic curve above the x axis, and a quadratic one below it.
    pub fn generate_curved_fill(rng: &mut Rng) -> Self {
        let [a, b, c, d, e, f] = [(); 6].map(|()| random_between(rng, 8.0, 36.0));
        let controls = [[-20.0, 0.0], [-a, -b], [c, -d], [20.0, 0.0], [e - 22.0, f], [-20.0, 0.0]];
        let mut path = Path::new();
        path.move_to(controls[0]).cubic_to(controls[1], controls[2], controls[3]);
        path.quadratic_to(controls[4], controls[5]);
        let controls = widen(&controls);
        let contour =
            [sample_bezier(&controls[..4], 64), sample_bezier(&controls[3..], 32)].concat();
        let region = Region::fill(vec![contour], FillRule::NonZero);
        Self { drawing: Drawing::Fill(path), region, tolerance: Tolerance::AREA }
    }

    pub fn generate_polyline(rng: &mut Rng) -> Self {
        let (points, is_closed) = (generate_points(rng, 4, 24.0), rng.bool());
        let (stroke, style) = generate_stroke(rng);
        let region = Region::stroke(&[widen(&points)], is_closed, style);
        let drawing = Drawing::Stroke(create_polyline(&points, is_closed), stroke, Vec::new());
        Self { drawing, region, tolerance: Tolerance::AREA }
    }

    /// It leaves the view and returns.
    pub fn generate_dashed_polyline(rng: &mut Rng) -> Self {
        let mut points = generate_points(rng, 4, 24.0);
        points[2] = points[2].map(|value| value * 5.0);
        let ((stroke, style), offset) = (generate_stroke(rng), random_between(rng, -50.0, 50.0));
        let dashes: Vec<_> = (0..rng.u8(1..5)).map(|_| random_between(rng, 6.0, 16.0)).collect();
        let even_pattern: Vec<_> = dashes.repeat(2).into_iter().map(f64::from).collect();
        let polylines = cut_dashes(&widen(&points), &even_pattern, offset.into());
        let drawing =
            Drawing::Stroke(create_polyline(&points, false), stroke.dash_offset(offset), dashes);
        Self {
            drawing,
            region: Region::stroke(&polylines, false, style),
            tolerance: Tolerance::AREA,
        }
    }

    /// It may have a loop or a cusp.
    pub fn generate_curved_stroke(rng: &mut Rng) -> Self {
        let (controls, (stroke, style)) = (generate_points(rng, 4, 30.0), generate_stroke(rng));
        let mut path = Path::new();
        path.move_to(controls[0]).cubic_to(controls[1], controls[2], controls[3]);
        let style = StrokeStyle { cap: LineCap::Round, join: LineJoin::Round, ..style };
        let region = Region::stroke(&[sample_bezier(&widen(&controls), 48)], false, style);
        let drawing = Drawing::Stroke(path, stroke.cap(LineCap::Round), Vec::new());
        Self { drawing, region, tolerance: Tolerance::AREA }
    }

    fn from_shape(shape: Shape, region: Region) -> Self {
        Self { drawing: Drawing::Shape(shape), region, tolerance: Tolerance::DISTANCE }
    }

    fn from_contours(contours: &[Vec<[f32; 2]>], rule: FillRule) -> Self {
        let mut path = Path::new();
        for contour in contours {
            path.set_fill_rule(rule).polygon(contour.iter().copied());
        }
        let region = Region::fill(contours.iter().map(|contour| widen(contour)).collect(), rule);
        Self { drawing: Drawing::Fill(path), region, tolerance: Tolerance::AREA }
    }
}

/// Checks `case_count` figures, each in a random space, when drawn and when used as a mask. Those
/// without a blur are also checked without anti-aliasing.
pub fn check_figures(generate: Generator, case_count: u64) {
    let mut fixtures: Vec<_> = RenderFixture::each(SIZE).collect();
    let mut covered_count = 0;
    for seed in 0..case_count {
        let rng = &mut Rng::with_seed(seed);
        let (figure, space) = (generate(rng), Space::generate(rng));
        let expected = space.rasterize(&figure.region);
        covered_count += expected.exact.count(Color::WHITE);
        let is_blurred = figure.tolerance.max < Tolerance::AREA.max;
        let draw = |frame: &mut Frame<'_>, is_mask| {
            space.apply(frame, |frame| match is_mask {
                true => frame.with_mask(figure.to_mask(), |frame| frame.fill_view(Color::WHITE)),
                false => figure.draw(frame, Color::WHITE),
            });
        };
        for (index, is_mask) in [(0, false), (0, true), (1, false), (1, true)] {
            let (fixture, view) = (&mut fixtures[index], space.create_view());
            let case = format!("seed {seed}, mask {is_mask}, {space:?}, {:?}", figure.drawing);
            let actual = render(fixture, view, |frame| draw(frame, is_mask));
            assert_coverage(&actual, &expected, figure.tolerance, &case);
            if is_blurred || index != usize::from(is_mask) {
                continue;
            }
            let aliased = render(fixture, view, |frame| {
                frame.with_antialiasing(false, |frame| draw(frame, is_mask));
            });
            for (position, [level, ..]) in aliased.enumerate() {
                let is_inside = match expected.exact[position][0] {
                    0 if level == 0 => false,
                    255 if level == 255 => true,
                    _ => space.sample_center(&figure.region, position).unwrap_or(level > 0),
                };
                assert_eq!(level, 255 * u8::from(is_inside), "aliased at {position:?}: {case}");
            }
        }
    }
    assert!(covered_count > 20 * case_count as usize, "the figures are out of view");
}

/// Returns a shape and a point's depth within it. `blur` rounds its corners.
fn generate_shape(rng: &mut Rng, blur: f32) -> (Shape, Box<dyn Fn(Point) -> f64>) {
    let [x, y] = generate_points(rng, 1, 12.0)[0];
    let [a, b] = [(); 2].map(|()| random_between(rng, 6.0, 20.0));
    let mut rotation = if rng.bool() { rng.f32() * TAU } else { 0.0 };
    let (half_size, shape_rotation) = ([a, b].map(f64::from), rotation);
    let (shape, depth): (_, Box<dyn Fn(Point) -> f64>) = match rng.u8(..4) {
        0 => (Shape::circle([x, y], a), Box::new(move |point| half_size[0] - length(point))),
        1 => (Shape::ellipse([x, y], [a, b]), Box::new(create_ellipse_depth(half_size))),
        2 => {
            let radius = [0.0, 2.5, 5.0, 100.0][rng.usize(..4)];
            let actual_radius = f64::from(blur.max(radius).min(a).min(b));
            let shape = Shape::rounded_rect([x - a, y - b, 2.0 * a, 2.0 * b], radius);
            (
                shape,
                Box::new(move |point| measure_rounded_rect_depth(half_size, actual_radius, point)),
            )
        }
        _ => {
            rotation += b.atan2(a);
            let half_length = length(half_size);
            let depth = move |point: Point| {
                let fraction = (0.5 + point[0] / (2.0 * half_length)).clamp(0.0, 1.0);
                7.0 - length(subtract(
                    point,
                    lerp([-half_length, 0.0], [half_length, 0.0], fraction),
                ))
            };
            (Shape::capsule([x - a, y - b], [x + a, y + b], 7.0), Box::new(depth))
        }
    };
    let (center, inverse_rotation) = ([x, y].map(f64::from), (-f64::from(rotation)).sin_cos());
    let depth = move |point| depth(rotate(subtract(point, center), inverse_rotation));
    (shape.rotation(shape_rotation), Box::new(depth))
}

fn generate_stroke(rng: &mut Rng) -> (Stroke<'static>, StrokeStyle) {
    let (thickness, miter_limit) = (random_between(rng, 2.0, 9.0), random_between(rng, 1.0, 6.0));
    let cap = [LineCap::Butt, LineCap::Round, LineCap::Square][rng.usize(..3)];
    let join = [LineJoin::Miter, LineJoin::Round, LineJoin::Bevel][rng.usize(..3)];
    let half_thickness = f64::from(thickness) / 2.0;
    (
        Stroke::new(thickness).cap(cap).join(join).miter_limit(miter_limit),
        StrokeStyle { half_thickness, cap, join, miter_limit: miter_limit.into() },
    )
}

fn generate_points(rng: &mut Rng, count: usize, range: f32) -> Vec<[f32; 2]> {
    (0..count).map(|_| [(); 2].map(|()| random_between(rng, -range, range))).collect()
}

fn create_polyline(points: &[[f32; 2]], is_closed: bool) -> Path {
    let mut path = Path::new();
    for &point in points {
        path.line_to(point);
    }
    if is_closed {
        path.close();
    }
    path
}

pub fn widen(points: &[[f32; 2]]) -> Vec<Point> {
    points.iter().map(|point| point.map(f64::from)).collect()
}
