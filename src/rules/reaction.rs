//! A model of human reactions, for the bots that test whether a game is fair.

use std::collections::VecDeque;

use super::Buttons;
use super::rng::Rng;

/// A delay line for a bot's observations of a game.
#[derive(Clone, Debug)]
pub struct PerceptionDelay<T>(VecDeque<T>);

impl<T> Default for PerceptionDelay<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> PerceptionDelay<T> {
    /// The delay: 200 ms.
    pub const TICKS: usize = 12;

    /// Takes this tick's `observation`, and returns the one from [`Self::TICKS`] ticks ago, or the
    /// first if there are fewer.
    pub fn observe(&mut self, observation: T) -> &T {
        self.0.push_back(observation);
        if self.0.len() > Self::TICKS + 1 {
            self.0.pop_front();
        }
        &self.0[0]
    }
}

/// Delays each change of a bot's buttons by a random number of ticks. Changes keep their order, and
/// each lasts at least one tick.
#[derive(Clone, Debug)]
pub struct TimingNoise {
    rng: Rng,
    tick: u32,
    intended: Buttons,
    actual: Buttons,
    /// The pending changes, each with the tick at which it is due.
    pending: VecDeque<(u32, Buttons)>,
}

impl TimingNoise {
    /// The maximum random delay: 67 ms.
    pub const MAX_TICKS: u32 = 4;

    /// Equal values of `seed` give equal delays.
    pub fn new(seed: u64) -> Self {
        let (intended, actual) = (Buttons::NONE, Buttons::NONE);
        Self { rng: Rng::new(seed), tick: 0, intended, actual, pending: VecDeque::new() }
    }

    /// Takes the buttons that the bot intends to hold in this tick, and returns those that it holds.
    pub fn apply(&mut self, intended: Buttons) -> Buttons {
        self.tick += 1;
        if std::mem::replace(&mut self.intended, intended) != intended {
            let delay_ticks = self.rng.next_below(Self::MAX_TICKS + 1);
            self.pending.push_back((self.tick + delay_ticks, intended));
        }
        if let Some((_, buttons)) = self.pending.pop_front_if(|(due, _)| *due <= self.tick) {
            self.actual = buttons;
        }
        self.actual
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn an_observation_arrives_twelve_ticks_late() {
        let mut delay = PerceptionDelay::default();
        assert!((0..40_u32).all(|tick| *delay.observe(tick) == tick.saturating_sub(12)));
    }

    #[test]
    fn a_press_is_late_by_every_delay_up_to_the_maximum() {
        let measure_delay = |seed| {
            let mut noise = TimingNoise::new(seed);
            (0..).find(|_| noise.apply(Buttons::FIRE) == Buttons::FIRE).unwrap()
        };
        let delays: BTreeSet<u32> = (0..60).map(measure_delay).collect();
        assert!(delays.into_iter().eq(0..=TimingNoise::MAX_TICKS));
    }
}
