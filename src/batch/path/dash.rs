//! Cuts contours into dashes. What is out of view only advances the pattern.

use super::Stroke;
use super::contours::{Contour, Contours, Point, iter_lines};
use crate::Result;
use crate::math::{Bounds, Vec2};

/// A dash boundary within this fraction of a line's length from its end is at that end. A shorter
/// line would have an arbitrary direction.
const SNAP_FRACTION: f64 = 1e-12;

/// Replaces the contents of `output` with the dashes of `contours` that are within `cull_bounds`.
/// `stroke` must be dashed.
pub(super) fn dash_contours(
    contours: &Contours,
    stroke: &Stroke<'_>,
    cull_bounds: Bounds,
    output: &mut Contours,
) -> Result<()> {
    output.clear();
    let pattern = Pattern::new(stroke);
    contours
        .iter()
        .try_for_each(|(contour, points)| pattern.dash(contour, points, cull_bounds, output))
}

struct Pattern<'a> {
    lengths: &'a [f32],
    offset: f64,
    /// It spans an odd number of `lengths` twice, so that each is a dash once and a gap once.
    period: f64,
}

/// A position within a [`Pattern`].
#[derive(Clone, Copy)]
struct Cursor {
    index: usize,
    is_in_dash: bool,
    /// The distance to the end of this dash or gap.
    remaining: f64,
}

impl<'a> Pattern<'a> {
    fn new(stroke: &Stroke<'a>) -> Self {
        let lengths = stroke.dash_pattern;
        let sum: f64 = lengths.iter().copied().map(f64::from).sum();
        let period = if lengths.len().is_multiple_of(2) { sum } else { 2.0 * sum };
        Self { lengths, offset: stroke.dash_offset.into(), period }
    }

    /// The position at `distance` along a contour.
    fn seek(&self, distance: f64) -> Cursor {
        let mut phase = (self.offset + distance).rem_euclid(self.period);
        let mut cursor = Cursor { index: 0, is_in_dash: true, remaining: self.lengths[0].into() };
        while phase > 0.0 && phase >= cursor.remaining {
            phase -= cursor.remaining;
            cursor = self.advance(cursor);
        }
        Cursor { remaining: cursor.remaining - phase, ..cursor }
    }

    fn advance(&self, cursor: Cursor) -> Cursor {
        let index = (cursor.index + 1) % self.lengths.len();
        Cursor { index, is_in_dash: !cursor.is_in_dash, remaining: self.lengths[index].into() }
    }

    fn dash(
        &self,
        contour: &Contour,
        points: &[Point],
        cull_bounds: Bounds,
        output: &mut Contours,
    ) -> Result<()> {
        let first_dash = output.contour_count();
        let starts_in_dash = self.seek(0.0).is_in_dash && cull_bounds.contains(points[0].position);
        if starts_in_dash {
            output.push(points[0].position, true);
        }
        // The cursor is `None` while the contour is out of view.
        let (mut cursor, mut distance, mut direction) = (None, 0.0, contour.direction);
        for [from, to] in iter_lines(points, contour.is_closed) {
            let length = (to.position - from.position).length();
            direction = (to.position - from.position) / length;
            let snap_distance = SNAP_FRACTION * length;
            let evaluate = |along: f64| match along < snap_distance {
                true => from.position,
                false => from.position + direction * along,
            };
            let visible = clip_line(from.position, direction, length, cull_bounds);
            if let Some([mut along, exit]) = visible {
                let mut current = cursor.unwrap_or_else(|| self.seek(distance + along));
                if cursor.is_none() && current.is_in_dash {
                    output.push(evaluate(along), true);
                }
                while current.remaining < exit - along - snap_distance {
                    along += current.remaining;
                    output.push(evaluate(along), true);
                    if current.is_in_dash {
                        output.finish_along(false, direction);
                    }
                    current = self.advance(current);
                    output.check_limit()?;
                }
                current.remaining -= exit - along;
                if current.is_in_dash {
                    let end = if exit < length { evaluate(exit) } else { to.position };
                    output.push(end, to.is_corner);
                }
                cursor = Some(current);
            }
            if visible.is_none_or(|[_, exit]| exit < length) {
                output.finish_along(false, direction);
                cursor = None;
            }
            distance += length;
        }
        // A dash that spans the start of a closed contour has a join there, and no caps.
        let spans_start = contour.is_closed && starts_in_dash && !output.open_points().is_empty();
        let is_unbroken = output.contour_count() == first_dash;
        if spans_start && !is_unbroken {
            output.append_finished(first_dash);
        }
        output.finish_along(spans_start && is_unbroken, direction);
        Ok(())
    }
}

/// The range of distances along a line that is within `bounds`, by Liang-Barsky clipping.
fn clip_line(
    from: Vec2<f64>,
    direction: Vec2<f64>,
    length: f64,
    bounds: Bounds,
) -> Option<[f64; 2]> {
    let [mut entry, mut exit] = [0.0, length];
    for axis in 0..2 {
        let [first, second] =
            [bounds.min, bounds.max].map(|edge| (edge[axis] - from[axis]) / direction[axis]);
        (entry, exit) = (first.min(second).max(entry), first.max(second).min(exit));
    }
    (entry <= exit).then_some([entry, exit])
}
