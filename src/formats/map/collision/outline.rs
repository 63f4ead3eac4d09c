//! Merges the edges of adjacent shapes into outlines, with a sweep along each line.

use super::body::Edge;
use super::path::PathView;
use crate::math::Vec2;

/// Vertices are rounded to this many steps per pixel, so that collinearity is exact.
const STEPS_PER_PIXEL: f64 = 256.0;
/// Rounded coordinates are clamped to this, so that their differences cannot overflow.
const MAX_COORDINATE: f64 = (1_u64 << 61) as f64;

/// A line, as its direction in lowest terms and its cross product with any of its points.
type Line = ([i64; 2], i128);

/// The numbers of edges that cover a part of a line: those with a solid on their right when
/// followed in the line's direction, those with one on their left, and those of polylines.
type Coverage = [i32; 3];

#[derive(Default)]
pub(super) struct OutlineBuilder {
    /// The ends of every edge, each with the change in coverage there.
    events: Vec<(Line, [i64; 2], Coverage)>,
}

impl OutlineBuilder {
    pub fn add_shape(&mut self, shape: PathView<'_>) {
        let is_clockwise = shape.is_clockwise();
        for [a, b] in shape.iter_edges().map(quantize).filter(|[a, b]| a != b) {
            let (start, end) = (a.min(b), a.max(b));
            let delta = [end[0] - start[0], end[1] - start[1]];
            let divisor = compute_gcd(delta[0], delta[1].abs());
            let direction = delta.map(|length| length / divisor);
            let [x, y, dx, dy] = [start[0], start[1], direction[0], direction[1]].map(i128::from);
            let line = (direction, dx * y - dy * x);
            let mut change = [0; 3];
            change[if shape.path.is_closed { usize::from((a < b) != is_clockwise) } else { 2 }] = 1;
            self.events.extend([(line, start, change), (line, end, change.map(|count| -count))]);
        }
    }

    pub fn build(mut self) -> Vec<[[f32; 2]; 2]> {
        self.events.sort_unstable_by_key(|&(line, point, _)| (line, point));
        let (mut segments, mut coverage) = (Vec::new(), Coverage::default());
        // The start of the current segment, and whether it runs against the line's direction.
        let mut current: Option<([i64; 2], bool)> = None;
        for events in self.events.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            for (_, _, change) in events {
                coverage = std::array::from_fn(|index| coverage[index] + change[index]);
            }
            let is_reversed = match coverage.map(|count| count > 0) {
                [true, true, _] | [false, false, false] => None,
                [_, is_left_solid, _] => Some(is_left_solid),
            };
            if is_reversed != current.map(|(_, is_reversed)| is_reversed) {
                let end = events[0].1;
                segments.extend(current.map(|(start, is_reversed)| {
                    let segment = if is_reversed { [end, start] } else { [start, end] };
                    segment.map(|point| point.map(|steps| (steps as f64 / STEPS_PER_PIXEL) as f32))
                }));
                current = is_reversed.map(|is_reversed| (end, is_reversed));
            }
        }
        segments
    }
}

fn quantize(edge: Edge) -> [[i64; 2]; 2] {
    let round = |pixels: f64| {
        (pixels * STEPS_PER_PIXEL).round().clamp(-MAX_COORDINATE, MAX_COORDINATE) as i64
    };
    edge.map(|point: Vec2<f64>| point.map(round).into())
}

/// Euclid's algorithm.
fn compute_gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { compute_gcd(b, a % b) }
}
