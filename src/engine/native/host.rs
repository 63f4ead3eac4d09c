//! The desktop's part of the main loop.

use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use super::attributes::build_attributes;
use crate::engine::{Canvas, Input, Mode, Result, Settings, Summary};

pub(in crate::engine) struct Host {
    /// The state that the window last reported, which lags behind a request.
    was_fullscreen: bool,
}

impl Host {
    /// Whether the platform limits redraws to the refresh rate. Vsync is not reliable enough.
    pub const PACES_FRAMES: bool = false;

    pub fn open(settings: &Settings) -> Self {
        Self { was_fullscreen: settings.fullscreen }
    }

    pub fn create_event_loop() -> Result<EventLoop<()>, EventLoopError> {
        let mut builder = EventLoop::builder();
        // Lets a game's tests, which do not run on the main thread, open a window.
        #[cfg(target_os = "linux")]
        winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
        builder.build()
    }

    pub fn create_canvas(
        &self,
        event_loop: &ActiveEventLoop,
        settings: &Settings,
    ) -> Result<Canvas> {
        let has_vsync = settings.mode == Mode::Window;
        Canvas::windowed(
            event_loop,
            build_attributes(event_loop, settings),
            settings.api,
            has_vsync,
        )
    }

    pub fn handle_event(&mut self, event: &WindowEvent, canvas: &mut Canvas, input: &mut Input) {
        let WindowEvent::Resized(size) = *event else { return };
        canvas.resize_window(size.into());
        // The window manager may have made this change.
        let is_fullscreen = canvas.window().and_then(Window::fullscreen).is_some();
        if std::mem::replace(&mut self.was_fullscreen, is_fullscreen) != is_fullscreen {
            input.set_fullscreen(is_fullscreen);
        }
    }

    /// Returns whether `canvas` can be drawn to.
    pub fn prepare_frame(&mut self, _: &mut Canvas, _: &mut Input) -> Result<bool> {
        Ok(true)
    }

    /// Whether a frame's error is due to a lost context that the platform will restore.
    pub fn is_context_lost(&self, _: &Canvas) -> bool {
        false
    }

    /// Called when the event loop exits. `finish` shuts the app down and returns the run's result.
    /// It is not called here, because `run` returns that result to its caller.
    pub fn end_run(&mut self, _finish: impl FnOnce() -> Result<Summary>) {}
}
