//! Which runs the arcade submits. The mock server never responds, so they stay in the outbox.

use std::fs;
use std::net::TcpListener;

use onedraw::engine::{Driver, Key, Stage};
use onedraw::rules::invaders::NAME;
use onedraw::rules::{Outcome, Replay};

use super::fixture::ArcadeFixture;
use crate::arcade::{Arcade, Play};

pub fn bind_silent_server() -> (TcpListener, String) {
    let socket = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    (socket, url)
}

/// Shuts the arcade down, and returns the names of the runs in the outbox.
pub fn close_and_list_unsent(driver: &mut Driver<Arcade>) -> Vec<String> {
    driver.close().unwrap();
    driver.stage.state.shut_down().unwrap();
    let directory = driver.stage.state.store.data_directory().unwrap().join("unsent");
    let paths = fs::read_dir(directory).into_iter().flatten().map(|file| file.unwrap().path());
    let names = paths.filter(|path| path.extension() == Some("name".as_ref()));
    names.map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn play_to_end(driver: &mut Driver<Arcade>) {
    while driver.is_running() {
        driver.tick(600).unwrap();
    }
    assert_eq!(driver.stage.state.last_run.unwrap().1.outcome, Outcome::Lost);
}

/// From the intro, replaces the server URL in the options with `text`.
fn enter_server_url(fixture: &mut ArcadeFixture, text: &str) {
    fixture.tick_until_shown("Quit");
    fixture.tap_each([Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    fixture.tap_each([Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    fixture.tap_each([Key::Backspace; "http://127.0.0.1:65535".len()]);
    fixture.input.type_text(text);
    fixture.tick(1).unwrap();
    fixture.tap_each([Key::Enter]);
}

fn open_at_name_entry(options: &str) -> ArcadeFixture {
    let mut fixture = ArcadeFixture::open(Some(NAME), options);
    fixture.hold(Key::Space, 200).unwrap();
    fixture.tick_until_shown("NEW RECORD!");
    fixture
}

#[test]
fn a_finished_run_is_queued_under_the_typed_name_even_if_the_window_closes() {
    let (_socket, url) = bind_silent_server();
    for keys in [&[Key::Enter][..], &[]] {
        let mut fixture = open_at_name_entry(&format!("--server {url}"));
        fixture.input.type_text("ada");
        fixture.tick(1).unwrap();
        fixture.tap_each(keys.iter().copied());
        assert_eq!(close_and_list_unsent(&mut fixture), ["ADA"]);
        assert_eq!(fixture.arcade().settings.server, None, "--server must not be saved");
    }
}

#[test]
fn offline_abandoned_demo_and_replayed_runs_are_not_queued() {
    let (_socket, url) = bind_silent_server();
    let mut fixture = open_at_name_entry("--record {}/run");
    assert!(close_and_list_unsent(&mut fixture).is_empty());
    let replay = Replay::from_bytes(&fs::read(fixture.path("run")).unwrap()).unwrap();

    fixture = fixture.reopen(Some(NAME), &format!("--server {url}"));
    fixture.hold(Key::Space, 200).unwrap();
    assert!(close_and_list_unsent(&mut fixture).is_empty());

    fixture = fixture.reopen(Some(NAME), &format!("--server {url} --demo --record {{}}/demo"));
    play_to_end(&mut fixture);
    assert!(close_and_list_unsent(&mut fixture).is_empty());

    fixture = fixture.reopen(None, &format!("--server {url}"));
    let plugin = fixture.arcade().find_plugin(NAME).unwrap();
    let (Driver { stage, .. }, _directory) = fixture.into_parts();
    let stage = Stage::new(stage.assets, stage.state, Play::replay(plugin, &replay));
    let mut driver = Driver::new(stage).unwrap();
    play_to_end(&mut driver);
    assert!(close_and_list_unsent(&mut driver).is_empty());
}

#[test]
fn a_run_on_a_custom_level_is_not_submitted() {
    let (_socket, url) = bind_silent_server();
    let fixture = ArcadeFixture::open(None, "");
    let level = include_str!("../../../../assets/platformer/new-level.tmx");
    let one_second = level.replace(r#"type="int" value="200""#, r#"type="int" value="1""#);
    fs::write(fixture.path("mine.tmx"), one_second).unwrap();
    let mut fixture =
        fixture.reopen(Some("platformer"), &format!("--server {url} --level {{}}/mine.tmx"));
    fixture.tick_until_shown("Play again");
    assert!(close_and_list_unsent(&mut fixture).is_empty());
}

#[test]
fn a_pasted_url_is_trimmed_and_an_oversized_one_is_rejected() {
    let (_socket, url) = bind_silent_server();
    let mut fixture = ArcadeFixture::open(None, "");
    enter_server_url(&mut fixture, &format!("{url}/{}", "x".repeat(2000)));
    fixture.assert_shows("at most 2000 characters");
    assert!(fixture.arcade().score_client.is_none());

    fixture = fixture.reopen(None, "");
    enter_server_url(&mut fixture, &format!(" \t{url} \r\n"));
    assert_eq!(fixture.arcade().settings.server, Some(url.parse().unwrap()));
}

#[test]
fn the_options_set_validate_and_clear_the_server_url() {
    let (_socket, url) = bind_silent_server();
    let mut fixture = ArcadeFixture::open(None, "");
    enter_server_url(&mut fixture, "ftp://127.0.0.1");
    fixture.assert_shows("expected an address such as https://scores.example.org");
    assert!(fixture.arcade().score_client.is_none());

    fixture = fixture.reopen(None, "");
    enter_server_url(&mut fixture, &url);
    fixture.tap_each([Key::Escape, Key::ArrowUp, Key::Enter]);
    fixture.assert_shows(&url);

    fixture = fixture.reopen(None, "");
    assert!(fixture.arcade().score_client.is_some());
    enter_server_url(&mut fixture, "");
    assert!(
        fixture.arcade().score_client.is_none()
            && fixture.reopen(None, "").arcade().score_client.is_none()
    );
}
