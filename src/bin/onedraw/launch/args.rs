//! The options that every command that opens the arcade accepts.

use std::path::PathBuf;

use clap::Args;
use onedraw::engine::Settings;

use crate::arcade::ui;
use crate::run_args::RunArgs;

#[derive(Debug, Args)]
pub struct ArcadeArgs {
    #[command(flatten)]
    pub run: RunArgs,
    /// Print the totals at exit, as a line of JSON
    #[arg(long)]
    pub stats: bool,
    /// Override the built-in assets with the files of the same paths found here
    #[arg(long, value_name = "DIR|ZIP")]
    pub assets: Option<PathBuf>,
    /// Use this Tiled map as the platformer's level, and reload it whenever it is saved
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Store scores and settings here [default: the user's config and data directories]
    #[cfg_attr(not(target_family = "wasm"), arg(long, value_name = "DIR"))]
    #[cfg_attr(target_family = "wasm", arg(skip))]
    pub data_dir: Option<PathBuf>,
}

impl ArcadeArgs {
    pub fn to_settings(&self) -> Settings {
        self.run.settings("Arcade", ui::SIZE)
    }

    /// Whether any requested output depends on rendering.
    pub fn needs_frames(&self) -> bool {
        let RunArgs { headless, frames, screenshot, .. } = &self.run;
        !headless || frames.is_some() || screenshot.is_some() || self.stats
    }
}
