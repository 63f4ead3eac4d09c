//! The mapping between a frame's coordinates and the window.

use super::projection::PlaneProjection;
use super::{Camera, Transform};
use crate::encoding::ViewParams;
use crate::math::{Bounds, Vec2};

/// How a logical size is fitted to a window. The letterbox bars are not drawn to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "ScalingMode")]
pub enum Fit {
    /// The largest integer multiple that fits, centred; as `Contain` in a window too small for 1x.
    Integer,
    /// As large as fits, keeping its aspect ratio, centred.
    Contain,
    /// Just large enough to fill the window, keeping its aspect ratio; the excess is cropped.
    Cover,
    /// Fills the window, whatever the aspect ratio.
    Stretch,
}

/// The target's size and the coordinates that a frame uses on it.
///
/// Window positions are physical pixels from the top left, as winit reports the mouse.
///
/// ```
/// # use onedraw::{Fit, View};
/// let view = View::fitted([1920, 1080], [640, 480], Fit::Integer);
/// assert_eq!(view.logical_to_window([0.0, 0.0]), Some([320.0, 60.0]));
/// assert_eq!(view.window_to_logical([960.0, 540.0]), Some([320.0, 240.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Viewport")]
pub struct View {
    window: [u32; 2],
    logical: [f32; 2],
    /// The logical area's top left and size in the window, in pixels.
    area_position: Vec2<f64>,
    area_size: Vec2<f64>,
    framebuffer_offset: [i32; 2],
    projection: Option<[f32; 16]>,
    is_top_row_first: bool,
    is_sharp: bool,
    is_depth_tested: bool,
    is_scissored: bool,
}

impl View {
    /// The whole window, with one unit to a pixel. A window of no size draws nothing.
    pub fn new(window: [u32; 2]) -> Self {
        Self::scaled(window, 1.0)
    }

    /// The whole window, with `scale_factor` pixels to a unit, as on a high-density screen.
    pub fn scaled(window: [u32; 2], scale_factor: f64) -> Self {
        Self {
            window,
            logical: window.map(|side| (f64::from(side) / scale_factor) as f32),
            area_position: Vec2::splat(0.0),
            area_size: Vec2::from(window).cast(),
            framebuffer_offset: [0; 2],
            projection: None,
            is_top_row_first: false,
            is_sharp: false,
            is_depth_tested: false,
            is_scissored: false,
        }
    }

    /// A fixed logical size, whatever the window's. Nothing is drawn outside the logical area,
    /// whose size in the window is rounded to whole pixels.
    pub fn fitted(window: [u32; 2], logical: [u32; 2], fit: Fit) -> Self {
        let window_size = Vec2::from(window).cast::<f64>();
        let logical_size = Vec2::from(logical).cast::<f64>();
        let ratio = window_size / logical_size;
        let min_ratio = ratio.x.min(ratio.y);
        let scale = match fit {
            Fit::Integer if min_ratio >= 1.0 => Vec2::splat(min_ratio.floor()),
            Fit::Integer | Fit::Contain => Vec2::splat(min_ratio),
            Fit::Cover => Vec2::splat(ratio.x.max(ratio.y)),
            Fit::Stretch => ratio,
        };
        // Whole pixels, so that a fill of the logical area leaves no line at its edge.
        let area_size = (logical_size * scale).map(f64::round);
        Self {
            logical: logical_size.cast().into(),
            area_position: ((window_size - area_size) / 2.0).floor(),
            area_size,
            ..Self::new(window)
        }
    }

    /// Draws into a host's world: `matrix` takes a frame's `(x, y, z, 1)` to GL's clip space.
    ///
    /// The matrix is column-major. Sprites lie at z = 0 unless drawn under
    /// [`Frame::with_z`](super::Frame::with_z), and their y runs down their images, so a world
    /// whose y is up needs a negative y scale.
    pub fn projected(window: [u32; 2], matrix: [f32; 16]) -> Self {
        Self { projection: Some(matrix), ..Self::new(window) }
    }

    /// Smooths only the edges between the texels of [`Filter::Nearest`](crate::Filter::Nearest)
    /// images, so that pixel art keeps even texels when it is rotated or at a fractional scale.
    ///
    /// At a whole number of pixels per texel, or of texels per pixel, the texels are even already. Such
    /// a sprite is not smoothed, and a frame of only such sprites does not pay for the filter.
    #[must_use]
    pub fn sharp(self) -> Self {
        Self { is_sharp: true, ..self }
    }

    /// Puts the image's top in the target's first row, as an uploaded image has it.
    ///
    /// Without this the top is in the last row, as a window needs.
    #[must_use]
    pub fn for_texture(self) -> Self {
        Self { is_top_row_first: true, ..self }
    }

    /// Tests against the target's depth buffer with the host's depth function. Depth is not written.
    #[must_use]
    pub fn depth_tested(self) -> Self {
        Self { is_depth_tested: true, ..self }
    }

    /// Clips to the host's scissor box, if the host has the scissor test enabled when it draws.
    #[must_use]
    pub fn scissored(self) -> Self {
        Self { is_scissored: true, ..self }
    }

    /// Makes the "window" a part of a larger framebuffer, at the `x, y` that `glViewport` takes.
    #[must_use]
    pub fn at_viewport(self, framebuffer_offset: [i32; 2]) -> Self {
        Self { framebuffer_offset, ..self }
    }

    /// The window's size in pixels.
    pub fn window_size(&self) -> [u32; 2] {
        self.window
    }

    /// The size of the logical area in a frame's own units.
    pub fn logical_size(&self) -> [f32; 2] {
        self.logical
    }

    /// Where a window position is in a frame's coordinates, which may be outside the logical area.
    ///
    /// `None` if the view has no size, or if a projected view does not see the plane z = 0 there.
    pub fn window_to_logical(&self, position: impl Into<[f64; 2]>) -> Option<[f64; 2]> {
        let position = Vec2::from(position.into());
        match &self.projection {
            Some(matrix) => {
                let ndc = (position * 2.0 / self.area_size - 1.0) * Vec2::new(1.0, -1.0);
                PlaneProjection::new(matrix, 0.0).unproject(ndc).map(Into::into)
            }
            None => Some(self.area_transform(self.area_position).inverse()?.apply(position)),
        }
    }

    /// Where a point of the frame is in the window.
    ///
    /// `None` if the view has no size, or if the point is behind a projected view's eye.
    pub fn logical_to_window(&self, point: impl Into<[f64; 2]>) -> Option<[f64; 2]> {
        let to_window = self.area_transform(self.area_position);
        to_window.inverse()?;
        let Some(matrix) = &self.projection else { return Some(to_window.apply(point)) };
        let (ndc, w) = PlaneProjection::new(matrix, 0.0).project(point.into().into());
        let position = (ndc * Vec2::new(1.0, -1.0) + 1.0) * self.area_size / 2.0;
        (w > 0.0 && w.is_finite()).then_some(position.into())
    }

    /// The point of the world under a window position, such as the mouse.
    pub fn window_to_world(
        &self,
        camera: &Camera,
        position: impl Into<[f64; 2]>,
    ) -> Option<[f64; 2]> {
        let to_world = camera.world_to_logical(self.logical).inverse()?;
        Some(to_world.apply(self.window_to_logical(position)?))
    }

    /// Where a point of the world is in the window.
    pub fn world_to_window(&self, camera: &Camera, point: impl Into<[f64; 2]>) -> Option<[f64; 2]> {
        self.logical_to_window(camera.world_to_logical(self.logical).apply(point))
    }

    #[inline]
    pub(crate) fn is_projected(&self) -> bool {
        self.projection.is_some()
    }

    #[inline]
    pub(crate) fn is_sharp(&self) -> bool {
        self.is_sharp
    }

    /// The viewport is the part of the logical area that is inside the window.
    pub(super) fn to_params(self) -> ViewParams {
        let (mut position, size) = (self.area_position.max(Vec2::splat(0.0)), self.canvas_size());
        if !self.is_top_row_first {
            position.y = f64::from(self.window[1]) - position.y - size.y;
        }
        position += Vec2::from(self.framebuffer_offset).cast();
        ViewParams {
            viewport: [position.x, position.y, size.x, size.y].map(|value| value as i32),
            projection: self.projection,
            is_top_row_first: self.is_top_row_first,
            is_depth_tested: self.is_depth_tested,
            is_scissored: self.is_scissored,
        }
    }

    /// From logical units to the canvas: the viewport's pixels, or the host's world in a projected
    /// view.
    pub(super) fn logical_to_canvas(&self) -> Transform {
        self.area_transform(self.area_position.min(Vec2::splat(0.0)))
    }

    /// From the canvas at height `z` to the viewport's pixels.
    pub(super) fn canvas_to_pixels(&self, z: f32) -> PlaneProjection {
        let Some(matrix) = &self.projection else {
            return PlaneProjection::from_affine(Transform::IDENTITY);
        };
        let Vec2 { x, y } = self.area_size / 2.0;
        PlaneProjection::new(matrix, z).post_transform(Transform::from_columns([
            [x, 0.0],
            [0.0, -y],
            [x, y],
        ]))
    }

    /// The derivative of window pixels with respect to the canvas, at `point` and height `z`.
    pub(super) fn canvas_to_pixels_jacobian(&self, point: Vec2<f64>, z: f32) -> Transform {
        let Some(matrix) = &self.projection else { return Transform::IDENTITY };
        Transform::from_scale(self.area_size / 2.0)
            * PlaneProjection::new(matrix, z).jacobian(point)
    }

    /// The part of the canvas that the view shows at height `z`.
    pub(super) fn visible_canvas_bounds(&self, z: f32) -> Bounds {
        let canvas = Bounds { min: Vec2::splat(0.0), max: self.canvas_size() };
        match &self.projection {
            Some(matrix) if !canvas.is_empty() => PlaneProjection::new(matrix, z).visible_bounds(),
            _ => canvas,
        }
    }

    fn canvas_size(&self) -> Vec2<f64> {
        self.area_size
            .zip_with(self.window.into(), |side, window: u32| side.clamp(0.0, window.into()))
    }

    fn area_transform(&self, position: Vec2<f64>) -> Transform {
        let scale = self.area_size / Vec2::from(self.logical).cast::<f64>();
        Transform::from_translation(position) * Transform::from_scale(scale)
    }
}
