//! Tests of the real window with real key events, each on its own X server.

#![cfg(target_os = "linux")]

#[path = "window/invaders.rs"]
mod invaders;
#[cfg(feature = "server")]
#[path = "window/online.rs"]
mod online;
#[path = "window/platformer.rs"]
mod platformer;
#[path = "window/signals.rs"]
mod signals;
#[path = "window/viewer.rs"]
mod viewer;

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

/// The color of the Invaders ship's cockpit, and of nothing else.
const COCKPIT: [u8; 3] = [0x19, 0xe6, 0xd2];

/// A child process that is killed on drop.
struct Process(Child);

impl Process {
    fn spawn(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).spawn();
        Self(child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    fn read_line(&mut self) -> String {
        let mut lines = BufReader::new(self.0.stdout.as_mut().unwrap()).lines();
        lines.next().expect("the process exited without output").unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An 800x600 X screen with no window manager, so a window opens at its top left.
struct Screen {
    _server: Process,
    display: String,
    directory: TempDir,
}

impl Screen {
    fn start() -> Self {
        let directory = TempDir::new().unwrap();
        // With `-displayfd`, Xvfb finds a free display and prints its number once it is ready.
        let options = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -fbdir";
        let mut server =
            Process::spawn(Command::new("Xvfb").args(options.split(' ')).arg(directory.path()));
        Self { display: format!(":{}", server.read_line()), _server: server, directory }
    }

    fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(args.split(' '))
            .current_dir(self.directory.path())
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    fn xdotool(&self, args: &str) {
        let status = self.command("xdotool", args).status().expect("cannot start xdotool");
        assert!(status.success(), "xdotool {args}");
    }

    /// For each pixel in row-major order, whether it has this color. Reads the XWD file that Xvfb
    /// uses as its framebuffer.
    fn mask_screen(&self, [red, green, blue]: [u8; 3]) -> Vec<bool> {
        let xwd = fs::read(self.directory.path().join("Xvfb_screen0")).unwrap();
        let pixels = xwd[xwd.len() - 800 * 600 * 4..].as_chunks::<4>().0;
        pixels.iter().map(|pixel| pixel[..3] == [blue, green, red]).collect()
    }

    /// The part of [`Self::mask_screen`] within these x and y ranges.
    fn mask_area(&self, color: [u8; 3], [columns, rows]: [Range<usize>; 2]) -> Vec<bool> {
        let mask = self.mask_screen(color);
        rows.flat_map(|y| &mask[800 * y..][columns.clone()]).copied().collect()
    }

    /// The position of the lowest pixel of this color.
    fn find(&self, color: [u8; 3]) -> Option<[usize; 2]> {
        let index = self.mask_screen(color).iter().rposition(|&is_match| is_match)?;
        Some([index % 800, index / 800])
    }

    #[track_caller]
    fn hold_until(&self, key: &str, color: [u8; 3], is_in_position: impl Fn([usize; 2]) -> bool) {
        self.xdotool(&format!("keydown {key}"));
        wait_for(key, || self.find(color).filter(|&position| is_in_position(position)));
        self.xdotool(&format!("keyup {key}"));
    }
}

/// Times out after about a minute.
#[track_caller]
fn wait_for<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(value) = poll() {
            return value;
        }
        sleep(Duration::from_millis(20));
    }
    panic!("timed out waiting for {description}");
}
