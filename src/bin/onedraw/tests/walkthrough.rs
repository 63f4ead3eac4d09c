//! Visits every screen with a single input device.
//!
//! If `ONEDRAW_SCREENSHOTS` names a directory, a screenshot of each screen is saved there.

use std::path::Path;

use onedraw::Color;
use onedraw::engine::{Api, Button, Canvas, Key, PadButton};

use super::fixture::ArcadeFixture;
use crate::arcade::ui::SIZE;
use crate::storage::Action;

struct Walkthrough {
    fixture: ArcadeFixture,
    canvas: Canvas,
    device: &'static str,
}

impl Walkthrough {
    /// Asserts that the screen shows `text` and takes one draw call.
    #[track_caller]
    fn check_screen(&mut self, screen: &str, text: &str) {
        self.fixture.assert_shows(text);
        self.canvas.clear(Color::BLACK);
        assert_eq!(self.canvas.draw(&self.fixture.record()).unwrap().draw_calls, 1, "{screen}");
        if let Some(directory) = std::env::var_os("ONEDRAW_SCREENSHOTS") {
            let path = Path::new(&directory).join(format!("{}-{screen}.png", self.device));
            self.canvas.screenshot().unwrap().save(path).unwrap();
        }
    }

    fn tap_each<const N: usize>(&mut self, buttons: [Button; N]) {
        self.fixture.tap_each(buttons);
    }
}

fn run_walkthrough(device: &'static str, buttons: [Button; 8]) {
    let [up, down, left, right, confirm, back, pause, new_fire] = buttons;
    let canvas = Canvas::headless(SIZE, Api::default()).unwrap();
    let mut walkthrough = Walkthrough { fixture: ArcadeFixture::with_progress(""), canvas, device };
    for (screen, text) in [("logo-1", "ONEDRAW"), ("logo-2", "ONE ATLAS"), ("logo-3", "THE ARCADE")]
    {
        walkthrough.fixture.tick_until_shown(text);
        walkthrough.fixture.tick(50).unwrap();
        walkthrough.check_screen(screen, text);
    }
    walkthrough.fixture.hold(left, 5).unwrap();
    walkthrough.check_screen("fade", "THE ARCADE");
    walkthrough.fixture.settle().unwrap();
    walkthrough.check_screen("menu", "Quit");

    walkthrough.tap_each([right, confirm, confirm]);
    walkthrough.check_screen("levels", "Clover Isle");
    walkthrough.tap_each([confirm]);
    walkthrough.fixture.tick(30).unwrap();
    walkthrough.check_screen("platformer", "jump");
    walkthrough.tap_each([pause, up, confirm, down, confirm]);
    walkthrough.check_screen("no-scores", "No scores yet");
    walkthrough.tap_each([back, down, down, confirm]);
    walkthrough.check_screen("credits", "CREDITS");
    walkthrough.tap_each([back, up, confirm, left, down, right]);
    walkthrough.check_screen("options", "OPTIONS");
    walkthrough.tap_each([down, confirm, down, down, confirm]);
    walkthrough.check_screen("controls", "CONTROLS");
    walkthrough.tap_each([down, down, down, down, confirm]);
    walkthrough.check_screen("rebinding", "Press a key or button (5)");
    walkthrough.tap_each([new_fire, back, down, confirm]);
    walkthrough.check_screen("server", "SCORE SERVER");
    walkthrough.tap_each([confirm, back, up, up]);

    walkthrough.tap_each([confirm, down, confirm]);
    walkthrough.fixture.tick(60).unwrap();
    walkthrough.check_screen("wave", "WAVE 1");
    walkthrough.fixture.input.press(new_fire);
    walkthrough.fixture.hold(right, 30).unwrap();
    walkthrough.fixture.tick(400).unwrap();
    walkthrough.check_screen("play", "SCORE");
    walkthrough.tap_each([pause]);
    walkthrough.check_screen("pause", "PAUSED");
    walkthrough.fixture.input.release(new_fire);
    walkthrough.tap_each([confirm]);
    walkthrough.fixture.input.press(new_fire);
    walkthrough.fixture.tick_until_shown("GAME OVER");
    walkthrough.fixture.input.release(new_fire);
    walkthrough.fixture.tick(40).unwrap();
    walkthrough.check_screen("outcome", "GAME OVER");

    // The selection starts on DONE, at the bottom right of the grid, and wraps at the edges.
    walkthrough.fixture.tick_until_shown("NEW RECORD!");
    walkthrough.tap_each([down, confirm, right, confirm]);
    walkthrough.check_screen("name", "NEW RECORD!");
    walkthrough.tap_each([up, confirm]);
    walkthrough.check_screen("game-over", "Play again");
    walkthrough.tap_each([down, confirm]);
    walkthrough.check_screen("scores", "IJ");
    walkthrough.tap_each([back, back]);
    walkthrough.check_screen("menu-after", "Quit");
    walkthrough.tap_each([back, confirm]);
    assert!(!walkthrough.fixture.is_running());

    let score = walkthrough.fixture.arcade().last_run.unwrap().1.score;
    let fixture = walkthrough.fixture.reopen(None, "");
    assert_eq!(fixture.list_scores("invaders"), [("IJ", score)]);
    let settings = &fixture.arcade().settings;
    assert_eq!((settings.music.to_fraction(), settings.effects.to_fraction()), (0.5, 0.9));
    assert!(settings.fullscreen && settings.name == "IJ");
    assert!(settings.controls.buttons(Action::Fire).contains(&new_fire));
}

#[test]
fn every_screen_works_with_only_a_keyboard() {
    use Key::*;
    let keys = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Escape, KeyP, KeyX];
    run_walkthrough("keys", keys.map(Button::from));
}

#[test]
fn every_screen_works_with_only_a_pad() {
    use PadButton::*;
    run_walkthrough(
        "pad",
        [Up, StickDown, StickLeft, Right, South, East, Start, North].map(Button::from),
    );
}
