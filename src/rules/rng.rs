//! The games' only source of randomness.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// A seeded PCG32 generator, whose output is the same on every platform and in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rng(Pcg32);

impl Rng {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A number in `0..bound` by multiply-shift reduction, or 0 if `bound` is 0.
    pub(super) fn next_below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }
}
