//! The viewer's camera.

use onedraw::Transform;
use onedraw::math::Vec2;

use crate::document::Bounds;

const MAX_ZOOM: f64 = 256.0;
/// The fraction of the window that fitted content may cover.
const FIT_FRACTION: f64 = 0.96;

#[derive(Clone, Copy)]
pub struct CameraLimits {
    pub content_size: Vec2<f64>,
    pub window_size: Vec2<f64>,
    /// The maximum visible area, in content pixels.
    pub max_visible_area: f64,
}

impl CameraLimits {
    /// The result is an integer when magnifying, so that all pixels have the same size.
    fn compute_fit_zoom(self) -> f64 {
        let ratio = self.window_size / self.content_size.max(Vec2::splat(1.0));
        let zoom = ratio.x.min(ratio.y);
        let inset_zoom = zoom * FIT_FRACTION;
        self.clamp_zoom(if zoom < 1.0 { inset_zoom } else { inset_zoom.floor().max(1.0) })
    }

    fn clamp_zoom(self, zoom: f64) -> f64 {
        let min_zoom = (self.window_size.x * self.window_size.y / self.max_visible_area).sqrt();
        zoom.max(min_zoom).min(MAX_ZOOM)
    }
}

#[derive(Clone, Copy)]
pub struct PanZoomCamera {
    /// The content position at the centre of the window.
    center: Vec2<f64>,
    zoom: f64,
    window_size: Vec2<f64>,
}

impl PanZoomCamera {
    pub fn fit(limits: CameraLimits) -> Self {
        let (center, zoom) = (limits.content_size / 2.0, limits.compute_fit_zoom());
        Self { center, zoom, window_size: limits.window_size }
    }

    /// Clamps the centre to the content, and the zoom to its valid range.
    pub fn clamp(self, limits: CameraLimits) -> Self {
        let center = self.center.max(Vec2::splat(0.0)).min(limits.content_size);
        Self { center, zoom: limits.clamp_zoom(self.zoom), window_size: limits.window_size }
    }

    /// Moves the content by `delta` window pixels.
    pub fn pan_by(self, delta: Vec2<f64>) -> Self {
        Self { center: self.center - delta / self.zoom, ..self }
    }

    /// Sets the zoom, keeping the content at window position `pivot` fixed.
    pub fn zoom_about(self, zoom: f64, pivot: Vec2<f64>, limits: CameraLimits) -> Self {
        let zoom = limits.clamp_zoom(zoom.max((limits.compute_fit_zoom() / 4.0).min(1.0)));
        let pivot_offset = pivot - self.window_size / 2.0;
        Self { zoom, ..self.pan_by(-pivot_offset) }.pan_by(pivot_offset)
    }

    pub fn zoom(self) -> f64 {
        self.zoom
    }

    pub fn content_to_window(self) -> Transform {
        Transform::from_columns([[self.zoom, 0.0], [0.0, self.zoom], self.translation().into()])
    }

    pub fn window_to_content(self, position: Vec2<f64>) -> Vec2<f64> {
        (position - self.translation()) / self.zoom
    }

    pub fn visible_bounds(self) -> Bounds {
        [Vec2::splat(0.0), self.window_size].map(|corner| self.window_to_content(corner))
    }

    /// The window position of the content's origin, rounded to a pixel to avoid blur.
    fn translation(self) -> Vec2<f64> {
        (self.window_size / 2.0 - self.center * self.zoom).map(f64::round)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: CameraLimits = CameraLimits {
        content_size: Vec2::new(100.0, 50.0),
        window_size: Vec2::new(800.0, 600.0),
        max_visible_area: f64::INFINITY,
    };

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let (camera, pointer) = (PanZoomCamera::fit(LIMITS), Vec2::new(190.0, 195.0));
        let expected = Vec2::new(20.0, 10.0);
        assert_eq!((camera.zoom(), camera.window_to_content(pointer)), (7.0, expected));
        let zoomed = camera.zoom_about(20.0, pointer, LIMITS);
        assert_eq!((zoomed.zoom(), zoomed.window_to_content(pointer)), (20.0, expected));
    }

    #[test]
    fn the_centre_and_the_visible_area_are_clamped() {
        let camera = PanZoomCamera::fit(LIMITS).pan_by(Vec2::new(1e6, -1e6)).clamp(LIMITS);
        assert_eq!(camera.window_to_content(Vec2::new(400.0, 300.0)), Vec2::new(0.0, 50.0));

        let (content_size, max_visible_area) = (Vec2::splat(65536.0), 8000.0 * 6000.0);
        let limits = CameraLimits { content_size, max_visible_area, ..LIMITS };
        let camera = PanZoomCamera::fit(limits).zoom_about(1e-9, Vec2::splat(0.0), limits);
        assert_eq!(camera.zoom(), 0.1);
    }
}
