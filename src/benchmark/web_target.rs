//! The browser's counterpart of `target`.

use std::cell::RefCell;
use std::rc::Rc;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::EventLoopExtWebSys;
use winit::window::{Window, WindowAttributes, WindowId};

use super::SCENE_SIZE;
use crate::engine::{Api, Canvas, Error, Input, Notice, Pads, Page, Result};

/// The render target of `onedraw bench`, with its input. The page shows frames and receives input
/// only while the caller yields to the browser.
pub struct Target {
    /// Has [`SCENE_SIZE`] pixels, which the page scales to fit.
    pub canvas: Canvas,
    input: Rc<RefCell<Input>>,
    page: Option<(Page, Pads)>,
}

/// Passes the canvas's events to `input`.
struct InputForwarder {
    attributes: Option<WindowAttributes>,
    window: Option<Window>,
    input: Rc<RefCell<Input>>,
}

impl Target {
    /// Creates an offscreen target.
    ///
    /// # Errors
    /// Those of [`Canvas::headless`].
    pub fn headless() -> Result<Self> {
        let canvas = Canvas::headless(SCENE_SIZE, Api::default())?;
        Ok(Self { canvas, input: Rc::default(), page: None })
    }

    /// Covers the page until the target is dropped.
    ///
    /// # Errors
    /// If there is no WebGL 2.
    pub fn windowed() -> Result<Self> {
        let event_loop = EventLoop::new().map_err(|error| Error::Window(error.to_string()))?;
        let page = Page::open("onedraw: benchmark");
        let mut canvas =
            Canvas::on_element(page.get_canvas(), None).inspect_err(|_| page.remove())?;
        canvas.resize_window(SCENE_SIZE);
        let (attributes, input) = (Some(page.build_attributes()), Rc::default());
        event_loop.spawn_app(InputForwarder { attributes, window: None, input: Rc::clone(&input) });
        Ok(Self { canvas, input, page: Some((page, Pads::open(Notice::print))) })
    }

    /// Whether frames are displayed.
    pub fn has_window(&self) -> bool {
        self.page.is_some()
    }

    /// Waits until the frame has been drawn.
    ///
    /// # Errors
    /// None. A lost context fails the next draw.
    pub fn present(&mut self) -> Result<()> {
        self.canvas.finish();
        Ok(())
    }

    /// Returns the input since the previous call. It is never `None`, because no code runs once a page
    /// has been closed.
    pub fn poll_input(&mut self) -> Option<Input> {
        let mut input = self.input.borrow_mut();
        if let Some((_, pads)) = &mut self.page {
            pads.poll(&mut input);
        }
        let snapshot = input.clone();
        input.end_tick();
        Some(snapshot)
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        if let Some((page, _)) = &self.page {
            page.remove();
        }
    }
}

impl ApplicationHandler for InputForwarder {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(attributes) = self.attributes.take() {
            // It can fail only when it has to create the canvas.
            self.window = event_loop.create_window(attributes).ok();
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.input.borrow_mut().handle(&event);
    }
}
