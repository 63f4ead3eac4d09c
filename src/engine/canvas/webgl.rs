//! Creates WebGL 2 contexts, on the page and offscreen.

use std::num::NonZeroU32;

use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};
use winit::window::Window;

use super::{Api, Canvas};
use crate::Renderer;
use crate::engine::platform::get_document;
use crate::engine::{Error, Result};

/// `UNMASKED_RENDERER_WEBGL`, of `WEBGL_debug_renderer_info`.
const UNMASKED_RENDERER: u32 = 0x9246;

/// A WebGL 2 context and its `<canvas>`.
pub(super) struct Context {
    raw: WebGl2RenderingContext,
    element: HtmlCanvasElement,
    window: Option<Window>,
}

impl Context {
    fn new(element: HtmlCanvasElement, window: Option<Window>) -> Result<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_alpha(false);
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let raw = element.get_context_with_context_options("webgl2", &attributes).ok().flatten();
        Ok(Self { raw: raw.ok_or(Error::NoWebGl2)?.unchecked_into(), element, window })
    }

    pub(super) fn headless(_: Api) -> Result<Self> {
        let element = get_document().create_element("canvas").expect("the tag name is valid");
        Self::new(element.unchecked_into(), None)
    }

    pub(super) fn create_renderer(&self) -> Result<(Renderer, glow::Context)> {
        // The renderer comes first: it returns an error for a lost context, where glow panics.
        Ok((
            Renderer::from_webgl2(&self.raw)?,
            glow::Context::from_webgl2_context(self.raw.clone()),
        ))
    }

    /// A WebGL context is always current.
    pub(super) fn make_current(&self) -> Result<()> {
        Ok(())
    }

    /// Chromium and Safari report "WebKit WebGL" as `GL_RENDERER`.
    pub(super) unsafe fn get_renderer_name(&self, _: &glow::Context) -> String {
        let has_debug_info =
            matches!(self.raw.get_extension("WEBGL_debug_renderer_info"), Ok(Some(_)));
        let parameter = if has_debug_info { UNMASKED_RENDERER } else { glow::RENDERER };
        self.raw.get_parameter(parameter).ok().and_then(|name| name.as_string()).unwrap_or_default()
    }

    /// Reads a pixel, because browsers implement `finish` as `flush`.
    pub(super) unsafe fn finish(&self, _: &glow::Context) {
        let (format, kind, mut pixel) = (glow::RGBA, glow::UNSIGNED_BYTE, [0; 4]);
        // WebGL reports failures through `getError`, and never throws here.
        let _ = self.raw.read_pixels_with_opt_u8_array(0, 0, 1, 1, format, kind, Some(&mut pixel));
    }

    pub(super) fn window(&self) -> Option<&Window> {
        self.window.as_ref()
    }

    pub(super) fn resize(&self, [width, height]: [NonZeroU32; 2]) {
        self.element.set_width(width.get());
        self.element.set_height(height.get());
    }

    /// The browser presents the canvas when control returns to it.
    pub(super) fn swap_buffers(&self) -> Result<()> {
        Ok(())
    }
}

impl Canvas {
    /// Creates a canvas that draws to `element`, at the element's current resolution.
    pub(crate) fn on_element(element: &HtmlCanvasElement, window: Option<Window>) -> Result<Self> {
        Self::new(Context::new(element.clone(), window)?, [element.width(), element.height()])
    }

    pub(in crate::engine) fn is_context_lost(&self) -> bool {
        self.context.raw.is_context_lost()
    }

    /// Replaces the renderer after the context has been restored. The next frame uploads its atlas.
    pub(in crate::engine) fn recreate_renderer(&mut self) -> Result<()> {
        let (mut renderer, gl) = self.context.create_renderer()?;
        renderer.disarm_leak_check();
        (self.renderer, self.gl, self.owns_context) = (renderer.into(), gl, false.into());
        Ok(())
    }
}
