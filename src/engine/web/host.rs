//! The browser's part of the main loop.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlCanvasElement};
use winit::error::EventLoopError;
use winit::event::{Touch, TouchPhase, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use super::page::{self, Page, State};
use super::{fullscreen, get_document, get_window, show_error};
use crate::engine::{Canvas, Error, Input, MouseButton, Result, Settings, Summary};

pub(in crate::engine) struct Host {
    page: Page,
    changes: Rc<PendingChanges>,
    /// The touch that acts as the mouse.
    primary_touch_id: Option<u64>,
    listeners: Vec<EventListener>,
}

/// What the DOM listeners have seen since the last frame.
#[derive(Default)]
struct PendingChanges {
    is_fullscreen_settled: Cell<bool>,
    was_context_lost: Cell<bool>,
    pasted_text: RefCell<String>,
}

impl Host {
    /// Redraws follow `requestAnimationFrame`.
    pub const PACES_FRAMES: bool = true;

    pub fn open(settings: &Settings) -> Self {
        let (page, changes) = (Page::open(&settings.title), Rc::<PendingChanges>::default());
        // A page cannot start in fullscreen, so the first frame corrects `Settings::fullscreen`.
        changes.is_fullscreen_settled.set(true);
        let mut host = Self { page, changes, primary_touch_id: None, listeners: Vec::new() };
        host.listen_to_document();
        host.listen_to_context();
        host
    }

    fn listen_to_document(&mut self) {
        let document = get_document();
        for name in fullscreen::RESULT_EVENTS {
            let changes = Rc::clone(&self.changes);
            let on_result = move |_: &_| changes.is_fullscreen_settled.set(true);
            self.listeners.push(EventListener::new(&document, name, on_result));
        }
        let changes = Rc::clone(&self.changes);
        self.listeners.push(EventListener::new(&document, "paste", move |event| {
            let clipboard = event.dyn_ref().and_then(ClipboardEvent::clipboard_data);
            let text = clipboard.and_then(|clipboard| clipboard.get_data("text/plain").ok());
            changes.pasted_text.replace(text.unwrap_or_default());
        }));
        // A phone hides a tab without a `blur` event, and a game pauses when it loses focus.
        let canvas = self.page.get_canvas().clone();
        self.listeners.push(EventListener::new(&document, "visibilitychange", move |_| {
            set_focus(&canvas, !get_document().hidden());
        }));
    }

    fn listen_to_context(&mut self) {
        let target = self.page.get_canvas();
        let (canvas, changes) = (target.clone(), Rc::clone(&self.changes));
        let on_lost = move |event: &web_sys::Event| {
            // This asks the browser to restore the context.
            event.prevent_default();
            changes.was_context_lost.set(true);
            page::set_state(State::ContextLost);
            set_focus(&canvas, false);
        };
        let canvas = target.clone();
        let on_restored = move |_: &_| {
            page::set_state(State::Running);
            set_focus(&canvas, true);
        };
        let options = EventListenerOptions::enable_prevent_default();
        self.listeners.extend([
            EventListener::new_with_options(target, "webglcontextlost", options, on_lost),
            EventListener::new(target, "webglcontextrestored", on_restored),
        ]);
    }

    pub fn create_event_loop() -> Result<EventLoop<()>, EventLoopError> {
        EventLoop::new()
    }

    pub fn create_canvas(&self, event_loop: &ActiveEventLoop, _: &Settings) -> Result<Canvas> {
        let window = event_loop.create_window(self.page.build_attributes());
        Canvas::on_element(self.page.get_canvas(), Some(window.map_err(Error::from_window_error)?))
    }

    /// Makes the first finger on the canvas act as the mouse, with its left button down.
    pub fn handle_event(&mut self, event: &WindowEvent, _: &mut Canvas, input: &mut Input) {
        let WindowEvent::Touch(Touch { id, phase, location, .. }) = *event else { return };
        if phase == TouchPhase::Started {
            self.primary_touch_id.get_or_insert(id);
        }
        if self.primary_touch_id != Some(id) {
            return;
        }
        match phase {
            TouchPhase::Started | TouchPhase::Moved => {
                input.move_mouse(location.into());
                input.press(MouseButton::Left);
            }
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.primary_touch_id = None;
                input.release(MouseButton::Left);
            }
        }
    }

    /// Returns whether `canvas` can be drawn to.
    pub fn prepare_frame(&mut self, canvas: &mut Canvas, input: &mut Input) -> Result<bool> {
        if self.is_context_lost(canvas) {
            return Ok(false);
        }
        if self.changes.was_context_lost.take() {
            canvas.recreate_renderer()?;
        }
        if self.changes.is_fullscreen_settled.take()
            || input.is_fullscreen() && !fullscreen::is_available()
        {
            input.set_fullscreen(fullscreen::is_active());
        }
        input.paste_text(&self.changes.pasted_text.take());
        // Resizing clears the canvas. `Resized` arrives after the frame has been drawn, so resizing
        // there would flicker.
        if let Some(size) = canvas.window().map(|window| self.measure_canvas(window))
            && size != canvas.size()
        {
            canvas.resize_window(size);
        }
        Ok(true)
    }

    /// The canvas's size in device pixels.
    ///
    /// winit has the exact size, but not before the first layout, and device emulation makes it
    /// report CSS pixels. It is therefore used only to remove the rounding error of an estimate.
    fn measure_canvas(&self, window: &Window) -> [u32; 2] {
        let (rect, ratio) =
            (self.page.get_canvas().get_bounding_client_rect(), get_window().device_pixel_ratio());
        let estimate = [rect.width(), rect.height()].map(|side| (side * ratio).round() as u32);
        let exact = <[u32; 2]>::from(window.inner_size());
        let is_consistent = (0..2).all(|axis| exact[axis].abs_diff(estimate[axis]) <= 1);
        if is_consistent { exact } else { estimate }
    }

    /// Whether a frame's error is due to a lost context that the platform will restore.
    pub fn is_context_lost(&self, canvas: &Canvas) -> bool {
        canvas.is_context_lost()
    }

    /// Called when the event loop exits. `finish` shuts the app down and returns the run's result.
    /// The page shows that result, because `run` does not return.
    pub fn end_run(&mut self, finish: impl FnOnce() -> Result<Summary>) {
        self.listeners.clear();
        match finish() {
            Ok(_) => page::set_state(State::Ended),
            Err(error) => show_error(&error),
        }
    }
}

fn set_focus(canvas: &HtmlCanvasElement, has_focus: bool) {
    // Neither method throws for a canvas.
    let _ = if has_focus { canvas.focus() } else { canvas.blur() };
}
