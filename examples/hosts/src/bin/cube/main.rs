//! A winit and glutin program with a 3D scene. onedraw adds depth-tested trees and a HUD. Drag to
//! orbit the camera.

mod layer;
mod world;

use std::num::NonZeroU32;
use std::sync::Arc;

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use onedraw::glow;
use onedraw_hosts::{Result, SIZE, is_bare};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

use layer::Layer;
use world::World;

struct Host {
    world: World,
    layer: Option<Layer>,
    cursor_x: f64,
    is_dragging: bool,
    context: PossiblyCurrentContext,
    // Declared before `window`, so that it is dropped before the window that it refers to.
    surface: Surface<WindowSurface>,
    window: Window,
}

fn main() -> Result {
    let event_loop = EventLoop::new()?;
    let mut host = Host::open(&event_loop)?;
    Ok(event_loop.run_app(&mut host)?)
}

impl Host {
    fn open(event_loop: &EventLoop<()>) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("onedraw in winit and glutin")
            .with_inner_size(PhysicalSize::<u32>::from(SIZE))
            .with_resizable(false);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, ConfigTemplateBuilder::new().with_depth_size(24), |mut configs| {
                configs.next().expect("the display has a config with a depth buffer")
            })
            .map_err(|error| error.to_string())?;
        let window = window.ok_or("no window")?;
        let context_attributes =
            ContextAttributesBuilder::new().build(Some(window.window_handle()?.as_raw()));
        let display = config.display();

        // SAFETY: the window outlives its surface, and the context stays current from here on.
        unsafe {
            let surface = window.build_surface_attributes(Default::default())?;
            let surface = display.create_window_surface(&config, &surface)?;
            let context =
                display.create_context(&config, &context_attributes)?.make_current(&surface)?;
            // If the driver rejects vsync, the only effect is tearing.
            let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let gl = Arc::new(gl);
            let world = World::new(gl.clone())?;
            let layer = if is_bare() { None } else { Some(Layer::new(gl)?) };
            Ok(Self { world, layer, cursor_x: 0.0, is_dragging: false, context, surface, window })
        }
    }

    fn draw(&mut self) -> Result {
        // SAFETY: the context is current.
        unsafe {
            self.world.draw();
            if let Some(layer) = &mut self.layer {
                layer.draw(self.world.view_projection())?;
            }
            self.world.draw_badge();
        }
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::MouseInput { state, .. } => self.is_dragging = state.is_pressed(),
            WindowEvent::CursorMoved { position, .. } => {
                if self.is_dragging {
                    self.world.yaw += (self.cursor_x - position.x) as f32 / 100.0;
                    self.window.request_redraw();
                }
                self.cursor_x = position.x;
            }
            WindowEvent::RedrawRequested => self.draw().expect("the frame should draw"),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(layer) = self.layer.take() {
            // SAFETY: the context is current.
            unsafe { layer.destroy() };
        }
    }
}
