//! A real window on a private headless Weston.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::game;
use super::process::{Process, is_child, wait_until};

struct Desktop {
    weston: Process,
    directory: TempDir,
}

impl Desktop {
    /// Starts Weston with an output of 640x480 logical pixels.
    fn start(scale: u32) -> Self {
        let directory = TempDir::new().unwrap();
        let config_path = directory.path().join("weston.ini");
        fs::write(&config_path, "[shell]\nstartup-animation=none\n[input-method]\npath=\n")
            .unwrap();
        let options = format!(
            "--backend=headless-backend.so --socket=screen \
             --width=640 --height=480 --scale={scale} --idle-time=0"
        );
        let mut weston = Command::new("weston");
        weston.args(options.split(' ')).arg("--config").arg(config_path);
        let weston = Process::spawn(weston.env("XDG_RUNTIME_DIR", directory.path()));
        wait_until("Weston", || directory.path().join("screen").exists());
        Self { weston, directory }
    }

    fn spawn_game(&self) -> Process {
        let directory = self.directory.path();
        game::spawn(
            directory,
            &[("XDG_RUNTIME_DIR", directory.to_str().unwrap()), ("WAYLAND_DISPLAY", "screen")],
        )
    }
}

#[test]
fn a_window_uses_physical_pixels_and_toggles_fullscreen() {
    if is_child() {
        return game::run();
    }
    for (scale, window, screen) in
        [(1, "[500, 250]", "[640, 480]"), (2, "[1000, 500]", "[1280, 960]")]
    {
        let desktop = Desktop::start(scale);
        let mut game = desktop.spawn_game();
        game.stdout.wait_for_line(&format!("size {window}"));
        for size in [screen, window] {
            fs::write(desktop.directory.path().join("toggle"), "").unwrap();
            game.stdout.wait_for_line(&format!("size {size}"));
        }
    }
}

#[test]
fn a_window_idles_without_frame_callbacks_then_resumes() {
    if is_child() {
        return game::run();
    }
    let desktop = Desktop::start(1);
    let mut game = desktop.spawn_game();
    (0..5).for_each(|_| _ = game.stdout.wait_for_line("frame"));
    // On Wayland, the only sign that a window is hidden is that frame callbacks stop.
    desktop.weston.send_signal("STOP");
    game::wait_until_idle(&game);

    let line_count = game.stdout.get_lines().len();
    desktop.weston.send_signal("CONT");
    wait_until("more frames", || game.stdout.get_lines().len() > line_count + 5);

    game.send_signal("TERM");
    game.stdout.wait_for_line("leave");
    game.wait_for_success();
}
