//! A voice's resonant filter.

use std::f32::consts::PI;

use super::{Block, SAMPLE_RATE};
use crate::music::score::FilterKind;

/// A two-pole state-variable filter with trapezoidal integrators, which stays stable while its
/// cutoff changes.
#[derive(Default)]
pub struct StateVariableFilter {
    band_state: f32,
    low_state: f32,
}

impl StateVariableFilter {
    /// `cutoff` is in hertz, and `resonance` is Q.
    pub fn process_block(
        &mut self,
        block: &mut Block,
        kind: FilterKind,
        cutoff: f32,
        resonance: f32,
    ) {
        let integrator_gain = (PI * cutoff.clamp(20.0, 18_000.0) / SAMPLE_RATE).tan();
        let damping = resonance.recip();
        let state_gain = (1.0 + integrator_gain * (integrator_gain + damping)).recip();
        let band_gain = integrator_gain * state_gain;
        let low_gain = integrator_gain * band_gain;
        for sample in block {
            let error = *sample - self.low_state;
            let band = state_gain * self.band_state + band_gain * error;
            let low = self.low_state + band_gain * self.band_state + low_gain * error;
            self.band_state = 2.0 * band - self.band_state;
            self.low_state = 2.0 * low - self.low_state;
            *sample = match kind {
                FilterKind::Low => low,
                FilterKind::Band => damping * band,
                FilterKind::High => *sample - damping * band - low,
            };
        }
    }
}
