//! Real gilrs, with devices from umockdev.

use std::ops::RangeTo;

use onedraw::engine::PadButton::{self, *};
use onedraw::engine::{Event, Input, PadId, Pads, Stick};

use super::process::{Process, create_child_command, is_child, wait_until};
use super::umockdev::{AXIS, HAT_X, HAT_Y, KEY, Model, PRELOAD, Testbed};

const BTN_SOUTH: u16 = 0x130;
const BTN_START: u16 = 0x13b;
const NUMBERED_KEYS: &[u16] =
    &[0x120, 0x121, 0x122, 0x123, 0x124, 0x125, 0x126, 0x127, 0x128, 0x129];

/// In gilrs's database.
const XBOX: Model = Model {
    id: [3, 0x45e, 0x28e, 0x114],
    keys: &[0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e],
    axes: &[0, 1, 2, 3, 4, 5, HAT_X, HAT_Y],
};
/// In the database, with its d-pad on two axes.
const RETRO: Model = Model { id: [3, 0xca3, 0x27, 0x111], keys: NUMBERED_KEYS, axes: &[0, 1] };
/// Unknown, with numbered buttons.
const JOYSTICK: Model =
    Model { id: [3, 0xfff0, 1, 1], keys: NUMBERED_KEYS, axes: &[0, 1, 2, HAT_X, HAT_Y, 0x15] };
/// Unknown, with the kernel's named buttons, which include a d-pad.
const NAMED: Model = Model {
    id: [3, 0xfff0, 2, 1],
    keys: &[0x130, 0x131, 0x220, 0x221, 0x222, 0x223],
    axes: &[0, 1],
};
const TOUCHPAD: Model = Model { id: [3, 0xfff0, 3, 1], keys: &[0x110, 0x14a], axes: &[0, 1] };

struct PadFixture {
    testbed: Testbed,
    pads: Pads,
    input: Input,
}

impl PadFixture {
    /// Runs `test` in a child process, which starts with these devices plugged in.
    fn run(models: &[Model], test: fn(Self)) {
        if !is_child() {
            let directory = tempfile::TempDir::new().unwrap();
            let mut command = create_child_command();
            Process::spawn(command.env("LD_PRELOAD", PRELOAD).env("TMPDIR", directory.path()))
                .wait_for_success();
            return;
        }
        let testbed = Testbed::new();
        models.iter().zip(0..).for_each(|(&model, slot)| testbed.plug(slot, model));
        let mut fixture = Self {
            testbed,
            pads: Pads::open(|notice| panic!("{notice}")),
            input: Input::default(),
        };
        fixture.wait_for(Event::PadConnected(PadId(0)));
        test(fixture);
    }

    /// Waits for `event`, and returns all events received meanwhile.
    #[track_caller]
    fn wait_for(&mut self, event: Event) -> Vec<Event> {
        self.input.end_tick();
        wait_until(&format!("{event:?}"), || {
            self.pads.poll(&mut self.input);
            self.input.events().contains(&event)
        });
        self.input.events().to_vec()
    }

    #[track_caller]
    fn wait_for_pads(&mut self, counts: RangeTo<usize>) {
        wait_until("pads to disconnect", || {
            self.pads.poll(&mut self.input);
            counts.contains(&self.input.pads().len())
        });
    }

    /// Moves a control to `value` and back to `rest`, which must press this button and no other.
    #[track_caller]
    fn assert_control(
        &mut self,
        slot: u8,
        (kind, code): (u16, u16),
        [value, rest]: [i32; 2],
        button: PadButton,
    ) {
        for (value, event) in
            [(value, Event::Pressed(button.into())), (rest, Event::Released(button.into()))]
        {
            self.testbed.send(slot, kind, code, value);
            assert_eq!(self.wait_for(event), [event]);
        }
    }

    #[track_caller]
    fn assert_keys(&mut self, keys: &[(u16, PadButton)]) {
        for &(code, button) in keys {
            self.assert_control(0, (KEY, code), [1, 0], button);
        }
    }

    /// Asserts that the extremes of the axes `x` and `y` press `buttons`: left, right, up and down.
    #[track_caller]
    fn assert_axes(
        &mut self,
        [x, y]: [u16; 2],
        [min, rest, max]: [i32; 3],
        buttons: [PadButton; 4],
    ) {
        for ((axis, value), button) in
            [(x, min), (x, max), (y, min), (y, max)].into_iter().zip(buttons)
        {
            self.assert_control(0, (AXIS, axis), [value, rest], button);
        }
    }

    fn assert_stick_and_hat(&mut self) {
        self.assert_axes([0, 1], [0, 127, 255], [StickLeft, StickRight, StickUp, StickDown]);
        self.assert_axes([HAT_X, HAT_Y], [-1, 0, 1], [Left, Right, Up, Down]);
    }
}

#[test]
fn a_known_pad_is_mapped_and_its_stick_rests_at_zero() {
    PadFixture::run(&[XBOX], |mut fixture| {
        fixture.assert_keys(&[
            (BTN_SOUTH, South),
            (0x131, East),
            (0x133, West),
            (0x134, North),
            (BTN_START, Start),
        ]);
        fixture.assert_stick_and_hat();
        fixture.assert_control(0, (AXIS, 5), [255, 0], RightTrigger);
        fixture.assert_control(0, (AXIS, 0), [255, 150], StickRight);
        assert_eq!(fixture.input.stick(Stick::Left), [0.0; 2]);
    });
}

#[test]
fn an_unknown_joystick_gets_the_default_mapping() {
    PadFixture::run(&[JOYSTICK], |mut fixture| {
        // A throttle at rest reads as fully pulled.
        fixture.testbed.send(0, AXIS, 2, 0);
        // gilrs takes the third hat for a trigger, which is then half pulled when centred.
        fixture.testbed.send(0, AXIS, 0x15, 0);
        fixture.assert_keys(&[
            (0x120, South),
            (0x121, East),
            (0x122, West),
            (0x123, North),
            (0x129, Start),
        ]);
        fixture.assert_stick_and_hat();
    });
}

#[test]
fn a_d_pad_works_as_buttons() {
    PadFixture::run(&[NAMED], |mut fixture| {
        fixture.assert_keys(&[
            (0x220, Up),
            (0x221, Down),
            (0x222, Left),
            (0x223, Right),
            (BTN_SOUTH, South),
        ]);
    });
}

#[test]
fn a_d_pad_works_as_two_axes() {
    PadFixture::run(&[RETRO], |mut fixture| {
        fixture.assert_axes([0, 1], [0, 127, 255], [Left, Right, Up, Down])
    });
}

#[test]
fn a_touchpad_listed_as_a_joystick_is_ignored() {
    PadFixture::run(&[TOUCHPAD, XBOX], |mut fixture| {
        fixture.testbed.send(0, AXIS, 0, 255);
        fixture.testbed.send(0, KEY, 0x110, 1);
        fixture.assert_control(1, (KEY, BTN_SOUTH), [1, 0], South);
        assert_eq!((fixture.input.pads().len(), fixture.input.stick(Stick::Left)), (1, [0.0; 2]));
    });
}

#[test]
fn an_unfocused_window_receives_releases_but_not_presses() {
    PadFixture::run(&[XBOX], |mut fixture| {
        fixture.testbed.send(0, KEY, BTN_SOUTH, 1);
        fixture.wait_for(Event::Pressed(South.into()));
        fixture.input.set_focus(false);
        fixture.testbed.send(0, KEY, BTN_START, 1);
        fixture.testbed.send(0, AXIS, 0, 255);
        fixture.testbed.send(0, KEY, BTN_SOUTH, 0);
        let released = Event::Released(South.into());
        assert_eq!(fixture.wait_for(released), [released]);
    });
}

#[test]
fn hot_plugging_releases_buttons_and_keeps_other_ids() {
    PadFixture::run(&[XBOX], |mut fixture| {
        fixture.testbed.plug(1, JOYSTICK);
        fixture.wait_for(Event::PadConnected(PadId(1)));
        fixture.testbed.send(0, AXIS, 0, 0);
        fixture.wait_for(Event::Pressed(StickLeft.into()));
        fixture.testbed.unplug(0);
        let expected =
            [Event::Released(StickLeft.into()), Event::PadDisconnected(PadId(0)), Event::PadLost];
        assert_eq!(fixture.wait_for(Event::PadLost), expected);
        fixture.testbed.remove(0);
        assert_eq!(fixture.input.stick(Stick::Left), [0.0; 2]);
        fixture.assert_control(1, (KEY, 0x120), [1, 0], South);
        assert_eq!(fixture.input.pad_in_use(), Some(PadId(1)));
    });
}

#[test]
fn simultaneous_hot_plug_events_are_all_detected() {
    PadFixture::run(&[XBOX], |mut fixture| {
        (1..6).for_each(|slot| fixture.testbed.plug(slot, NAMED));
        fixture.wait_for(Event::PadConnected(PadId(5)));
        // Simulates gilrs receiving only the first of several removal events.
        (2..6).for_each(|slot| fixture.testbed.remove(slot));
        fixture.testbed.unplug(1);
        fixture.wait_for_pads(..6);
        fixture.testbed.remove(1);
        fixture.wait_for_pads(..2);
        fixture.assert_keys(&[(BTN_SOUTH, South)]);
        assert_eq!(fixture.input.pad_in_use(), Some(PadId(0)));
    });
}
