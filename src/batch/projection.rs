//! The homography between one plane of a host's 3D world and normalised device coordinates (NDC).

use super::Transform;
use crate::math::{Bounds, Vec2};

/// Clip-space w at which a path is cut off, as a fraction of its magnitude near the origin.
const NEAR_FRACTION: f64 = 1e-9;

/// A view-projection matrix, restricted to a plane of constant z. Transforms may be applied before
/// and after it.
#[derive(Clone, Copy)]
pub(super) struct PlaneProjection {
    /// From a point of the plane to clip-space x and y.
    to_clip_space: Transform,
    /// The factors of a point's x and y in clip-space w.
    w_gradient: Vec2<f64>,
    w_offset: f64,
}

impl PlaneProjection {
    /// `matrix` is column-major.
    pub fn new(matrix: &[f32; 16], z: f32) -> Self {
        let [x, y, depth, offset] =
            [0, 4, 8, 12].map(|start| [0, 1, 3].map(|row| f64::from(matrix[start + row])));
        let offset: [f64; 3] = std::array::from_fn(|row| depth[row] * f64::from(z) + offset[row]);
        Self {
            to_clip_space: Transform::from_columns([x, y, offset].map(|[x, y, _]| [x, y])),
            w_gradient: Vec2::new(x[2], y[2]),
            w_offset: offset[2],
        }
    }

    pub fn from_affine(transform: Transform) -> Self {
        Self { to_clip_space: transform, w_gradient: Vec2::splat(0.0), w_offset: 1.0 }
    }

    /// Applies `transform` first.
    pub fn pre_transform(self, transform: Transform) -> Self {
        Self {
            to_clip_space: self.to_clip_space * transform,
            w_gradient: Vec2::new(transform.x_axis, transform.y_axis)
                .map(|axis| self.w_gradient.dot(axis)),
            w_offset: self.compute_w(transform.translation),
        }
    }

    /// Applies `transform` after the division by w.
    pub fn post_transform(self, transform: Transform) -> Self {
        let linear = Transform { translation: Vec2::splat(0.0), ..transform };
        let transformed = Self { to_clip_space: linear * self.to_clip_space, ..self };
        Self { to_clip_space: transformed.subtract_scaled_w(-transform.translation), ..self }
    }

    pub fn is_affine(&self) -> bool {
        self.w_gradient == Vec2::splat(0.0)
    }

    /// What is divided by w.
    pub fn numerator(&self) -> Transform {
        self.to_clip_space
    }

    /// The factors of x and y in w, and the constant.
    pub fn w_coefficients(&self) -> [f64; 3] {
        [self.w_gradient.x, self.w_gradient.y, self.w_offset]
    }

    /// The projection of the nearest point that is in front of the eye.
    #[inline]
    pub fn project_clamped(&self, point: Vec2<f64>) -> Vec2<f64> {
        let (w, near_w) = (self.compute_w(point), self.compute_near_w());
        if w >= near_w || self.is_affine() {
            return self.to_clip_space.apply_to_point(point) / w;
        }
        let offset = self.w_gradient * ((near_w - w) / self.w_gradient.dot(self.w_gradient));
        self.to_clip_space.apply_to_point(point + offset) / near_w
    }

    /// Where a line passes the eye, if it does.
    #[inline]
    pub fn find_near_crossing(&self, from: Vec2<f64>, to: Vec2<f64>) -> Option<Vec2<f64>> {
        let [start, end] = [from, to].map(|point| self.compute_w(point) - self.compute_near_w());
        ((start < 0.0) != (end < 0.0)).then(|| from + (to - from) * (start / (start - end)))
    }

    /// The length on the plane of a unit step in the projection, along the axis where it is longer.
    pub fn compute_pixel_size(&self, point: Vec2<f64>) -> f64 {
        self.jacobian(point).inverse().map_or(0.0, |inverse| inverse.max_axis_length())
    }

    /// The NDC of `point`, and its clip-space w, which is positive in front of the eye.
    pub fn project(&self, point: Vec2<f64>) -> (Vec2<f64>, f64) {
        let w = self.compute_w(point);
        (self.to_clip_space.apply_to_point(point) / w, w)
    }

    /// The point of the plane that projects to `ndc`, if it is in front of the eye.
    pub fn unproject(&self, ndc: Vec2<f64>) -> Option<Vec2<f64>> {
        // That point is the zero of the affine function clip_space - ndc * w.
        let point = self.subtract_scaled_w(ndc).inverse()?.translation;
        (self.project(point).1 > 0.0).then_some(point)
    }

    /// The derivative of NDC at `point`, by the quotient rule.
    pub fn jacobian(&self, point: Vec2<f64>) -> Transform {
        let (ndc, w) = self.project(point);
        let Transform { x_axis, y_axis, .. } = self.subtract_scaled_w(ndc);
        Transform { x_axis: x_axis / w, y_axis: y_axis / w, ..Transform::IDENTITY }
    }

    /// The bounding box of the visible part of the plane. It is unbounded if the horizon is in view.
    pub fn visible_bounds(&self) -> Bounds {
        let ndc_bounds = Bounds { min: Vec2::splat(-1.0), max: Vec2::splat(1.0) };
        match ndc_bounds.corners().map(|corner| self.unproject(corner)) {
            [Some(a), Some(b), Some(c), Some(d)] => Bounds::from_points([a, b, c, d]),
            _ => Bounds::UNBOUNDED,
        }
    }

    #[inline]
    fn compute_w(&self, point: Vec2<f64>) -> f64 {
        self.w_gradient.dot(point) + self.w_offset
    }

    #[inline]
    fn compute_near_w(&self) -> f64 {
        NEAR_FRACTION * (self.w_offset.abs() + self.w_gradient.x.abs() + self.w_gradient.y.abs())
    }

    fn subtract_scaled_w(&self, scale: Vec2<f64>) -> Transform {
        Transform {
            x_axis: self.to_clip_space.x_axis - scale * self.w_gradient.x,
            y_axis: self.to_clip_space.y_axis - scale * self.w_gradient.y,
            translation: self.to_clip_space.translation - scale * self.w_offset,
        }
    }
}
