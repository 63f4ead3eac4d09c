//! Band-limited oscillators and white noise.
//!
//! Phases are in cycles. The loops carry only an integer phase, so that they vectorise.

use std::f32::consts::TAU;

use super::{Block, SAMPLE_RATE};
use crate::music::score::{Instrument, Waveform};

/// One cycle of a fixed-point phase.
const PHASE_SCALE: f32 = (1_u64 << 32) as f32;
/// The highest fundamental, in hertz.
const MAX_FREQUENCY: f32 = 12_000.0;

#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    phase: u32,
    modulator_phase: u32,
}

impl Oscillator {
    /// Adds a block at `frequency` hertz, scaled by `gain`, to `output`.
    pub fn mix_into(
        &mut self,
        output: &mut Block,
        instrument: &Instrument,
        frequency: f32,
        fm_index: f32,
        gain: f32,
    ) {
        let step = frequency.min(MAX_FREQUENCY) / SAMPLE_RATE;
        let (phase, rate) = (&mut self.phase, step.recip());
        match instrument.wave {
            Waveform::Sine => {
                // Sidebands are significant up to the order `fm_index + 3`. Keep them below Nyquist.
                let modulator_step = step * instrument.fm_ratio;
                let depth = fm_index.min((0.5 - step) / modulator_step - 3.0).max(0.0) / TAU;
                let modulator_phase = &mut self.modulator_phase;
                let modulator_increment = (modulator_step * PHASE_SCALE) as u32;
                add_wave(output, phase, step, gain, |phase| {
                    *modulator_phase = modulator_phase.wrapping_add(modulator_increment);
                    compute_sine(wrap_phase(
                        phase + depth * compute_sine(to_cycles(*modulator_phase)),
                    ))
                });
            }
            Waveform::Triangle => add_wave(output, phase, step, gain, |phase| {
                // PolyBLAMP rounds the corners at 0 and at 0.5.
                let round_corner = |distance: f32| {
                    let overlap = (1.0 - distance * rate).max(0.0);
                    overlap * overlap * overlap * step * (4.0 / 3.0)
                };
                4.0 * phase.abs() - 1.0 + round_corner(phase.abs())
                    - round_corner(0.5 - phase.abs())
            }),
            Waveform::Saw => add_wave(output, phase, step, gain, |phase| compute_saw(phase, rate)),
            // The difference of two saws has no DC offset at any width.
            Waveform::Pulse => add_wave(output, phase, step, gain, |phase| {
                compute_saw(phase, rate) - compute_saw(wrap_phase(phase + instrument.width), rate)
            }),
        }
    }
}

/// Calls `compute_sample` with phases from -0.5 to 0.5 that are `step` apart.
#[inline]
fn add_wave(
    output: &mut Block,
    phase: &mut u32,
    step: f32,
    gain: f32,
    mut compute_sample: impl FnMut(f32) -> f32,
) {
    let increment = (step * PHASE_SCALE) as u32;
    for sample in output {
        *phase = phase.wrapping_add(increment);
        *sample += gain * compute_sample(to_cycles(*phase));
    }
}

#[inline]
fn to_cycles(phase: u32) -> f32 {
    phase.cast_signed() as f32 / PHASE_SCALE
}

/// Wraps `phase` to the range -0.5 to 0.5.
#[inline]
fn wrap_phase(phase: f32) -> f32 {
    // Adding this discards the fraction. `round` would be a library call on baseline x86-64.
    const ROUNDING_BIAS: f32 = 1.5 * (1 << 23) as f32;
    phase - ((phase + ROUNDING_BIAS) - ROUNDING_BIAS)
}

/// A corrected parabola, within 0.0011 of the sine for `phase` from -0.5 to 0.5.
#[inline]
fn compute_sine(phase: f32) -> f32 {
    let parabola = 8.0 * phase * (1.0 - 2.0 * phase.abs());
    parabola * (0.775 + 0.225 * parabola.abs())
}

/// A saw whose edge is smoothed with PolyBLEP. `rate` is the number of samples per cycle.
#[inline]
fn compute_saw(phase: f32, rate: f32) -> f32 {
    let overlap = (1.0 - (0.5 - phase.abs()) * rate).max(0.0);
    2.0 * phase - (overlap * overlap).copysign(phase)
}

/// White noise from a linear congruential generator.
pub struct Noise(pub u32);

impl Noise {
    pub fn mix_into(&mut self, output: &mut Block, gain: f32) {
        for sample in output {
            self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            *sample += 2.0 * gain * to_cycles(self.0);
        }
    }
}
