//! The keys that the engine handles itself and hides from the app.

use winit::event::WindowEvent;
use winit::keyboard::{ModifiersState, PhysicalKey};

use crate::engine::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hotkey {
    ToggleStats,
    ToggleFullscreen,
    Screenshot,
    /// An auto-repeated or synthetic press of a hotkey. It is consumed and has no effect.
    Ignored,
}

impl Hotkey {
    pub(super) fn from_event(event: &WindowEvent, modifiers: ModifiersState) -> Option<Self> {
        let WindowEvent::KeyboardInput { event, is_synthetic, .. } = event else { return None };
        let PhysicalKey::Code(key) = event.physical_key else { return None };
        let hotkey = match key {
            _ if !event.state.is_pressed() => return None,
            Key::F3 => Self::ToggleStats,
            Key::F11 => Self::ToggleFullscreen,
            Key::Enter | Key::NumpadEnter if modifiers.alt_key() => Self::ToggleFullscreen,
            Key::F12 => Self::Screenshot,
            _ => return None,
        };
        Some(if event.repeat || *is_synthetic { Self::Ignored } else { hotkey })
    }
}
