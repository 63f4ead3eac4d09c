//! The platformer's world map.

use std::fmt::Write;
use std::fs;

use onedraw::engine::{Key, PadButton};
use onedraw::rules::platformer::builtin_levels;

use super::fixture::ArcadeFixture;

// Positions in an 800x600 window, on the first island.
const SECOND_NODE: [f64; 2] = [224.0, 256.0];
const FOURTH_NODE: [f64; 2] = [452.0, 272.0];
const NEXT_WORLD_BUTTON: [f64; 2] = [776.0, 170.0];

/// Opens the map with `level_count` levels cleared in 30 seconds each, and then `extra_lines` in the
/// progress file.
fn open_map(level_count: usize, extra_lines: &str) -> ArcadeFixture {
    let mut progress = "version = 1\n[best_ticks]\n".to_owned();
    (1..=level_count).for_each(|number| writeln!(progress, "level-{number} = 1800").unwrap());
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("platformer.toml"), progress + extra_lines).unwrap();
    let mut fixture = ArcadeFixture::open_in(directory, None, "");
    fixture.skip_intro();
    fixture.tap_each([Key::ArrowRight, Key::Enter, Key::Enter]);
    fixture
}

#[track_caller]
fn assert_selects(fixture: &mut ArcadeFixture, level_number: usize) {
    fixture
        .assert_shows(&format!("{level_number}  {}", builtin_levels()[level_number - 1].title()));
}

#[test]
fn opens_on_the_first_unfinished_level() {
    // Six is all that the first release had.
    for (cleared_count, expected_number) in [(0, 1), (3, 4), (6, 7), (17, 18), (18, 1)] {
        let mut fixture = open_map(cleared_count, "");
        assert_selects(&mut fixture, expected_number);
        fixture.tap_each([Key::Enter]);
        fixture.assert_shows(&format!("LEVEL {expected_number}"));
    }
}

#[test]
fn a_pad_browses_every_level_and_starts_only_unlocked_ones() {
    let mut fixture = open_map(1, "");
    fixture.tap_each([PadButton::Down, PadButton::Down, PadButton::Down, PadButton::South]);
    assert_selects(&mut fixture, 14);
    fixture.assert_shows("Clear level 13 first");
    fixture.tap_each([PadButton::Right; 6]);
    assert_selects(&mut fixture, 18);
    fixture.tap_each([PadButton::Up; 3].into_iter().chain([PadButton::Left; 7]));
    assert_selects(&mut fixture, 1);
    fixture.assert_shows("Best 0:30.00");
    fixture.tap_each([PadButton::East; 2]);
    fixture.assert_shows("Quit");
}

#[test]
fn the_mouse_selects_and_starts_levels_and_changes_the_world() {
    let mut fixture = open_map(2, "");
    fixture.move_pointer([0.0; 2]);
    fixture.move_pointer(SECOND_NODE);
    assert_selects(&mut fixture, 2);
    fixture.click(FOURTH_NODE);
    fixture.assert_shows("Clear level 3 first");
    fixture.click(NEXT_WORLD_BUTTON);
    assert_selects(&mut fixture, 10);
    fixture.tap_each([Key::ArrowUp]);
    fixture.tick(60).unwrap();
    fixture.click(SECOND_NODE);
    fixture.assert_shows("LEVEL 2");
}

#[test]
fn the_totals_count_only_gems_that_exist_and_times_that_earn_gold() {
    let [gold_ticks, ..] = builtin_levels()[0].medal_ticks().unwrap();
    let lines = format!(
        "level-1 = {gold_ticks}\nlevel-2 = 99999\n[gem_masks]\nlevel-1 = 5\nlevel-2 = 255\nlevel-99 = 7"
    );
    let mut fixture = open_map(0, &lines);
    fixture.assert_shows("5/54");
    fixture.assert_shows("1/18");
}
