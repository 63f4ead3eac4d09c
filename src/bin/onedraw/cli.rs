//! The list of commands, and their dispatch. Each command's module defines its arguments.

use clap::{Parser, Subcommand};
use onedraw::rules::{invaders, platformer};

use crate::bench::{self, BenchArgs};
use crate::error::Result;
use crate::play::{self, PlayArgs};
use crate::render::{self, RenderArgs};
use crate::replay::{self, ReplayArgs};
use crate::view::{self, ViewArgs};

/// An arcade drawn in one OpenGL call a frame
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub play: PlayArgs,
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            None => play::play(&self.play, None),
            Some(Command::Invaders(args)) => play::play(&args, Some(invaders::NAME)),
            Some(Command::Platformer(args)) => play::play(&args, Some(platformer::NAME)),
            Some(Command::Replay(args)) => replay::replay(&args),
            Some(Command::View(args)) => view::view(&args),
            Some(Command::Render(args)) => render::render(&args),
            Some(Command::Bench(args)) => bench::bench(args),
        }
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start Invaders: arrows or A and D move, Space fires, Esc pauses
    Invaders(PlayArgs),
    /// Start the platformer: arrows or A and D move, Space jumps, Esc pauses
    Platformer(PlayArgs),
    /// Play a recording, then print its result as a line of JSON
    Replay(ReplayArgs),
    /// Show an image, map, sheet or font, and reload it whenever it is saved
    View(ViewArgs),
    /// Draw an image, map, sheet or font to a PNG, with no window
    Render(RenderArgs),
    /// Measure the renderer on the benchmark scenes
    Bench(BenchArgs),
}
