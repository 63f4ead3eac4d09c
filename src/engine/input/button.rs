//! Buttons of all devices, and their serialised names.

use std::fmt;
use std::str::FromStr;

use serde::de::value::{Error as NameError, StrDeserializer};
use serde::{Deserialize, Serialize};
/// A physical key, named by its position on a US keyboard: `KeyA` is left of `KeyS` in every
/// layout.
pub use winit::keyboard::KeyCode as Key;

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The wheel, pressed.
    Middle,
    /// The secondary button.
    Right,
}

/// A gamepad button, named by its position. The left stick's four directions also count as buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[doc(alias = "GamepadButton")]
pub enum PadButton {
    /// The lower face button: A on an Xbox pad, cross on a PlayStation's.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The upper face button.
    North,
    /// The front left shoulder button.
    LeftShoulder,
    /// The front right shoulder button.
    RightShoulder,
    /// The left trigger, pulled.
    LeftTrigger,
    /// The right trigger, pulled.
    RightTrigger,
    /// Select, also called Back, View or Share.
    Select,
    /// Start, also called Menu or Options.
    Start,
    /// The left stick, pressed in.
    LeftThumb,
    /// The right stick, pressed in.
    RightThumb,
    /// Up on the d-pad.
    Up,
    /// Down on the d-pad.
    Down,
    /// Left on the d-pad.
    Left,
    /// Right on the d-pad.
    Right,
    /// The left stick, pushed up.
    StickUp,
    /// The left stick, pushed down.
    StickDown,
    /// The left stick, pushed left.
    StickLeft,
    /// The left stick, pushed right.
    StickRight,
}

impl PadButton {
    /// The four face buttons.
    pub const FACE: [Self; 4] = [Self::South, Self::East, Self::West, Self::North];
}

/// A key, a mouse button, or a button of any gamepad. Each of those types converts to it.
///
/// It displays, parses and serialises as one word.
///
/// ```
/// # use onedraw::engine::{Button, Key, PadButton};
/// assert_eq!(Button::from(PadButton::South).to_string(), "PadSouth");
/// assert_eq!("KeyA".parse(), Ok(Button::Key(Key::KeyA)));
/// assert_eq!(Button::from(Key::KeyA).label(), "A");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Button {
    /// On the keyboard.
    Key(Key),
    /// On the mouse.
    Mouse(MouseButton),
    /// On any pad.
    Pad(PadButton),
}

impl Button {
    /// Whether it is on a pad, rather than on the keyboard or the mouse.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// A name for display, such as `A`, `7`, `Arrow Left` or `Pad South`.
    pub fn label(self) -> String {
        let name = self.to_string();
        let name = name.trim_start_matches("Key").trim_start_matches("Digit");
        let mut label = String::new();
        for character in name.chars() {
            if !character.is_lowercase() && label.ends_with(char::is_lowercase) {
                label.push(' ');
            }
            label.push(character);
        }
        label
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::Pad(button) => write!(f, "Pad{button:?}"),
        }
    }
}

/// The error from parsing a [`Button`]. Holds the unrecognised name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no button is called {0:?}; names look like KeyA, Space, ArrowUp, MouseLeft or PadSouth")]
pub struct UnknownButton(pub String);

impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(name: &str) -> Result<Self, UnknownButton> {
        let variant = StrDeserializer::<NameError>::new;
        let button = if let Some(name) = name.strip_prefix("Mouse") {
            MouseButton::deserialize(variant(name)).map(Self::Mouse)
        } else if let Some(name) = name.strip_prefix("Pad") {
            PadButton::deserialize(variant(name)).map(Self::Pad)
        } else {
            Key::deserialize(variant(name)).map(Self::Key)
        };
        button.map_err(|_| UnknownButton(name.to_owned()))
    }
}

impl TryFrom<String> for Button {
    type Error = UnknownButton;

    fn try_from(name: String) -> Result<Self, UnknownButton> {
        name.parse()
    }
}

impl From<Button> for String {
    fn from(button: Button) -> Self {
        button.to_string()
    }
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}
