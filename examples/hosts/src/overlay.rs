//! The onedraw layer of `web/index.html`, which draws its own scene in JavaScript.

use onedraw::{Atlas, Batch, Filter, HostTexture, Place, Renderer, Sprite, View};
use wasm_bindgen::prelude::*;
use web_sys::{WebGl2RenderingContext, WebGlTexture};

use crate::Hud;

#[wasm_bindgen]
pub struct Overlay {
    atlas: Atlas,
    batch: Batch,
    hud: Hud,
    swatch: Sprite,
    renderer: Option<Renderer>,
}

#[wasm_bindgen]
impl Overlay {
    /// `texture` is the page's own 2x2 texture.
    #[wasm_bindgen(constructor)]
    pub fn new(gl: &WebGl2RenderingContext, texture: WebGlTexture) -> Result<Self, JsError> {
        let mut atlas = Atlas::default();
        let hud = Hud::new(&mut atlas).map_err(|error| JsError::new(&error.to_string()))?;
        let swatch = atlas.add_host_texture([2, 2], Filter::Nearest)?;
        let renderer = Some(create_renderer(gl, texture)?);
        Ok(Self { atlas, batch: Batch::default(), hud, swatch, renderer })
    }

    /// Recreates the renderer after a context loss. Sprites and fonts remain valid.
    pub fn restore(
        &mut self,
        gl: &WebGl2RenderingContext,
        texture: WebGlTexture,
    ) -> Result<(), JsError> {
        self.renderer = Some(create_renderer(gl, texture)?);
        Ok(())
    }

    pub fn draw(&mut self, width: u32, height: u32) -> Result<(), JsError> {
        let renderer =
            self.renderer.as_mut().ok_or_else(|| JsError::new("the renderer is destroyed"))?;
        let mut frame = self.batch.begin(&mut self.atlas, View::new([width, height]));
        self.hud.record(&mut frame, "WebGL 2");
        frame.sprite(self.swatch, Place::at([8.0, 72.0]).scale(16.0));
        // SAFETY: a WebGL context is always current.
        unsafe { renderer.draw(&frame) }?;
        Ok(())
    }

    /// Frees the GL objects. After a context loss, call it before the context is restored: a
    /// restored context reports an error for deleting the old objects.
    #[wasm_bindgen(js_name = destroyRenderer)]
    pub fn destroy_renderer(&mut self) {
        if let Some(renderer) = self.renderer.take() {
            // SAFETY: a WebGL context is always current.
            unsafe { renderer.destroy() };
        }
    }
}

fn create_renderer(
    gl: &WebGl2RenderingContext,
    texture: WebGlTexture,
) -> onedraw::Result<Renderer> {
    let mut renderer = Renderer::from_webgl2(gl)?;
    renderer.set_host_texture(Some(HostTexture::uploaded(texture)));
    Ok(renderer)
}
