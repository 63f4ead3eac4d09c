//! onedraw through its C interface. A C compiler builds the caller, `onedraw_c.c`, so no call is
//! inlined.

use std::ffi::{CStr, c_char};

use anyhow::{Result, bail};
use onedraw::benchmark::{Actor, DrawMethod, SCENE_SIZE, Scene};
use onedraw::glow::{self, HasContext};

use super::sdl;
use crate::egl::PbufferContext;
use crate::platform::{GetProcAddress, Platform};
use crate::worker::Harness;

unsafe extern "C" {
    fn painter_create(loader: GetProcAddress, width: u32, height: u32) -> *const c_char;
    fn painter_add_image(rgba: *const u8, width: u32, height: u32) -> *const c_char;
    fn painter_draw_each(actors: *const Actor, count: usize) -> *const c_char;
    fn painter_draw_bulk(actors: *const Actor, count: usize) -> *const c_char;
}

/// Whether `scene` has nothing but moving sprites.
pub fn can_draw(scene: &Scene) -> bool {
    let has_more = scene.map.is_some() || scene.hud.is_some() || !scene.figures.is_empty();
    scene.kind.has_peers() && scene.actor_offset.is_none() && !has_more
}

pub fn run(method: DrawMethod, mut harness: Harness) -> Result<()> {
    let (_window_context, _pbuffer_context);
    match harness.platform() {
        Platform::Window => _window_context = sdl::open_gl_window()?,
        Platform::Egl { device_index } => _pbuffer_context = PbufferContext::new(device_index, 0)?,
    }
    let draw = if method == DrawMethod::Bulk { painter_draw_bulk } else { painter_draw_each };
    // SAFETY: the context stays current to the end of this function, and each array has its count.
    unsafe {
        check_error(painter_create(harness.get_proc_address, SCENE_SIZE[0], SCENE_SIZE[1]))?;
        for image in &harness.scene.images {
            check_error(painter_add_image(image.rgba.as_ptr(), image.size[0], image.size[1]))?;
        }
        let gl = glow::Context::from_loader_function(|name| harness.load_function(name));
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        harness.run(|scene| {
            gl.clear(glow::COLOR_BUFFER_BIT);
            check_error(draw(scene.actors.as_ptr(), scene.actors.len()))
        })
    }
}

/// # Safety
/// `message` must be null or NUL-terminated.
unsafe fn check_error(message: *const c_char) -> Result<()> {
    if !message.is_null() {
        // SAFETY: the caller guarantees the terminator.
        bail!("{}", unsafe { CStr::from_ptr(message) }.to_string_lossy());
    }
    Ok(())
}
