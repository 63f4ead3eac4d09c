//! Every drawing feature on WebGL 2, for the browser test.

use onedraw::benchmark::{DrawMethod, Painter, Scene, SceneKind};
use onedraw::{Color, Filter, Place, Renderer};
use wasm_bindgen::prelude::*;
use web_sys::WebGl2RenderingContext;

/// Draws the first frame of the benchmark's `showcase` scene, and returns the draw calls made.
#[wasm_bindgen(js_name = drawShowcase)]
pub fn draw_showcase(gl: &WebGl2RenderingContext) -> Result<u32, JsError> {
    let scene = Scene::new(SceneKind::Showcase, 1, None);
    let mut painter = Painter::new(&scene, DrawMethod::Single)?;
    let target = painter.atlas.add_target([2, 1], Filter::Nearest)?;
    let mut frame = painter.record(&scene, Painter::create_view([640, 360]));
    // The top left pixels come from a render target: a red one, then a green one.
    frame.draw_to(target, Color::hex(0xff0000), |pass| {
        pass.fill([1.0, 0.0, 1.0, 1.0], Color::hex(0x00ff00))
    });
    frame.sprite(target, Place::at([0.0; 2]).scale(2.0));

    let mut renderer = Renderer::from_webgl2(gl)?;
    // SAFETY: a WebGL context is always current.
    unsafe {
        let result = renderer.draw(&frame);
        renderer.destroy();
        Ok(result?.draw_calls)
    }
}
