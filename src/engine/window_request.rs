//! Changes that an app can make to its window.

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

use super::platform;

/// A change to the window. In a headless run, only [`Input::is_fullscreen`](super::Input::is_fullscreen)
/// is affected.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowRequest {
    /// Enters (`true`) or leaves fullscreen.
    Fullscreen(bool),
    /// Sets the title.
    Title(String),
    /// Shows (`true`) or hides the mouse cursor.
    #[doc(alias = "cursor")]
    Pointer(bool),
    /// Enables input methods for a text field at this x, y, width and height in window pixels, or
    /// disables them. While one is composing, it takes the keys.
    #[doc(alias = "IME")]
    InputMethod(Option<[i32; 4]>),
}

impl WindowRequest {
    pub(super) fn apply_to(&self, window: &Window) {
        match self {
            Self::Fullscreen(is_enabled) => platform::set_fullscreen(window, *is_enabled),
            Self::Title(title) => platform::set_title(window, title),
            Self::Pointer(is_visible) => window.set_cursor_visible(*is_visible),
            Self::InputMethod(field) => {
                window.set_ime_allowed(field.is_some());
                if let Some([x, y, width, height]) = *field {
                    window.set_ime_cursor_area(
                        PhysicalPosition::new(x, y),
                        PhysicalSize::new(width, height),
                    );
                }
            }
        }
    }
}
