//! Frames and views.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::arguments::{Out, Unchecked, convert_enum, filter_nonzero, require};
use super::context::od_context;
use super::error::{Error, Result, od_result, report};
use super::value::{od_bounds, od_dvec2, od_size, od_vec2};
use crate::{Camera, Fit, View};

/// How a logical size is fitted to a window. The letterbox bars are not drawn to.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_fit {
    /// As large as fits, keeping the aspect ratio.
    Contain,
    /// The largest integer multiple that fits.
    Integer,
    /// Fills the window, keeping the aspect ratio, and crops the excess.
    Cover,
    /// Fills the window, whatever the aspect ratio.
    Stretch,
}

convert_enum!(od_fit => Fit: Contain, Integer, Cover, Stretch);

/// The target's size, and the coordinates that a frame uses on it. By default a unit is a pixel. Set
/// at most one of `logical_size`, `scale_factor` and `projection`.
#[repr(C)]
pub struct od_view {
    /// The framebuffer's size in pixels. With a side of 0, nothing is drawn.
    pub size: od_size,
    /// A fixed size in the frame's units, which `fit` fits to the window.
    pub logical_size: od_size,
    /// Pixels per unit, for a high-density screen.
    pub scale_factor: f64,
    /// A column-major 4 x 4 matrix from the frame's (x, y, z, 1) to clip space.
    pub projection: *const f32,
    /// Makes the window a part of a larger framebuffer, at the x and y that `glViewport` takes.
    pub viewport_x: i32,
    pub viewport_y: i32,
    pub fit: Unchecked<od_fit>,
    /// Keeps the texels of pixel art even when it is rotated or at a fractional scale.
    pub is_sharp: bool,
    /// Puts the image's top in the target's first row, as an uploaded texture has it.
    pub is_for_texture: bool,
    /// Tests against the depth buffer with the host's depth function. Depth is not written.
    pub is_depth_tested: bool,
    /// Clips to the host's scissor box, if its scissor test is enabled.
    pub is_scissored: bool,
}

fn read_view(view: Option<&od_view>) -> Result<View> {
    let view = require(view, "view")?;
    let (size, fit) = (view.size.into(), view.fit.read("fit")?.into());
    // SAFETY: the contract makes `projection` null or 16 floats.
    let projection = unsafe { view.projection.cast::<[f32; 16]>().as_ref() };
    let base =
        match (filter_nonzero(view.logical_size), filter_nonzero(view.scale_factor), projection) {
            (None, None, None) => View::new(size),
            (Some(logical_size), None, None) => View::fitted(size, logical_size.into(), fit),
            (None, Some(scale_factor), None) => View::scaled(size, scale_factor),
            (None, None, Some(&matrix)) => View::projected(size, matrix),
            _ => {
                let rule = "set at most one of `logical_size`, `scale_factor` and `projection`";
                return Err(Error::InvalidArgument(rule));
            }
        };
    let options = [
        (view.is_sharp, View::sharp as fn(View) -> View),
        (view.is_for_texture, View::for_texture),
        (view.is_depth_tested, View::depth_tested),
        (view.is_scissored, View::scissored),
    ];
    let base = base.at_viewport([view.viewport_x, view.viewport_y]);
    Ok(options.into_iter().fold(base, |view, (is_set, set)| if is_set { set(view) } else { view }))
}

/// Scrolls, zooms and rotates a world.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_camera {
    /// The point of the world that is shown at the anchor.
    pub position: od_dvec2,
    /// A point of the view, as fractions of its size: {0.5f, 0.5f} is the centre.
    pub anchor: od_vec2,
    /// Logical pixels per world unit. The default is 1.
    pub zoom: f32,
    /// The camera's rotation. The world appears to rotate the other way.
    pub rotation: f32,
}

impl From<&od_camera> for Camera {
    fn from(&od_camera { position, anchor, zoom, rotation }: &od_camera) -> Self {
        let zoom = filter_nonzero(zoom).unwrap_or(1.0);
        Self { position: position.into(), anchor: anchor.into(), zoom, rotation }
    }
}

/// Opens a frame, and discards the previous one with any scopes that it left open. To check a frame
/// that is not rendered, call `od_end_frame`.
#[unsafe(no_mangle)]
pub extern "C" fn od_begin_frame(context: od_context, view: Option<&od_view>) -> od_result {
    context.run(|context| read_view(view).map(|view| context.recorder.begin_frame(view)))
}

/// Ends the open frame without drawing it. `od_render` does this too. If a scope is still open, it
/// fails and the frame stays open.
#[unsafe(no_mangle)]
pub extern "C" fn od_end_frame(context: od_context) -> od_result {
    context.run(|context| context.recorder.end_frame())
}

/// Gets the number of quads that the open frame, or the innermost render target, has recorded.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_quad_count(context: od_context, out: Out<usize>) -> od_result {
    context.output(out, |context| Ok(context.recorder.borrow_frame()?.len()))
}

/// Gets the box around all that is visible, in the current coordinates. It is zero if nothing is.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_visible_bounds(context: od_context, out: Out<od_bounds>) -> od_result {
    context.output(out, |context| {
        Ok(context.recorder.borrow_frame()?.visible_bounds().unwrap_or_default().into())
    })
}

/// Converts a window position, such as the mouse's in framebuffer pixels, to the world of `camera`.
/// With a `NULL` camera it converts to the frame's coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn od_convert_window_to_world(
    view: Option<&od_view>,
    camera: Option<&od_camera>,
    position: od_dvec2,
    out: Out<od_dvec2>,
) -> od_result {
    report(|| {
        let camera = camera.map_or(Camera::scrolled_to([0.0; 2]), Camera::from);
        out.fill(|| require_point(read_view(view)?.window_to_world(&camera, position)))
    })
}

/// The inverse of `od_convert_window_to_world`.
#[unsafe(no_mangle)]
pub extern "C" fn od_convert_world_to_window(
    view: Option<&od_view>,
    camera: Option<&od_camera>,
    point: od_dvec2,
    out: Out<od_dvec2>,
) -> od_result {
    report(|| {
        let camera = camera.map_or(Camera::scrolled_to([0.0; 2]), Camera::from);
        out.fill(|| require_point(read_view(view)?.world_to_window(&camera, point)))
    })
}

fn require_point(point: Option<[f64; 2]>) -> Result<od_dvec2> {
    point
        .map(Into::into)
        .ok_or(Error::InvalidArgument("`view` has no size or cannot see the point"))
}
