//! The replay and the result of a run in progress.

use onedraw::rules::{Buttons, Game, Outcome, Replay, RunConfig, RunResult};

/// Tracks the result separately from the replay, which stops at [`Replay::MAX_TICKS`].
pub struct RunLog {
    replay: Replay,
    result: RunResult,
}

impl RunLog {
    /// `game` has just been created from `config`.
    pub fn new(game: &dyn Game, config: RunConfig) -> Self {
        let replay = Replay::new(game, config);
        Self { result: replay.claimed_result(), replay }
    }

    /// Records the tick that `game` has just simulated. Ticks after the outcome are ignored.
    pub fn record(&mut self, buttons: Buttons, game: &dyn Game) {
        self.replay.record(buttons, game);
        if self.result.outcome == Outcome::Quit {
            self.result = RunResult::from_game(game, self.result.ticks.saturating_add(1));
        }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn result(&self) -> RunResult {
        self.result
    }

    /// Whether the run is longer than its replay.
    pub fn is_replay_truncated(&self) -> bool {
        self.result.ticks > self.replay.claimed_result().ticks
    }
}
