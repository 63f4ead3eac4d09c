//! Builds a light's 1D shadow map: the nearest segment in each direction.
//!
//! The map is the exact visibility polygon, not a row of samples, so a shadow's edge is straight at
//! any zoom. It is the upper envelope of the segments' inverse depths, built by an angular sweep.

use std::hint::select_unpredictable;

use super::occluders::Segment;
use crate::encoding::{PSEUDO_ANGLE_TURN, ShadowSpan};
use crate::math::Vec2;
use crate::shrink::FrameVec;

const TURN: f64 = PSEUDO_ANGLE_TURN as f64;
/// The pseudo-angle that one side of the square covers.
const FACE_WIDTH: f64 = TURN / 4.0;
/// Inverse depths that differ by less than this fraction count as equal.
const DEPTH_TOLERANCE: f64 = 1e-9;
/// Exceeds the rounding error of the shader's bucket index, as a pseudo-angle.
const BUCKET_MARGIN: f32 = 1e-4;

/// Inverse depth as a linear function of the pseudo-angle. The default is infinitely far.
#[derive(Clone, Copy, Default, PartialEq)]
struct Line {
    intercept: f64,
    slope: f64,
}

impl Line {
    fn evaluate(self, angle: f64) -> f64 {
        self.intercept + self.slope * angle
    }
}

/// It starts where the previous span ends.
#[derive(Clone, Copy)]
struct Span {
    end: f64,
    line: Line,
}

/// The part of a segment that is seen through one side of the square.
#[derive(Clone, Copy)]
struct Piece {
    start: f64,
    span: Span,
}

#[derive(Default)]
pub(super) struct ShadowMapBuilder {
    center: Vec2<f64>,
    range: f64,
    pieces: FrameVec<Piece>,
    envelope: FrameVec<Span>,
    /// The spans that an insertion replaces.
    replaced: FrameVec<Span>,
}

impl ShadowMapBuilder {
    pub fn begin_frame(&mut self) {
        self.pieces.begin_frame();
        self.envelope.begin_frame();
        self.replaced.begin_frame();
    }

    /// Starts the map of a light at `center`, which is exact up to a distance of `range`.
    pub fn begin(&mut self, center: Vec2<f64>, range: f64) {
        (self.center, self.range) = (center, range);
        self.pieces.clear();
    }

    pub fn add_segment(&mut self, segment: Segment) {
        let [a, b] = segment.map(|end| Vec2::from(end).cast::<f64>() - self.center);
        let to_bounding_box =
            a.zip_with(b, |a, b| if a * b > 0.0 { a.abs().min(b.abs()) } else { 0.0 });
        if to_bounding_box.dot(to_bounding_box) > self.range * self.range {
            return;
        }
        let cross_product = a.perp().dot(b);
        // Each point `p` of the segment has `normal.dot(p) == 1`.
        let normal = (a - b).perp() / cross_product;
        if !normal.is_finite() {
            return;
        }
        let (first, second) = (to_pseudo_angle(a), to_pseudo_angle(b));
        let (start, end) =
            select_unpredictable(cross_product > 0.0, (first, second), (second, first));
        // A segment covers less than half a turn, so a small negative extent is a rounding error.
        if end - start < -TURN / 4.0 {
            self.add_arc(start, TURN, normal);
            self.add_arc(0.0, end, normal);
        } else if end - start < TURN * 0.75 {
            self.add_arc(start, end, normal);
        }
    }

    /// Appends the map to `output`, or nothing if no segment is in range.
    pub fn finish(&mut self, output: &mut Vec<ShadowSpan>) {
        if self.pieces.is_empty() {
            return;
        }
        // Pseudo-angles are not negative, so their bits order as they do.
        self.pieces.sort_unstable_by_key(|piece| piece.start.to_bits());
        self.envelope.clear();
        self.envelope.push(Span { end: TURN, line: Line::default() });
        for index in 0..self.pieces.len() {
            self.insert_piece(self.pieces[index]);
        }
        let first = output.len();
        output.extend(self.envelope.iter().map(|&Span { end, line }| ShadowSpan {
            end: end as f32,
            inverse_depth: line.evaluate(end) as f32,
            slope: line.slope as f32,
            bucket_start: 0,
        }));
        fill_buckets(&mut output[first..]);
    }

    /// Adds a piece for each side of the square between two pseudo-angles.
    fn add_arc(&mut self, mut start: f64, end: f64, normal: Vec2<f64>) {
        let mut face = (start / FACE_WIDTH) as u32;
        while start < end {
            // The normal in the face's frame, where the direction is (1, angle - face_center).
            let Vec2 { x, y } = [normal, -normal.perp(), -normal, normal.perp()][face as usize % 4];
            let face_center = (f64::from(face) + 0.5) * FACE_WIDTH;
            let line = Line { intercept: x - y * face_center, slope: y };
            let span = Span { end: end.min(face_center + FACE_WIDTH / 2.0), line };
            self.pieces.push(Piece { start, span });
            (start, face) = (span.end, face + 1);
        }
    }

    /// Pieces come in order of their start, so only the last few spans can change.
    fn insert_piece(&mut self, Piece { start, span: Span { end, line } }: Piece) {
        let (envelope, replaced) = (&mut *self.envelope, &mut self.replaced);
        // Most pieces either start past all earlier ones or are hidden by one span.
        let first =
            envelope.iter().rposition(|span| span.end <= start).map_or(0, |index| index + 1);
        let span = envelope[first];
        if span.line == Line::default() && end <= span.end && first + 1 == envelope.len() {
            envelope.pop();
            push_span(envelope, Span { end: start, ..span });
            push_span(envelope, Span { end, line });
            return push_span(envelope, span);
        }
        if end <= span.end
            && [start, end].iter().all(|&angle| line.evaluate(angle) <= span.line.evaluate(angle))
        {
            return;
        }
        replaced.clear();
        replaced.extend(envelope.drain(first..));
        let mut from = start;
        for &span in replaced.iter() {
            let to = if end < span.end { end } else { span.end };
            if from < to {
                let [lead_before, lead_after] =
                    [from, to].map(|angle| line.evaluate(angle) - span.line.evaluate(angle));
                let tolerance = DEPTH_TOLERANCE * line.evaluate(from).abs();
                if lead_before > tolerance || lead_after > tolerance {
                    let crossing = from + (to - from) * lead_before / (lead_before - lead_after);
                    let end = if lead_before > -tolerance { from } else { crossing };
                    push_span(envelope, Span { end, ..span });
                    let end = if lead_after > -tolerance { to } else { crossing };
                    push_span(envelope, Span { end, line });
                }
            }
            push_span(envelope, span);
            from = span.end;
        }
    }
}

/// Drops a span of no width, and merges one that continues the last.
fn push_span(envelope: &mut Vec<Span>, span: Span) {
    match envelope.last_mut() {
        Some(last) if span.end <= last.end => {}
        Some(last) if span.line == last.line => last.end = span.end,
        None if span.end <= 0.0 => {}
        _ => envelope.push(span),
    }
}

fn fill_buckets(spans: &mut [ShadowSpan]) {
    let (bucket_width, mut span_index) = (TURN as f32 / spans.len() as f32, 0);
    for bucket in 0..spans.len() {
        while spans[span_index].end <= bucket as f32 * bucket_width - BUCKET_MARGIN {
            span_index += 1;
        }
        spans[bucket].bucket_start = span_index as u32;
    }
}

/// GLSL twin: `od_to_pseudo_angle`.
fn to_pseudo_angle(Vec2 { x, y }: Vec2<f64>) -> f64 {
    let (face_center, depth, across) =
        select_unpredictable(x.abs() >= y.abs(), (1.0, x, y), (3.0, y, -x));
    face_center + select_unpredictable(depth > 0.0, 0.0, TURN / 2.0) + across / depth
}
