//! The engine's platform layer for browsers. `native` exports the same items.

mod fullscreen;
mod host;
mod pads;
mod page;
mod screenshots;

use std::fmt::Display;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Document, console, js_sys};
use winit::window::Window;

pub(super) use self::host::Host;
pub use self::pads::Pads;
pub(crate) use self::page::Page;
pub(super) use self::screenshots::save_screenshot;
use super::{Error, Result};

// winit leaves `run` by throwing a JavaScript exception, and keeps using the callers' stack frames.
#[cfg(panic = "unwind")]
compile_error!("in a browser the engine needs `panic = \"abort\"`, which is the target's default");

/// A page receives no signals.
pub(super) struct SignalGuard(());

impl SignalGuard {
    pub(super) fn new() -> Result<Self> {
        Ok(Self(()))
    }

    pub(super) fn is_quit_requested(&self) -> bool {
        false
    }
}

/// winit's method sets only an attribute of the canvas.
pub(super) fn set_title(_: &Window, title: &str) {
    get_document().set_title(title);
}

pub(super) fn set_fullscreen(_: &Window, is_enabled: bool) {
    fullscreen::request_change(is_enabled);
}

/// Always empty. A page receives the clipboard only in a `paste` event, which [`Host`] handles.
pub(super) fn read_clipboard() -> String {
    String::new()
}

pub(super) fn log_message(message: impl Display) {
    console::warn_1(&message.to_string().into());
}

/// Shows `error` on the page. An error that `main` returns is printed nowhere.
pub(super) fn show_error(error: &Error) {
    page::show_failure(&error.to_string());
}

pub(super) fn get_window() -> web_sys::Window {
    web_sys::window().expect("the engine must run on the page's main thread")
}

pub(super) fn get_document() -> Document {
    get_window().document().expect("a window has a document")
}

/// The message of a JavaScript exception.
pub(super) fn describe_exception(exception: &JsValue) -> String {
    match exception.dyn_ref::<js_sys::Error>() {
        Some(error) => error.message().into(),
        None => format!("{exception:?}"),
    }
}
