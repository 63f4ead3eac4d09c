//! The public path type.

use std::f64::consts::TAU;
use std::ops::Range;

use super::segment::{Arc, Segment, clamp_radius, to_closed_segments, to_line_segments, to_point};
use crate::Rect;
use crate::math::Vec2;

/// Which points a path's fill covers, by how often its contours wind around them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those whose winding number is not zero. A hole must run against its outer contour.
    #[default]
    NonZero,
    /// Those whose winding number is odd. Any contour within another is a hole.
    EvenOdd,
}

/// Contours of lines, Bézier curves and arcs, to [fill](crate::Frame::fill_path),
/// [stroke](crate::Frame::stroke_path) or use as a [`Mask`](crate::Mask). They may be concave and may
/// intersect. A draw of a path with a NaN or an infinity in it is rejected.
///
/// ```
/// # use onedraw::Path;
/// let mut heart = Path::new();
/// heart
///     .move_to([0.0, -10.0])
///     .cubic_to([20.0, -40.0], [55.0, -5.0], [0.0, 30.0])
///     .cubic_to([-55.0, -5.0], [-20.0, -40.0], [0.0, -10.0])
///     .close();
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    segments: Vec<Segment>,
    fill_rule: FillRule,
}

impl Path {
    /// An empty path, with [`FillRule::NonZero`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes all contours and keeps their memory, so that a path can be rebuilt in each frame.
    pub fn clear(&mut self) -> &mut Self {
        self.segments.clear();
        self
    }

    /// Whether it has no contour.
    pub fn is_empty(&self) -> bool {
        self.segments.is_empty()
    }

    /// The rule by which it is filled.
    pub fn fill_rule(&self) -> FillRule {
        self.fill_rule
    }

    /// Sets the rule by which it is filled.
    pub fn set_fill_rule(&mut self, fill_rule: FillRule) -> &mut Self {
        self.fill_rule = fill_rule;
        self
    }

    /// Starts a contour. Without it, an empty path starts at the first point that it is given.
    pub fn move_to(&mut self, point: impl Into<[f32; 2]>) -> &mut Self {
        self.extend([Segment::MoveTo(to_point(point))])
    }

    /// Adds a straight line.
    pub fn line_to(&mut self, point: impl Into<[f32; 2]>) -> &mut Self {
        self.extend([Segment::LineTo(to_point(point))])
    }

    /// Adds a quadratic Bézier curve.
    #[doc(alias = "quad_to")]
    pub fn quadratic_to(
        &mut self,
        control: impl Into<[f32; 2]>,
        end: impl Into<[f32; 2]>,
    ) -> &mut Self {
        self.extend([Segment::QuadraticTo([to_point(control), to_point(end)])])
    }

    /// Adds a cubic Bézier curve.
    #[doc(alias = "bezier_to", alias = "curve_to")]
    pub fn cubic_to(
        &mut self,
        first_control: impl Into<[f32; 2]>,
        second_control: impl Into<[f32; 2]>,
        end: impl Into<[f32; 2]>,
    ) -> &mut Self {
        let points = [to_point(first_control), to_point(second_control), to_point(end)];
        self.extend([Segment::CubicTo(points)])
    }

    /// Adds a circular arc, after a line to its start if a contour is open. `angles` are radians
    /// clockwise from the x axis. The arc runs anticlockwise if they descend, for at most one turn.
    pub fn arc(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        angles: Range<f32>,
    ) -> &mut Self {
        self.extend([Segment::Arc(Arc::from_angles(center.into(), radius, angles))])
    }

    /// Joins the contour's end to its start, where a following line or Bézier curve then begins. A
    /// fill treats every contour as closed.
    pub fn close(&mut self) -> &mut Self {
        self.extend([Segment::Close])
    }

    /// Adds a closed contour through `points`.
    pub fn polygon(&mut self, points: impl IntoIterator<Item: Into<[f32; 2]>>) -> &mut Self {
        self.extend(to_line_segments(points, true))
    }

    /// Adds a circle as a closed contour, clockwise from its rightmost point.
    pub fn circle(&mut self, center: impl Into<[f32; 2]>, radius: f32) -> &mut Self {
        self.ellipse(center, [radius; 2])
    }

    /// Adds an ellipse as a closed contour, clockwise from its rightmost point.
    pub fn ellipse(
        &mut self,
        center: impl Into<[f32; 2]>,
        radii: impl Into<[f32; 2]>,
    ) -> &mut Self {
        let radii = Vec2::from(radii.into()).map(clamp_radius);
        let circle = Arc::circular(to_point(center), 0.0, 0.0, TAU);
        self.extend(to_closed_segments([Arc { radii, ..circle }]))
    }

    /// Adds a rectangle as a closed contour, clockwise from the end of its top edge. The corners'
    /// `radius` is limited to half of the shorter side.
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radius: f32) -> &mut Self {
        let (bounds, radius) = (rect.into().to_bounds(), clamp_radius(radius));
        let max_radius = bounds.size().x.min(bounds.size().y) / 2.0;
        let radius = if radius.is_finite() { radius.min(max_radius) } else { radius };
        self.extend(to_closed_segments(Arc::from_corners(bounds, Vec2::splat(radius))))
    }

    pub(in crate::batch) fn segments(&self) -> impl Iterator<Item = Segment> {
        self.segments.iter().copied()
    }

    fn extend(&mut self, segments: impl IntoIterator<Item = Segment>) -> &mut Self {
        self.segments.extend(segments);
        self
    }
}
