//! A render target with its context and renderer. All of the engine's `unsafe` is in this module.

#![allow(unsafe_code)]

mod api;
#[cfg_attr(target_family = "wasm", path = "webgl.rs")]
mod context;
#[cfg(windows)]
mod hidden_window;
#[cfg(all(feature = "benchmark", not(target_family = "wasm")))]
mod timing;

use std::cell::{Cell, RefCell};
use std::num::NonZeroU32;

use glow::HasContext;
use winit::window::Window;

pub use self::api::Api;
use self::context::Context;
use super::{Error, Result};
use crate::formats::Image;
use crate::{AtlasLimits, Color, Frame, Renderer, Stats};

/// A safe render target: a window, or an offscreen framebuffer. It owns its GL context and a
/// [`Renderer`].
///
/// A canvas stays on the thread that created it, and a thread may have several. Every method that
/// calls GL first makes the canvas's context current.
///
/// ```
/// use onedraw::{Color, engine::{Api, Canvas}};
///
/// let mut canvas = Canvas::headless([2, 1], Api::Gl)?;
/// canvas.clear(Color::WHITE);
/// assert_eq!(canvas.read_pixels(), [255; 8]);
/// # Ok::<(), onedraw::engine::Error>(())
/// ```
///
/// # Panics
/// Those methods panic if the context cannot be made current.
#[doc(alias = "RenderTarget", alias = "Surface")]
pub struct Canvas {
    renderer: RefCell<Renderer>,
    /// Set once the caller has had access to GL. Until then the renderer owns the context.
    is_shared: Cell<bool>,
    owns_context: Cell<bool>,
    gl: glow::Context,
    context: Context,
    size: [u32; 2],
}

impl Canvas {
    /// Creates a transparent RGBA8 canvas that needs no display, on the first usable EGL device. On
    /// Windows it uses the context of a hidden window, and in a browser that of a detached `<canvas>`.
    ///
    /// # Errors
    /// [`Error::NoDevice`], `Error::Context` or `Error::NoWebGl2` without a suitable driver, as always on macOS.
    /// [`Error::CanvasSize`] for a side of zero or past the driver's limit.
    pub fn headless(size: [u32; 2], api: Api) -> Result<Self> {
        let mut canvas = Self::new(Context::headless(api)?, size)?;
        canvas.bind_new_framebuffer()?;
        canvas.clear(Color::TRANSPARENT);
        Ok(canvas)
    }

    fn new(context: Context, size: [u32; 2]) -> Result<Self> {
        let (mut renderer, gl) = context.create_renderer()?;
        // The context shares no objects, so dropping it frees the renderer's.
        renderer.disarm_leak_check();
        Ok(Self {
            renderer: renderer.into(),
            is_shared: false.into(),
            owns_context: false.into(),
            gl,
            context,
            size,
        })
    }

    /// Width and height in physical pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The largest atlas this canvas can draw from.
    pub fn limits(&self) -> AtlasLimits {
        self.renderer.borrow().limits()
    }

    /// The `GL_RENDERER` string, such as `llvmpipe (LLVM 15.0.6, 256 bits)`.
    pub fn renderer_name(&self) -> String {
        // SAFETY: `activate` makes the context current.
        unsafe { self.context.get_renderer_name(self.activate()) }
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        let [red, green, blue, alpha] = color.to_premultiplied();
        let gl = self.activate();
        // SAFETY: `activate` made the context current.
        unsafe {
            gl.clear_color(red, green, blue, alpha);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    /// Compiles `material`, as [`Renderer::check_material`] does.
    ///
    /// # Errors
    /// With the driver's log, if it does not compile.
    pub fn check_material(&mut self, material: &crate::Material) -> Result<()> {
        self.context.make_current()?;
        // SAFETY: the context that the renderer was created on is current.
        Ok(unsafe { self.renderer.get_mut().check_material(material) }?)
    }

    /// Draws a frame, in one call.
    ///
    /// # Errors
    /// Those of [`Renderer::draw`].
    pub fn draw(&mut self, frame: &Frame<'_>) -> Result<Stats> {
        self.context.make_current()?;
        self.set_owns_context(!self.is_shared.get());
        // SAFETY: the context that the renderer was created on is current.
        Ok(unsafe { self.renderer.get_mut().draw(frame) }?)
    }

    /// [`Renderer::prepare_shaders`].
    ///
    /// # Errors
    /// Those of [`Renderer::draw`].
    pub fn prepare_shaders(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.context.make_current()?;
        // SAFETY: the context that the renderer was created on is current.
        Ok(unsafe { self.renderer.get_mut().prepare_shaders(frame) }?)
    }

    /// Waits until GL has finished drawing.
    pub fn finish(&self) {
        // SAFETY: `activate` makes the context current.
        unsafe { self.context.finish(self.activate()) }
    }

    /// The pixels as the framebuffer holds them: RGBA, premultiplied alpha, top row first.
    pub fn read_pixels(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|side| side as i32);
        let row_length = width as usize * 4;
        let mut rgba = vec![0; row_length * height as usize];
        let destination = glow::PixelPackData::Slice(Some(&mut rgba));
        // SAFETY: `activate` makes the context current. The buffer fits the canvas under the default
        // pack state, which safe code cannot change.
        unsafe {
            self.activate().read_pixels(
                0,
                0,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                destination,
            )
        }
        rgba.rchunks_exact(row_length).collect::<Vec<_>>().concat()
    }

    /// The pixels as an image, with straight alpha.
    ///
    /// # Errors
    /// [`Error::CanvasSize`] if there are more than [`Image::MAX_PIXELS`].
    pub fn screenshot(&self) -> Result<Image> {
        Image::from_premultiplied(self.size, &self.read_pixels())
            .map_err(|_| Error::CanvasSize(self.size))
    }

    /// Makes the context current and returns it, for your own GL calls.
    ///
    /// The canvas clears, draws to and reads whichever framebuffer is bound. Restore the default
    /// pixel pack state before [`read_pixels`](Self::read_pixels).
    pub fn gl(&self) -> &glow::Context {
        self.activate();
        self.is_shared.set(true);
        self.set_owns_context(false);
        &self.gl
    }

    /// The context must be current.
    fn set_owns_context(&self, owns_context: bool) {
        if self.owns_context.replace(owns_context) != owns_context {
            // SAFETY: the context is current. While it is not shared, only the canvas calls GL, and
            // it changes no state but the clear colour.
            unsafe { self.renderer.borrow_mut().set_owns_context(owns_context) };
        }
    }

    /// Makes the context current and returns it.
    fn activate(&self) -> &glow::Context {
        self.context.make_current().expect("cannot make the canvas's context current");
        &self.gl
    }

    pub(super) fn window(&self) -> Option<&Window> {
        self.context.window()
    }

    /// Resizes the surface. A zero `size`, as of a minimised window, is ignored.
    pub(crate) fn resize_window(&mut self, size: [u32; 2]) {
        if let [Some(width), Some(height)] = size.map(NonZeroU32::new) {
            self.context.resize([width, height]);
            self.size = size;
        }
    }

    /// Swaps buffers. A headless canvas calls `glFinish` instead, so that queued work stays
    /// bounded.
    pub(super) fn present(&mut self) -> Result<()> {
        if self.window().is_none() {
            self.finish();
        }
        self.context.swap_buffers()
    }

    fn bind_new_framebuffer(&self) -> Result<()> {
        use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, RENDERBUFFER};
        let [width, height] = self.size.map(|side| side as i32);
        let gl = self.activate();
        // SAFETY: `activate` made the context current, and the objects belong to it. An invalid size
        // leaves the framebuffer incomplete.
        let status = unsafe {
            let storage = gl.create_renderbuffer().map_err(crate::Error::GlObject)?;
            let framebuffer = gl.create_framebuffer().map_err(crate::Error::GlObject)?;
            gl.bind_renderbuffer(RENDERBUFFER, Some(storage));
            gl.renderbuffer_storage(RENDERBUFFER, glow::RGBA8, width, height);
            gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(
                FRAMEBUFFER,
                COLOR_ATTACHMENT0,
                RENDERBUFFER,
                Some(storage),
            );
            gl.viewport(0, 0, width, height);
            gl.check_framebuffer_status(FRAMEBUFFER)
        };
        if status == glow::FRAMEBUFFER_COMPLETE {
            Ok(())
        } else {
            Err(Error::CanvasSize(self.size))
        }
    }
}

impl std::fmt::Debug for Canvas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Canvas").field("size", &self.size).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
