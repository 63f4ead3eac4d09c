//! The mapping from a path's coordinates to the window's pixels.

use super::contours::{Contours, iter_lines};
use crate::batch::projection::PlaneProjection;
use crate::batch::{Batch, Transform};
use crate::math::{Bounds, Vec2};

/// The greatest distance between a curve and its polyline, in pixels.
const TOLERANCE: f64 = 0.05;
/// Paths are drawn within this many pixels of the window's corner, which bounds the tile grid.
const MAX_WINDOW_SIDE: f64 = 32768.0;

pub(super) struct PathSpace {
    to_pixels: PlaneProjection,
    /// The [tolerance](Self::compute_tolerance), unless it varies under a perspective.
    uniform_tolerance: Option<f64>,
    /// What is visible, in the path's coordinates.
    pub visible: Bounds,
    /// The pixels that may be drawn to.
    pub pixel_bounds: Bounds,
}

impl PathSpace {
    /// `to_local` maps the path to the batch's current coordinates.
    pub fn new(batch: &Batch, to_local: Transform) -> Self {
        let (view, state) = (&batch.view, &batch.state);
        let to_pixels = view.canvas_to_pixels(state.z).pre_transform(state.to_canvas * to_local);
        let pixel_bounds = match view.is_projected() {
            true => Bounds { min: Vec2::splat(0.0), max: Vec2::from(view.window_size()).cast() },
            false => state.view_bounds.intersection(state.clip_bounds),
        };
        let max_window = Bounds { min: Vec2::splat(0.0), max: Vec2::splat(MAX_WINDOW_SIDE) };
        let mut space = Self {
            to_pixels,
            uniform_tolerance: None,
            visible: (to_local.inverse())
                .map_or(Bounds::EMPTY, |inverse| inverse.apply_to_bounds(state.visible)),
            pixel_bounds: pixel_bounds.intersection(max_window),
        };
        if space.to_pixels.is_affine() {
            space.uniform_tolerance = Some(space.compute_tolerance(Vec2::splat(0.0)));
        }
        space
    }

    pub fn has_perspective(&self) -> bool {
        self.uniform_tolerance.is_none()
    }

    /// [`TOLERANCE`] in the path's units at `point`.
    #[inline]
    pub fn compute_tolerance(&self, point: Vec2<f64>) -> f64 {
        (self.uniform_tolerance)
            .unwrap_or_else(|| TOLERANCE / self.to_pixels.jacobian(point).max_axis_length())
    }

    /// The longer side of a pixel at `point`, in the path's units.
    pub fn compute_pixel_size(&self, point: Vec2<f64>) -> f64 {
        self.to_pixels.compute_pixel_size(point)
    }

    /// Maps `contours`, all taken as closed, to pixels. What is behind the eye is moved to just in
    /// front of it, which is far outside the window and changes no winding number within it.
    pub fn project(&self, contours: &Contours, output: &mut Contours) {
        output.clear();
        for (_, points) in contours.iter().filter(|(_, points)| points.len() > 2) {
            for line in iter_lines(points, true) {
                let [from, to] = line.map(|point| point.position);
                output.push(self.to_pixels.project_clamped(from), line[0].is_corner);
                if let Some(crossing) = self.to_pixels.find_near_crossing(from, to) {
                    output.push(self.to_pixels.project_clamped(crossing), false);
                }
            }
            output.finish(true);
        }
    }
}
