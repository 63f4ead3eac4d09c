//! A scene that reports what the engine gives it, for the browser tests in `web/tests`.
//!
//! It prints each event, and keeps its state in the title as JSON. It fills the window with red, and
//! draws a green sprite over the top left quarter.

use std::io::Write;

use onedraw::engine::{self, Context, DrawContext, Event, Key, Play, Scene, Settings};
use onedraw::engine::{Sound, Stick, WindowRequest};
use onedraw::terminal::stdout;
use onedraw::{Color, Frame, Place, Sprite, View};
use serde_json::json;

#[derive(Default)]
struct Probe {
    sprite: Option<Sprite>,
    text: String,
}

impl Scene for Probe {
    fn enter(&mut self, cx: &mut Context) -> engine::Result<()> {
        self.sprite = Some(cx.assets.sprite("green.png")?);
        let tone = Sound::from_samples(48_000, [0.25; 4800]);
        cx.audio.play_with(&tone, Play::default().looping());
        Ok(())
    }

    fn event(&mut self, _: &mut Context, event: Event) -> engine::Result<()> {
        writeln!(stdout(), "{event:?}").map_err(engine::Error::game)
    }

    fn update(&mut self, cx: &mut Context) -> engine::Result<()> {
        self.text.extend(cx.input.text());
        let state = json!({
            "ticks": cx.ticks,
            "size": cx.view().window_size(),
            "mouse": cx.input.mouse(),
            "stick": cx.input.stick(Stick::Left),
            "text": self.text,
            "is_fullscreen": cx.input.is_fullscreen(),
            "has_audio_device": cx.audio.has_device(),
        });
        cx.request(WindowRequest::Title(state.to_string()));
        assert!(!cx.input.pressed(Key::Digit2), "the probe was told to panic");
        if cx.input.pressed(Key::Digit1) {
            return Err(engine::Error::game("the probe was told to <fail>"));
        } else if cx.input.pressed(Key::Digit0) {
            cx.quit();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: &DrawContext) {
        let [width, height] = frame.view().logical_size();
        frame.fill([0.0, 0.0, width, height], Color::rgb(255, 0, 0));
        if let Some(sprite) = self.sprite {
            frame.sprite(sprite, Place::at([0.0; 2]).size([width / 2.0, height / 2.0]));
        }
    }

    fn view(&self, window: [u32; 2]) -> View {
        View::new(window)
    }

    fn leave(&mut self, _: &mut Context) -> engine::Result<()> {
        writeln!(stdout(), "left").map_err(engine::Error::game)
    }
}

fn main() -> engine::Result<()> {
    engine::play(Probe::default(), &Settings::default()).map(drop)
}
