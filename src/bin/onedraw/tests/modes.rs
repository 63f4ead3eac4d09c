//! Mode selection, two-player runs, and the score table of each mode.

use std::fs;

use clap::Parser;
use onedraw::engine::{Key, PadButton, PadEvent, PadId};
use onedraw::rules::{Buttons, Replay};
use tempfile::TempDir;

use super::fixture::ArcadeFixture;
use crate::cli::Cli;
use crate::play::create_stage;
use crate::test_support::copy_directory;

const ARCADE: &str = "invaders-arcade";

fn set_pad_fire(fixture: &mut ArcadeFixture, pad_index: usize, is_down: bool) {
    fixture.input.handle_pad(PadId(pad_index), PadEvent::Button(PadButton::South, is_down));
    fixture.tick(1).unwrap();
}

#[test]
fn the_menu_defaults_to_arcade_and_then_to_the_last_played_mode() {
    let mut fixture = ArcadeFixture::open_at_menu();
    for (selection, expected) in
        [(None, ARCADE), (Some(Key::ArrowDown), "invaders"), (None, "invaders")]
    {
        fixture.tap_each([Some(Key::Enter), selection, Some(Key::Enter)].into_iter().flatten());
        assert_eq!(fixture.arcade().last_played, Some(expected));
        fixture.tap_each([Key::Escape, Key::ArrowUp, Key::Enter]);
    }
}

#[test]
fn the_command_line_defaults_to_classic_and_takes_a_mode() {
    for (game, options, expected) in [
        ("invaders", "", "Classic"),
        ("invaders", "--mode arcade", "Arcade"),
        ("platformer", "", "Normal"),
        ("platformer", "--mode relaxed", "Relaxed"),
    ] {
        let fixture = ArcadeFixture::open(Some(game), options);
        let plugin = fixture.arcade().find_plugin(fixture.arcade().last_played.unwrap());
        assert_eq!(plugin.unwrap().mode_title(), expected);
    }
}

#[test]
fn a_mode_of_another_game_or_of_no_game_is_an_error() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().to_str().unwrap();
    let cli = Cli::parse_from(["onedraw", "--mode", "relaxed", "--data-dir", path]);
    let get_error = |game| create_stage(&cli.play, game).unwrap_err().to_string();
    assert_eq!(
        get_error(Some("invaders")),
        r#"unknown mode "relaxed" (expected arcade or classic)"#
    );
    assert!(get_error(None).starts_with("--mode needs a game"));
}

#[test]
fn a_two_player_run_is_recorded_and_marked_in_its_own_table() {
    let mut fixture = ArcadeFixture::open(Some(ARCADE), "--record {}/run.replay");
    fixture.input.press(Key::Space);
    fixture.tick(10).unwrap();
    fixture.assert_shows("player 2 joins");
    fixture.assert_shows("H");
    fixture.tick(400).unwrap();
    set_pad_fire(&mut fixture, 0, true);
    fixture.assert_shows("PLAYER 2");
    fixture.tick(600).unwrap();

    let mut fixture = fixture.reopen(None, "");
    let replay = Replay::from_bytes(&fs::read(fixture.path("run.replay")).unwrap()).unwrap();
    assert_eq!(replay.inputs().last(), Some(Buttons::from_players([Buttons::FIRE; 2])));
    assert_eq!(fixture.list_scores(ARCADE), [("PLAYER", replay.verify().unwrap().score)]);
    assert_eq!(fixture.list_scores("invaders"), []);
    fixture.skip_intro();
    fixture.tap_each([Key::ArrowDown, Key::Enter]);
    fixture.assert_shows("PLAYER (2P)");
}

#[test]
fn unplugging_either_players_pad_pauses_the_game() {
    for pad_index in 0..2 {
        let mut fixture = ArcadeFixture::open(Some(ARCADE), "");
        (0..2).for_each(|index| set_pad_fire(&mut fixture, index, true));
        fixture.input.handle_pad(PadId(pad_index), PadEvent::Disconnected);
        fixture.tick(1).unwrap();
        fixture.assert_shows("PAUSED");
    }
}

#[test]
fn version_1_scores_are_shown_in_their_tabs() {
    let directory = TempDir::new().unwrap();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored-v1/data/onedraw");
    copy_directory(stored.as_ref(), directory.path());
    let mut fixture = ArcadeFixture::open_in(directory, None, "");
    fixture.skip_intro();
    fixture.tap_each([Key::ArrowDown, Key::Enter]);
    fixture.assert_shows("No scores yet");
    fixture.click([400.0, 124.0]);
    ["ADA", "1140"].into_iter().for_each(|text| fixture.assert_shows(text));
    fixture.tap_each([Key::ArrowRight]);
    ["PLAYER", "3120", "GRACE H", "150"].into_iter().for_each(|text| fixture.assert_shows(text));
    // The relaxed mode has no tab.
    fixture.tap_each([Key::ArrowRight, Key::ArrowRight]);
    fixture.assert_shows("ADA");
}

#[test]
fn only_a_game_with_levels_offers_level_select_when_paused() {
    let mut fixture = ArcadeFixture::open(Some(ARCADE), "");
    fixture.tap_each([Key::Escape]);
    assert!(!fixture.is_showing("Level select"));

    let mut fixture = ArcadeFixture::open(Some("platformer"), "");
    fixture.tap_each([Key::Escape, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    assert!(!fixture.is_showing("PAUSED") && !fixture.is_showing("Quit"));
    fixture.tap_each([Key::Escape]);
    fixture.assert_shows("Quit");
}

#[test]
fn the_sector_list_opens_on_the_first_unfinished_sector() {
    let fixture = ArcadeFixture::open(None, "");
    fs::write(fixture.path("invaders.toml"), "version = 1\ncleared_sectors = 2").unwrap();
    let mut fixture = fixture.reopen(None, "");
    fixture.skip_intro();
    fixture.tap_each([Key::Enter; 3]);
    fixture.close().unwrap();
    assert_eq!(fixture.arcade().last_run.unwrap().0.level, 2);
}
