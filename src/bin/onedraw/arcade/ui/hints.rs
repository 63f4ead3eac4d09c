//! The button hints at the bottom of a screen.

use std::cell::RefCell;
use std::collections::HashMap;

use arrayvec::ArrayString;
use onedraw::engine::{Button, Key, PadButton};
use onedraw::{Color, Frame};

use super::{BORDER, CENTER_X, DIM, GOLD, HEIGHT, LABEL, SMALL_TEXT_SIZE, Theme, left_aligned};
use crate::arcade::Arcade;
use crate::storage::Action;

const TOP: f32 = HEIGHT - 24.0;
const ICON_HEIGHT: f32 = 22.0;
const PADDING: f32 = 6.0;
const GAP: f32 = 26.0;

/// Resolves to a key or a pad button, according to the device in use.
#[derive(Clone, Copy)]
pub enum Hint {
    Confirm,
    Back,
    Horizontal,
    Vertical,
    Start,
    /// The first button that the player has bound to an action.
    Bound(Action),
    Button(Button),
    /// A label with no button.
    Label,
}

/// Draws each hint's icon and label. A hint with an empty label shares the next one's.
pub fn draw_hints(frame: &mut Frame<'_>, arcade: &Arcade, hints: &[(Hint, &str)], opacity: f32) {
    let theme = &arcade.theme;
    let label_width = |label: &str| match label {
        "" => 0.0,
        _ => theme.measure_width(label, SMALL_TEXT_SIZE) + GAP,
    };
    let width =
        |&(hint, label): &(Hint, &str)| hint.resolve_icon(arcade).width(theme) + label_width(label);
    let mut x = (CENTER_X - (hints.iter().map(width).sum::<f32>() - GAP) / 2.0).round();
    for &(hint, label) in hints {
        let icon = hint.resolve_icon(arcade);
        icon.draw(frame, theme, x, opacity);
        x += icon.width(theme);
        theme.draw_text(
            frame,
            label,
            left_aligned([x, TOP + 4.0], LABEL.faded(opacity)).size(SMALL_TEXT_SIZE),
        );
        x += label_width(label);
    }
}

impl Hint {
    fn resolve_icon(self, arcade: &Arcade) -> ButtonIcon {
        let get_icon = |button| arcade.theme.button_icons.get_icon(button);
        let for_device = |key: Key, pad: PadButton| {
            get_icon(if arcade.uses_pad { pad.into() } else { key.into() })
        };
        match self {
            Self::Confirm => for_device(Key::Enter, PadButton::South),
            Self::Back => for_device(Key::Escape, PadButton::East),
            Self::Horizontal => ButtonIcon::from_name("< >"),
            Self::Vertical => ButtonIcon::from_name("Down"),
            Self::Start => for_device(Key::Enter, PadButton::Start),
            Self::Bound(action) => {
                let mut buttons = arcade.settings.controls.buttons(action).iter().copied();
                buttons
                    .find(|button| button.is_pad() == arcade.uses_pad)
                    .map_or(ButtonIcon::None, get_icon)
            }
            Self::Button(button) => get_icon(button),
            Self::Label => ButtonIcon::None,
        }
    }
}

/// Memoizes each button's icon, because formatting its name allocates.
#[derive(Default)]
pub struct ButtonIconCache(RefCell<HashMap<Button, ButtonIcon>>);

impl ButtonIconCache {
    fn get_icon(&self, button: Button) -> ButtonIcon {
        *self.0.borrow_mut().entry(button).or_insert_with(|| ButtonIcon::from_button(button))
    }
}

#[derive(Clone, Copy)]
enum ButtonIcon {
    None,
    Named(ArrayString<32>),
    /// Vendors label the face buttons differently, so the icon shows the button's position.
    Face(PadButton),
}

impl ButtonIcon {
    fn from_button(button: Button) -> Self {
        match button {
            Button::Pad(button) if PadButton::FACE.contains(&button) => Self::Face(button),
            _ => Self::from_name(&format_button(button)),
        }
    }

    fn from_name(name: &str) -> Self {
        ArrayString::from(name).map_or(Self::None, Self::Named)
    }

    /// Includes the trailing padding.
    fn width(&self, theme: &Theme) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Named(name) => theme.measure_width(name, SMALL_TEXT_SIZE) + 3.0 * PADDING,
            Self::Face(_) => ICON_HEIGHT + PADDING,
        }
    }

    fn draw(&self, frame: &mut Frame<'_>, theme: &Theme, x: f32, opacity: f32) {
        match self {
            Self::None => {}
            Self::Named(name) => {
                let width = self.width(theme) - PADDING;
                frame.fill([x, TOP + 2.0, width, ICON_HEIGHT - 4.0], BORDER.faded(opacity));
                frame.fill([x + 2.0, TOP, width - 4.0, ICON_HEIGHT], BORDER.faded(opacity));
                let style = left_aligned([x + PADDING, TOP + 4.0], Color::WHITE.faded(opacity));
                theme.draw_text(frame, name, style.size(SMALL_TEXT_SIZE));
            }
            Self::Face(highlighted) => {
                let offsets = [[11.0, 18.0], [18.0, 11.0], [4.0, 11.0], [11.0, 4.0]];
                for (button, [dx, dy]) in PadButton::FACE.into_iter().zip(offsets) {
                    let color = if button == *highlighted { GOLD } else { DIM };
                    frame.circle([x + dx, TOP + dy], 4.0, color.faded(opacity));
                }
            }
        }
    }
}

/// The button's label without its device prefix.
pub fn format_button(button: Button) -> String {
    match button {
        Button::Key(Key::Escape) => "Esc".to_owned(),
        Button::Key(Key::ShiftLeft) => "L Shift".to_owned(),
        Button::Key(Key::ShiftRight) => "R Shift".to_owned(),
        Button::Pad(PadButton::LeftShoulder) => "LB".to_owned(),
        Button::Pad(PadButton::RightShoulder) => "RB".to_owned(),
        Button::Pad(PadButton::LeftTrigger) => "LT".to_owned(),
        Button::Pad(PadButton::RightTrigger) => "RT".to_owned(),
        _ => button.label().trim_start_matches("Pad ").trim_start_matches("Arrow ").to_owned(),
    }
}
