//! `onedraw platformer`, and the replays of its levels.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use super::{TestDirectory, run_arcade};

const NEW_LEVEL: &str = include_str!("../../assets/platformer/new-level.tmx");

/// Creates a directory with one map and none of the files that it references.
fn create_directory_with_level(tmx: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    fs::write(directory.0.path().join("mine.tmx"), tmx).unwrap();
    directory
}

fn run_and_parse_json(directory: &TestDirectory, args: &str) -> Value {
    let output = directory.run(&format!("{args} --headless --data-dir data"));
    assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_demo_shows_each_level_in_one_draw_call_a_frame() {
    for (seed, frames) in (0..).zip([100, 30, 30, 30, 30, 30]) {
        let (stats, screenshot) =
            run_arcade(&format!("platformer --demo --seed {seed} --frames {frames}"));
        assert_eq!((&stats["frames"], &stats["draw_calls"]), (&frames.into(), &frames.into()));
        assert!(seed > 0 || stats["score"].as_u64().unwrap() > 0, "{stats}");
        let colors: HashSet<_> = screenshot.pixels().collect();
        assert!(colors.len() > 50 && colors.iter().all(|color| color[3] == 255));
    }
}

#[test]
fn a_winning_replay_saves_no_progress() {
    let directory = TestDirectory::new();
    let replay = include_bytes!("../replays/platformer-6.replay");
    fs::write(directory.0.path().join("six.replay"), replay).unwrap();
    let result = run_and_parse_json(&directory, "replay six.replay");
    assert_eq!((&result["game"], &result["outcome"]), (&"platformer".into(), &"won".into()));
    assert!(!directory.0.path().join("data").exists());
}

#[test]
fn a_run_on_a_standalone_map_replays_only_on_that_map() {
    let directory = create_directory_with_level(NEW_LEVEL);
    let args = "platformer --level mine.tmx --demo --frames 110 --record run.replay --stats";
    let stats = run_and_parse_json(&directory, args);
    assert!(stats["score"].as_u64().unwrap() > 0, "{stats}");
    assert_eq!(
        run_and_parse_json(&directory, "replay run.replay --level mine.tmx")["score"],
        stats["score"]
    );

    let output = directory.run("replay run.replay --headless --data-dir data");
    assert!(String::from_utf8_lossy(&output.stderr).contains("recorded on other levels"));
}

#[test]
fn an_invalid_level_is_a_one_line_error() {
    let args = "platformer --level mine.tmx --headless --data-dir data";
    for (from, to, message) in [
        (r#"x="80" y="400""#, r#"x="80" y="480""#, "at x 80, y 480: the hero would start inside"),
        ("templates/door.tx", "templates/heart.tx", "mine.tmx: the level has no door"),
        (
            r#"<object id="3""#,
            r#"<object id="3" type="kee""#,
            r#"object 3 of class "kee" at x 580"#,
        ),
        (
            r#"value="meadow""#,
            r#"value="jolly""#,
            r#"unknown mood "jolly", expected one of meadow, "#,
        ),
    ] {
        create_directory_with_level(&NEW_LEVEL.replace(from, to)).assert_failure(args, 1, message);
    }
    // A missing map must not fall back to the built-in file of the same name.
    TestDirectory::new().assert_failure(&args.replace("mine", "level-1"), 1, "level-1.tmx");
}
