//! Termination signals sent to the arcade while a run is in progress.

use std::fs;
use std::ops::Range;
use std::process::Command;

use onedraw::rules::{Outcome, Replay};
use serde_json::Value;

use super::{COCKPIT, Process, Screen, wait_for};

/// The color of the score counter's digits.
const SCORE_TEXT: [u8; 3] = [0xff; 3];
/// The x and y ranges of the score counter in Invaders.
const SCORE_AREA: [Range<usize>; 2] = [140..260, 10..40];

#[test]
fn a_signal_during_a_run_saves_its_score_and_recording() {
    let screen = Screen::start();
    for signal in ["TERM", "INT", "HUP"] {
        let args =
            format!("invaders --seed 1 --stats --data-dir {signal} --record {signal}.replay");
        let mut game = Process::spawn(&mut screen.command(env!("CARGO_BIN_EXE_onedraw"), &args));
        let read_counter = || screen.mask_area(SCORE_TEXT, SCORE_AREA);
        screen.xdotool("search --sync --onlyvisible --name ^onedraw windowfocus --sync");
        wait_for("the ship", || screen.find(COCKPIT));
        let zero = read_counter();
        assert!(zero.contains(&true));
        screen.xdotool("keydown space");
        wait_for("a score", || (read_counter() != zero).then_some(()));

        let script = format!("kill -{signal} {}", game.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
        assert!(wait_for("the game to exit", || game.0.try_wait().unwrap()).success(), "{signal}");
        screen.xdotool("keyup space");
        wait_for("the window to close", || screen.find(COCKPIT).is_none().then_some(()));

        let stats: Value = serde_json::from_str(&game.read_line()).unwrap();
        let read = |name: String| fs::read(screen.directory.path().join(name)).unwrap();
        let result =
            Replay::from_bytes(&read(format!("{signal}.replay"))).unwrap().verify().unwrap();
        assert!(result.score > 0 && result.outcome == Outcome::Quit, "{result:?}");
        assert_eq!(stats["score"], result.score);
        let scores = String::from_utf8(read(format!("{signal}/scores.toml"))).unwrap();
        let entry = format!("score = {}\nticks = {}\n", result.score, result.ticks);
        assert!(scores.contains(&entry), "{signal}: {scores}");
    }
}
