use onedraw::engine::{Button, Event, Input, Key, MouseButton, PadButton, PadEvent, PadId, Stick};
use winit::event::{DeviceId, ElementState, MouseScrollDelta, TouchPhase, WindowEvent};

const BUTTON_PER_DEVICE: [Button; 3] =
    [Button::Key(Key::Space), Button::Mouse(MouseButton::Middle), Button::Pad(PadButton::South)];

/// Ends the tick, and returns the `[pressed, held, released]` that it saw.
fn finish_tick(input: &mut Input, button: impl Into<Button>) -> [bool; 3] {
    let button = button.into();
    let states = [input.pressed(button), input.held(button), input.released(button)];
    input.end_tick();
    states
}

fn move_stick(input: &mut Input, position: [f32; 2]) {
    input.handle_pad(PadId(0), PadEvent::Stick(Stick::Left, position));
}

#[test]
fn a_button_is_pressed_once_then_held_then_released_once() {
    for button in BUTTON_PER_DEVICE {
        let mut input = Input::default();
        input.press(button);
        assert_eq!(input.any_pressed(), Some(button));
        assert_eq!(finish_tick(&mut input, button), [true, true, false]);
        input.press(button);
        assert_eq!(input.any_pressed(), None);
        assert_eq!(finish_tick(&mut input, button), [false, true, false]);
        input.release(button);
        assert_eq!(finish_tick(&mut input, button), [false, false, true]);
        assert_eq!(finish_tick(&mut input, button), [false; 3]);
    }
}

#[test]
fn down_and_up_between_ticks_is_one_press() {
    for button in BUTTON_PER_DEVICE {
        let mut input = Input::default();
        input.press(button);
        input.release(button);
        assert_eq!(finish_tick(&mut input, button), [true; 3]);
        assert_eq!(finish_tick(&mut input, button), [false; 3]);
    }
}

#[test]
fn a_held_button_repeats_after_a_delay() {
    let mut input = Input::default();
    input.press(Key::ArrowDown);
    let repeats = (0..40).filter(|_| (input.repeated(Key::ArrowDown), input.end_tick()).0);
    assert_eq!(repeats.collect::<Vec<_>>(), [0, 24, 30, 36]);
}

#[test]
fn losing_focus_releases_keys_and_mouse_once_but_no_pad() {
    let mut input = Input::default();
    BUTTON_PER_DEVICE.into_iter().for_each(|button| input.press(button));
    input.end_tick();
    input.handle(&WindowEvent::Focused(false));
    let [key, mouse, _] = BUTTON_PER_DEVICE;
    assert_eq!(input.events(), [Event::FocusLost, Event::Released(key), Event::Released(mouse)]);
    input.end_tick();
    input.release(key);
    assert_eq!(input.events(), []);
    assert_eq!(BUTTON_PER_DEVICE.map(|button| input.held(button)), [false, false, true]);
}

#[test]
fn a_new_window_that_has_yet_to_get_focus_has_not_lost_it() {
    let mut input = Input::default();
    for has_focus in [false, true, false, false, true] {
        input.handle(&WindowEvent::Focused(has_focus));
    }
    assert_eq!(input.events(), [Event::FocusLost, Event::FocusGained]);
}

#[test]
fn winit_events_update_the_mouse_state() {
    let (mut input, device_id) = (Input::default(), DeviceId::dummy());
    let wheel = |delta| WindowEvent::MouseWheel { device_id, delta, phase: TouchPhase::Moved };
    let (state, button) = (ElementState::Pressed, winit::event::MouseButton::Right);
    input.handle(&WindowEvent::CursorMoved { device_id, position: [3.5, 4.0].into() });
    input.handle(&WindowEvent::MouseInput { device_id, state, button });
    input.handle(&wheel(MouseScrollDelta::LineDelta(0.0, 1.0)));
    input.handle(&wheel(MouseScrollDelta::PixelDelta([40.0, 20.0].into())));
    assert_eq!((input.mouse(), input.wheel()), (Some([3.5, 4.0]), [1.0, 1.5]));
    assert_eq!(finish_tick(&mut input, MouseButton::Right), [true, true, false]);
    input.handle(&WindowEvent::CursorLeft { device_id });
    assert_eq!((input.mouse(), input.wheel()), (None, [0.0; 2]));
}

#[test]
fn text_has_no_control_characters_and_lasts_one_tick() {
    let mut input = Input::default();
    input.type_text("é\r\u{8}ß ");
    assert_eq!(input.text().collect::<String>(), "éß ");
    input.end_tick();
    assert_eq!(input.text().count(), 0);
}

#[test]
fn a_stick_is_zero_in_the_dead_zone_and_rises_linearly_to_one() {
    let mut input = Input::default();
    for (position, expected) in
        [([0.17, -0.17], [0.0, 0.0]), ([0.625, 0.0], [0.5, 0.0]), ([0.0, -1.0], [0.0, -1.0])]
    {
        move_stick(&mut input, position);
        assert_eq!(input.stick(Stick::Left), expected);
    }
    move_stick(&mut input, [1.0, 1.0]);
    let [x, y] = input.stick(Stick::Left);
    assert!((x.hypot(y) - 1.0).abs() < 1e-6 && x == y);
}

#[test]
fn jitter_around_the_threshold_presses_a_direction_once() {
    let mut input = Input::default();
    for x in [0.3, 0.52, 0.48, 0.53, 0.45, 0.1] {
        move_stick(&mut input, [x, 0.0]);
    }
    let right = PadButton::StickRight.into();
    assert_eq!(input.events()[1..], [Event::Pressed(right), Event::Released(right)]);
}

#[test]
fn unplugging_releases_only_that_pads_buttons() {
    let mut input = Input::default();
    for (pad, button) in [(4, PadButton::South), (7, PadButton::South), (7, PadButton::East)] {
        input.handle_pad(PadId(pad), PadEvent::Button(button, true));
    }
    input.end_tick();
    input.handle_pad(PadId(7), PadEvent::Disconnected);
    let released = Event::Released(PadButton::East.into());
    assert_eq!(input.events(), [released, Event::PadDisconnected(PadId(7)), Event::PadLost]);
    assert!(input.held(PadButton::South) && input.pads()[0].held(PadButton::South));
    assert_eq!(input.pads()[0].id(), PadId(4));
}

#[test]
fn disconnecting_an_inactive_pad_sends_no_pad_lost() {
    let mut input = Input::default();
    input.press(PadButton::Start);
    assert_eq!(input.pad_in_use(), Some(PadId(0)));
    input.press(Key::Space);
    input.handle_pad(PadId(0), PadEvent::Disconnected);
    assert!(!input.has_pad() && !input.events().contains(&Event::PadLost));
}
