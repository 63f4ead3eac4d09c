//! An eframe program that draws with onedraw in a paint callback. eframe uses a different version
//! of glow, so the renderer is created from its loader function.

use std::sync::{Arc, Mutex};

use eframe::egui::{self, Color32, PaintCallback, PaintCallbackInfo, Rect, pos2, vec2};
use eframe::egui_glow::CallbackFn;
use onedraw::{Atlas, Batch, Renderer, View};
use onedraw_hosts::{Hud, Result, SIZE, is_bare};

struct Layer {
    renderer: Renderer,
    atlas: Atlas,
    batch: Batch,
    hud: Hud,
}

impl Layer {
    fn new(creation: &eframe::CreationContext<'_>) -> Result<Self> {
        let loader = creation.get_proc_address.as_deref().ok_or("eframe is not on OpenGL")?;
        // SAFETY: eframe's context is current while it creates the app.
        let renderer = unsafe { Renderer::from_loader(loader) }?;
        let mut atlas = Atlas::default();
        let hud = Hud::new(&mut atlas)?;
        Ok(Self { renderer, atlas, batch: Batch::default(), hud })
    }

    /// # Safety
    /// eframe's context must be current.
    unsafe fn paint(&mut self, info: &PaintCallbackInfo) -> Result {
        let pixels = info.viewport_in_pixels();
        let size = [pixels.width_px, pixels.height_px].map(i32::unsigned_abs);
        let view = View::scaled(size, info.pixels_per_point.into())
            .at_viewport([pixels.left_px, pixels.from_bottom_px])
            // egui clips with the scissor test.
            .scissored();

        let mut frame = self.batch.begin(&mut self.atlas, view);
        self.hud.record(&mut frame, "eframe");
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.renderer.draw(&frame) }?;
        Ok(())
    }
}

/// Holds the layer until `on_exit` destroys it.
struct Host(Arc<Mutex<Option<Layer>>>);

impl eframe::App for Host {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.painter().rect_filled(ui.max_rect(), 0.0, Color32::from_gray(30));
        ui.heading("An egui heading, with a paint callback under it");
        let rect = Rect::from_min_size(pos2(40.0, 60.0), vec2(400.0, 200.0));
        ui.painter().rect_filled(rect, 8.0, Color32::from_rgb(60, 140, 160));

        if !is_bare() {
            let layer = self.0.clone();
            let callback = CallbackFn::new(move |info, _| {
                if let Some(layer) = &mut *layer.lock().unwrap() {
                    // SAFETY: eframe's context is current during a callback.
                    unsafe { layer.paint(&info) }.expect("the frame should draw");
                }
            });
            ui.painter().add(PaintCallback { rect, callback: Arc::new(callback) });
        }

        let badge = Rect::from_min_size(rect.min + vec2(140.0, 40.0), vec2(40.0, 40.0));
        ui.painter().rect_filled(badge, 0.0, Color32::from_rgb(255, 153, 0));
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some(layer) = self.0.lock().unwrap().take() {
            // SAFETY: eframe's context is current during `on_exit`.
            unsafe { layer.renderer.destroy() };
        }
    }
}

fn main() -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size(SIZE.map(|side| side as f32));
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native(
        "onedraw in eframe",
        options,
        Box::new(|creation| Ok(Box::new(Host(Arc::new(Mutex::new(Some(Layer::new(creation)?))))))),
    )
}
