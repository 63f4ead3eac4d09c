//! Run-length encoded input.

use serde::{Deserialize, Serialize};

use crate::rules::Buttons;

/// One run of the encoding: `buttons`, held for `ticks` consecutive ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct InputRun {
    pub buttons: Buttons,
    pub ticks: u32,
}

/// An iterator over the buttons of each tick of a [`Replay`](super::Replay).
#[derive(Clone, Debug)]
pub struct Inputs {
    /// In reverse order, so that the next run is last.
    remaining_runs: Vec<InputRun>,
}

impl Inputs {
    pub(super) fn new(runs: &[InputRun]) -> Self {
        Self { remaining_runs: runs.iter().rev().copied().collect() }
    }

    /// Whether the iterator is exhausted.
    pub fn is_empty(&self) -> bool {
        self.remaining_runs.is_empty()
    }
}

impl Iterator for Inputs {
    type Item = Buttons;

    fn next(&mut self) -> Option<Buttons> {
        let run = self.remaining_runs.last_mut()?;
        run.ticks -= 1;
        let buttons = run.buttons;
        self.remaining_runs.pop_if(|run| run.ticks == 0);
        Some(buttons)
    }
}
