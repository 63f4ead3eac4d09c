//! Envelopes, which advance once per block.

use super::BLOCK_SECONDS;
use crate::music::score::Instrument;

/// -60 dB. Decay times are measured to this level, and a voice ends below it.
pub const SILENCE_LEVEL: f32 = 0.001;

/// An exponential decay from 1 towards 0.
#[derive(Clone, Copy)]
pub struct Decay {
    level: f32,
    factor: f32,
}

impl Decay {
    pub fn new(seconds: f32) -> Self {
        Self { level: 1.0, factor: SILENCE_LEVEL.powf(BLOCK_SECONDS / seconds) }
    }

    /// Returns the current level, then advances.
    pub fn advance(&mut self) -> f32 {
        // The floor avoids subnormal numbers, which are slow.
        let next_level = (self.level * self.factor).max(SILENCE_LEVEL * SILENCE_LEVEL);
        std::mem::replace(&mut self.level, next_level)
    }
}

/// An ADSR envelope with a linear attack, and an exponential decay and release.
pub struct Adsr {
    attack_level: f32,
    attack_step: f32,
    decay: Decay,
    sustain: f32,
    release: Decay,
    blocks_until_release: u32,
    /// The product of the decay and the release.
    pub tail_level: f32,
}

impl Adsr {
    pub fn new(instrument: &Instrument, blocks_until_release: u32) -> Self {
        Self {
            attack_level: 0.0,
            attack_step: BLOCK_SECONDS / instrument.attack,
            decay: Decay::new(instrument.decay),
            sustain: instrument.sustain,
            release: Decay::new(instrument.release),
            blocks_until_release,
            tail_level: 1.0,
        }
    }

    /// Returns the level at the end of the next block.
    pub fn advance(&mut self) -> f32 {
        let decay_level = if self.attack_level < 1.0 { 1.0 } else { self.decay.advance() };
        self.tail_level = self.sustain + (1.0 - self.sustain) * decay_level;
        if self.blocks_until_release > 0 {
            self.blocks_until_release -= 1;
        } else {
            self.tail_level *= self.release.advance();
        }
        self.attack_level = (self.attack_level + self.attack_step).min(1.0);
        self.attack_level * self.tail_level
    }
}
