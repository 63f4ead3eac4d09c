//! Runs an example in a window, or headless if the first argument is an output PNG path.

use std::num::NonZeroU64;
use std::path::PathBuf;

use onedraw::engine::{self, App, Mode, Settings};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The logical size of every example.
pub const SIZE: [u32; 2] = [480, 320];

pub fn run(app: &mut impl App) -> Result {
    let settings = match std::env::args_os().nth(1) {
        None => Settings { size: SIZE.map(|side| side * 2), ..Settings::default() },
        Some(path) => Settings {
            size: SIZE,
            mode: Mode::Headless,
            frames: NonZeroU64::new(30),
            screenshot: Some(PathBuf::from(path)),
            ..Settings::default()
        },
    };
    engine::run(app, &settings)?;
    Ok(())
}
