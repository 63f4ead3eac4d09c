//! A snapshot of a pad's controls.

use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

use crate::engine::{PadButton, PadEvent, Stick};

/// The buttons of the Gamepad API's standard layout, by index.
const STANDARD_BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [
        South,
        East,
        West,
        North,
        LeftShoulder,
        RightShoulder,
        LeftTrigger,
        RightTrigger,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        Up,
        Down,
        Left,
        Right,
    ]
};
const STICKS: [Stick; 2] = [Stick::Left, Stick::Right];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PadState {
    /// In the order of `STANDARD_BUTTONS`.
    buttons: [bool; STANDARD_BUTTONS.len()],
    /// In the order of `STICKS`.
    pub(super) sticks: [[f32; 2]; 2],
}

impl PadState {
    /// A pad with an unknown layout is read as a standard one, except for the right stick: its third
    /// and fourth axes may be triggers, which do not rest at zero.
    pub(super) fn read(gamepad: &Gamepad) -> Self {
        let (buttons, axes) = (gamepad.buttons(), gamepad.axes());
        let is_down = |index: usize| {
            let button = buttons.get(index as u32);
            button.is_object() && button.unchecked_into::<GamepadButton>().pressed()
        };
        let axis_count = if gamepad.mapping() == GamepadMappingType::Standard { 4 } else { 2 };
        let read_axis = |index| {
            let value = axes.get(index).as_f64().filter(|value| value.is_finite());
            value.filter(|_| index < axis_count).unwrap_or(0.0) as f32
        };
        Self {
            buttons: std::array::from_fn(is_down),
            sticks: [[0, 1], [2, 3]].map(|indices| indices.map(read_axis)),
        }
    }

    pub(super) fn press(&mut self, button: PadButton) {
        for (is_down, candidate) in self.buttons.iter_mut().zip(STANDARD_BUTTONS) {
            *is_down |= candidate == button;
        }
    }

    pub(super) fn iter_down(self) -> impl Iterator<Item = PadButton> {
        let buttons = STANDARD_BUTTONS.into_iter().zip(self.buttons);
        buttons.filter_map(|(button, is_down)| is_down.then_some(button))
    }

    /// The events that turn `self` into `next`.
    pub(super) fn diff(self, next: Self) -> impl Iterator<Item = PadEvent> {
        let buttons = (0..STANDARD_BUTTONS.len())
            .filter(move |&index| self.buttons[index] != next.buttons[index])
            .map(move |index| PadEvent::Button(STANDARD_BUTTONS[index], next.buttons[index]));
        let sticks = (0..STICKS.len())
            .filter(move |&index| self.sticks[index] != next.sticks[index])
            .map(move |index| PadEvent::Stick(STICKS[index], next.sticks[index]));
        buttons.chain(sticks)
    }
}
