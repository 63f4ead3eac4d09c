//! Axis-aligned bounding boxes.

use super::Vec2;

/// An axis-aligned bounding box in `f64`, which stays precise far from the origin. It may be empty
/// or unbounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec2<f64>,
    pub max: Vec2<f64>,
}

impl Bounds {
    pub const UNBOUNDED: Self =
        Self { min: Vec2::splat(f64::NEG_INFINITY), max: Vec2::splat(f64::INFINITY) };
    pub const EMPTY: Self = Self { min: Self::UNBOUNDED.max, max: Self::UNBOUNDED.min };
    pub const UNIT_SQUARE: Self = Self { min: Vec2::splat(0.0), max: Vec2::splat(1.0) };

    /// The bounding box of `points`, or [`EMPTY`](Self::EMPTY) if one of them is not finite.
    #[inline]
    pub fn from_points<const N: usize>(points: [Vec2<f64>; N]) -> Self {
        match points.iter().all(|point| point.is_finite()) {
            true => Self::from_finite_points(points),
            false => Self::EMPTY,
        }
    }

    /// The bounding box of one or more `points` that are not NaN.
    #[inline]
    pub fn from_finite_points<const N: usize>(points: [Vec2<f64>; N]) -> Self {
        let first = Self { min: points[0], max: points[0] };
        points[1..]
            .iter()
            .fold(first, |bounds, &point| bounds.union(Self { min: point, max: point }))
    }

    /// Clockwise from the top left.
    #[inline]
    pub fn corners(self) -> [Vec2<f64>; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    #[inline]
    pub fn size(self) -> Vec2<f64> {
        self.max - self.min
    }

    #[inline]
    pub fn center(self) -> Vec2<f64> {
        self.min.zip_with(self.max, f64::midpoint)
    }

    /// Moves each edge outwards by `margin`.
    #[inline]
    pub fn expand(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` is inside or on an edge.
    #[inline]
    pub fn contains(self, point: Vec2<f64>) -> bool {
        self.min.all_le(point) & point.all_le(self.max)
    }

    /// Whether the two have a point in common, even if one has no area.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.min.all_le(other.max) & other.min.all_le(self.max)
    }

    /// The nearest point that it contains.
    #[inline]
    pub fn clamp(self, point: Vec2<f64>) -> Vec2<f64> {
        point.zip_with(self.min, max).zip_with(self.max, min)
    }

    #[inline]
    pub fn translate(self, offset: Vec2<f64>) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.zip_with(other.min, max), max: self.max.zip_with(other.max, min) }
    }

    /// The bounding box of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.zip_with(other.min, min), max: self.max.zip_with(other.max, max) }
    }

    /// Whether it has no area. That includes a box with a NaN edge.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.all_lt(self.max)
    }
}

// One instruction each, where `f64::min` and `f64::max` take several. A NaN `b` is ignored.

#[inline]
fn min(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

#[inline]
fn max(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}
