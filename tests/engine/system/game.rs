//! A windowed game that prints its events and lifecycle calls.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use onedraw::engine::{self, Context, DrawContext, Event, Key, MouseButton, Scene, Settings};
use onedraw::formats::Image;
use onedraw::{Color, Frame};

use super::process::{Process, create_child_command, wait_until};

pub const BLUE: [u8; 4] = [20, 40, 200, 255];
const SIZE: [u32; 2] = [200, 100];

#[derive(Default)]
struct EventLogger {
    window_size: [u32; 2],
}

impl Scene for EventLogger {
    fn update(&mut self, cx: &mut Context) -> engine::Result<()> {
        if cx.input.wheel() != [0.0; 2] {
            println!("wheel {:?}", cx.input.wheel().map(f32::signum)[1]);
        }
        if cx.input.pressed(MouseButton::Left) {
            println!("click {:?}", cx.mouse().unwrap().map(f32::round));
        }
        if cx.input.pressed(Key::Escape) {
            cx.quit();
        }
        // For displays with no keyboard.
        if std::fs::remove_file("toggle").is_ok() {
            cx.set_fullscreen(!cx.input.is_fullscreen());
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: &DrawContext) {
        frame.fill([0.0, 0.0, 200.0, 100.0], Color::from(BLUE));
        if std::mem::replace(&mut self.window_size, frame.view().window_size()) != self.window_size
        {
            println!("size {:?}", self.window_size);
        }
        println!("frame");
    }

    fn size(&self) -> [u32; 2] {
        SIZE
    }

    fn event(&mut self, _: &mut Context, event: Event) -> engine::Result<()> {
        println!("{event:?}");
        Ok(())
    }

    fn leave(&mut self, _: &mut Context) -> engine::Result<()> {
        println!("leave");
        Ok(())
    }
}

/// The body of the child process.
pub fn run() {
    let settings = Settings {
        title: "reporter".to_owned(),
        size: SIZE,
        icon: Image::from_rgba([1, 1], BLUE.to_vec()).ok(),
        screenshot_folder: "screenshots".into(),
        ..Settings::default()
    };
    let summary = engine::play(EventLogger::default(), &settings).unwrap();
    assert_eq!(summary.draw_calls, summary.frames);
}

/// Runs the calling test in a child process, in `directory` and with no audio device.
pub fn spawn(directory: &Path, environment: &[(&str, &str)]) -> Process {
    let mut command = create_child_command();
    command
        .current_dir(directory)
        .envs(environment.iter().copied())
        .env("ALSA_CONFIG_PATH", "/dev/null");
    Process::spawn(&mut command)
}

/// Waits for a 500 ms interval with no frames, few wakeups and almost no CPU time.
#[track_caller]
pub fn wait_until_idle(game: &Process) {
    wait_until("the game to go idle", || {
        let (line_count, [wakeups, ticks]) = (game.stdout.get_lines().len(), game.get_activity());
        sleep(Duration::from_millis(500));
        let [wakeups_after, ticks_after] = game.get_activity();
        game.stdout.get_lines().len() == line_count
            && wakeups_after < wakeups + 15
            && ticks_after < ticks + 3
    });
}
