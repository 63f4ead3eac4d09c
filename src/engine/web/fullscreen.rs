//! Fullscreen for the whole document. winit's would cover only the canvas, and so hide the touch
//! controls.

use super::get_document;

/// One of these events follows each request that asks for a change.
pub(super) const RESULT_EVENTS: [&str; 2] = ["fullscreenchange", "fullscreenerror"];

pub(super) fn is_available() -> bool {
    get_document().fullscreen_enabled()
}

pub(super) fn is_active() -> bool {
    get_document().fullscreen_element().is_some()
}

/// A browser refuses to enter fullscreen unless the user has just pressed or tapped something.
pub(super) fn request_change(is_enabled: bool) {
    let document = get_document();
    match (is_active(), is_enabled) {
        (false, true) => drop(document.document_element().map(|root| root.request_fullscreen())),
        (true, false) => document.exit_fullscreen(),
        _ => {}
    }
}
