//! Assigns input devices to players, and maps their bindings to a game's [`Buttons`].

use onedraw::engine::{Actions, Button, Input, Pad, PadButton, PadId, Stick};
use onedraw::rules::Buttons;

use crate::storage::Action;

/// Each game button, with its action on the main keys and on pads, and on the second keys.
const BINDINGS: [(Buttons, Action, Option<Action>); 6] = [
    (Buttons::LEFT, Action::Left, Some(Action::Left2)),
    (Buttons::RIGHT, Action::Right, Some(Action::Right2)),
    (Buttons::UP, Action::Up, Some(Action::Up2)),
    (Buttons::DOWN, Action::Down, Some(Action::Down2)),
    (Buttons::FIRE, Action::Fire, Some(Action::Fire2)),
    (Buttons::RUN, Action::Run, None),
];

/// The tangent of the largest angle from the vertical at which a stick jumps: about 27 degrees.
const MAX_STICK_JUMP_SLOPE: f32 = 0.5;

/// A source of one player's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The keyboard and the mouse, with player one's bindings.
    MainKeys,
    /// The keyboard and the mouse, with player two's bindings.
    SecondKeys,
    Pad(PadId),
}

impl Device {
    /// Every connected device.
    pub fn iter_connected(input: &Input) -> impl Iterator<Item = Self> {
        let pads = input.pads().iter().map(|pad| Self::Pad(pad.id()));
        [Self::MainKeys, Self::SecondKeys].into_iter().chain(pads)
    }

    /// The game buttons that are held on this device.
    pub fn read_buttons(self, controls: &Actions<Action>, input: &Input) -> Buttons {
        let is_held = |button| match button {
            Button::Pad(button) => self.find_pad(input).is_some_and(|pad| pad.held(button)),
            _ => input.held(button),
        };
        BINDINGS.into_iter().fold(Buttons::NONE, |held, (game_button, ..)| {
            held | game_button.when(self.iter_bound(controls, game_button).any(is_held))
        })
    }

    /// The buttons of this device that are bound to `game_button`.
    pub fn iter_bound(
        self,
        controls: &Actions<Action>,
        game_button: Buttons,
    ) -> impl Iterator<Item = Button> {
        let binding = BINDINGS.into_iter().find(|&(button, ..)| button == game_button);
        let action = binding.and_then(|(_, action, second_action)| match self {
            Self::SecondKeys => second_action,
            _ => Some(action),
        });
        let buttons = action.map_or(&[][..], |action| controls.buttons(action));
        buttons.iter().copied().filter(move |button| button.is_pad() == self.is_pad())
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    /// Whether the left stick is pushed up, but too far sideways to mean a jump.
    fn is_stick_on_upper_diagonal(self, input: &Input) -> bool {
        self.find_pad(input).is_some_and(|pad| {
            let [x, y] = pad.stick(Stick::Left);
            pad.held(PadButton::StickUp) && x.abs() > MAX_STICK_JUMP_SLOPE * y.abs()
        })
    }

    fn find_pad(self, input: &Input) -> Option<&Pad> {
        input.pads().iter().find(|pad| self == Self::Pad(pad.id()))
    }
}

/// The assignment of devices to players.
///
/// Player one claims the first device that is used, but also gets the input of every device that
/// player two has not claimed. Player two claims any other device by pressing fire on it.
#[derive(Clone, Debug)]
pub struct Players {
    is_joinable: bool,
    is_up_jump: bool,
    claimed_devices: [Option<Device>; 2],
    /// The devices on which fire is still held from confirming a menu.
    fire_suppressed_devices: Vec<Device>,
}

impl Players {
    /// The arguments are those of the game's [plugin](super::GamePlugin).
    pub fn new(player_count: usize, is_up_jump: bool) -> Self {
        let is_joinable = player_count > 1;
        Self {
            is_joinable,
            is_up_jump,
            claimed_devices: [None; 2],
            fire_suppressed_devices: Vec::new(),
        }
    }

    /// The assignment for a retry. Two players keep their devices, and one player may change device.
    pub fn create_retry(&self) -> Self {
        let has_two_players = self.claimed_devices[1].is_some();
        let claimed_devices = if has_two_players { self.claimed_devices } else { [None; 2] };
        Self { claimed_devices, ..self.clone() }
    }

    pub fn get_claimed_device(&self, player_index: usize) -> Option<Device> {
        self.claimed_devices[player_index]
    }

    /// Whether player two can join.
    pub fn has_vacancy(&self) -> bool {
        self.is_joinable && self.claimed_devices[1].is_none()
    }

    /// Ignores each fire button that is held now, until it is released.
    pub fn suppress_held_fire(&mut self, controls: &Actions<Action>, input: &Input) {
        self.fire_suppressed_devices = Device::iter_connected(input)
            .filter(|device| device.read_buttons(controls, input).contains(Buttons::FIRE))
            .collect();
    }

    /// Frees the claim on the pad `id`. Returns whether it belonged to one of two players.
    pub fn release_pad(&mut self, id: PadId) -> bool {
        let has_two_players = self.claimed_devices[1].is_some();
        let mut claims = self.claimed_devices.iter_mut();
        claims.any(|claim| claim.take_if(|device| *device == Device::Pad(id)).is_some())
            && has_two_players
    }

    /// Updates the claims, and returns both players' buttons. Call it once per tick.
    pub fn poll_buttons(&mut self, controls: &Actions<Action>, input: &Input) -> Buttons {
        // A pad may have been unplugged while another screen was on top.
        for claim in &mut self.claimed_devices {
            claim.take_if(|device| device.is_pad() && device.find_pad(input).is_none());
        }
        self.fire_suppressed_devices
            .retain(|device| device.read_buttons(controls, input).contains(Buttons::FIRE));

        let mut held = [Buttons::NONE; 2];
        for device in Device::iter_connected(input) {
            let suppressed = Buttons::FIRE.when(self.fire_suppressed_devices.contains(&device))
                | Buttons::UP.when(self.is_up_jump && device.is_stick_on_upper_diagonal(input));
            let buttons = device.read_buttons(controls, input).without(suppressed);
            self.update_claims(device, buttons);
            if self.claimed_devices[1] == Some(device) {
                held[1] = buttons;
            } else if device != Device::SecondKeys {
                held[0] = held[0] | buttons;
            }
        }
        Buttons::from_players(held)
    }

    fn update_claims(&mut self, device: Device, buttons: Buttons) {
        if buttons == Buttons::NONE || self.claimed_devices.contains(&Some(device)) {
            return;
        }
        if self.claimed_devices[0].is_none() && device != Device::SecondKeys {
            self.claimed_devices[0] = Some(device);
        } else if self.has_vacancy() && buttons.contains(Buttons::FIRE) {
            self.claimed_devices[1] = Some(device);
        }
    }
}

#[cfg(test)]
mod tests;
