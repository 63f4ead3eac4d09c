//! The arcade's behavior before, during and after a run.

use std::fs;

use onedraw::engine::{Key, PadButton, PadEvent, PadId};
use onedraw::rules::invaders::NAME;
use onedraw::rules::{Outcome, Replay};

use super::fixture::ArcadeFixture;

const INVADERS: Option<&str> = Some(NAME);

/// Opens Invaders, and holds fire until the score is nonzero.
fn open_with_score(options: &str) -> ArcadeFixture {
    let mut fixture = ArcadeFixture::open(INVADERS, options);
    fixture.hold(Key::Space, 200).unwrap();
    fixture
}

fn open_at_name_entry() -> ArcadeFixture {
    let mut fixture = open_with_score("");
    fixture.tick_until_shown("NEW RECORD!");
    fixture
}

fn read_replay(fixture: &ArcadeFixture, name: &str) -> Replay {
    Replay::from_bytes(&fs::read(fixture.path(name)).unwrap()).unwrap()
}

fn read_pixel(fixture: &mut ArcadeFixture, [x, y]: [usize; 2]) -> [u8; 3] {
    let image = fixture.screenshot().unwrap();
    *image.rgba()[4 * (y * image.size()[0] as usize + x)..].first_chunk().unwrap()
}

#[test]
fn each_logo_fades_in_holds_and_fades_out_before_the_menu() {
    let mut fixture = ArcadeFixture::open(None, "");
    fixture.resize([80, 60]);
    for _ in 0..3 {
        let [first, rising, hold_start, hold_end, falling, last] =
            [1, 14, 25, 45, 26, 14].map(|ticks| {
                fixture.tick(ticks).unwrap();
                let image = fixture.screenshot().unwrap();
                image.rgba().chunks(4).map(|pixel| u32::from(pixel[0])).sum::<u32>()
            });
        assert!(
            first < rising
                && rising < hold_start
                && hold_start == hold_end
                && hold_end > falling
                && falling > last
        );
        fixture.tick(1).unwrap();
    }
    fixture.tick(30).unwrap();
    fixture.assert_shows("Quit");
}

#[test]
fn the_idle_menu_starts_a_demo_that_saves_no_score() {
    let mut fixture = ArcadeFixture::open(None, "");
    fixture.tick_until_shown("DEMO");
    fixture.tick(600).unwrap();
    fixture.tap_each([Key::KeyQ]);
    fixture.assert_shows("Quit");
    assert_eq!(fixture.list_scores(NAME), []);
}

#[test]
fn the_menu_selects_the_last_played_game() {
    let mut fixture = ArcadeFixture::open(Some("platformer"), "");
    fixture.tap_each([Key::Escape, Key::ArrowUp, Key::Enter]);
    fixture.assert_shows("Quit");
    fixture.tap_each([Key::Enter]);
    fixture.assert_shows("Relaxed");
}

#[test]
fn the_pad_light_is_green_only_while_a_pad_is_connected() {
    let games: Vec<_> =
        ArcadeFixture::open(None, "").arcade().plugins.iter().map(|it| it.name()).collect();
    for game in games {
        let mut fixture = ArcadeFixture::open(Some(game), "");
        fixture.resize([800, 600]);
        for (event, lit_channel) in
            [(PadEvent::Disconnected, 0), (PadEvent::Connected, 1), (PadEvent::Disconnected, 0)]
        {
            fixture.input.handle_pad(PadId(3), event);
            fixture.tick(1).unwrap();
            let color = read_pixel(&mut fixture, [23, 23]);
            assert!(
                color[lit_channel] > 180 && color[1 - lit_channel] < 100,
                "{game}, {event:?}: {color:?}"
            );
            assert!(!fixture.is_showing("PAUSED"), "nobody was using that pad");
        }
    }
}

#[test]
fn hints_show_pad_buttons_from_connection_until_a_key_press() {
    let mut fixture = ArcadeFixture::open(None, "");
    fixture.input.handle_pad(PadId(0), PadEvent::Connected);
    fixture.tick_until_shown("Quit");
    assert!(!fixture.is_showing("Enter"));
    fixture.tap_each([Key::ArrowDown]);
    fixture.assert_shows("Enter");
    fixture.tap_each([PadButton::Down]);
    assert!(!fixture.is_showing("Enter"));
    fixture.input.handle_pad(PadId(0), PadEvent::Disconnected);
    fixture.tick(1).unwrap();
    fixture.assert_shows("Enter");
}

#[test]
fn losing_focus_or_the_active_pad_pauses_the_game() {
    let interruptions: [fn(&mut ArcadeFixture); 2] = [
        |fixture| fixture.input.set_focus(false),
        |fixture| fixture.input.handle_pad(PadId(0), PadEvent::Disconnected),
    ];
    for interrupt in interruptions {
        let mut fixture = ArcadeFixture::open(INVADERS, "");
        fixture.hold(PadButton::Left, 10).unwrap();
        interrupt(&mut fixture);
        fixture.tick(600).unwrap();
        fixture.assert_shows("PAUSED");
        fixture.tap_each([Key::Enter]);
        assert!(!fixture.is_showing("PAUSED"));
        fixture.close().unwrap();
        assert_eq!(fixture.arcade().last_run.unwrap().1.ticks, 11);
    }
}

#[test]
fn each_face_button_fires() {
    for button in PadButton::FACE {
        let mut fixture = ArcadeFixture::open(INVADERS, "");
        fixture.hold(button, 200).unwrap();
        assert!(!fixture.is_showing("000000"), "{button:?}");
    }
}

#[test]
fn a_game_is_audible_unless_both_volumes_are_zero() {
    let is_audible = |fixture: &mut ArcadeFixture| {
        fixture.input.press(Key::Space);
        fixture.tick(30).unwrap();
        fixture.listen(30).unwrap().as_flattened().iter().any(|sample| sample.abs() > 0.01)
    };
    for (music, effects, expected) in [(60, 0, true), (0, 60, true), (0, 0, false)] {
        let fixture = ArcadeFixture::open(None, "");
        let settings = format!("music = {music}\neffects = {effects}");
        fs::write(fixture.path("settings.toml"), settings).unwrap();
        assert_eq!(is_audible(&mut fixture.reopen(INVADERS, "")), expected, "{music}, {effects}");
    }
}

#[test]
fn a_score_is_saved_before_name_entry() {
    let fixture = open_at_name_entry();
    let score = fixture.list_scores(NAME)[0].1;
    let saved = fs::read_to_string(fixture.path("scores.toml")).unwrap();
    assert!(score > 0 && saved.contains(&format!("score = {score}\n")), "{saved}");
}

#[test]
fn closing_the_window_saves_the_partial_score_and_the_partial_name() {
    let fixture = open_with_score("").reopen(None, "");
    assert!(matches!(fixture.list_scores(NAME)[..], [("PLAYER", 1..)]));

    let mut fixture = open_at_name_entry();
    fixture.input.type_text(" Zoë 雪");
    fixture.tick(1).unwrap();
    assert!(matches!(fixture.reopen(None, "").list_scores(NAME)[..], [("ZOË 雪", 1..)]));
}

#[test]
fn a_key_still_held_from_the_game_types_nothing_into_the_name() {
    let mut fixture = open_with_score("");
    fixture.input.press(Key::KeyA);
    fixture.tick_until_shown("NEW RECORD!");
    fixture.input.type_text("aaa");
    fixture.tick(1).unwrap();
    fixture.input.press(Key::KeyB);
    fixture.input.type_text("b");
    fixture.tick(1).unwrap();
    assert!(matches!(fixture.reopen(None, "").list_scores(NAME)[..], [("B", 1..)]));
}

#[test]
fn a_recording_with_pauses_replays_to_the_same_result() {
    let mut fixture = open_with_score("--record {}/run.replay");
    fixture.tap_each([Key::KeyP, Key::ArrowDown, Key::ArrowUp, Key::Space]);
    fixture.input.press(Key::Space);
    fixture.hold(Key::KeyA, 40).unwrap();
    fixture.tick_until_shown("NEW RECORD!");
    let result = read_replay(&fixture, "run.replay").verify().unwrap();
    assert_eq!((result.outcome, result.score), (Outcome::Lost, fixture.list_scores(NAME)[0].1));
}

#[test]
fn later_recordings_overwrite_no_file() {
    let mut fixture = open_with_score("--record {}/run.replay");
    fs::write(fixture.path("run-2.replay"), "existing file").unwrap();
    fixture.tap_each([Key::Escape, Key::ArrowDown, Key::Enter]);
    fixture.close().unwrap();
    assert_eq!(
        ["run.replay", "run-3.replay"].map(|name| read_replay(&fixture, name).config().seed),
        [1, 2]
    );
    assert_eq!(fs::read_to_string(fixture.path("run-2.replay")).unwrap(), "existing file");
}

#[test]
fn a_steady_frame_with_a_hint_bar_allocates_nothing() {
    let mut fixture = ArcadeFixture::open(INVADERS, "");
    fixture.tick(60).unwrap();
    fixture.assert_shows("Space");
    fixture.record_frame();
    assert_eq!(allocation_counter::measure(|| fixture.record_frame()).count_total, 0);
}
