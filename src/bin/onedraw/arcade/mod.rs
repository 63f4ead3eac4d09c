//! The arcade: the screens and services around the games.
//!
//! It knows the games only as [`GamePlugin`]s.

mod persistence;
mod players;
mod plugin;
mod recorder;
mod run_log;
mod screens;
mod sound_set;
mod state;
mod timed_effects;
pub mod ui;

use onedraw::{engine, rules};

pub use self::plugin::{GamePlugin, InputMode, LevelChoice, LevelLoader, Run};
pub use self::recorder::Recorder;
#[cfg(test)]
pub use self::run_log::RunLog;
pub use self::screens::{Intro, Play};
pub(crate) use self::sound_set::sound_set;
pub use self::state::{Arcade, Cx, DrawCx};
pub use self::timed_effects::TimedEffects;

const _: () = assert!(engine::TICKS_PER_SECOND == rules::TICKS_PER_SECOND);
