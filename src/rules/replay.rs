//! Recording a run as run-length encoded input, and playing it back.

mod encoding;
mod error;
mod inputs;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::error::ReplayError;
use self::inputs::InputRun;
pub use self::inputs::Inputs;
use super::{Buttons, Game, GameDescriptor, Outcome, RulesetVersion, RunConfig, TICKS_PER_SECOND};

/// The result of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunResult {
    /// The final score.
    pub score: u32,
    /// The duration in ticks.
    pub ticks: u32,
    /// How the run ended.
    pub outcome: Outcome,
}

impl RunResult {
    /// The result of `game` after `ticks` ticks. A game without an outcome counts as quit.
    pub fn from_game(game: &dyn Game, ticks: u32) -> Self {
        Self { score: game.score(), ticks, outcome: game.outcome().unwrap_or(Outcome::Quit) }
    }
}

/// A recording of one run.
///
/// ```
/// use onedraw::rules::invaders::{Invaders, choose_autopilot_buttons};
/// use onedraw::rules::{Game, Replay, RunConfig};
///
/// let config = RunConfig { seed: 7, level: 0 };
/// let mut game = Invaders::new(config.seed);
/// let mut replay = Replay::new(&game, config);
/// for _ in 0..600 {
///     let buttons = choose_autopilot_buttons(&game);
///     game.tick(buttons);
///     replay.record(buttons, &game);
/// }
///
/// let received = Replay::from_bytes(&replay.to_bytes())?;
/// assert_eq!(received.verify()?.score, game.score());
/// # Ok::<(), onedraw::rules::ReplayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    ruleset: RulesetVersion,
    config: RunConfig,
    claimed_result: RunResult,
    input_runs: Vec<InputRun>,
}

impl Replay {
    /// The maximum duration that is recorded or decoded: four hours.
    pub const MAX_TICKS: u32 = 4 * 60 * 60 * TICKS_PER_SECOND;
    /// The maximum encoded size. [`Replay::MAX_TICKS`] fit even if the input changes every tick.
    /// A tick then takes up to three bytes: two for the buttons' varint and one for the run length.
    pub const MAX_BYTES: usize = 3 << 20;

    /// An empty recording of `game`, which was created from `config` and has not been ticked.
    pub fn new(game: &dyn Game, config: RunConfig) -> Self {
        let claimed_result = RunResult::from_game(game, 0);
        Self { ruleset: game.ruleset_version(), config, claimed_result, input_runs: Vec::new() }
    }

    /// Appends the tick that `game` has just simulated with `buttons`. Ticks after the outcome or
    /// beyond [`Replay::MAX_TICKS`] are ignored.
    pub fn record(&mut self, buttons: Buttons, game: &dyn Game) {
        let RunResult { ticks, outcome, .. } = self.claimed_result;
        if outcome != Outcome::Quit || ticks == Self::MAX_TICKS {
            return;
        }
        match self.input_runs.last_mut() {
            Some(run) if run.buttons == buttons => run.ticks += 1,
            _ => self.input_runs.push(InputRun { buttons, ticks: 1 }),
        }
        self.claimed_result = RunResult::from_game(game, ticks + 1);
    }

    /// The game, rules and levels that the replay was recorded with.
    pub fn ruleset_version(&self) -> &RulesetVersion {
        &self.ruleset
    }

    /// The run's seed and level.
    pub fn config(&self) -> RunConfig {
        self.config
    }

    /// The result stored in the replay. It is available under any rules version, and is unverified.
    pub fn claimed_result(&self) -> RunResult {
        self.claimed_result
    }

    /// 2 if the replay has any input from player two, otherwise 1.
    pub fn get_player_count(&self) -> u8 {
        1 + u8::from(self.input_runs.iter().any(|run| run.buttons.get_player(1) != Buttons::NONE))
    }

    /// The buttons of each tick.
    pub fn inputs(&self) -> Inputs {
        Inputs::new(&self.input_runs)
    }

    /// Looks up the replay's game in [`GAMES`](super::GAMES).
    ///
    /// # Errors
    /// If no built-in game has that name.
    pub fn find_game(&self) -> Result<GameDescriptor, ReplayError> {
        let name = &self.ruleset.game;
        GameDescriptor::find_by_name(name).ok_or_else(|| ReplayError::UnknownGame(name.clone()))
    }

    /// Simulates the replay on its built-in game, and returns the result.
    ///
    /// # Errors
    /// If the game or level does not exist, and as for [`Replay::play`].
    pub fn verify(&self) -> Result<RunResult, ReplayError> {
        self.verify_with(|_, _| {})
    }

    /// As [`Replay::verify`], and calls `on_tick` with the input and the game after each tick.
    ///
    /// # Errors
    /// As for [`Replay::verify`].
    pub fn verify_with(
        &self,
        on_tick: impl FnMut(Buttons, &dyn Game),
    ) -> Result<RunResult, ReplayError> {
        let game = (self.find_game()?.create_game)(self.config);
        self.simulate(game.ok_or(ReplayError::UnknownLevel(self.config.level))?.as_mut(), on_tick)
    }

    /// Simulates the replay on `game`, newly created from [`Replay::config`], and returns the result.
    ///
    /// # Errors
    /// If `game` has a different [`RulesetVersion`], or the result differs from the claimed result.
    pub fn play(&self, game: &mut dyn Game) -> Result<RunResult, ReplayError> {
        self.simulate(game, |_, _| {})
    }

    fn simulate(
        &self,
        game: &mut dyn Game,
        mut on_tick: impl FnMut(Buttons, &dyn Game),
    ) -> Result<RunResult, ReplayError> {
        self.validate_ruleset(&game.ruleset_version())?;
        let mut ticks = 0;
        for buttons in self.inputs() {
            if game.outcome().is_some() {
                break;
            }
            game.tick(buttons);
            on_tick(buttons, game);
            ticks += 1;
        }
        let actual = RunResult::from_game(game, ticks);
        if actual == self.claimed_result {
            Ok(actual)
        } else {
            Err(ReplayError::ResultMismatch { actual })
        }
    }

    fn validate_ruleset(&self, expected: &RulesetVersion) -> Result<(), ReplayError> {
        let found = &self.ruleset;
        if found.game != expected.game {
            Err(ReplayError::UnknownGame(found.game.clone()))
        } else if found.rules_version != expected.rules_version {
            let (found, expected) = (found.rules_version, expected.rules_version);
            Err(ReplayError::RulesMismatch { found, expected })
        } else if found.levels_hash != expected.levels_hash {
            Err(ReplayError::LevelsMismatch)
        } else {
            Ok(())
        }
    }
}
