//! The arcade's game rules and replays, independent of window, clock, audio and GL.
//!
//! A game's state is a pure function of its [`RunConfig`] and each tick's [`Buttons`]. It uses
//! integer arithmetic, so it is the same on every machine and at every frame rate. Rendering only
//! reads that state, so a [`Replay`] stores only the configuration and the input.

mod buttons;
mod duration;
mod game;
mod geometry;
pub mod invaders;
pub mod name;
pub mod platformer;
mod reaction;
mod replay;
mod rng;

pub use buttons::Buttons;
pub use duration::TickDuration;
pub use game::{Game, Outcome, RulesetVersion, RunConfig};
pub use geometry::{Body, PIXEL, Vector};
pub use reaction::{PerceptionDelay, TimingNoise};
pub use replay::{Inputs, Replay, ReplayError, RunResult};

/// The simulation's fixed tick rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// The metadata and constructor of a built-in game.
#[derive(Clone, Copy, Debug)]
pub struct GameDescriptor {
    /// The game's name in replays, in score tables and on the command line.
    pub name: &'static str,
    /// The current [`RulesetVersion::rules_version`].
    pub rules_version: u32,
    /// Whether [`RunConfig::seed`] affects a run.
    pub uses_seed: bool,
    /// The buttons of both players that can affect a run.
    pub used_buttons: Buttons,
    /// Whether a run with this configuration may enter a high-score table.
    pub is_ranked: fn(RunConfig) -> bool,
    /// Creates a game, or returns `None` if [`RunConfig::level`] does not exist.
    pub create_game: fn(RunConfig) -> Option<Box<dyn Game>>,
}

impl GameDescriptor {
    /// Looks up `name` in [`GAMES`].
    pub fn find_by_name(name: &str) -> Option<Self> {
        GAMES.iter().find(|game| game.name == name).copied()
    }
}

/// Every game whose replays [`Replay::verify`] can check.
pub const GAMES: &[GameDescriptor] =
    &[invaders::DESCRIPTOR, platformer::DESCRIPTOR, invaders::arcade_mode::DESCRIPTOR];
