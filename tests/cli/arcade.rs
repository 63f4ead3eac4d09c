//! The arcade's demo, replays, asset overrides and stored files.

use std::fs::{self, File};
use std::io::Write;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{TestDirectory, run_arcade};

const INVADERS_REPLAY: &[u8] = include_bytes!("../replays/invaders.replay");
const MAGENTA: Rgba<u8> = Rgba([255, 0, 255, 255]);

fn expected_replay_result() -> Value {
    json!({ "game": "invaders", "score": 14060, "ticks": 41931, "outcome": "lost" })
}

fn create_directory_with(name: &str, contents: impl AsRef<[u8]>) -> TestDirectory {
    let directory = TestDirectory::new();
    let path = directory.0.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
    directory
}

/// Returns the exit code, the JSON on standard output, and the program's messages on standard
/// error.
fn run_and_capture(directory: &TestDirectory, args: &str) -> (i32, Value, String) {
    let output = directory.run(args);
    let stderr = String::from_utf8(output.stderr).unwrap();
    let messages = stderr.lines().filter(|line| line.starts_with("onedraw: ")).collect();
    let printed = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code().unwrap(), printed, messages)
}

#[test]
fn the_demo_scores_in_one_draw_call_a_frame() {
    let (stats, screenshot) = run_arcade("--demo --seed 1 --frames 300");
    assert_eq!((&stats["frames"], &stats["draw_calls"]), (&300.into(), &300.into()));
    assert!(stats["score"].as_u64().unwrap() > 0, "{stats}");
    assert_eq!(screenshot.dimensions(), (800, 600));
    assert!(screenshot.pixels().all(|pixel| pixel[3] == 255));
}

#[test]
fn the_same_seed_gives_the_same_frame() {
    let (stats, first) = run_arcade("invaders --frames 120");
    let seed = stats["seed"].as_u64().unwrap();
    assert_eq!(stats["score"], 0, "nobody was playing");
    assert!(first == run_arcade(&format!("invaders --frames 120 --seed {seed}")).1, "seed {seed}");
}

#[test]
fn different_seeds_give_different_frames() {
    assert!(
        run_arcade("invaders --frames 120 --seed 1").1
            != run_arcade("invaders --frames 120 --seed 2").1
    );
}

#[test]
fn the_stored_replay_plays_to_its_result() {
    let played =
        run_and_capture(&create_directory_with("run", INVADERS_REPLAY), "replay run --headless");
    assert_eq!(played, (0, expected_replay_result(), String::new()));
}

#[test]
fn a_replay_shows_what_was_recorded() {
    let (directory, options) =
        (TestDirectory::new(), "--headless --frames 150 --screenshot out.png");
    let (stats, live) =
        directory.assert_success(&format!("invaders --demo --record run --stats {options}"));
    let (result, replayed) = directory.assert_success(&format!("replay run {options}"));
    let [stats, result] = [stats, result].map(|line| line.parse::<Value>().unwrap());
    let score = &stats["score"];
    let expected = json!({ "game": "invaders", "score": score, "ticks": 150, "outcome": "quit" });
    assert_eq!(result, expected, "{stats}");
    // The last rows hold the hints, which say DEMO in one and REPLAY in the other.
    assert!(live.rows().take(570).flatten().eq(replayed.rows().take(570).flatten()), "{stats}");
}

#[test]
fn a_replay_from_other_rules_prints_its_claimed_result_and_an_error() {
    let mut bytes = INVADERS_REPLAY.to_vec();
    let version = b"onedraw replay\0\x01\x08invaders".len();
    bytes[version] = 99;
    let (code, result, messages) =
        run_and_capture(&create_directory_with("old", bytes), "replay old --headless");
    assert_eq!((code, result), (1, expected_replay_result()));
    assert!(messages.contains("old: recorded under version 99 of the game's rules"), "{messages}");
}

#[test]
fn an_invalid_replay_is_a_one_line_error() {
    for (bytes, cause) in
        [(&b"text"[..], "not a replay"), (&INVADERS_REPLAY[..999], "invalid replay")]
    {
        create_directory_with("run", bytes).assert_failure(
            "replay run --headless",
            1,
            &format!("run: {cause}"),
        );
    }
    TestDirectory::new().assert_failure("replay missing --headless", 1, "missing: ");
    TestDirectory::new().assert_failure(
        "invaders --headless --record nowhere/run",
        1,
        "nowhere/run: ",
    );
}

#[test]
fn a_directory_or_zip_overrides_only_the_assets_that_it_contains() {
    let directory = create_directory_with("mod/invaders/ship.png", "");
    let ship = directory.0.path().join("mod/invaders/ship.png");
    RgbaImage::from_pixel(3, 1, MAGENTA).save(&ship).unwrap();
    let mut zip = ZipWriter::new(File::create(directory.0.path().join("mod.zip")).unwrap());
    zip.start_file("My mod/Invaders/Ship.PNG", SimpleFileOptions::default()).unwrap();
    zip.write_all(&fs::read(ship).unwrap()).unwrap();
    zip.finish().unwrap();

    let args = "invaders --headless --seed 1 --frames 30 --screenshot out.png";
    let [built_in, from_directory, from_zip] = ["", "--assets mod", "--assets mod.zip"]
        .map(|options| directory.assert_success(&format!("{args} {options}")).1);
    assert!(built_in[(400, 552)] != MAGENTA && from_directory[(400, 552)] == MAGENTA);
    assert!(from_directory == from_zip);
    let crop_rows_without_ships =
        |image: &RgbaImage| image.as_raw()[3200 * 50..3200 * 520].to_vec();
    assert!(crop_rows_without_ships(&built_in) == crop_rows_without_ships(&from_directory));
}

#[test]
fn an_invalid_asset_is_a_one_line_error() {
    for name in ["mod/font.png", "mod/invaders/aliens.png", "mod/invaders/shot.ogg"] {
        create_directory_with(name, "text").assert_failure(
            "invaders --headless --assets mod",
            1,
            name,
        );
    }
    create_directory_with("mod.zip", "text").assert_failure(
        "--headless --assets mod.zip",
        1,
        "mod.zip",
    );
    TestDirectory::new().assert_failure("--headless --assets missing", 1, "missing");
}

#[test]
fn assets_that_override_nothing_are_reported() {
    let directory = create_directory_with("mod/ship.png", "in the wrong directory");
    let (code, _, messages) = run_and_capture(&directory, "--headless --frames 1 --assets mod");
    assert!(code == 0 && messages.contains("mod: none of its files"), "{code}: {messages}");
}

#[test]
fn a_recording_of_a_tune_counts_as_an_override() {
    let directory = create_directory_with("mod/platformer/cave.ogg", "not loaded by the menu");
    let (code, _, messages) = run_and_capture(&directory, "--headless --frames 1 --assets mod");
    assert!(code == 0 && !messages.contains("none of its files"), "{code}: {messages}");
}

#[test]
fn a_corrupt_file_is_reported_even_when_no_screen_opens() {
    let directory = create_directory_with("mine/scores.toml", "garbage");
    fs::write(directory.0.path().join("run"), INVADERS_REPLAY).unwrap();
    let (code, _, messages) = run_and_capture(&directory, "replay run --headless --data-dir mine");
    assert!(code == 0 && messages.ends_with("scores.toml.damaged-1"), "{code}: {messages}");
    assert_eq!(
        fs::read(directory.0.path().join("mine/scores.toml.damaged-1")).unwrap(),
        b"garbage"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn stored_files_default_to_the_user_directories() {
    for name in [".config/onedraw/settings.toml", ".local/share/onedraw/scores.toml"] {
        let directory = create_directory_with(name, "version = 1\nmusic = 101");
        let (code, _, messages) = run_and_capture(&directory, "--headless --frames 1");
        assert!(code == 0 && messages.contains(&format!("{name}: line 2: ")), "{code}: {messages}");
    }
}
