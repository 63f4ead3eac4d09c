//! Soak tests, with the demo and with random input.

use std::collections::BTreeSet;

use fastrand::Rng;
use onedraw::engine::{Button, Key, MouseButton, PadButton, PadEvent, PadId, Stick};
use onedraw::rules::{invaders, platformer};

use super::fixture::ArcadeFixture;

const TICKS_PER_MINUTE: u32 = 60 * 60;
/// For each screen, a text that only it shows.
const SCREEN_MARKERS: [&str; 12] = [
    "ONEDRAW",
    "Quit",
    "HIGH SCORES",
    "OPTIONS",
    "CONTROLS",
    "SCORE SERVER",
    "FOXTROT",
    "CREDITS",
    "DEMO",
    "PAUSED",
    "NEW RECORD!",
    "Play again",
];

#[test]
fn an_hour_of_invaders_keeps_memory_flat() {
    assert_memory_is_flat(invaders::NAME);
}

#[test]
fn an_hour_of_the_platformer_keeps_memory_flat() {
    assert_memory_is_flat(platformer::NAME);
}

fn assert_memory_is_flat(game: &str) {
    let mut fixture = ArcadeFixture::open(Some(game), "--demo");
    let mut live_bytes = 0;
    let minutes = [(); 60].map(|()| {
        let minute = allocation_counter::measure(|| {
            for _ in 0..TICKS_PER_MINUTE / 10 {
                fixture.tick(10).unwrap();
                fixture.record_frame();
            }
        });
        live_bytes += minute.bytes_current;
        live_bytes
    });
    // The first third loads every file. After that, the minimum occurs early in a run.
    let [middle, last] = [20, 40].map(|first| minutes[first..first + 20].iter().min().unwrap());
    // A leak of one byte per tick would be twice this limit.
    assert!(last - middle < 36_000, "bytes held after each minute: {minutes:?}");
    assert!(fixture.arcade().seed > 4, "few games were played");
}

#[test]
fn random_input_reaches_every_screen_and_breaks_none() {
    let (mut rng, mut fixture) =
        (Rng::with_seed(1), ArcadeFixture::with_progress("--record {}/run.replay"));
    let fire_labels = fixture.arcade().plugins.iter().map(|plugin| plugin.fire_label());
    let mut unseen: BTreeSet<_> = fire_labels.chain(SCREEN_MARKERS).collect();
    // It runs until every screen is reached, so that a layout change needs no new seed.
    for round in 0.. {
        if round >= 300 && unseen.is_empty() {
            break;
        }
        assert!(round < 3000, "never reached {unseen:?}");
        // Only a quiet round is long enough for a demo to start or a game to end.
        let (is_quiet, is_idle) = (rng.u8(..8) == 0, rng.bool());
        for _ in 0..if is_quiet { TICKS_PER_MINUTE / 4 } else { 20 } {
            if fixture.has_recorded_text("SCORE SERVER") {
                // An accepted URL would be contacted, so this screen is only cancelled.
                fixture.input.type_text(&format!("{}{}", rng.char(..), rng.char(' '..='~')));
                tap(
                    &mut fixture,
                    rng.choice([Key::Backspace, Key::ArrowUp, Key::Escape]).unwrap().into(),
                );
            } else if !is_quiet {
                apply_random_input(&mut fixture, &mut rng);
            } else if !is_idle && rng.u8(..8) == 0 {
                toggle(&mut fixture, rng.choice([Key::KeyZ, Key::KeyA, Key::KeyD]).unwrap().into());
            }
            fixture.tick(rng.u32(1..8)).unwrap();
            assert!(fixture.arcade().score_client.is_none());
            fixture.record_frame();
            unseen.retain(|text| !fixture.has_recorded_text(text));
            if !fixture.is_running() {
                fixture = fixture.reopen(None, &format!("--seed {round}"));
            }
        }
        let held: Vec<_> = list_buttons().filter(|&button| fixture.input.held(button)).collect();
        held.into_iter().for_each(|button| fixture.input.release(button));
    }
    assert!(!fixture.path("scores.toml.damaged-1").exists());
    assert!(!fixture.path("settings.toml.damaged-1").exists());
}

fn list_buttons() -> impl Iterator<Item = Button> {
    use {Key::*, PadButton::*};
    let keys = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Escape, Space, Backspace];
    let keys = keys.into_iter().chain([KeyA, KeyD, KeyP, KeyS, KeyZ, Tab, F3]);
    let pad = [Up, Down, Left, Right, South, East, West, North, Start, PadButton::Select];
    let mouse = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
    keys.map(Button::from).chain(pad.map(Button::from)).chain(mouse.map(Button::from))
}

fn tap(fixture: &mut ArcadeFixture, button: Button) {
    fixture.input.press(button);
    fixture.input.release(button);
}

fn toggle(fixture: &mut ArcadeFixture, button: Button) {
    if fixture.input.held(button) {
        fixture.input.release(button)
    } else {
        fixture.input.press(button)
    }
}

/// Applies one random input or window event.
fn apply_random_input(fixture: &mut ArcadeFixture, rng: &mut Rng) {
    let (pad, button) =
        (PadId(rng.usize(..2)), rng.choice(Vec::from_iter(list_buttons())).unwrap());
    match rng.u8(..24) {
        0 => fixture.input.set_focus(rng.u8(..4) > 0),
        1 => fixture.input.handle_pad(pad, PadEvent::Disconnected),
        2 => {
            let axes = [(); 2].map(|()| rng.f32() * 2.0 - 1.0);
            fixture.input.handle_pad(pad, PadEvent::Stick(Stick::Left, axes));
        }
        3 => fixture.input.type_text(&format!("{}{}", rng.char(..), rng.char(' '..='~'))),
        4 => fixture.resize(rng.choice([[0, 0], [1, 900], [800, 600], [1920, 1080]]).unwrap()),
        5..8 => fixture.input.move_mouse([rng.f64() * 900.0 - 50.0, rng.f64() * 700.0 - 50.0]),
        8..11 => toggle(fixture, button),
        _ => tap(fixture, button),
    }
}
