//! The platformer's progression, from the first level to the ending.

use std::fs;
use std::time::Duration;

use onedraw::engine::{Button, Key, PadButton};
use onedraw::rules::platformer::{LevelSelection, NAME, Phase};
use onedraw::rules::{Buttons, Replay};

use super::fixture::ArcadeFixture;

/// The buttons that a replay uses, in the order of [`KEYS`] and [`PAD`].
const BUTTONS: [Buttons; 5] =
    [Buttons::LEFT, Buttons::RIGHT, Buttons::DOWN, Buttons::FIRE, Buttons::RUN];
pub const KEYS: [Button; 5] = [
    Button::Key(Key::ArrowLeft),
    Button::Key(Key::ArrowRight),
    Button::Key(Key::ArrowDown),
    Button::Key(Key::Space),
    Button::Key(Key::ShiftLeft),
];
const PAD: [Button; 5] = [
    Button::Pad(PadButton::Left),
    Button::Pad(PadButton::Right),
    Button::Pad(PadButton::Down),
    Button::Pad(PadButton::South),
    Button::Pad(PadButton::RightShoulder),
];

/// Replays the winning input of the one-based `level`, with `controls` bound to [`BUTTONS`].
pub fn win_level(fixture: &mut ArcadeFixture, level: u32, controls: [Button; 5]) {
    press_inputs(fixture, read_inputs(&level.to_string()), controls);
}

/// The inputs of `platformer-NAME.replay`.
fn read_inputs(name: &str) -> Vec<Buttons> {
    let path = format!("{}/tests/replays/platformer-{name}.replay", env!("CARGO_MANIFEST_DIR"));
    Replay::from_bytes(&fs::read(path).unwrap()).unwrap().inputs().collect()
}

/// Plays `platformer-NAME.replay` until the clear panel is complete.
fn play_to_clear_panel(fixture: &mut ArcadeFixture, name: &str) {
    let mut inputs = read_inputs(name);
    inputs.truncate(inputs.len() - Phase::Cleared.duration_ticks().unwrap() as usize / 2);
    press_inputs(fixture, inputs, KEYS);
    fixture.assert_shows("CLEAR!");
}

fn press_inputs(fixture: &mut ArcadeFixture, inputs: Vec<Buttons>, controls: [Button; 5]) {
    for buttons in inputs {
        for (button, key) in BUTTONS.into_iter().zip(controls) {
            if buttons.contains(button) {
                fixture.input.press(key)
            } else {
                fixture.input.release(key)
            }
        }
        fixture.tick(1).unwrap();
    }
}

#[test]
fn a_completed_level_unlocks_the_next_and_restart_keeps_the_level() {
    let mut fixture = ArcadeFixture::open(Some(NAME), "");
    win_level(&mut fixture, 1, KEYS);
    fixture.tick(300).unwrap();
    fixture.tap_each([Key::Escape, Key::ArrowDown, Key::Enter]);
    fixture.assert_shows("Bouncing Woods");

    let mut fixture = fixture.reopen(None, "");
    fixture.tick_until_shown("Quit");
    fixture.tap_each([Key::ArrowRight, Key::Enter, Key::Enter]);
    fixture.assert_shows("2  Bouncing Woods");
    fixture.tap_each([Key::Enter]);
    fixture.assert_shows("LEVEL 2");
}

#[test]
fn the_clear_panel_compares_with_the_best_time_and_gems_are_saved() {
    let mut fixture = ArcadeFixture::open(Some(NAME), "");
    play_to_clear_panel(&mut fixture, "1-gems");
    assert!(!fixture.read_screen().contains("Best"));

    let mut fixture = fixture.reopen(Some(NAME), "");
    play_to_clear_panel(&mut fixture, "1");
    fixture.assert_shows("New best!");
    fixture.assert_shows("Gold");

    let mut fixture = fixture.reopen(Some(NAME), "");
    play_to_clear_panel(&mut fixture, "1");
    fixture.assert_shows("+0.00");
    assert!(!fixture.is_showing("New best!"));
    let progress = fs::read_to_string(fixture.path("platformer.toml")).unwrap();
    assert!(progress.contains("[gem_masks]\nlevel-1 = 7"), "{progress}");
}

#[test]
fn a_cleared_level_has_a_ghost_in_later_runs_but_a_demo_leaves_none() {
    let count_quads = |fixture: &mut ArcadeFixture| {
        fixture.tick(10).unwrap();
        fixture.record().len()
    };
    let mut fixture = ArcadeFixture::open(Some(NAME), "--demo");
    fixture.tick_until_shown("CLEAR!");
    assert!(!fixture.path("ghosts").exists() && !fixture.path("platformer.toml").exists());

    let mut fixture = fixture.reopen(Some(NAME), "");
    win_level(&mut fixture, 1, KEYS);
    let mut fixture = fixture.reopen(Some(NAME), "");
    let quads_with_ghost = count_quads(&mut fixture);
    fs::write(fixture.path("ghosts/level-1.ghost"), "invalid").unwrap();
    assert_eq!(count_quads(&mut fixture.reopen(Some(NAME), "")), quads_with_ghost - 1);
}

#[test]
fn a_relaxed_run_saves_progress_but_no_score_and_stays_relaxed_after_a_restart() {
    let mut fixture = ArcadeFixture::open(Some("platformer-relaxed"), "");
    win_level(&mut fixture, 1, KEYS);
    fixture.tick(30).unwrap();
    fixture.tap_each([Key::Escape, Key::ArrowDown, Key::Enter]);
    fixture.assert_shows("LEVEL 2");
    assert_eq!(fixture.arcade().last_run.unwrap().0.level, u32::from(LevelSelection::Relaxed(0)));

    fixture.close().unwrap();
    assert_eq!(fixture.arcade().last_run.unwrap().0.level, u32::from(LevelSelection::Relaxed(1)));
    assert!(!fixture.path("scores.toml").exists());
    assert!(fs::read_to_string(fixture.path("platformer.toml")).unwrap().contains("level-1 = "));
}

#[test]
fn a_custom_levels_warnings_are_shown_until_a_save_fixes_them() {
    let valid = include_str!("../../../../assets/platformer/new-level.tmx");
    let with_tile = |id: u32| valid.replacen("0,0,", &format!("0,{id},"), 1);
    let fixture = ArcadeFixture::open(None, "");
    fs::write(fixture.path("mine.tmx"), with_tile(9001)).unwrap();
    let mut fixture = fixture.reopen(Some(NAME), "--level {}/mine.tmx");
    fixture.tick(1).unwrap();
    let screen = fixture.read_screen();
    assert!(screen.contains("mine.tmx: ") && screen.contains("tile id 9001"), "{screen}");

    // Without focus the simulation is frozen, as while the level is edited.
    fixture.input.set_focus(false);
    for (tile_id, expected) in [(90002, true), (0, false)] {
        fs::write(fixture.path("mine.tmx"), with_tile(tile_id)).unwrap();
        // The file watcher polls by the wall clock. A notice would expire after 420 ticks.
        let is_updated = (0..200).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            fixture.tick(1).unwrap();
            let screen = fixture.read_screen();
            screen.contains("warning: ") == expected && screen.contains("tile id 90002") == expected
        });
        assert!(is_updated, "{}", fixture.read_screen());
    }
}

#[test]
fn eighteen_levels_lead_to_the_ending_and_the_score_table_with_keys_and_pad() {
    let mut fixture = ArcadeFixture::open(Some(NAME), "");
    for (level, controls) in (1..=18).zip([KEYS, PAD].into_iter().cycle()) {
        win_level(&mut fixture, level, controls);
        controls.into_iter().for_each(|button| fixture.input.release(button));
    }
    fixture.tick(400).unwrap();
    fixture.assert_shows("Thank you for playing!");
    fixture.tick_until_shown("NEW RECORD!");
    assert_eq!(fixture.list_scores(NAME).len(), 1);
    assert!(fs::read_to_string(fixture.path("platformer.toml")).unwrap().contains("level-18 = "));
}
