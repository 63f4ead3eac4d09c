//! One sounding note.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::envelope::{Adsr, Decay, SILENCE_LEVEL};
use super::filter::StateVariableFilter;
use super::oscillator::{Noise, Oscillator};
use super::{BLOCK_FRAMES, BLOCK_SECONDS, Buses};
use crate::music::score::{Instrument, Note};

const VIBRATO_HERTZ: f32 = 5.5;
/// Vibrato fades in over this time, so that short notes are in tune.
const VIBRATO_ONSET_SECONDS: f32 = 0.4;
/// Below 1, so that the two oscillators never cancel.
const DETUNED_GAIN: f32 = 0.5;

pub struct Voice {
    instrument: Instrument,
    frequency: f32,
    detune_ratio: f32,
    cutoff: f32,
    gain: f32,
    pan_gains: [f32; 2],
    age_seconds: f32,
    /// The gain at the end of the previous block.
    level: f32,
    amplitude: Adsr,
    bend: Decay,
    fm: Decay,
    sweep: Decay,
    oscillators: [Oscillator; 2],
    noise: Noise,
    filter: StateVariableFilter,
}

impl Voice {
    /// `spread_sign` is -1 or 1.
    pub fn new(instrument: Instrument, note: Note, spread_sign: f32) -> Self {
        let pan = (instrument.pan + spread_sign * instrument.spread).clamp(-1.0, 1.0);
        let (right_gain, left_gain) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        Self {
            instrument,
            frequency: 440.0 * (f32::from(note.pitch - 69) / 12.0).exp2(),
            detune_ratio: (instrument.detune / 1200.0).exp2(),
            cutoff: instrument.cutoff * (f32::from(note.pitch - 60) / 24.0).exp2(),
            gain: note.velocity * 10.0_f32.powf(instrument.volume / 20.0),
            pan_gains: [left_gain, right_gain],
            age_seconds: 0.0,
            level: 0.0,
            amplitude: Adsr::new(&instrument, note.duration_ms),
            bend: Decay::new(instrument.bend_decay),
            fm: Decay::new(instrument.fm_decay),
            sweep: Decay::new(instrument.sweep_decay),
            oscillators: Default::default(),
            noise: Noise(note.start_ms << 8 | u32::from(note.track_index)),
            filter: StateVariableFilter::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.amplitude.tail_level < SILENCE_LEVEL
    }

    /// The voice with the lowest priority is the least audible one to replace.
    pub fn get_priority(&self) -> f32 {
        self.gain * self.amplitude.tail_level
    }

    pub fn mix_into(&mut self, buses: &mut Buses) {
        let mut block = [0.0; BLOCK_FRAMES];
        let frequency = self.advance_frequency();
        let instrument = &self.instrument;
        if instrument.noise < 1.0 {
            let sustain = instrument.fm_sustain;
            let fm_index = instrument.fm_index * (sustain + (1.0 - sustain) * self.fm.advance());
            let ([main, detuned], gain) = (&mut self.oscillators, 1.0 - instrument.noise);
            main.mix_into(&mut block, instrument, frequency, fm_index, gain);
            if instrument.detune != 0.0 {
                let frequency = frequency * self.detune_ratio;
                detuned.mix_into(&mut block, instrument, frequency, fm_index, gain * DETUNED_GAIN);
            }
        }
        if instrument.noise > 0.0 {
            self.noise.mix_into(&mut block, instrument.noise);
        }
        if let Some(kind) = instrument.filter {
            let cutoff = self.cutoff * (instrument.sweep * self.sweep.advance()).exp2();
            self.filter.process_block(&mut block, kind, cutoff, instrument.resonance);
        }

        let start_level = std::mem::replace(&mut self.level, self.gain * self.amplitude.advance());
        let level_step = (self.level - start_level) / BLOCK_FRAMES as f32;
        for (sample, index) in block.iter_mut().zip(0_u8..) {
            *sample *= start_level + level_step * f32::from(index);
        }
        for (bus, gain) in [
            (&mut buses.left, self.pan_gains[0]),
            (&mut buses.right, self.pan_gains[1]),
            (&mut buses.echo, instrument.echo),
            (&mut buses.reverb, instrument.reverb),
        ] {
            bus.iter_mut().zip(&block).for_each(|(sum, sample)| *sum += gain * sample);
        }
    }

    /// Returns the next block's frequency, with the bend and the vibrato.
    fn advance_frequency(&mut self) -> f32 {
        self.age_seconds += BLOCK_SECONDS;
        let onset = (self.age_seconds / VIBRATO_ONSET_SECONDS).min(1.0);
        let vibrato = onset * onset * (TAU * VIBRATO_HERTZ * self.age_seconds).sin();
        let semitones =
            self.instrument.bend * self.bend.advance() + self.instrument.vibrato / 100.0 * vibrato;
        self.frequency * (semitones / 12.0).exp2()
    }
}
