//! A headless canvas on a driver whose desktop OpenGL is too old.

use onedraw::engine::{Api, Canvas, Error};
use onedraw::glow::HasContext;

use super::process::{Process, create_child_command, is_child};

/// Makes Mesa offer only OpenGL 2.1.
pub const OLD_GL: (&str, &str) = ("MESA_GL_VERSION_OVERRIDE", "2.1");

#[test]
fn a_headless_canvas_falls_back_to_es() {
    if is_child() {
        let mut canvas = Canvas::headless([1, 1], Api::Gl).unwrap();
        assert!(canvas.gl().version().is_embedded);
        canvas.clear(onedraw::Color::WHITE);
        return assert_eq!(canvas.read_pixels(), [255; 4]);
    }
    Process::spawn(create_child_command().envs([OLD_GL])).wait_for_success();
}

#[test]
fn a_driver_with_neither_api_is_a_context_error() {
    if is_child() {
        return assert!(matches!(Canvas::headless([1, 1], Api::Gl), Err(Error::Context(_))));
    }
    let environment = [OLD_GL, ("MESA_GLES_VERSION_OVERRIDE", "2.0")];
    Process::spawn(create_child_command().envs(environment)).wait_for_success();
}
