//! The window operations that the benchmark needs. It runs its own loop, to time each GL call and
//! to finish on schedule while its window is hidden.

use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowAttributes;

use super::{Api, Canvas};
use crate::engine::{Error, Result};

impl Canvas {
    pub(crate) fn create_timing_event_loop() -> Result<EventLoop<()>> {
        EventLoop::new().map_err(Error::from_window_error)
    }

    /// Opens a window without vsync.
    pub(crate) fn create_timing_window(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
    ) -> Result<Self> {
        Self::windowed(event_loop, attributes, Api::default(), false)
    }

    /// Swaps buffers, or calls `glFinish` if there is no window.
    pub(crate) fn present_timed_frame(&mut self) -> Result<()> {
        self.present()
    }

    /// Resizes the surface to the window's current size.
    pub(crate) fn sync_window_size(&mut self) {
        if let Some(size) = self.window().map(|window| window.inner_size()) {
            self.resize_window(size.into());
        }
    }
}
