//! The options that every command with a main loop accepts.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use onedraw::engine::{Mode, Settings};

const DEFAULT_HEADLESS_FRAMES: NonZeroU64 = NonZeroU64::new(600).unwrap();

#[derive(Debug, Args)]
pub struct RunArgs {
    /// Use no display, and simulate the clock at one tick a frame
    #[arg(long)]
    pub headless: bool,
    /// Stop after N frames [default when headless: 600]
    #[arg(long, value_name = "N")]
    pub frames: Option<NonZeroU64>,
    /// Save the last frame
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Make the run repeatable [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl RunArgs {
    pub fn settings(&self, title: &str, size: [u32; 2]) -> Settings {
        Settings {
            title: format!("onedraw: {title}"),
            size,
            mode: if self.headless { Mode::Headless } else { Mode::Window },
            frames: self.frames.or(self.headless.then_some(DEFAULT_HEADLESS_FRAMES)),
            screenshot: self.screenshot.clone(),
            ..Settings::default()
        }
    }

    /// A random seed has 32 bits, so that it is short to type and exact in any JSON reader.
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u32(..).into())
    }
}
