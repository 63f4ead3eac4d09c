//! The score multiplier.

/// Counts kills in quick succession. It halves at each timeout, and resets when a ship is hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    length: u32,
    ticks_left: u32,
}

impl Chain {
    /// The chain length that adds one to the multiplier.
    pub const KILLS_PER_STEP: u32 = 15;
    /// The highest multiplier.
    pub const MAX_MULTIPLIER: u32 = 8;
    /// The ticks without a hit on an enemy or a graze after which the chain halves.
    pub const TIMEOUT_TICKS: u32 = 90;

    /// The factor on the points for a kill or a graze.
    pub fn multiplier(self) -> u32 {
        (1 + self.length / Self::KILLS_PER_STEP).min(Self::MAX_MULTIPLIER)
    }

    /// The number of kills in the chain. It saturates one step above the highest multiplier.
    pub fn length(self) -> u32 {
        self.length
    }

    /// The ticks until the timeout, or 0 if the chain is empty.
    pub fn ticks_left(self) -> u32 {
        self.ticks_left
    }

    pub(super) fn add_kill(&mut self) {
        self.length = (self.length + 1).min(Self::KILLS_PER_STEP * Self::MAX_MULTIPLIER);
        self.restart_timer();
    }

    pub(super) fn restart_timer(&mut self) {
        self.ticks_left = if self.length > 0 { Self::TIMEOUT_TICKS } else { 0 };
    }

    pub(super) fn advance_timer(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            self.length /= 2;
            self.restart_timer();
        }
    }
}
