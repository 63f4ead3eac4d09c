use onedraw::engine::{Key, PadEvent};

use super::*;
use crate::storage::Settings;

const DEVICES: [Device; 4] =
    [Device::MainKeys, Device::SecondKeys, Device::Pad(PadId(0)), Device::Pad(PadId(1))];

struct PlayersFixture {
    players: Players,
    controls: Actions<Action>,
    input: Input,
}

impl PlayersFixture {
    fn new(player_count: usize) -> Self {
        let controls = Settings::default().controls;
        Self { players: Players::new(player_count, false), controls, input: Input::default() }
    }

    fn set_button(&mut self, device: Device, game_button: Buttons, is_down: bool) {
        match (device, device.iter_bound(&self.controls, game_button).next().unwrap()) {
            (Device::Pad(id), Button::Pad(button)) => {
                self.input.handle_pad(id, PadEvent::Button(button, is_down));
            }
            (_, key) if is_down => self.input.press(key),
            (_, key) => self.input.release(key),
        }
    }

    /// Holds `presses` for one tick, and returns each player's buttons.
    fn tap(&mut self, presses: &[(Device, Buttons)]) -> [Buttons; 2] {
        presses.iter().for_each(|&(device, button)| self.set_button(device, button, true));
        let buttons = self.players.poll_buttons(&self.controls, &self.input);
        presses.iter().for_each(|&(device, button)| self.set_button(device, button, false));
        self.input.end_tick();
        [0, 1].map(|index| buttons.get_player(index))
    }
}

#[test]
fn in_a_one_player_game_the_keyboard_and_every_pad_control_player_one() {
    let mut fixture = PlayersFixture::new(1);
    for device in DEVICES {
        let expected = Buttons::FIRE.when(device != Device::SecondKeys);
        assert_eq!(fixture.tap(&[(device, Buttons::FIRE)]), [expected, Buttons::NONE]);
    }
}

#[test]
fn any_other_device_joins_by_pressing_fire() {
    for first in DEVICES.into_iter().filter(|&device| device != Device::SecondKeys) {
        for second in DEVICES.into_iter().filter(|&device| device != first) {
            let mut fixture = PlayersFixture::new(2);
            assert_eq!(fixture.tap(&[(first, Buttons::FIRE)]), [Buttons::FIRE, Buttons::NONE]);
            assert_eq!(fixture.tap(&[(second, Buttons::LEFT)])[1], Buttons::NONE);
            assert_eq!(fixture.tap(&[(second, Buttons::FIRE)]), [Buttons::NONE, Buttons::FIRE]);
            let actual = fixture.tap(&[(first, Buttons::UP), (second, Buttons::RIGHT)]);
            assert_eq!(actual, [Buttons::UP, Buttons::RIGHT], "{first:?}, {second:?}");
        }
    }
}

#[test]
fn fire_held_from_a_menu_neither_fires_nor_claims_a_device() {
    let mut fixture = PlayersFixture::new(2);
    fixture.input.press(Key::Space);
    fixture.players.suppress_held_fire(&fixture.controls, &fixture.input);
    assert_eq!(fixture.tap(&[]), [Buttons::NONE; 2]);
    fixture.input.press(PadButton::South);
    assert_eq!(fixture.tap(&[]), [Buttons::FIRE, Buttons::NONE]);
}

#[test]
fn another_device_replaces_an_unplugged_pad() {
    for lost_index in 0..2 {
        let mut fixture = PlayersFixture::new(2);
        for index in 0..2 {
            fixture.tap(&[(Device::Pad(PadId(index)), Buttons::FIRE)]);
        }
        fixture.input.handle_pad(PadId(lost_index), PadEvent::Disconnected);
        let actual = fixture.tap(&[(Device::MainKeys, Buttons::FIRE)]);
        assert_eq!(actual, [0, 1].map(|index| Buttons::FIRE.when(index == lost_index)));
    }
}

#[test]
fn a_retry_keeps_the_devices_of_two_players_but_not_of_one() {
    let (mut fixture, pad) = (PlayersFixture::new(2), Device::Pad(PadId(0)));
    fixture.tap(&[(Device::MainKeys, Buttons::FIRE)]);
    fixture.players = fixture.players.create_retry();
    assert_eq!(fixture.tap(&[(pad, Buttons::FIRE)]), [Buttons::FIRE, Buttons::NONE]);
    fixture.tap(&[(Device::MainKeys, Buttons::FIRE)]);
    fixture.players = fixture.players.create_retry();
    assert_eq!(fixture.tap(&[(Device::MainKeys, Buttons::FIRE)]), [Buttons::NONE, Buttons::FIRE]);
}

#[test]
fn a_diagonal_stick_presses_up_unless_up_jumps() {
    for (is_up_jump, position, expected) in [
        (false, [0.7, -0.7], Buttons::RIGHT | Buttons::UP),
        (true, [0.7, -0.7], Buttons::RIGHT),
        (true, [0.3, -0.9], Buttons::UP),
    ] {
        let mut fixture = PlayersFixture::new(1);
        fixture.players = Players::new(1, is_up_jump);
        fixture.input.handle_pad(PadId(0), PadEvent::Stick(Stick::Left, position));
        assert_eq!(fixture.tap(&[])[0], expected, "{is_up_jump}, {position:?}");
    }
}
