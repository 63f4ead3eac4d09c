//! Invaders' Arcade mode in the arcade, and the reduced-flashing setting in Classic.

use clap::Parser;
use onedraw::engine::{Api, Canvas, Driver, Key, Stage};
use onedraw::rules::invaders::arcade_mode::{self, ArcadeMode, Phase};
use onedraw::rules::{Game, Replay, invaders};
use tempfile::TempDir;

use super::fixture::ArcadeFixture;
use crate::arcade::{Arcade, Play};
use crate::cli::Cli;
use crate::launch::load_arcade;

fn open_replay(replay: &Replay, directory: &TempDir) -> Driver<Arcade> {
    let cli = Cli::parse_from(["onedraw", "--data-dir", directory.path().to_str().unwrap()]);
    let (assets, arcade) = load_arcade(&cli.play.arcade).unwrap();
    let scene = Play::replay(arcade.find_plugin(arcade_mode::NAME).unwrap(), replay);
    Driver::new(Stage::new(assets, arcade, scene)).unwrap()
}

#[test]
fn every_phase_up_to_the_second_loop_is_one_draw_call_with_no_rejected_draw() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replays/invaders-arcade.replay");
    let replay = Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let directory = TempDir::new().unwrap();
    let mut driver = open_replay(&replay, &directory);
    driver.resize([160, 90]);
    let mut canvas = Canvas::headless([160, 90], Api::default()).unwrap();
    let mut game = ArcadeMode::new(replay.config().seed, 0).unwrap();
    let mut max_sprite_count = 0;
    for buttons in replay.inputs() {
        game.tick(buttons);
        driver.tick(1).unwrap();
        let ticks = game.phase_elapsed_ticks();
        if ticks.is_multiple_of(16) {
            let frame = driver.record();
            assert!(frame.first_rejection().is_none(), "{:?}", frame.first_rejection());
            // Few frames are rasterised, because each shader variant takes long to compile.
            if ticks == 800 && matches!(game.phase(), Phase::Boss | Phase::Ending) {
                let stats = canvas.draw(&frame).unwrap();
                assert_eq!(stats.draw_calls, 1, "{}", game.sector().title);
                max_sprite_count = max_sprite_count.max(stats.sprites);
            }
        }
        if game.loop_index() == 1 {
            break;
        }
    }
    assert!(max_sprite_count > 2000, "{max_sprite_count}");
    assert!(!directory.path().join("invaders.toml").exists(), "a replay earned progress");
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut fixture = ArcadeFixture::open(Some(arcade_mode::NAME), "");
    fixture.input.press(Key::Space);
    let mut run_frames = |count| {
        for _ in 0..count {
            fixture.tick(1).unwrap();
            fixture.record_frame();
        }
    };
    run_frames(1000);
    // Buffers still grow to a new peak now and then, as the replay's does.
    let seconds = [(); 20].map(|()| allocation_counter::measure(|| run_frames(60)).count_total);
    assert!(seconds.iter().filter(|&&count| count == 0).count() >= 15, "{seconds:?}");
    fixture.assert_shows("1-2");
}

#[test]
fn clearing_a_sector_unlocks_the_next_for_later_sessions() {
    let mut fixture = ArcadeFixture::open(Some(arcade_mode::NAME), "");
    let count_unlocked = |fixture: &ArcadeFixture| {
        let levels = fixture.arcade().find_plugin(arcade_mode::NAME).unwrap().levels();
        levels.iter().filter(|level| level.is_unlocked).count()
    };
    assert_eq!(count_unlocked(&fixture), 1);

    // The autopilot plays a copy of the run, and its buttons are typed on the keyboard.
    let mut game = ArcadeMode::new(1, 0).unwrap();
    while game.level() == 0 {
        let buttons = arcade_mode::choose_autopilot_buttons(&game, 0, []);
        let [x, y] = [buttons.horizontal_axis(), buttons.vertical_axis()];
        let keys = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Space];
        for (key, is_held) in keys.into_iter().zip([x < 0, x > 0, y < 0, y > 0, true]) {
            match (is_held, fixture.input.held(key)) {
                (true, false) => fixture.input.press(key),
                (false, true) => fixture.input.release(key),
                _ => {}
            }
        }
        fixture.tick(1).unwrap();
        game.tick(buttons);
    }
    fixture.tick(30).unwrap();
    fixture.assert_shows("Rust Belt");

    let fixture = fixture.reopen(None, "");
    assert_eq!(count_unlocked(&fixture), 2);
    assert_eq!(fixture.list_scores(arcade_mode::NAME).len(), 1);
    assert_eq!(fixture.list_scores(invaders::NAME), []);
}

#[test]
fn reduced_flashing_stops_the_shake_when_a_ship_is_lost() {
    let mut game = invaders::Invaders::new(1);
    let ticks = (1..).find(|_| {
        game.tick(Default::default());
        game.phase() == invaders::Phase::ShipLost
    });
    // Bunkers do not move or change while a ship is lost, so only a shake displaces them.
    let bunker = crate::units::to_pixels(game.bunkers()[0].top_left()).map(|it| it as usize);
    for reduces_flashing in [false, true] {
        let mut fixture = ArcadeFixture::open(Some(invaders::NAME), "");
        fixture.stage.state.settings.update(move |it| it.reduce_flashing = reduces_flashing);
        fixture.tick(ticks.unwrap()).unwrap();
        let rows = [(); 2].map(|()| {
            fixture.tick(1).unwrap();
            let start = 4 * (800 * (bunker[1] + 20) + bunker[0] + 8);
            fixture.screenshot().unwrap().rgba()[start..][..4 * 12].to_vec()
        });
        assert_eq!(rows[0] == rows[1], reduces_flashing);
    }
}
