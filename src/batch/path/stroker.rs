//! Expands contours to the outline of their stroke.
//!
//! The outline is the sum of a rectangle for each line, a wedge for each join and the caps, all with
//! the same orientation. So the non-zero rule fills their union, however they overlap.

use std::f64::consts::PI;

use super::contours::{Contour, Contours, Point};
use super::flatten::Flattener;
use super::segment::Arc;
use super::space::PathSpace;
use super::{LineCap, LineJoin, Stroke};
use crate::Result;
use crate::math::Vec2;

pub(super) struct Stroker<'a> {
    pub space: &'a PathSpace,
    pub stroke: &'a Stroke<'a>,
    pub half_thickness: f64,
    pub output: &'a mut Contours,
}

#[derive(Clone, Copy)]
struct Line {
    direction: Vec2<f64>,
    /// How much of its length an inner corner may cut off.
    available_length: f64,
}

impl Line {
    fn new(from: Point, to: Point) -> Self {
        let vector = to.position - from.position;
        let length = vector.length();
        Self { direction: vector / length, available_length: length }
    }
}

impl Stroker<'_> {
    /// Replaces the output's contents with the outlines of `contours`.
    pub fn expand(&mut self, contours: &Contours) -> Result<()> {
        self.output.clear();
        contours.iter().try_for_each(|(contour, points)| self.expand_contour(contour, points))
    }

    /// It follows the right side forwards, and then the right side of the reversed contour.
    fn expand_contour(&mut self, contour: &Contour, points: &[Point]) -> Result<()> {
        let count = points.len();
        for is_reversed in [false, true] {
            let get_point = |index: usize| {
                let index = if index >= count { index - count } else { index };
                points[if is_reversed { count - 1 - index } else { index }]
            };
            if count == 1 {
                let direction = if is_reversed { -contour.direction } else { contour.direction };
                self.push_cap(points[0].position, direction)?;
                continue;
            }
            let mut first = Line::new(get_point(0), get_point(1));
            if contour.is_closed {
                // A point that every inner corner cut off would get the winding number zero. This
                // keeps two of those areas apart.
                first.available_length /= 2.0;
            }
            let mut before = first;
            for index in 1..if contour.is_closed { count } else { count - 1 } {
                let after = Line::new(get_point(index), get_point(index + 1));
                self.push_join(get_point(index), before, after, is_reversed)?;
                before = after;
            }
            if contour.is_closed {
                self.push_join(get_point(0), before, first, is_reversed)?;
                self.output.finish(true);
            } else {
                self.push_cap(get_point(count - 1).position, before.direction)?;
            }
        }
        self.output.finish(true);
        self.output.check_limit()
    }

    /// Goes from the right side to the left, around the end of a line that runs in `direction`.
    fn push_cap(&mut self, end: Vec2<f64>, direction: Vec2<f64>) -> Result<()> {
        let offset = direction.perp() * self.half_thickness;
        let end = match self.stroke.cap {
            LineCap::Butt => end,
            LineCap::Square => end + direction * self.half_thickness,
            LineCap::Round => return self.push_round(end, offset, PI),
        };
        self.output.push(end + offset, true);
        self.output.push(end - offset, true);
        Ok(())
    }

    fn push_join(
        &mut self,
        point: Point,
        before: Line,
        after: Line,
        is_reversed: bool,
    ) -> Result<()> {
        let (center, half_thickness) = (point.position, self.half_thickness);
        let [from, to] = [before, after].map(|line| line.direction.perp() * half_thickness);
        let (sine, cosine) =
            (before.direction.perp().dot(after.direction), before.direction.dot(after.direction));
        let miter = center + (from + to) / (1.0 + cosine);
        // The miter's length in half thicknesses is the square root of 2 / (1 + cosine).
        let is_miter_within = |limit: f64| limit * limit * (1.0 + cosine) >= 2.0;

        // A reversal is an outer corner on only one of the two sides.
        if sine > 0.0 || sine == 0.0 && is_reversed {
            // The two rectangles overlap this far along each. Cutting that off keeps an edge pixel's
            // area from being counted twice.
            let overlap = half_thickness * sine / (1.0 + cosine).min(1.0);
            if cosine > -0.999 && overlap <= before.available_length.min(after.available_length) {
                self.output.push(miter, true);
            } else {
                for position in [center + from, center, center + to] {
                    self.output.push(position, true);
                }
            }
            return Ok(());
        }
        let join = if point.is_corner { self.stroke.join } else { LineJoin::Round };
        let is_negligible = cosine > 0.0
            && is_miter_within(1.0 + self.space.compute_tolerance(center) / half_thickness);
        if is_negligible
            || join == LineJoin::Miter && is_miter_within(self.stroke.miter_limit.max(0.0).into())
        {
            self.output.push(miter, true);
        } else if join == LineJoin::Round {
            self.push_round(center, from, sine.abs().atan2(cosine))?;
        } else {
            self.output.push(center + from, true);
            self.output.push(center + to, true);
        }
        Ok(())
    }

    /// An arc from `center + offset`, anticlockwise by `angle`.
    fn push_round(&mut self, center: Vec2<f64>, offset: Vec2<f64>, angle: f64) -> Result<()> {
        let arc = Arc::circular(center, self.half_thickness, offset.y.atan2(offset.x), -angle);
        self.output.push(center + offset, true);
        Flattener::for_fill(self.space).push_arc(arc, self.output).map(drop)
    }
}
