//! Maps gilrs events to the standard layout, with or without a known controller mapping.

use std::ops::Range;

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

use crate::engine::{PadButton, PadEvent, Stick};

/// The most common meaning of each button index, for a gamepad with no mapping.
const UNMAPPED_BUTTONS: [PadButton; 12] = {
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
    ]
};
const D_PAD_X: [PadButton; 2] = [PadButton::Left, PadButton::Right];
const D_PAD_Y: [PadButton; 2] = [PadButton::Up, PadButton::Down];
/// A trigger keeps its state within this range. The range is above 0.5, because on an unknown
/// gamepad gilrs may report a centred axis as a trigger.
const TRIGGER_HYSTERESIS: Range<f32> = 0.6..0.7;

pub(super) struct PadMapper {
    has_known_buttons: bool,
    sticks: [[f32; 2]; 2],
}

impl PadMapper {
    /// Returns `None` for a device that is listed as a joystick but is not one.
    pub(super) fn new(gilrs: &mut Gilrs, id: GamepadId) -> Option<Self> {
        let has_known_buttons = gilrs.gamepad(id).button_code(Button::South).is_some();
        let is_pad = has_known_buttons || is_joystick(gilrs, id);
        is_pad.then_some(Self { has_known_buttons, sticks: [[0.0; 2]; 2] })
    }

    pub(super) fn map_event(&mut self, event: EventType, send: impl Fn(PadEvent)) {
        let send_d_pad = |[negative, positive]: [PadButton; 2], value: f32| {
            send(PadEvent::Button(negative, value < -0.5));
            send(PadEvent::Button(positive, value > 0.5));
        };
        let send_button = |button, code, is_down| {
            if let Some(button) = map_button(button, code, self.has_known_buttons) {
                send(PadEvent::Button(button, is_down));
            }
        };
        let mut send_stick = |stick: Stick, axis: usize, value: f32| {
            self.sticks[stick as usize][axis] = value;
            send(PadEvent::Stick(stick, self.sticks[stick as usize]));
        };
        match event {
            EventType::AxisChanged(axis, value, _) if value.is_finite() => match axis {
                Axis::LeftStickX => send_stick(Stick::Left, 0, value),
                Axis::LeftStickY => send_stick(Stick::Left, 1, -value),
                Axis::RightStickX => send_stick(Stick::Right, 0, value),
                Axis::RightStickY => send_stick(Stick::Right, 1, -value),
                Axis::DPadX => send_d_pad(D_PAD_X, value),
                Axis::DPadY => send_d_pad(D_PAD_Y, -value),
                _ => {}
            },
            // Many simple gamepads report the d-pad as two axes, and gilrs maps each axis to one
            // button.
            EventType::ButtonChanged(button, value, code) if is_axis(code) => match button {
                Button::DPadLeft | Button::DPadRight => send_d_pad(D_PAD_X, 2.0 * value - 1.0),
                Button::DPadUp | Button::DPadDown => send_d_pad(D_PAD_Y, 2.0 * value - 1.0),
                _ if TRIGGER_HYSTERESIS.contains(&value) => {}
                _ => send_button(button, code, value >= TRIGGER_HYSTERESIS.end),
            },
            EventType::ButtonChanged(button, value, code) => {
                send_button(button, code, value >= 0.5)
            }
            _ => {}
        }
    }
}

fn map_button(button: Button, code: Code, has_known_buttons: bool) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West | Button::C => PadButton::West,
        Button::North | Button::Z => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftThumb,
        Button::RightThumb => PadButton::RightThumb,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::Unknown if !has_known_buttons => {
            *UNMAPPED_BUTTONS.get(code.into_u32().wrapping_sub(FIRST_BUTTON_CODE) as usize)?
        }
        _ => return None,
    })
}

/// The code of a joystick's first button: evdev's `BTN_TRIGGER`, HID's button 1, or index 0.
const FIRST_BUTTON_CODE: u32 = match () {
    () if cfg!(target_os = "linux") => 0x1_0120,
    () if cfg!(target_os = "macos") => 0x9_0001,
    () => 0,
};

/// Whether the code is among evdev's `EV_ABS`, HID's X to wheel, or Windows's axes.
fn is_axis(code: Code) -> bool {
    let axes = match () {
        () if cfg!(target_os = "linux") => 0x3_0000..0x4_0000,
        () if cfg!(target_os = "macos") => 0x1_0030..0x1_0039,
        () => 0x1_0000..0x2_0000,
    };
    axes.contains(&code.into_u32())
}

/// Linux lists some touchpads, tablets and virtual mice as joysticks. Their axes do not recentre,
/// and they lack a joystick's first button.
///
/// gilrs cannot list a device's buttons, but the error for an invalid mapping names the first
/// missing control. This mapping ends with an invalid axis, so it is never applied.
#[cfg(target_os = "linux")]
fn is_joystick(gilrs: &mut Gilrs, id: GamepadId) -> bool {
    let code = |code: u32| {
        serde_json::from_value(serde_json::json!({ "kind": code >> 16, "code": code & 0xffff }))
    };
    let (Ok(first_button), Ok(invalid_code)) = (code(FIRST_BUTTON_CODE), code(0)) else {
        return true;
    };
    let mut mapping = gilrs::Mapping::new();
    mapping.insert_btn(first_button, Button::South);
    mapping.insert_axis(invalid_code, Axis::LeftStickX);
    let result = gilrs.set_mapping(id.into(), &mapping, "probe");
    result != Err(gilrs::MappingError::InvalidCode(first_button))
}

#[cfg(not(target_os = "linux"))]
fn is_joystick(_: &mut Gilrs, _: GamepadId) -> bool {
    true
}
