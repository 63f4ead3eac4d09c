//! onedraw, on the same kind of framebuffer as its peers: an SDL window, or a pbuffer.

use std::sync::Arc;

use anyhow::Result;
use onedraw::Renderer;
use onedraw::benchmark::{DrawMethod, Painter, SCENE_SIZE};
use onedraw::glow::{self, HasContext};

use super::sdl;
use crate::egl::PbufferContext;
use crate::platform::Platform;
use crate::worker::Harness;

/// The renderer's settings and the view.
#[derive(Clone, Copy)]
pub enum Variant {
    Default,
    /// Occlusion culling is switched off.
    NoCulling,
    /// The defaults of an engine scene: the sharp filter, on a context that it owns.
    Engine,
}

pub fn run(method: DrawMethod, variant: Variant, mut harness: Harness) -> Result<()> {
    let (_window_context, _pbuffer_context);
    match harness.platform() {
        Platform::Window => _window_context = sdl::open_gl_window()?,
        Platform::Egl { device_index } => _pbuffer_context = PbufferContext::new(device_index, 0)?,
    }

    let mut painter = Painter::new(&harness.scene, method)?;
    let mut view = Painter::create_view(SCENE_SIZE);
    // SAFETY: the context stays current to the end of this function.
    unsafe {
        let gl = Arc::new(glow::Context::from_loader_function(|name| harness.load_function(name)));
        let mut renderer = Renderer::new(gl.clone())?;
        match variant {
            Variant::Default => {}
            Variant::NoCulling => renderer.set_skips_hidden(false),
            Variant::Engine => {
                renderer.set_owns_context(true);
                view = view.sharp();
            }
        }
        gl.clear_color(0.0, 0.0, 0.0, 1.0);
        harness.run(|scene| {
            gl.clear(glow::COLOR_BUFFER_BIT);
            renderer.draw(&painter.record(scene, view))?;
            Ok(())
        })
    }
}
