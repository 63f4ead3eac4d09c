//! The state of one gamepad.

use super::PadButton;
use super::button_states::ButtonStates;

/// The radial dead zone, as a fraction of full deflection. Worn sticks rest up to 0.2 off centre.
const DEAD_ZONE: f32 = 0.25;
/// The deflections at which a stick direction is pressed and released. The hysteresis prevents
/// repeated presses near the threshold.
const DIRECTION_THRESHOLDS: [f32; 2] = [0.5, 0.4];

/// Identifies a gamepad while it is connected. A new gamepad gets the lowest unused number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(alias = "GamepadId")]
pub struct PadId(pub usize);

/// One of a pad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stick {
    /// The left stick, usually for movement.
    Left,
    /// The right stick, usually for aiming.
    Right,
}

/// A gamepad event, for [`Input::handle_pad`](super::Input::handle_pad).
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "GamepadEvent")]
pub enum PadEvent {
    /// The gamepad was connected. A button or stick event with an unknown ID implies this.
    Connected,
    /// The gamepad was disconnected.
    Disconnected,
    /// A button was pressed (`true`) or released.
    Button(PadButton, bool),
    /// A stick moved to this position, before the dead zone is applied. Each axis is from -1 to 1,
    /// with y down.
    Stick(Stick, [f32; 2]),
}

/// The state of one gamepad, for local multiplayer. [`Input`](super::Input) reports all gamepads
/// merged.
#[derive(Clone, Debug)]
#[doc(alias = "Gamepad")]
pub struct Pad {
    id: PadId,
    pub(super) buttons: ButtonStates<PadButton>,
    pub(super) sticks: [[f32; 2]; 2],
}

impl Pad {
    pub(super) fn new(id: PadId) -> Self {
        Self { id, buttons: ButtonStates::default(), sticks: [[0.0; 2]; 2] }
    }

    /// The ID that identifies this gamepad in events.
    pub fn id(&self) -> PadId {
        self.id
    }

    /// As [`Input::held`](super::Input::held), for this pad alone.
    pub fn held(&self, button: PadButton) -> bool {
        self.buttons.held(button)
    }

    /// As [`Input::pressed`](super::Input::pressed), for this pad alone.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.buttons.pressed(button)
    }

    /// As [`Input::released`](super::Input::released), for this pad alone.
    pub fn released(&self, button: PadButton) -> bool {
        self.buttons.released(button)
    }

    /// The stick's position, with y down. It is exactly zero in the dead zone, and its length rises
    /// linearly from the dead zone's edge to 1.
    pub fn stick(&self, stick: Stick) -> [f32; 2] {
        let [x, y] = self.sticks[stick as usize];
        let length = x.hypot(y);
        if length > DEAD_ZONE {
            let scale = (length.min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE) / length;
            [x * scale, y * scale]
        } else {
            [0.0; 2]
        }
    }

    /// Whether each of the left stick's directions should now be down.
    pub(super) fn get_stick_directions(&self) -> [(PadButton, bool); 4] {
        use PadButton::{StickDown, StickLeft, StickRight, StickUp};
        let [x, y] = self.sticks[Stick::Left as usize];
        [(StickLeft, -x), (StickRight, x), (StickUp, -y), (StickDown, y)].map(
            |(button, deflection)| {
                (
                    button,
                    deflection > DIRECTION_THRESHOLDS[usize::from(self.buttons.is_down(button))],
                )
            },
        )
    }
}
