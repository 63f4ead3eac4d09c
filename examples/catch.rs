//! A complete game: catch the fruit, with the keyboard or a gamepad. Three misses end it.
//!
//! Given the path of a PNG file, it runs headless and saves the last frame there.

use std::time::Duration;

use onedraw::engine::{self, Actions, Context, DrawContext, Emitter, Key, Mode, PadButton};
use onedraw::engine::{Particles, Play, Scene, Settings, Sound};
use onedraw::{Align, Color, Frame, Gradient, TextStyle};

const FADE_DURATION: Duration = Duration::from_millis(500);
const BOWL_TOP: f32 = 520.0;
const FRUIT_COLORS: [Color; 3] = [Color::hex(0xff5a5f), Color::hex(0xffc145), Color::hex(0x8fd14f)];
const SPLASH_EMITTER: Emitter =
    Emitter { speed: [100.0, 320.0], gravity: [0.0, 600.0], size: [9.0, 3.0], ..Emitter::DEFAULT };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    Left,
    Right,
}

#[derive(Default)]
struct Catch {
    actions: Actions<Action>,
    chime: Sound,
    particles: Particles,
    /// The x of the bowl's centre, before and after the latest tick.
    bowl: [f32; 2],
    fruit: Vec<([f32; 2], Color)>,
    caught: u32,
    dropped: u32,
}

impl Catch {
    fn get_fall_speed(&self) -> f32 {
        3.0 + self.caught as f32 / 8.0
    }
}

impl Scene for Catch {
    fn enter(&mut self, _: &mut Context) -> engine::Result<()> {
        self.actions = Actions::default()
            .with(Action::Left, [Key::ArrowLeft, Key::KeyA])
            .with(Action::Left, [PadButton::Left, PadButton::StickLeft])
            .with(Action::Right, [Key::ArrowRight, Key::KeyD])
            .with(Action::Right, [PadButton::Right, PadButton::StickRight]);
        let synthesize_chime = |sample: f32| (sample * 0.5).sin() * (-sample / 400.0).exp() * 0.4;
        self.chime =
            Sound::from_samples(8000, (0..2400).map(|sample| synthesize_chime(sample as f32)));
        self.bowl = [400.0; 2];
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> engine::Result<()> {
        let step = 9.0 * self.actions.axis(cx.input, Action::Left, Action::Right);
        self.bowl = [self.bowl[1], (self.bowl[1] + step).clamp(60.0, 740.0)];
        if cx.ticks.is_multiple_of(50) {
            let fruit_index = cx.ticks / 50;
            let x = 400.0 + 330.0 * (fruit_index as f32).powf(1.3).sin();
            self.fruit.push(([x, -20.0], FRUIT_COLORS[fruit_index as usize % FRUIT_COLORS.len()]));
        }
        let fall_speed = self.get_fall_speed();
        self.fruit.iter_mut().for_each(|([_, y], _)| *y += fall_speed);
        for (position @ [x, _], color) in self.fruit.extract_if(.., |([_, y], _)| *y > BOWL_TOP) {
            let is_caught = (x - self.bowl[1]).abs() < 70.0;
            *if is_caught { &mut self.caught } else { &mut self.dropped } += 1;
            let pitch = if is_caught { 1.0 } else { 0.3 };
            cx.audio.play_with(&self.chime, Play::default().speed(pitch).pan(x / 400.0 - 1.0));
            self.particles.burst(
                &Emitter { color: [color, color.faded(0.0)], ..SPLASH_EMITTER },
                position,
                60,
            );
        }
        self.particles.update();
        if self.dropped >= 3 {
            cx.fade(FADE_DURATION).replace(GameOver { caught: self.caught });
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, cx: &DrawContext) {
        let background = Gradient::Vertical(Color::hex(0x1d2050), Color::hex(0x8a4f7d));
        frame.gradient([0.0, 0.0, 800.0, 600.0], background);
        for &([x, y], color) in &self.fruit {
            frame.circle(cx.moment.between([x, y - self.get_fall_speed()], [x, y]), 16.0, color);
        }
        self.particles.draw(frame, cx.moment);
        let [x] = cx.moment.between([self.bowl[0]], [self.bowl[1]]);
        let bowl =
            [[x - 60.0, BOWL_TOP], [x + 60.0, BOWL_TOP], [x + 36.0, 560.0], [x - 36.0, 560.0]];
        frame.polygon(&bowl, Color::hex(0xf4ead5));
        let score = format!("Caught {}   Dropped {}/3", self.caught, self.dropped);
        frame.text(cx.font, &score, TextStyle::at([20.0, 16.0]).size(24.0));
    }
}

struct GameOver {
    caught: u32,
}

impl Scene for GameOver {
    fn update(&mut self, cx: &mut Context) -> engine::Result<()> {
        if cx.input.pressed(Key::Space) || cx.input.pressed(PadButton::South) {
            cx.fade(FADE_DURATION).replace(Catch::default());
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, cx: &DrawContext) {
        let text = format!("You caught {}\n\nSpace plays again", self.caught);
        frame.text(cx.font, &text, TextStyle::at([400.0, 240.0]).size(32.0).align(Align::Center));
    }
}

fn main() -> engine::Result<()> {
    let mut settings = Settings { title: "Catch".to_owned(), ..Settings::default() };
    if let Some(path) = std::env::args_os().nth(1) {
        (settings.mode, settings.frames) = (Mode::Headless, 196.try_into().ok());
        settings.screenshot = Some(path.into());
    }
    engine::play(Catch::default(), &settings)?;
    Ok(())
}

#[test]
fn idle_input_plays_a_catch_sound_and_then_loses() -> engine::Result<()> {
    use engine::{Assets, Driver, Stage};
    let mut game = Driver::new(Stage::new(Assets::default(), (), Catch::default()))?;
    assert!(game.listen(190)?.iter().any(|[left, _]| *left > 0.2));
    game.tick(600)?;
    assert_eq!(game.screenshot()?.rgba()[..4], [0, 0, 0, 255]);
    game.tap(PadButton::South)?;
    assert_ne!(game.screenshot()?.rgba()[..4], [0, 0, 0, 255]);
    Ok(())
}
