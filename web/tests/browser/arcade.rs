//! The arcade: its download, its frames, and what it stores and submits.
//!
//! These tests name no menu row and no level's layout, so that they outlast changes to the games.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::fixture::{DESKTOP, Device, Fixture, LANDSCAPE_PHONE, PHONE, SMALL_DESKTOP};
use crate::server::SITE_DIRECTORY;
use crate::{resolve_path, run_command};

const MAX_DOWNLOAD_BYTES: u64 = 5_000_000;
/// The engine runs at most six ticks a frame, so this speeds a game up as far as it can go.
const FAST_CLOCK: &str = "clockRate = 8";
/// Frames are quickest here.
const TINY_DESKTOP: Device = Device { size: [240, 180], ..DESKTOP };

fn read_stored_file(tab: &mut Fixture, name: &str) -> String {
    tab.evaluate(&format!("localStorage['onedraw/{name}'] ?? ''")).as_str().unwrap().to_owned()
}

fn run_desktop_arcade(directory: &Path, arguments: &[&str]) -> String {
    let mut command = Command::new(resolve_path("target/debug/onedraw"));
    run_command(command.args(arguments).arg("--data-dir").arg(directory))
}

#[test]
fn the_download_is_under_5_mb_and_shows_its_progress() {
    let mut tab = Fixture::new(SMALL_DESKTOP);
    tab.tools.call("Network.enable", json!({}));
    let conditions = json!({ "offline": false, "latency": 0, "downloadThroughput": 2e6, "uploadThroughput": -1 });
    tab.tools.call("Network.emulateNetworkConditions", conditions);
    tab.open("arcade/");
    tab.wait_for_frames(5);

    let fractions: Vec<f64> = serde_json::from_value(tab.evaluate("progressFractions")).unwrap();
    assert!(fractions.is_sorted() && fractions.last() == Some(&1.0), "{fractions:?}");
    assert!(fractions.iter().any(|fraction| (0.05..0.95).contains(fraction)), "{fractions:?}");
    let sum = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)";
    let byte_count = tab.evaluate(sum).as_u64().unwrap();
    println!("downloaded {byte_count} bytes");
    let module_size = SITE_DIRECTORY.join("arcade/app_bg.wasm.gz").metadata().unwrap().len();
    assert!((module_size..MAX_DOWNLOAD_BYTES).contains(&byte_count), "{byte_count} bytes");
}

#[test]
fn a_frame_of_either_game_is_one_draw_call_and_makes_no_query() {
    let mut tab = Fixture::new(SMALL_DESKTOP);
    for game in ["invaders", "platformer"] {
        tab.open(&format!("arcade/?{game}&--demo&--seed=0"));
        tab.wait_for_frames(30);
        tab.evaluate("glCallCounts = {}");
        tab.wait_for_frames(60);
        let counts = tab.evaluate("({ ...glCallCounts, draws: countDrawCalls() })");
        assert_eq!(counts["draws"], counts["clear"], "{game}: {counts}");
        // Only a new texture is checked, for an allocation failure.
        assert!(counts["getTexParameter"].as_u64() <= counts["createTexture"].as_u64(), "{counts}");
        // `isContextLost` reads a flag in the page's own process.
        let is_query = |name: &&String| {
            ["get", "is", "check", "read", "finish", "compile"]
                .iter()
                .any(|prefix| name.starts_with(prefix))
                && !["isContextLost", "getTexParameter"].contains(&name.as_str())
        };
        assert_eq!(counts.as_object().unwrap().keys().find(is_query), None, "{game}: {counts}");
    }
}

#[test]
fn each_replay_gives_the_same_result_as_on_the_desktop() {
    let mut tab = Fixture::new(SMALL_DESKTOP);
    let mut total_score = 0;
    for entry in fs::read_dir(resolve_path("tests/replays")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // Each level has two replays, and the one that collects its gems covers more of it.
        if path.with_file_name(name.replace(".replay", "-gems.replay")).exists() {
            continue;
        }
        let arguments = ["replay", path.to_str().unwrap(), "--headless"];
        let expected = run_desktop_arcade(tab.tools.profile_directory.path(), &arguments);
        tab.open(&format!("arcade/?replay&./replays/{name}&--headless"));
        assert_eq!(tab.evaluate("query('#output').textContent"), expected, "{name}");
        total_score += serde_json::from_str::<Value>(&expected).unwrap()["score"].as_u64().unwrap();
    }
    assert!(total_score > 0);
}

#[test]
fn a_run_is_accepted_by_the_server_and_its_score_survives_a_reload() {
    let mut tab = Fixture::new(TINY_DESKTOP);
    tab.add_script(FAST_CLOCK);
    let read_scores =
        "(localStorage['onedraw/scores.toml'] ?? '').match(/(?<=^score = )\\d+/gm) ?? []";
    for run_count in 1..=2 {
        tab.open(&format!("arcade/?invaders&--mode=classic&--seed={run_count}"));
        tab.wait_for_frames(2);
        tab.set_key("Space", true);
        // The second run's save keeps the first score only if the game has read it back.
        tab.wait_until(&format!("({read_scores}).length == {run_count}"));
    }
    tab.open("arcade/");
    let table = "fetch('/api/scores/invaders').then((response) => response.json())";
    tab.wait_until(&format!("{table}.then(({{ total }}) => total == 2)"));
    let online_scores =
        format!("{table}.then(({{ scores }}) => scores.map((row) => `${{row.score}}`))");
    assert_eq!(tab.evaluate(&online_scores), tab.evaluate(read_scores));
    tab.wait_until("!Object.keys(localStorage).some((key) => key.includes('unsent/'))");
}

#[test]
fn settings_from_the_desktop_apply_and_a_change_survives_a_reload() {
    let mut tab = Fixture::new(SMALL_DESKTOP);
    tab.open("");
    let settings = "version = 1\nname = \"ADA\" # mine\nmusic = 0\neffects = 0\n";
    tab.evaluate(&format!("localStorage['onedraw/settings.toml'] = {settings:?}"));

    tab.open("arcade/?invaders");
    tab.wait_for_frames(2);
    tab.set_key("Space", true);
    tab.wait_until("audioBuffers.length > 100");
    assert_eq!(tab.evaluate("Math.max(...audioBuffers.map(({ peak }) => peak))"), 0);
    tab.tap_key("F11");
    tab.wait_until("localStorage['onedraw/settings.toml'].includes('fullscreen = true')");

    // A page cannot start in fullscreen, so the game changes that setting back, and keeps the others.
    tab.open("arcade/");
    tab.wait_until("localStorage['onedraw/settings.toml'].includes('fullscreen = false')");
    assert!(read_stored_file(&mut tab, "settings.toml").starts_with(settings));
}

/// The buttons of each tick of a platformer replay, which is a header and then varints.
fn read_replay_inputs(path: &Path) -> Vec<u64> {
    let bytes = fs::read(path).unwrap();
    let body = bytes.strip_prefix(b"onedraw replay\0\x01\x0aplatformer").unwrap();
    let decode =
        |bytes: &[u8]| bytes.iter().rfold(0, |value, byte| value << 7 | u64::from(byte & 0x7f));
    let values = Vec::from_iter(body.split_inclusive(|byte| byte & 0x80 == 0).map(decode));
    // The ruleset, the configuration, the result and the number of runs come first.
    let runs = values[8..].as_chunks().0.iter();
    runs.flat_map(|&[buttons, ticks]| std::iter::repeat_n(buttons, ticks as usize)).collect()
}

#[test]
fn a_level_played_with_a_pad_is_progress_that_survives_a_reload() {
    let inputs = read_replay_inputs(&resolve_path("tests/replays/platformer-1.replay"));
    let mut tab = Fixture::new(TINY_DESKTOP);
    tab.add_script(&format!("{}\nplayInputs({inputs:?})", include_str!("scripted_pad.js")));
    tab.open("arcade/?platformer");
    for _ in 0..inputs.len() / 100 {
        tab.wait_for_frames(100);
    }
    tab.wait_until("localStorage['onedraw/platformer.toml']?.includes('level-1')");
    let progress = read_stored_file(&mut tab, "platformer.toml");
    let best_ticks =
        progress.lines().find_map(|line| line.strip_prefix("level-1 = ")?.parse().ok());
    // The replay also has the ticks before and after the level's clock runs.
    assert!((inputs.len() - 400..=inputs.len()).contains(&best_ticks.unwrap()), "{progress}");

    tab.open("arcade/?platformer");
    tab.wait_for_frames(5);
    assert_eq!(read_stored_file(&mut tab, "platformer.toml"), progress);
}

#[test]
fn the_arcade_draws_at_desktop_and_phone_sizes() {
    let mut tab = Fixture::new(DESKTOP);
    for (name, device) in [("desktop", DESKTOP), ("phone", PHONE), ("landscape", LANDSCAPE_PHONE)] {
        tab.emulate(device);
        for game in ["invaders", "platformer"] {
            tab.open(&format!("arcade/?{game}&--demo&--seed=0"));
            tab.wait_for(&format!("{game} on a {name}"), |tab| {
                tab.wait_for_frames(10);
                tab.take_screenshot(&format!("{game}-{name}")).count_colors() > 300
            });
        }
    }
}

#[test]
fn a_game_can_be_played_by_touch_and_is_saved_when_the_page_closes() {
    let mut tab = Fixture::new(Device { pixel_ratio: 1.0, ..PHONE });
    tab.add_script(FAST_CLOCK);
    tab.open("arcade/?invaders&--mode=classic&--seed=1");
    let fire = tab.locate_button("PadSouth");
    tab.tap(fire);
    tab.send_touches("touchStart", &[fire]);
    tab.wait_for_frames(120);
    tab.wait_until("audioBuffers.some(({ peak }) => peak > 0.01)");
    assert_eq!(read_stored_file(&mut tab, "scores.toml"), "");

    tab.tools.call("Page.reload", json!({}));
    // A run with no points is not saved.
    tab.wait_until("localStorage['onedraw/scores.toml']?.includes('[[invaders]]')");
}
