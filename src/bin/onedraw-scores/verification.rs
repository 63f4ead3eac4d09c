//! Simulating a replay to compute its result and the data that identifies the run.

use std::hash::Hasher;

use fnv::FnvHasher;
use onedraw::rules::{Buttons, Outcome, Replay, RulesetVersion, RunResult};

use crate::error::ApiError;
use crate::similarity::{InputTrace, differs_only_by_idle_ticks};

/// A finished run of a built-in game, whose result the simulation has confirmed.
pub struct VerifiedRun {
    pub ruleset: RulesetVersion,
    pub result: RunResult,
    /// A hash of the initial state: rules version, levels, level index and, if it is used, seed.
    pub start_hash: u64,
    /// A hash of the initial state, and of the tick and score at each change of score or outcome.
    pub fingerprint: u64,
    pub replay_bytes: Vec<u8>,
    /// The buttons of each tick that the game reads.
    input: Vec<Buttons>,
    /// Player one, then player two if that player pressed a button.
    players: Vec<PlayerTraces>,
}

/// Players are compared separately, so that adding or swapping one does not disguise a copy.
struct PlayerTraces {
    /// Identifies a copy even if its simulation diverges from the original's.
    held_input: InputTrace,
    /// Identifies a copy even if it adds presses that have no effect.
    effective_input: InputTrace,
}

impl VerifiedRun {
    pub fn from_bytes(replay_bytes: Vec<u8>) -> Result<Self, ApiError> {
        let replay = Replay::from_bytes(&replay_bytes)?;
        if replay.claimed_result().outcome == Outcome::Quit {
            return Err(ApiError::UnfinishedRun);
        }
        if !(replay.find_game()?.is_ranked)(replay.config()) {
            return Err(ApiError::UnrankedRun);
        }

        let descriptor = replay.find_game()?;
        let (mut held, mut effective) = (Vec::new(), Vec::new());
        let (mut fingerprinter, mut previous_status) = (FnvHasher::default(), (0, None));
        let result = replay.verify_with(|buttons, game| {
            held.push(normalize_buttons(buttons, descriptor.used_buttons));
            effective.push(game.effective_buttons(buttons));
            let status = (game.score(), game.outcome());
            if status != previous_status {
                fingerprinter.write(&(held.len() as u32).to_le_bytes());
                fingerprinter.write(&game.score().to_le_bytes());
                previous_status = status;
            }
        })?;

        let (ruleset, config) = (replay.ruleset_version().clone(), replay.config());
        let seed = if descriptor.uses_seed { config.seed } else { 0 };
        let start = [ruleset.rules_version.into(), ruleset.levels_hash, config.level.into(), seed];
        let hash_start = |mut hasher: FnvHasher| {
            hasher.write(start.map(u64::to_le_bytes).as_flattened());
            hasher.finish()
        };
        let has_second_player = held.iter().any(|buttons| buttons.get_player(1) != Buttons::NONE);
        let create_traces = |index| PlayerTraces {
            held_input: InputTrace::new(
                held.iter().map(|it| keep_main_buttons(it.get_player(index))),
            ),
            effective_input: InputTrace::new(effective.iter().map(|it| it.get_player(index))),
        };
        let players = (0..=usize::from(has_second_player)).map(create_traces).collect();
        Ok(Self {
            ruleset,
            result,
            start_hash: hash_start(FnvHasher::default()),
            fingerprint: hash_start(fingerprinter),
            replay_bytes,
            input: held,
            players,
        })
    }

    pub fn has_second_player(&self) -> bool {
        self.players.len() > 1
    }

    /// Whether the input of one run is a copy of the other's.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let is_copied = |player: &PlayerTraces| {
            other.players.iter().any(|other_player| {
                player.held_input.shares_most_shingles(&other_player.held_input)
                    || player.effective_input.shares_most_shingles(&other_player.effective_input)
            })
        };
        self.players.iter().any(is_copied) || differs_only_by_idle_ticks(&self.input, &other.input)
    }

    /// The [index keys](InputTrace::index_keys) of all traces. They may repeat.
    pub fn index_keys(&self) -> impl Iterator<Item = u32> {
        let traces = self.players.iter().flat_map(|it| [&it.held_input, &it.effective_input]);
        traces.flat_map(InputTrace::index_keys).copied()
    }
}

/// Releases the buttons that are not in `used_buttons`, and opposite directions, which cancel.
fn normalize_buttons(buttons: Buttons, used_buttons: Buttons) -> Buttons {
    let opposites = Buttons::LEFT | Buttons::RIGHT;
    Buttons::from_players([0, 1].map(|index| {
        let held = (buttons & used_buttons).get_player(index);
        held.without(opposites.when(held.contains(opposites)))
    }))
}

/// Keeps the horizontal direction and `FIRE`, which suffice to identify a player's input. Presses
/// of other buttons then change no shingle.
fn keep_main_buttons(buttons: Buttons) -> Buttons {
    Buttons::from_horizontal_axis(buttons.horizontal_axis())
        | Buttons::FIRE.when(buttons.contains(Buttons::FIRE))
}
