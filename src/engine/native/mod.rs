//! The engine's platform layer for Linux, Windows and macOS. `web` exports the same items.

mod attributes;
mod host;
mod pads;
mod screenshots;
mod signals;

use std::fmt::Display;
use std::io::{self, Write};

use winit::window::{Fullscreen, Window};

pub(super) use self::host::Host;
pub use self::pads::Pads;
pub(super) use self::screenshots::save_screenshot;
pub(super) use self::signals::SignalGuard;
use super::Error;

pub(super) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

pub(super) fn set_fullscreen(window: &Window, is_enabled: bool) {
    window.set_fullscreen(to_fullscreen_mode(is_enabled));
}

/// Borderless, because changing the video mode is slow and rearranges the desktop.
fn to_fullscreen_mode(is_enabled: bool) -> Option<Fullscreen> {
    is_enabled.then_some(Fullscreen::Borderless(None))
}

/// A clipboard that is unavailable or holds no text reads as empty.
pub(super) fn read_clipboard() -> String {
    arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).unwrap_or_default()
}

pub(super) fn log_message(message: impl Display) {
    // A failed write to standard error cannot be reported.
    let _ = writeln!(io::stderr(), "{message}");
}

/// Does nothing: the caller receives the error, and can print it.
pub(super) fn show_error(_: &Error) {}
