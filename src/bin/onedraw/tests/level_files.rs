//! The list of the player's own levels.

use std::fs;

use onedraw::engine::Key;

use super::fixture::ArcadeFixture;

const VALID_LEVEL: &str = include_str!("../../../../assets/platformer/new-level.tmx");

/// Opens the list, then writes `files` to its directory and waits for a rescan.
fn open_with_files(files: impl IntoIterator<Item = (String, &'static str)>) -> ArcadeFixture {
    let mut fixture = ArcadeFixture::open_at_menu();
    fixture.tap_each([Key::ArrowRight, Key::Enter, Key::ArrowUp, Key::Enter]);
    for (name, contents) in files {
        fs::write(fixture.path("levels").join(name), contents).unwrap();
    }
    fixture.tick(60).unwrap();
    fixture.assert_shows("YOUR LEVELS");
    fixture
}

#[test]
fn a_list_without_maps_names_the_directory() {
    let mut fixture = open_with_files([("notes.txt".to_owned(), "")]);
    fixture.tap_each([Key::ArrowDown, Key::ArrowRight, Key::Enter]);
    fixture.assert_shows("No levels yet");
    let directory = fixture.path("levels");
    fixture.assert_shows(directory.to_str().unwrap());
}

#[test]
fn an_invalid_map_is_named_and_a_valid_one_plays_unranked() {
    let mut fixture =
        open_with_files([("broken.tmx".to_owned(), "<map"), ("Valid.TMX".to_owned(), VALID_LEVEL)]);
    fixture.tap_each([Key::Enter]);
    let screen = fixture.read_screen();
    assert!(screen.lines().any(|line| line.starts_with("broken.tmx")), "{screen}");

    fixture.tap_each([Key::ArrowDown, Key::Enter]);
    fixture.assert_shows("jump");
    fixture.hold(Key::ArrowRight, 240).unwrap();
    fixture.close().unwrap();
    assert!(fixture.arcade().last_run.unwrap().1.score > 0);
    assert_eq!(fixture.list_scores("platformer"), []);
}

#[test]
fn a_long_list_has_pages_and_survives_the_removal_of_its_files() {
    let mut fixture = open_with_files((10..30).map(|number| (format!("{number}.tmx"), "")));
    fixture.tap_each([Key::ArrowLeft]);
    ["3 / 3", "26", "29"].into_iter().for_each(|text| fixture.assert_shows(text));
    fs::remove_dir_all(fixture.path("levels")).unwrap();
    fixture.tap_each([Key::Enter]);
    assert!(fixture.read_screen().contains("26.tmx"));
    fixture.tick(60).unwrap();
    fixture.assert_shows("No levels yet");
}
