//! Menu input. These buttons cannot be rebound, so no setting can make the menus unusable.

use onedraw::engine::{Input, Key, PadButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuInput {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl MenuInput {
    /// Whether it was pressed on this tick. Directions auto-repeat while held.
    pub fn is_triggered(self, input: &Input) -> bool {
        self.is_triggered_while_typing(input) || self.is_pressed(input, self.bindings().1)
    }

    /// Like [`Self::is_triggered`], but ignores the keys that edit text.
    pub fn is_triggered_while_typing(self, input: &Input) -> bool {
        let (keys, _, pad_buttons) = self.bindings();
        keys.iter().any(|&key| self.is_pressed(input, key))
            || pad_buttons.iter().any(|&button| self.is_pressed(input, button))
    }

    /// -1 for left, 1 for right, and 0 for both or neither.
    pub fn horizontal_axis(input: &Input) -> i8 {
        i8::from(Self::Right.is_triggered(input)) - i8::from(Self::Left.is_triggered(input))
    }

    fn is_pressed(self, input: &Input, button: impl Into<onedraw::engine::Button>) -> bool {
        match self {
            Self::Confirm | Self::Back => input.pressed(button),
            _ => input.repeated(button),
        }
    }

    /// Returns the keys, the key that also edits text, and the pad buttons.
    fn bindings(self) -> (&'static [Key], Key, [PadButton; 2]) {
        use PadButton as Pad;
        match self {
            Self::Up => (&[Key::ArrowUp], Key::KeyW, [Pad::Up, Pad::StickUp]),
            Self::Down => (&[Key::ArrowDown], Key::KeyS, [Pad::Down, Pad::StickDown]),
            Self::Left => (&[Key::ArrowLeft], Key::KeyA, [Pad::Left, Pad::StickLeft]),
            Self::Right => (&[Key::ArrowRight], Key::KeyD, [Pad::Right, Pad::StickRight]),
            Self::Confirm => {
                (&[Key::Enter, Key::NumpadEnter], Key::Space, [Pad::South, Pad::Start])
            }
            Self::Back => (&[Key::Escape], Key::Backspace, [Pad::East, Pad::Select]),
        }
    }
}
