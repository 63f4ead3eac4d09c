//! Approximates curves by polylines, with recursive bisection.

use super::contours::Contours;
use super::segment::{Arc, Segment};
use super::space::PathSpace;
use crate::math::{Bounds, Vec2};
use crate::{Error, Result};

const MAX_DEPTH: u32 = 32;
/// Under a perspective the scale is unbounded, and so may the visible area be.
const MAX_PERSPECTIVE_DEPTH: u32 = 10;
/// A dashed curve is bisected this often even out of view, so that its length is about right.
const MIN_DASHED_DEPTH: u32 = 7;
/// A point within this fraction of an arc's radius from its end is that end, misplaced by the
/// rounding of an `f32` angle. A line between the two would have an arbitrary direction.
const ARC_SNAP_FRACTION: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Flattener<'a> {
    space: &'a PathSpace,
    /// Curves are not subdivided outside it.
    cull_bounds: Bounds,
    /// That of the stroke that follows the curves, or 0.
    half_thickness: f64,
    is_dashed: bool,
}

/// A range of a curve's parameter.
#[derive(Clone, Copy)]
struct Interval {
    parameters: [f64; 2],
    points: [Vec2<f64>; 2],
    /// An upper bound on the curve's distance from the chord.
    deviation: f64,
    depth: u32,
}

impl<'a> Flattener<'a> {
    pub fn for_fill(space: &'a PathSpace) -> Self {
        Self::for_stroke(space, space.visible, 0.0, false)
    }

    pub fn for_stroke(
        space: &'a PathSpace,
        cull_bounds: Bounds,
        half_thickness: f64,
        is_dashed: bool,
    ) -> Self {
        Self { space, cull_bounds, half_thickness, is_dashed }
    }

    /// Replaces the contents of `output` with the contours of `segments`.
    pub fn flatten(
        &self,
        segments: impl Iterator<Item = Segment>,
        output: &mut Contours,
    ) -> Result<()> {
        output.clear();
        let (mut current, mut snap_distance, mut is_after_close) = (None, 0.0, false);
        for segment in segments {
            if !segment.is_finite() {
                return Err(Error::NotFinite { parameter: "point, radius or angle" });
            }
            if is_after_close && matches!(segment, Segment::Arc(_)) {
                current = None;
            }
            is_after_close = segment == Segment::Close;
            let open_start = output.open_points().first().map(|point| point.position);
            let mut begin = |first_point| {
                let from = current.unwrap_or(first_point);
                output.push(from, true);
                from
            };
            let is_near = |point: Vec2<f64>, distance: f64| {
                current.is_some_and(|current| (point - current).length() < distance)
            };
            current = match segment {
                Segment::MoveTo(point) => {
                    output.finish(false);
                    Some(point)
                }
                Segment::LineTo(to) if is_near(to, snap_distance) => current,
                Segment::LineTo(to) => {
                    begin(to);
                    output.push(to, true);
                    Some(to)
                }
                Segment::QuadraticTo([control, to]) => {
                    let from = begin(control);
                    let [first, second] = [from, to].map(|end| end + (control - end) * (2.0 / 3.0));
                    Some(self.push_cubic([from, first, second, to], output)?)
                }
                Segment::CubicTo([first, second, to]) => {
                    Some(self.push_cubic([begin(first), first, second, to], output)?)
                }
                Segment::Arc(arc) => {
                    let start = arc.evaluate(0.0);
                    begin(start);
                    if !is_near(start, ARC_SNAP_FRACTION * arc.max_radius()) {
                        output.push(start, true);
                    }
                    Some(self.push_arc(arc, output)?)
                }
                Segment::Close => {
                    if let Some(start) = open_start.filter(|&start| is_near(start, snap_distance)) {
                        output.replace_last(start);
                    }
                    output.finish(true);
                    open_start.or(current)
                }
            };
            snap_distance = match segment {
                Segment::Arc(arc) => ARC_SNAP_FRACTION * arc.max_radius(),
                _ => 0.0,
            };
            output.check_limit()?;
        }
        output.finish(false);
        Ok(())
    }

    /// Appends the points after the arc's start, and returns its end.
    pub fn push_arc(&self, arc: Arc, output: &mut Contours) -> Result<Vec2<f64>> {
        let points = [0.0, 1.0].map(|fraction| arc.evaluate(fraction));
        self.push_curve(&|fraction| arc.evaluate(fraction), points, arc.max_deviation(), output)
    }

    fn push_cubic(&self, [a, b, c, d]: [Vec2<f64>; 4], output: &mut Contours) -> Result<Vec2<f64>> {
        let evaluate = |t: f64| {
            let s = 1.0 - t;
            a * (s * s * s) + (b * s + c * t) * (3.0 * s * t) + d * (t * t * t)
        };
        // Wang's bound: an eighth of the greatest second derivative.
        let deviation = 0.75 * (a - b * 2.0 + c).length().max((b - c * 2.0 + d).length());
        self.push_curve(&evaluate, [a, d], deviation, output)
    }

    fn push_curve(
        &self,
        evaluate: &impl Fn(f64) -> Vec2<f64>,
        points: [Vec2<f64>; 2],
        deviation: f64,
        output: &mut Contours,
    ) -> Result<Vec2<f64>> {
        let whole = Interval { parameters: [0.0, 1.0], points, deviation, depth: 0 };
        self.bisect(evaluate, whole, output)?;
        output.push(points[1], true);
        Ok(points[1])
    }

    fn bisect(
        &self,
        evaluate: &impl Fn(f64) -> Vec2<f64>,
        interval: Interval,
        output: &mut Contours,
    ) -> Result<()> {
        let Interval { parameters: [start, end], points: [from, to], deviation, depth } = interval;
        if self.is_flat_enough(interval) {
            output.push(to, false);
            return output.check_limit();
        }
        let middle = start.midpoint(end);
        let point = evaluate(middle);
        [([start, middle], [from, point]), ([middle, end], [point, to])].into_iter().try_for_each(
            |(parameters, points)| {
                let half =
                    Interval { parameters, points, deviation: deviation / 4.0, depth: depth + 1 };
                self.bisect(evaluate, half, output)
            },
        )
    }

    fn is_flat_enough(&self, Interval { parameters, points, deviation, depth }: Interval) -> bool {
        let max_depth =
            if self.space.has_perspective() { MAX_PERSPECTIVE_DEPTH } else { MAX_DEPTH };
        let is_culled = (!self.is_dashed || depth >= MIN_DASHED_DEPTH)
            && !Bounds::from_finite_points(points).expand(deviation).touches(self.cull_bounds);
        if depth >= max_depth || is_culled {
            return true;
        }
        let [tolerance, other] = points.map(|point| self.space.compute_tolerance(point));
        let tolerance = tolerance.min(other);
        if deviation > tolerance {
            return false;
        }
        // A cap or a join takes its direction from the chord at the curve's end, which is off by
        // about 4 * deviation / length radians. At a cusp that never converges.
        let is_at_end = parameters[0] == 0.0 || parameters[1] == 1.0;
        !is_at_end
            || deviation < tolerance / 256.0
            || 4.0 * deviation * self.half_thickness <= tolerance * (points[1] - points[0]).length()
    }
}
