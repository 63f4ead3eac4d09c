//! The interface that all games implement.

use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::Buttons;

/// One run of a game, from its first tick to its outcome.
pub trait Game {
    /// Identifies the game, its rules version and its levels.
    fn ruleset_version(&self) -> RulesetVersion;

    /// Simulates 1/60 s. Once there is an outcome, the outcome and the score no longer change.
    fn tick(&mut self, buttons: Buttons);

    /// The current score.
    fn score(&self) -> u32;

    /// [`Outcome::Won`] or [`Outcome::Lost`], or `None` while the run is in progress.
    fn outcome(&self) -> Option<Outcome>;

    /// Reduces `buttons`, the input of the last tick, to the part that moved the player. The score
    /// server compares runs by this, so that presses without effect cannot disguise a copy.
    fn effective_buttons(&self, buttons: Buttons) -> Buttons {
        buttons
    }
}

/// The parameters of a run, other than its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunConfig {
    /// The seed of the random number generator.
    pub seed: u64,
    /// The zero-based index of the first level.
    pub level: u32,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The player reached the end.
    Won,
    /// The player ran out of lives.
    Lost,
    /// The run was stopped before it was won or lost.
    Quit,
}

/// Games with equal ruleset versions produce the same run from the same configuration and input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulesetVersion {
    /// The game's name.
    pub game: String,
    /// Incremented by each change to the game's code that can alter a run.
    pub rules_version: u32,
    /// A hash of the game's levels.
    pub levels_hash: u64,
}

impl RulesetVersion {
    /// Computes `levels_hash` as the FNV-1a hash of the length-prefixed items of `levels`.
    pub fn new(
        game: &str,
        rules_version: u32,
        levels: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Self {
        let mut hasher = FnvHasher::default();
        for level in levels {
            hasher.write(&(level.as_ref().len() as u64).to_le_bytes());
            hasher.write(level.as_ref());
        }
        Self { game: game.to_owned(), rules_version, levels_hash: hasher.finish() }
    }
}
