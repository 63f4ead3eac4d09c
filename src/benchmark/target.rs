//! A window or offscreen canvas whose loop the caller drives.

use std::mem;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowId};

use super::SCENE_SIZE;
use crate::engine::{Api, Canvas, Error, Input, Result};
use crate::math::Vec2;

/// The largest fraction of the monitor that the window uses. The rest is for title and task bars.
const MAX_MONITOR_FRACTION: f64 = 0.9;

/// The render target of `onedraw bench`, with its input.
pub struct Target {
    /// Has [`SCENE_SIZE`] physical pixels, unless the monitor is too small or the window is resized.
    pub canvas: Canvas,
    events: EventState,
    // Declared after `canvas`, whose context must be destroyed before the display connection.
    event_loop: Option<EventLoop<()>>,
}

#[derive(Default)]
struct EventState {
    input: Input,
    is_resized: bool,
    is_closed: bool,
}

/// Creates the window on the event loop's first iteration.
#[derive(Default)]
struct WindowFactory {
    canvas: Option<Result<Canvas>>,
    events: EventState,
}

impl Target {
    /// Creates an offscreen target.
    ///
    /// # Errors
    /// Those of [`Canvas::headless`].
    pub fn headless() -> Result<Self> {
        let canvas = Canvas::headless(SCENE_SIZE, Api::default())?;
        Ok(Self { canvas, events: EventState::default(), event_loop: None })
    }

    /// Opens a window without vsync.
    ///
    /// # Errors
    /// If there is no display or no suitable OpenGL.
    pub fn windowed() -> Result<Self> {
        let mut event_loop = Canvas::create_timing_event_loop()?;
        let mut factory = WindowFactory::default();
        while factory.canvas.is_none() && pump_events(&mut event_loop, &mut factory) {}
        let disconnected = || Error::Window("the display connection was lost".to_owned());
        let canvas = factory.canvas.ok_or_else(disconnected)??;
        Ok(Self { canvas, events: factory.events, event_loop: Some(event_loop) })
    }

    /// Whether frames are displayed.
    pub fn has_window(&self) -> bool {
        self.event_loop.is_some()
    }

    /// Swaps buffers, or calls `glFinish` if there is no window.
    ///
    /// # Errors
    /// [`Error::Context`] if the context is lost.
    pub fn present(&mut self) -> Result<()> {
        self.canvas.present_timed_frame()
    }

    /// Processes pending window events, and returns the input since the previous call. Returns
    /// `None` once the window has been closed.
    pub fn poll_input(&mut self) -> Option<Input> {
        if let Some(event_loop) = &mut self.event_loop
            && !pump_events(event_loop, &mut self.events)
        {
            self.events.is_closed = true;
        }
        if mem::take(&mut self.events.is_resized) {
            self.canvas.sync_window_size();
        }
        let input = self.events.input.clone();
        self.events.input.end_tick();
        (!self.events.is_closed).then_some(input)
    }
}

/// Dispatches pending events without blocking. Returns `false` if the event loop has exited.
fn pump_events(event_loop: &mut EventLoop<()>, handler: &mut impl ApplicationHandler) -> bool {
    matches!(event_loop.pump_app_events(Some(Duration::ZERO), handler), PumpStatus::Continue)
}

impl ApplicationHandler for WindowFactory {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let size = Vec2::from(SCENE_SIZE).cast::<f64>();
        // The smallest monitor counts, because the window manager may choose any.
        let scale = event_loop
            .available_monitors()
            .map(|monitor| Vec2::<f64>::from(<[f64; 2]>::from(monitor.size())) / size)
            .map(|ratio| ratio.x.min(ratio.y) * MAX_MONITOR_FRACTION)
            .filter(|&scale| scale > 0.0)
            .fold(1.0, f64::min);
        let attributes = Window::default_attributes()
            .with_title("onedraw: benchmark")
            .with_inner_size(PhysicalSize::<u32>::from((size * scale).to_array()));
        self.canvas = Some(Canvas::create_timing_window(event_loop, attributes));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.events.window_event(event_loop, id, event);
    }
}

impl ApplicationHandler for EventState {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.input.handle(&event);
        self.is_resized |= matches!(event, WindowEvent::Resized(_));
        self.is_closed |= event == WindowEvent::CloseRequested;
    }
}
