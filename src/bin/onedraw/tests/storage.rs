//! Stored files: compatibility with version 1, retries of failed writes, and very long runs.

use std::fs;

use onedraw::engine::{Button, Key, PadButton};
use onedraw::rules::invaders::{self, Invaders};
use onedraw::rules::{Buttons, Game, Outcome, Replay, RulesetVersion, RunConfig, platformer};
use tempfile::TempDir;

use super::fixture::ArcadeFixture;
use super::online::{bind_silent_server, close_and_list_unsent};
use super::platformer::{KEYS, win_level};
use crate::arcade::RunLog;
use crate::storage::{Action, Settings};
use crate::test_support::copy_directory;

/// While these are directories, writes to the documents and to the recording fail.
const BLOCKED_PATHS: [&str; 4] = ["platformer.lock", "scores.lock", "settings.lock", "run"];

#[test]
fn version_1_settings_scores_and_progress_load_completely() {
    let (directory, (_socket, url)) = (TempDir::new().unwrap(), bind_silent_server());
    for part in ["config", "data"] {
        let stored = format!("{}/tests/stored-v1/{part}/onedraw", env!("CARGO_MANIFEST_DIR"));
        copy_directory(stored.as_ref(), directory.path());
    }
    let mut fixture = ArcadeFixture::open_in(directory, None, &format!("--server {url}"));

    let mut controls = Settings::default().controls;
    controls.rebind(Action::Fire, Key::KeyX);
    assert_eq!(Vec::from_iter(controls.bound_to(Key::KeyX)), [Action::Fire]);
    assert_eq!(controls.buttons(Action::Run)[0], Key::ShiftLeft.into());
    assert_eq!(
        controls.buttons(Action::Fire)[..2],
        [Button::from(Key::KeyX), PadButton::South.into()]
    );
    let expected = Settings {
        name: "GRACE H".into(),
        music: 40.try_into().unwrap(),
        effects: 90.try_into().unwrap(),
        fullscreen: false,
        reduce_flashing: false,
        server: Some("http://127.0.0.1:47113".parse().unwrap()),
        controls,
    };
    assert_eq!(*fixture.arcade().settings, expected);

    let rows = |game| {
        let table = fixture.arcade().scores.table(game).iter();
        Vec::from_iter(table.map(|entry| (entry.name.as_str(), entry.score, entry.ticks)))
    };
    assert_eq!(rows(invaders::NAME), [("ADA", 1140, 5664)]);
    assert_eq!(rows(platformer::NAME), [("PLAYER", 3120, 2323), ("GRACE H", 150, 2967)]);

    fixture.tick_until_shown("Quit");
    fixture.tap_each([Key::ArrowRight, Key::Enter, Key::Enter]);
    fixture.assert_shows("Not cleared yet");
    fixture.tap_each([Key::ArrowRight]);
    fixture.assert_shows("Clear level 2 first");
    fixture.tap_each([Key::ArrowLeft; 2]);
    fixture.assert_shows("Best 0:31.68");
}

/// Wins a level, loses the run and enters a name, while every write fails.
fn play_with_failing_writes(url: &str) -> ArcadeFixture {
    let mut fixture =
        ArcadeFixture::open(Some(platformer::NAME), &format!("--server {url} --record {{}}/run"));
    BLOCKED_PATHS.iter().for_each(|name| fs::create_dir(fixture.path(name)).unwrap());
    fs::write(fixture.path("unsent"), "not a directory").unwrap();
    win_level(&mut fixture, 1, KEYS);
    fixture.input.release(Key::Space);
    fixture.input.press(Key::ArrowRight);
    assert!(fixture.read_screen().contains("platformer.toml: cannot save: "));
    fixture.tick_until_shown("NEW RECORD!");
    fixture.input.release(Key::ArrowRight);
    fixture.input.type_text("ada");
    fixture.tick(1).unwrap();
    fixture.tap_each([Key::Enter]);
    assert_eq!(fixture.arcade().store.flush().len(), 5);
    fixture
}

fn unblock_writes(fixture: &ArcadeFixture) {
    BLOCKED_PATHS.iter().for_each(|name| fs::remove_dir(fixture.path(name)).unwrap());
    fs::remove_file(fixture.path("unsent")).unwrap();
}

#[track_caller]
fn assert_every_file_is_saved(fixture: &ArcadeFixture) {
    let read = |name| fs::read_to_string(fixture.path(name)).unwrap();
    assert!(read("platformer.toml").contains("level-1 = "));
    assert!(read("settings.toml").contains(r#"name = "ADA""#));
    assert_eq!(read("scores.toml").matches(r#"name = "ADA""#).count(), 1);
    let recording = fs::read(fixture.path("run")).unwrap();
    assert_eq!(Replay::from_bytes(&recording).unwrap().verify().unwrap().outcome, Outcome::Lost);
    let outbox = fs::read_dir(fixture.path("unsent")).unwrap();
    let mut contents = Vec::from_iter(outbox.map(|file| fs::read(file.unwrap().path()).unwrap()));
    contents.sort();
    assert_eq!(contents, [b"ADA".to_vec(), recording]);
}

#[test]
fn every_failed_write_is_retried_during_play() {
    let (_socket, url) = bind_silent_server();
    let mut fixture = play_with_failing_writes(&url);
    unblock_writes(&fixture);
    fixture.tick(120).unwrap();
    assert_every_file_is_saved(&fixture);
    let screen = fixture.read_screen();
    assert!(screen.contains(": saved") && !screen.contains("cannot save"), "{screen}");
}

/// After Cmd+Q on macOS, nothing runs after the scenes have left.
#[test]
fn every_failed_write_is_retried_when_the_scenes_leave() {
    let (_socket, url) = bind_silent_server();
    for returns_to_menu in [false, true] {
        let mut fixture = play_with_failing_writes(&url);
        fixture.tap_each(returns_to_menu.then_some(Key::Escape));
        unblock_writes(&fixture);
        fixture.close().unwrap();
        assert_every_file_is_saved(&fixture);
    }
}

#[test]
fn shutdown_retries_every_failed_write_and_fails_for_an_unsaved_recording() {
    let (_socket, url) = bind_silent_server();
    let mut fixture = play_with_failing_writes(&url);
    fixture.close().unwrap();
    assert_eq!(fixture.stage.state.shut_down().unwrap_err().path, fixture.path("run"));
    unblock_writes(&fixture);
    fixture.stage.state.shut_down().unwrap();
    assert_every_file_is_saved(&fixture);
}

/// Scores one point per tick, and is won at tick `duration`.
struct TimedGame {
    ticks: u32,
    duration: u32,
}

impl Game for TimedGame {
    fn ruleset_version(&self) -> RulesetVersion {
        Invaders::new(0).ruleset_version()
    }

    fn tick(&mut self, _: Buttons) {
        self.ticks = self.duration.min(self.ticks + 1);
    }

    fn score(&self) -> u32 {
        self.ticks
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks == self.duration).then_some(Outcome::Won)
    }
}

#[test]
fn a_run_past_the_replay_limit_keeps_its_result_and_is_not_submitted() {
    let (_socket, url) = bind_silent_server();
    for (duration, is_submitted) in [(Replay::MAX_TICKS, true), (Replay::MAX_TICKS + 1, false)] {
        let mut game = TimedGame { ticks: 0, duration };
        let mut log = RunLog::new(&game, RunConfig::default());
        for _ in 0..duration + 10 {
            game.tick(Buttons::NONE);
            log.record(Buttons::NONE, &game);
        }
        assert_eq!((log.result().outcome, log.result().ticks), (Outcome::Won, duration));

        let mut fixture = ArcadeFixture::open(None, &format!("--server {url}"));
        fixture.stage.state.save_run(&log, true);
        assert_eq!(fixture.list_scores(invaders::NAME), [("PLAYER", duration)]);
        let warning = "The run exceeded 4 hours, so its score is local and cannot be submitted";
        assert_eq!(fixture.is_showing(warning), !is_submitted);
        assert_eq!(close_and_list_unsent(&mut fixture).len(), usize::from(is_submitted));
    }
}
