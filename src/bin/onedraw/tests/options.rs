//! The options and controls screens.

use std::fs;

use onedraw::engine::{Key, MouseButton, PadButton};

use super::fixture::ArcadeFixture;
use crate::storage::Action;

// Positions in an 800x600 window.
const MUSIC_Y: f64 = 194.0;
const EFFECTS_Y: f64 = 230.0;

/// The center of the one-based `segment` of a volume bar.
fn get_segment_x(segment: u8) -> f64 {
    434.0 + 22.0 * f64::from(segment)
}

fn open_options() -> ArcadeFixture {
    let mut fixture = ArcadeFixture::open_at_menu();
    fixture.tap_each([Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    fixture.assert_shows("OPTIONS");
    fixture
}

fn open_controls() -> ArcadeFixture {
    let mut fixture = open_options();
    fixture.tap_each([Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    fixture.assert_shows("CONTROLS");
    fixture
}

fn get_volumes(fixture: &ArcadeFixture) -> [u8; 2] {
    let settings = &fixture.arcade().settings;
    [settings.music, settings.effects].map(|volume| volume.to_percent())
}

#[test]
fn a_click_on_a_volume_bar_selects_that_segment_at_any_window_width() {
    for margin in [0, 300] {
        let mut fixture = open_options();
        fixture.resize([800 + 2 * margin, 600]);
        for segment in [3, 10, 0, 1] {
            fixture.click([f64::from(margin) + get_segment_x(segment), EFFECTS_Y]);
            assert_eq!(get_volumes(&fixture), [60, 10 * segment]);
        }
        fixture.click([f64::from(margin) + 200.0, MUSIC_Y]);
        assert_eq!(get_volumes(&fixture), [60, 10], "the label is not part of the bar");
    }
}

#[test]
fn a_drag_stays_on_its_bar_until_the_button_is_released() {
    let mut fixture = open_options();
    fixture.input.press(MouseButton::Left);
    for (position, expected) in [
        ([get_segment_x(2), MUSIC_Y], 20),
        ([get_segment_x(7), EFFECTS_Y], 70),
        ([5.0, 590.0], 0),
        ([795.0, 5.0], 100),
    ] {
        fixture.move_pointer(position);
        assert_eq!(get_volumes(&fixture), [expected, 80]);
    }
    fixture.input.release(MouseButton::Left);
    fixture.move_pointer([get_segment_x(1), MUSIC_Y]);
    assert_eq!(get_volumes(&fixture.reopen(None, "")), [100, 80]);
}

#[test]
fn the_wheel_changes_the_volume_under_the_pointer() {
    let mut fixture = open_options();
    fixture.move_pointer([300.0, EFFECTS_Y]);
    for (notches, expected) in [(-2.0, 60), (0.5, 60), (0.5, 70), (1000.0, 100)] {
        fixture.input.turn_wheel([0.0, notches]);
        fixture.tick(1).unwrap();
        assert_eq!(get_volumes(&fixture), [60, expected]);
    }
}

#[test]
fn toggling_fullscreen_under_a_still_pointer_keeps_the_selection() {
    let mut fixture = open_options();
    fixture.move_pointer([400.0, 400.0]);
    fixture.tap_each([Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    // The window system reports the new size, and later the pointer's position in the moved window.
    fixture.resize([1920, 1080]);
    fixture.tick(3).unwrap();
    fixture.move_pointer([960.0, 1.8 * MUSIC_Y]);
    fixture.tick(60).unwrap();
    assert!(fixture.input.is_fullscreen() && !fixture.is_showing("change"));

    fixture.move_pointer([961.0, 1.8 * MUSIC_Y]);
    fixture.assert_shows("change");
}

#[test]
fn reduced_flashing_is_switched_and_saved() {
    let mut fixture = open_options();
    fixture.tap_each([Key::ArrowDown; 3]);
    for (key, expected) in [(Key::Enter, true), (Key::ArrowLeft, false), (Key::ArrowRight, true)] {
        fixture.tap_each([key]);
        assert_eq!(fixture.arcade().settings.reduce_flashing, expected, "{key:?}");
    }
    assert!(fixture.reopen(None, "").arcade().settings.reduce_flashing);
}

#[test]
fn rebinding_reports_the_action_that_lost_the_button() {
    let mut fixture = open_controls();
    fixture.tap_each([Key::Enter, Key::KeyP]);
    fixture.assert_shows("Pause lost P, and is now: Left, A");
    fixture.tap_each([Key::Enter, Key::KeyH]);
    fixture.assert_shows("P2 Fire lost H, and is now: P");
    fixture.tap_each([PadButton::South, PadButton::West]);
    fixture.assert_shows("Fire/Jump lost West, and is now: South, East, North");
    fixture.tap_each([Key::Enter, Key::KeyQ]);
    assert!(!fixture.read_screen().contains("lost"));
}

#[test]
fn player_twos_keys_are_rebound_and_saved() {
    let mut fixture = open_controls();
    fixture.tap_each([Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    fixture.assert_shows("PLAYER 2 KEYS");
    fixture.tap_each([Key::Enter, Key::Numpad4]);
    fixture.tap_each([PadButton::South, PadButton::West]);
    let fixture = fixture.reopen(None, "");
    assert_eq!(fixture.arcade().settings.controls.buttons(Action::Left2), [Key::Numpad4.into()]);
}

#[test]
fn default_bindings_omit_the_buttons_that_the_file_binds() {
    let fixture = ArcadeFixture::open(None, "");
    let settings = r#"controls.fire = ["ShiftLeft", "KeyH", "PadRightShoulder"]"#;
    fs::write(fixture.path("settings.toml"), settings).unwrap();
    let fixture = fixture.reopen(None, "");
    let controls = &fixture.arcade().settings.controls;
    assert_eq!(
        controls.buttons(Action::Run)[..2],
        [Key::KeyX.into(), PadButton::RightTrigger.into()]
    );
    assert_eq!(controls.buttons(Action::Fire2), []);
}
