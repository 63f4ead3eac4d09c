//! A document with a camera that the mouse and keyboard control.

use onedraw::engine::{Input, Key, MouseButton};
use onedraw::math::Vec2;

use super::camera::{CameraLimits, PanZoomCamera};
use crate::document::{Content, Document};

/// Limits zooming out, because drawing all of a large map would take seconds per frame.
const MAX_VISIBLE_TILES: f64 = 500_000.0;
/// The keyboard pan speed, in window pixels per tick.
const PAN_SPEED: f64 = 12.0;
const WHEEL_STEPS_PER_DOUBLING: f64 = 2.0;

pub struct Viewport {
    pub document: Document,
    /// `None` until the user pans or zooms, so that the content is refitted when sizes change.
    manual_camera: Option<PanZoomCamera>,
    /// The mouse position in the previous tick, during a drag.
    drag_position: Option<Vec2<f64>>,
}

impl Viewport {
    pub fn new(document: Document) -> Self {
        Self { document, manual_camera: None, drag_position: None }
    }

    pub fn get_camera(&self, size: Vec2<f64>) -> PanZoomCamera {
        let limits = self.compute_limits(size);
        self.manual_camera.map_or_else(|| PanZoomCamera::fit(limits), |camera| camera.clamp(limits))
    }

    pub fn handle_input(&mut self, input: &Input, size: Vec2<f64>) {
        let camera = self.get_camera(size);
        let (mut zoom, mut pivot) = (camera.zoom(), size / 2.0);
        for character in input.text() {
            match character {
                '+' | '=' => zoom = (zoom.log2().floor() + 1.0).exp2(),
                '-' => zoom = (zoom.log2().ceil() - 1.0).exp2(),
                '1' => zoom = 1.0,
                '0' => return self.manual_camera = None,
                _ => {}
            }
        }
        if input.wheel()[1] != 0.0 {
            zoom *= (f64::from(input.wheel()[1]) / WHEEL_STEPS_PER_DOUBLING).exp2();
            pivot = input.mouse().map_or(pivot, Vec2::from);
        }
        let pan = self.read_pan(input);
        if zoom != camera.zoom() || pan != Vec2::splat(0.0) {
            let zoomed = camera.zoom_about(zoom, pivot, self.compute_limits(size));
            self.manual_camera = Some(zoomed.pan_by(pan));
        }
    }

    /// This tick's movement of the content by mouse and keyboard, in window pixels.
    fn read_pan(&mut self, input: &Input) -> Vec2<f64> {
        let is_dragging = input.held(MouseButton::Left) || input.held(MouseButton::Middle);
        let position = input.mouse().filter(|_| is_dragging).map(Vec2::from);
        let drag = std::mem::replace(&mut self.drag_position, position).zip(position);
        let read_keys = |keys: [Key; 2]| f64::from(keys.iter().any(|&key| input.held(key)));
        let direction = Vec2::new(
            read_keys([Key::ArrowLeft, Key::KeyA]) - read_keys([Key::ArrowRight, Key::KeyD]),
            read_keys([Key::ArrowUp, Key::KeyW]) - read_keys([Key::ArrowDown, Key::KeyS]),
        );
        direction * PAN_SPEED + drag.map_or(Vec2::splat(0.0), |(from, to)| to - from)
    }

    fn compute_limits(&self, window_size: Vec2<f64>) -> CameraLimits {
        let content_size = Vec2::from(self.document.content.size()).cast::<f64>();
        let mut max_visible_area = f64::INFINITY;
        if let Content::Map(preview) = &self.document.content {
            let area_limit = MAX_VISIBLE_TILES / preview.get_tile_density();
            if area_limit < content_size.x * content_size.y {
                max_visible_area = area_limit;
            }
        }
        CameraLimits { content_size, window_size, max_visible_area }
    }
}
