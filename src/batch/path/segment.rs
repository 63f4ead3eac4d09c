//! The lines and curves that a path consists of.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use crate::math::{Bounds, Vec2};

/// Each continues from the end of the previous one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    MoveTo(Vec2<f64>),
    LineTo(Vec2<f64>),
    /// A quadratic Bézier curve's control point and end.
    QuadraticTo([Vec2<f64>; 2]),
    /// A cubic Bézier curve's control points and end.
    CubicTo([Vec2<f64>; 3]),
    /// A line to the arc's start, and the arc.
    Arc(Arc),
    Close,
}

impl Segment {
    pub fn is_finite(&self) -> bool {
        match self {
            Self::MoveTo(point) | Self::LineTo(point) => point.is_finite(),
            Self::QuadraticTo(points) => points.iter().all(|point| point.is_finite()),
            Self::CubicTo(points) => points.iter().all(|point| point.is_finite()),
            Self::Arc(arc) => {
                arc.center.is_finite()
                    && arc.radii.is_finite()
                    && (arc.start + arc.sweep).is_finite()
            }
            Self::Close => true,
        }
    }
}

/// An arc of an axis-aligned ellipse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arc {
    pub center: Vec2<f64>,
    pub radii: Vec2<f64>,
    pub start: f64,
    /// Positive if clockwise.
    pub sweep: f64,
    /// How far the arc is offset along its inward normal.
    pub inset: f64,
}

impl Arc {
    pub fn circular(center: Vec2<f64>, radius: f64, start: f64, sweep: f64) -> Self {
        Self { center, radii: Vec2::splat(radius), start, sweep, inset: 0.0 }
    }

    /// From a caller's arguments. A finite sweep is limited to a full turn, and a finite negative
    /// radius is zero.
    pub fn from_angles(center: [f32; 2], radius: f32, angles: Range<f32>) -> Self {
        let sweep = f64::from(angles.end) - f64::from(angles.start);
        // The sum of a start angle and a full turn is rounded in `f32`.
        let is_full = sweep.is_finite() && sweep.abs() > TAU - 1e-5;
        let sweep = if is_full { TAU.copysign(sweep) } else { sweep };
        Self::circular(to_point(center), clamp_radius(radius), angles.start.into(), sweep)
    }

    /// The four corners of a rounded rectangle, clockwise from the top right.
    pub fn from_corners(bounds: Bounds, radii: Vec2<f64>) -> [Self; 4] {
        let centers = Bounds { min: bounds.min + radii, max: bounds.max - radii }.corners();
        std::array::from_fn(|index| Self {
            center: centers[(index + 1) % 4],
            radii,
            start: (index as f64 - 1.0) * FRAC_PI_2,
            sweep: FRAC_PI_2,
            inset: 0.0,
        })
    }

    pub fn reversed(self) -> Self {
        Self { start: self.start + self.sweep, sweep: -self.sweep, ..self }
    }

    /// The point at `fraction` of the sweep.
    pub fn evaluate(&self, fraction: f64) -> Vec2<f64> {
        let direction = Vec2::<f64>::from_angle(self.start + self.sweep * fraction);
        let point = self.center + direction * self.radii;
        if self.inset == 0.0 {
            return point;
        }
        let normal = direction * self.radii.yx();
        point - normal * (self.inset / normal.length())
    }

    pub fn max_radius(&self) -> f64 {
        self.radii.x.max(self.radii.y)
    }

    /// An upper bound on the distance from its chord, which falls fourfold with each bisection.
    pub fn max_deviation(&self) -> f64 {
        // The normal turns at up to this many times the rate of the angle.
        let eccentricity = self.max_radius() / self.radii.x.min(self.radii.y);
        let inset_term = if self.inset == 0.0 { 0.0 } else { self.inset * eccentricity.powi(2) };
        (self.max_radius() + inset_term) * self.sweep.powi(2) / 8.0
    }
}

/// The closed contour that joins `arcs`.
pub(crate) fn to_closed_segments<const N: usize>(arcs: [Arc; N]) -> impl Iterator<Item = Segment> {
    let start = Segment::MoveTo(arcs[0].evaluate(0.0));
    [start].into_iter().chain(arcs.map(Segment::Arc)).chain([Segment::Close])
}

/// The contour through `points`.
pub(super) fn to_line_segments(
    points: impl IntoIterator<Item: Into<[f32; 2]>>,
    is_closed: bool,
) -> impl Iterator<Item = Segment> {
    let segments = points.into_iter().map(to_point).enumerate().map(|(index, point)| match index {
        0 => Segment::MoveTo(point),
        _ => Segment::LineTo(point),
    });
    segments.chain(is_closed.then_some(Segment::Close))
}

pub(super) fn to_point(point: impl Into<[f32; 2]>) -> Vec2<f64> {
    Vec2::from(point.into()).cast()
}

/// Raises a negative radius to zero, and keeps one that is not finite for validation to reject.
pub(super) fn clamp_radius(radius: f32) -> f64 {
    if radius.is_finite() { radius.max(0.0) } else { radius }.into()
}
