//! The 2D camera.

use super::Transform;
use crate::math::Vec2;

/// Scrolls, zooms and rotates what is drawn under [`Frame::with_camera`](super::Frame::with_camera).
///
/// ```
/// # use onedraw::{Camera, View};
/// let camera = Camera::centered_on([1e9, 0.0]).zoom(2.0);
/// let view = View::new([640, 480]);
/// assert_eq!(view.window_to_world(&camera, [330.0, 240.0]), Some([1e9 + 5.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world that is shown at the anchor. As `f64` it stays precise far from the origin.
    pub position: [f64; 2],
    /// Where in the view that point is, as fractions of its size. Zoom and rotation are about it.
    pub anchor: [f32; 2],
    /// Logical pixels for each unit of the world.
    pub zoom: f32,
    /// The camera's clockwise rotation in radians. The world appears to rotate the other way.
    pub rotation: f32,
}

impl Camera {
    /// A camera with `position`, in `f32` or `f64`, at the centre of the view.
    pub fn centered_on<T: Into<f64>>(position: impl Into<[T; 2]>) -> Self {
        Self { position: position.into().map(T::into), anchor: [0.5; 2], zoom: 1.0, rotation: 0.0 }
    }

    /// A camera with `position`, in `f32` or `f64`, at the view's top left.
    pub fn scrolled_to<T: Into<f64>>(position: impl Into<[T; 2]>) -> Self {
        Self { anchor: [0.0; 2], ..Self::centered_on(position) }
    }

    /// This camera at another zoom.
    #[must_use]
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// This camera at another rotation.
    #[must_use]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    pub(super) fn world_to_logical(&self, logical_size: [f32; 2]) -> Transform {
        let anchor = Vec2::from(self.anchor).cast::<f64>() * Vec2::from(logical_size).cast::<f64>();
        let transform = Transform::from_translation(anchor).rotate(-self.rotation);
        transform.scale([self.zoom; 2]).pre_translate(-Vec2::from(self.position))
    }
}

impl Default for Camera {
    /// Shows the world as it is, from its origin.
    fn default() -> Self {
        Self::scrolled_to([0.0; 2])
    }
}
