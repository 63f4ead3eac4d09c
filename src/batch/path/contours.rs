//! A list of polylines, which each stage of the path pipeline reads or writes.

use std::ops::Range;

use crate::math::{Bounds, Vec2};
use crate::shrink::FrameVec;
use crate::{Error, Result};

/// The most points that a stage may produce for one path.
const MAX_POINT_COUNT: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub position: Vec2<f64>,
    /// False within a curve, where a stroke's join style does not apply.
    pub is_corner: bool,
}

#[derive(Clone)]
pub(super) struct Contour {
    pub range: Range<usize>,
    pub is_closed: bool,
    /// The unit vector along which the caps of a single point extend.
    pub direction: Vec2<f64>,
}

/// Consecutive points of a contour differ, as do the last and the first of a closed one.
#[derive(Default)]
pub(super) struct Contours {
    points: FrameVec<Point>,
    contours: FrameVec<Contour>,
    /// The index of the first point of the contour that is being built.
    open_start: usize,
}

impl Contours {
    #[inline]
    pub fn begin_frame(&mut self) {
        self.points.begin_frame();
        self.contours.begin_frame();
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.contours.clear();
        self.open_start = 0;
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The points of the contour that is being built.
    pub fn open_points(&self) -> &[Point] {
        &self.points[self.open_start..]
    }

    pub fn contour_count(&self) -> usize {
        self.contours.len()
    }

    /// Each finished contour that has points.
    pub fn iter(&self) -> impl Iterator<Item = (&Contour, &[Point])> {
        (self.contours.iter().filter(|contour| !contour.range.is_empty()))
            .map(|contour| (contour, &self.points[contour.range.clone()]))
    }

    /// The bounding box of all points, which must not be NaN.
    pub fn compute_bounds(&self) -> Bounds {
        let to_bounds = |point: &Point| Bounds { min: point.position, max: point.position };
        self.points.iter().map(to_bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Extends the open contour, unless `position` repeats its last point.
    #[inline]
    pub fn push(&mut self, position: Vec2<f64>, is_corner: bool) {
        match self.points[self.open_start..].last_mut() {
            Some(last) if last.position == position => last.is_corner |= is_corner,
            _ => self.points.push(Point { position, is_corner }),
        }
    }

    /// Moves the open contour's last point, and makes it a corner.
    pub fn replace_last(&mut self, position: Vec2<f64>) {
        if !self.open_points().is_empty() {
            self.points.pop();
        }
        self.push(position, true);
    }

    /// Moves the points of the finished contour at `index` to the end of the open one.
    pub fn append_finished(&mut self, index: usize) {
        for point_index in std::mem::take(&mut self.contours[index].range) {
            let Point { position, is_corner } = self.points[point_index];
            self.push(position, is_corner);
        }
    }

    pub fn finish(&mut self, is_closed: bool) {
        self.finish_along(is_closed, Vec2::new(1.0, 0.0));
    }

    /// Ends the open contour, if it has points.
    pub fn finish_along(&mut self, is_closed: bool, direction: Vec2<f64>) {
        if let [first, .., last] = self.open_points()
            && is_closed
            && first.position == last.position
        {
            self.points.pop();
        }
        let range = self.open_start..self.points.len();
        self.open_start = range.end;
        if !range.is_empty() {
            self.contours.push(Contour { range, is_closed, direction });
        }
    }

    /// Every loop whose output is not proportional to its input calls this.
    #[inline]
    pub fn check_limit(&self) -> Result<()> {
        match self.points.len() > MAX_POINT_COUNT {
            true => Err(Error::PathTooComplex { what: "points", limit: MAX_POINT_COUNT }),
            false => Ok(()),
        }
    }
}

/// The lines between consecutive `points`, and from the last to the first if `is_closed`.
pub(super) fn iter_lines(points: &[Point], is_closed: bool) -> impl Iterator<Item = [Point; 2]> {
    let closing_line = match points {
        [first, .., last] if is_closed => Some([*last, *first]),
        _ => None,
    };
    points.array_windows().copied().chain(closing_line)
}
