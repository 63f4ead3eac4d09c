//! Affine transforms of the plane.

use std::ops::Mul;

use crate::math::{Bounds, Vec2};

/// An affine transform, for [`Frame::with_transform`](super::Frame::with_transform).
///
/// Each step acts in the coordinates that the earlier steps set up, as a child node does in its
/// parent's. With the `mint` feature it converts from and to mint's `ColumnMatrix2x3`.
///
/// ```
/// # use onedraw::Transform;
/// let arm = Transform::at([100.0, 50.0]).scale([2.0, 2.0]).translate([10.0, 0.0]);
/// assert_eq!(arm.apply([1.0, 1.0]), [122.0, 52.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Affine", alias = "Matrix")]
pub struct Transform {
    pub(crate) x_axis: Vec2<f64>,
    pub(crate) y_axis: Vec2<f64>,
    pub(crate) translation: Vec2<f64>,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::from_scale(Vec2::splat(1.0));

    /// Any affine transform, from the images of the x axis, the y axis and the origin.
    pub const fn from_columns([[a, b], [c, d], [x, y]]: [[f64; 2]; 3]) -> Self {
        Self { x_axis: Vec2::new(a, b), y_axis: Vec2::new(c, d), translation: Vec2::new(x, y) }
    }

    /// A translation that puts the origin at `position`.
    #[inline]
    #[doc(alias = "from_translation")]
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        Self::from_translation(Vec2::from(position.into()).cast())
    }

    /// Moves the origin along the current axes.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: impl Into<[f32; 2]>) -> Self {
        self.pre_translate(Vec2::from(offset.into()).cast())
    }

    /// Rotates clockwise about the origin, in radians.
    #[inline]
    #[must_use]
    pub fn rotate(self, angle: f32) -> Self {
        let x_axis = Vec2::<f64>::from_angle(angle.into());
        self * Self { x_axis, y_axis: x_axis.perp(), ..Self::IDENTITY }
    }

    /// Scales about the origin. A negative factor mirrors.
    #[inline]
    #[must_use]
    pub fn scale(self, factors: impl Into<[f32; 2]>) -> Self {
        let factors = Vec2::from(factors.into()).cast::<f64>();
        Self { x_axis: self.x_axis * factors.x, y_axis: self.y_axis * factors.y, ..self }
    }

    /// Transforms a point.
    #[inline]
    pub fn apply(&self, point: impl Into<[f64; 2]>) -> [f64; 2] {
        self.apply_to_point(point.into().into()).into()
    }

    /// The inverse, or `None` if this transform is singular or not finite.
    #[inline]
    pub fn inverse(&self) -> Option<Self> {
        let ([a, b], [c, d]) = (self.x_axis.into(), self.y_axis.into());
        let scale = 1.0 / (a * d - b * c);
        let linear =
            Self::from_columns([[d * scale, -b * scale], [-c * scale, a * scale], [0.0; 2]]);
        let translation = -linear.apply_to_vector(self.translation);
        // Any element that is not finite propagates to the translation.
        translation.is_finite().then_some(Self { translation, ..linear })
    }

    #[inline]
    pub(crate) const fn from_translation(translation: Vec2<f64>) -> Self {
        Self { translation, ..Self::IDENTITY }
    }

    #[inline]
    pub(super) const fn from_scale(scale: Vec2<f64>) -> Self {
        Self::from_columns([[scale.x, 0.0], [0.0, scale.y], [0.0; 2]])
    }

    /// `self * from_translation(offset)`.
    #[inline]
    pub(super) fn pre_translate(self, offset: Vec2<f64>) -> Self {
        Self { translation: self.apply_to_point(offset), ..self }
    }

    #[inline]
    pub(super) fn apply_to_point(&self, point: Vec2<f64>) -> Vec2<f64> {
        self.apply_to_vector(point) + self.translation
    }

    #[inline]
    pub(super) fn apply_to_vector(&self, vector: Vec2<f64>) -> Vec2<f64> {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// The bounding box of the transformed `bounds`. Empty and unbounded boxes stay so.
    #[inline(always)]
    pub(super) fn apply_to_bounds(&self, bounds: Bounds) -> Bounds {
        if bounds.is_empty() {
            return Bounds::EMPTY;
        }
        // Each axis adds an interval of its own, as in Arvo's method.
        let [along_x, along_y] = [(self.x_axis, 0), (self.y_axis, 1)].map(|(axis, index)| {
            Bounds::from_finite_points([axis * bounds.min[index], axis * bounds.max[index]])
        });
        let sum = Bounds { min: along_x.min + along_y.min, max: along_x.max + along_y.max };
        let result = sum.translate(self.translation);
        // Any infinity or NaN in an operand propagates to the sum of the sizes.
        match (result.size() + bounds.size()).is_finite() {
            true => result,
            false if bounds == Bounds::UNBOUNDED => bounds,
            false => Bounds::EMPTY,
        }
    }

    /// The two axes, as the shader reads them.
    #[inline]
    pub(super) fn axes_to_f32(&self) -> [[f32; 2]; 2] {
        [self.x_axis.cast().into(), self.y_axis.cast().into()]
    }

    /// Whether it only translates, scales and mirrors.
    #[inline]
    pub(crate) fn is_diagonal(&self) -> bool {
        self.x_axis.y == 0.0 && self.y_axis.x == 0.0
    }

    /// As [`is_diagonal`](Self::is_diagonal), but also true for quarter turns given in `f32`.
    #[inline]
    pub(crate) fn keeps_rectangles_axis_aligned(&self) -> bool {
        let is_axis_aligned = |Vec2 { x, y }: Vec2<f64>| x <= 1e-6 * y || y <= 1e-6 * x;
        is_axis_aligned(self.x_axis.abs()) && is_axis_aligned(self.y_axis.abs())
    }

    pub(super) fn is_finite(&self) -> bool {
        self.x_axis.is_finite() && self.y_axis.is_finite() && self.translation.is_finite()
    }

    /// The greatest magnitude in the matrix, which is within a factor of 1.5 of its scale.
    #[inline]
    pub(super) fn max_element(&self) -> f64 {
        let max = self.x_axis.abs().max(self.y_axis.abs());
        max.x.max(max.y)
    }

    pub(super) fn max_axis_length(&self) -> f64 {
        self.x_axis.dot(self.x_axis).max(self.y_axis.dot(self.y_axis)).sqrt()
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    /// `outer * inner` applies `inner` first.
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self {
            x_axis: self.apply_to_vector(inner.x_axis),
            y_axis: self.apply_to_vector(inner.y_axis),
            translation: self.apply_to_point(inner.translation),
        }
    }
}

/// **Requires the `mint` feature.**
#[cfg(feature = "mint")]
impl<T: Into<f64>> From<mint::ColumnMatrix2x3<T>> for Transform {
    fn from(matrix: mint::ColumnMatrix2x3<T>) -> Self {
        Self::from_columns(<[[T; 2]; 3]>::from(matrix).map(|column| column.map(T::into)))
    }
}

/// **Requires the `mint` feature.**
#[cfg(feature = "mint")]
impl From<Transform> for mint::ColumnMatrix2x3<f64> {
    fn from(Transform { x_axis, y_axis, translation }: Transform) -> Self {
        [x_axis, y_axis, translation].map(Vec2::to_array).into()
    }
}

#[cfg(all(test, feature = "mint"))]
mod tests {
    use super::*;

    #[test]
    fn a_mint_matrix_converts_by_columns() {
        let matrix = mint::ColumnMatrix2x3::from([[0.0, 2.0], [-3.0, 0.0], [10.0, 20.0]]);
        assert_eq!(Transform::from(matrix).apply([1.0, 1.0]), [7.0, 22.0]);
        assert_eq!(mint::ColumnMatrix2x3::from(Transform::from(matrix)), matrix);
    }
}
