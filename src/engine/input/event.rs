//! Input events.

use super::{Button, PadId};

/// An input or window event since the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A button was pressed. It does not auto-repeat.
    Pressed(Button),
    /// A button was released.
    Released(Button),
    /// A character was typed in the active keyboard layout, or pasted. It auto-repeats. Ctrl and
    /// Cmd shortcuts type nothing.
    Text(char),
    /// The window lost keyboard focus. A game should pause.
    FocusLost,
    /// The window regained keyboard focus.
    FocusGained,
    /// A gamepad was connected, or was present at startup.
    PadConnected(PadId),
    /// A gamepad was disconnected.
    PadDisconnected(PadId),
    /// The gamepad just disconnected was [the active one](super::Input::pad_in_use). A game should
    /// pause.
    PadLost,
    /// The window entered (`true`) or left fullscreen.
    Fullscreen(bool),
}
