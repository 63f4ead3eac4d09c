//! The `onedraw` command as a user runs it, with no display.

#[path = "cli/arcade.rs"]
mod arcade;
#[path = "cli/bench.rs"]
mod bench;
#[path = "cli/documents.rs"]
mod documents;
#[path = "cli/images.rs"]
mod images;
#[path = "cli/platformer.rs"]
mod platformer;
#[path = "cli/usage.rs"]
mod usage;

use std::process::{Command, Output};

use image::{Rgba, RgbaImage};
use serde_json::Value;
use tempfile::TempDir;

/// An empty working and home directory, which shows that the binary needs no other files.
struct TestDirectory(TempDir);

impl TestDirectory {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_image(image: &RgbaImage) -> Self {
        let directory = Self::new();
        image.save(directory.0.path().join("in.png")).unwrap();
        directory
    }

    fn run(&self, args: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_onedraw"))
            .args(args.split_whitespace())
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_DATA_HOME")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET")
            .output()
            .unwrap()
    }

    /// Runs a command that writes `out.png`, and returns its standard output and that image.
    #[track_caller]
    fn assert_success(&self, args: &str) -> (String, RgbaImage) {
        let output = self.run(args);
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        let output_image = image::open(self.0.path().join("out.png")).unwrap().into_rgba8();
        (String::from_utf8(output.stdout).unwrap(), output_image)
    }

    #[track_caller]
    fn assert_failure(&self, args: &str, code: i32, expected_text: &str) {
        let output = self.run(args);
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{args}: {stderr}");
        // Ignores the graphics driver's warnings.
        let lines: Vec<_> = stderr.lines().filter(|line| !line.starts_with("libEGL")).collect();
        let [line] = lines[..] else { panic!("{args}: not one line: {stderr}") };
        assert!(line.starts_with("onedraw: ") && line.contains(expected_text), "{args}: {line}");
        assert!(output.stdout.is_empty() && !self.0.path().join("out.png").exists(), "{args}");
    }
}

/// Runs the arcade headless, and returns its `--stats` line and its last frame.
fn run_arcade(args: &str) -> (Value, RgbaImage) {
    let args = format!("{args} --headless --stats --screenshot out.png --data-dir data");
    let (stats, screenshot) = TestDirectory::new().assert_success(&args);
    (serde_json::from_str(&stats).unwrap(), screenshot)
}

fn opaque_noise(width: u32, height: u32) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(1);
    RgbaImage::from_fn(width, height, |_, _| Rgba([rng.u8(..), rng.u8(..), rng.u8(..), 255]))
}

fn render(image: &RgbaImage, options: &str) -> RgbaImage {
    TestDirectory::with_image(image)
        .assert_success(&format!("render in.png -o out.png {options}"))
        .1
}
