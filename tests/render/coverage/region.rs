//! Regions of the plane, defined by testing single points.

use std::f64::consts::TAU;
use std::rc::Rc;

use onedraw::{FillRule, LineCap, LineJoin};

pub type Point = [f64; 2];

/// A winding number at each point, or for a blurred region an opacity.
#[derive(Clone)]
pub struct Region {
    winding: Rc<dyn Fn(Point) -> f64>,
    rule: FillRule,
}

impl Region {
    pub fn new(winding: impl Fn(Point) -> f64 + 'static) -> Self {
        Self { winding: Rc::new(winding), rule: FillRule::NonZero }
    }

    pub fn from_predicate(contains: impl Fn(Point) -> bool + 'static) -> Self {
        Self::new(move |point| f64::from(contains(point)))
    }

    pub fn fill(contours: Vec<Vec<Point>>, rule: FillRule) -> Self {
        let winding = move |point| {
            contours.iter().map(|contour| f64::from(count_windings(contour, point))).sum()
        };
        Self { rule, ..Self::new(winding) }
    }

    /// The union of the strokes of `polylines`, each with at least two points.
    pub fn stroke(polylines: &[Vec<Point>], is_closed: bool, style: StrokeStyle) -> Self {
        let pieces: Vec<_> =
            polylines.iter().flat_map(|points| style.create_pieces(points, is_closed)).collect();
        Self::new(move |point| pieces.iter().filter(|piece| piece.contains(point)).count() as f64)
    }

    pub fn sample_winding(&self, point: Point) -> f64 {
        (self.winding)(point)
    }

    /// Applies the fill rule, and interpolates it between whole numbers.
    pub fn to_opacity(&self, winding: f64) -> f64 {
        match self.rule {
            FillRule::NonZero => winding.abs().min(1.0),
            FillRule::EvenOdd => 1.0 - (winding.rem_euclid(2.0) - 1.0).abs(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StrokeStyle {
    pub half_thickness: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f64,
}

/// The intersection of a disc and of half-planes, each a unit normal and a distance from the centre.
struct ConvexPiece {
    center: Point,
    radius: f64,
    half_planes: Vec<(Point, f64)>,
}

impl ConvexPiece {
    fn contains(&self, point: Point) -> bool {
        let offset = subtract(point, self.center);
        dot(offset, offset) <= self.radius * self.radius
            && self.half_planes.iter().all(|&(normal, limit)| dot(offset, normal) <= limit + 1e-9)
    }
}

impl StrokeStyle {
    fn create_pieces(self, points: &[Point], is_closed: bool) -> Vec<ConvexPiece> {
        let (count, half) = (points.len(), self.half_thickness);
        let get_vector =
            |index: usize| subtract(points[(index + 1) % count], points[index % count]);
        let get_direction = |index: usize| normalize(get_vector(index));
        let create_bar = |center, [x, y]: Point, length| ConvexPiece {
            center,
            radius: f64::INFINITY,
            half_planes: vec![([-x, -y], 0.0), ([x, y], length), ([-y, x], half), ([y, -x], half)],
        };
        let line_count = if is_closed { count } else { count - 1 };
        let mut pieces: Vec<_> = (0..line_count)
            .map(|index| create_bar(points[index], get_direction(index), length(get_vector(index))))
            .collect();
        for index in 1..if is_closed { count + 1 } else { count - 1 } {
            let (before, after) = (get_direction(index - 1), get_direction(index));
            pieces.push(self.create_join(points[index % count], before, after));
        }
        let ends = [
            (points[0], scale(get_direction(0), -1.0)),
            (points[count - 1], get_direction(count - 2)),
        ];
        for (center, outward) in ends.into_iter().filter(|_| !is_closed) {
            match self.cap {
                LineCap::Butt => {}
                LineCap::Square => pieces.push(create_bar(center, outward, half)),
                LineCap::Round => {
                    pieces.push(ConvexPiece { radius: half, ..create_bar(center, outward, half) });
                }
            }
        }
        pieces
    }

    fn create_join(self, center: Point, before: Point, after: Point) -> ConvexPiece {
        let half = self.half_thickness;
        let outward = normalize(subtract(before, after));
        let normals = [before, after].map(|[x, y]| scale([-y, x], dot([-y, x], outward).signum()));
        let cosine = dot(normals[0], outward);
        let mut half_planes = vec![(scale(before, -1.0), 0.0), (after, 0.0)];
        match self.join {
            LineJoin::Round => return ConvexPiece { center, radius: half, half_planes },
            LineJoin::Miter if cosine * self.miter_limit >= 1.0 => {
                half_planes.extend(normals.map(|normal| (normal, half)));
            }
            _ => half_planes.push((outward, half * cosine)),
        }
        ConvexPiece { center, radius: f64::INFINITY, half_planes }
    }
}

/// Cuts an open polyline into the dashes of an even `pattern`.
pub fn cut_dashes(points: &[Point], pattern: &[f64], offset: f64) -> Vec<Vec<Point>> {
    let period: f64 = pattern.iter().sum();
    let total: f64 = points.windows(2).map(|line| length(subtract(line[1], line[0]))).sum();
    let (mut start, mut dashes) = (-offset.rem_euclid(period), Vec::new());
    for pair in pattern.chunks(2).cycle() {
        if start >= total {
            break;
        }
        let (mut dash, mut distance) = (Vec::new(), 0.0);
        for line in points.windows(2) {
            let line_length = length(subtract(line[1], line[0]));
            let [from, to] = [start, start + pair[0]]
                .map(|along| ((along - distance) / line_length).clamp(0.0, 1.0));
            if from < to {
                dash.extend(dash.is_empty().then(|| lerp(line[0], line[1], from)));
                dash.push(lerp(line[0], line[1], to));
            }
            distance += line_length;
        }
        dashes.extend((!dash.is_empty()).then_some(dash));
        start += pair[0] + pair[1];
    }
    dashes
}

/// Points of a Bézier curve of any degree, by de Casteljau's algorithm.
pub fn sample_bezier(controls: &[Point], line_count: u32) -> Vec<Point> {
    let evaluate = |step| {
        let (mut points, t) = (controls.to_vec(), f64::from(step) / f64::from(line_count));
        while points.len() > 1 {
            points = points.windows(2).map(|pair| lerp(pair[0], pair[1], t)).collect();
        }
        points[0]
    };
    (0..=line_count).map(evaluate).collect()
}

/// The distance of `point` inside a rounded rectangle that is centred on the origin.
pub fn measure_rounded_rect_depth(half_size: Point, radius: f64, [x, y]: Point) -> f64 {
    let [dx, dy] = [half_size[0] - x.abs(), half_size[1] - y.abs()];
    if dx < radius && dy < radius {
        radius - length([radius - dx, radius - dy])
    } else {
        dx.min(dy)
    }
}

/// The distance of a point inside an ellipse that is centred on the origin, by searching its edge.
pub fn create_ellipse_depth([a, b]: Point) -> impl Fn(Point) -> f64 {
    let angles = (0..=24).map(|step| f64::from(step) * TAU / 96.0);
    let quadrant: Vec<_> = angles.map(|angle| [a * angle.cos(), b * angle.sin()]).collect();
    move |point| {
        let point = point.map(f64::abs);
        let distances = quadrant.windows(2).map(|line| {
            let vector = subtract(line[1], line[0]);
            let t = dot(subtract(point, line[0]), vector) / dot(vector, vector);
            length(subtract(point, lerp(line[0], line[1], t.clamp(0.0, 1.0))))
        });
        distances.fold(f64::MAX, f64::min).copysign(1.0 - length([point[0] / a, point[1] / b]))
    }
}

fn count_windings(contour: &[Point], point: Point) -> i32 {
    let (mut from, mut winding) = (contour[contour.len() - 1], 0);
    for &to in contour {
        if (from[1] <= point[1]) != (to[1] <= point[1])
            && lerp(from, to, (point[1] - from[1]) / (to[1] - from[1]))[0] > point[0]
        {
            winding += if to[1] > from[1] { 1 } else { -1 };
        }
        from = to;
    }
    winding
}

pub fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn lerp(a: Point, b: Point, t: f64) -> Point {
    [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t]
}

pub fn rotate([x, y]: Point, (sin, cos): (f64, f64)) -> Point {
    [x * cos - y * sin, x * sin + y * cos]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn scale(vector: Point, factor: f64) -> Point {
    vector.map(|value| value * factor)
}

fn normalize(vector: Point) -> Point {
    scale(vector, 1.0 / length(vector))
}
