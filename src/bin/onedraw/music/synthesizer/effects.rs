//! The effects that all voices share: echo, reverb and a DC blocker.

use std::f32::consts::TAU;

use super::envelope::SILENCE_LEVEL;
use super::{BLOCK_FRAMES, Buses, SAMPLE_RATE};
use crate::music::score::EffectSettings;

/// Added to the input of each feedback loop, so that it never decays to subnormal numbers.
const SUBNORMAL_GUARD: f32 = 1e-15;

pub struct Effects {
    echo: PingPongEcho,
    reverb: Reverb,
    dc_offsets: [OnePoleLowPass; 2],
}

impl Effects {
    pub fn new(settings: EffectSettings) -> Self {
        Self {
            echo: PingPongEcho::new(settings.echo_seconds, settings.echo_feedback),
            reverb: Reverb::new(settings.reverb_seconds),
            dc_offsets: [OnePoleLowPass::new(20.0); 2],
        }
    }

    pub fn process_block(&mut self, buses: &Buses, output: &mut [[f32; 2]; BLOCK_FRAMES]) {
        for (index, frame) in output.iter_mut().enumerate() {
            let dry = [buses.left[index], buses.right[index]];
            let echo = self.echo.process_sample(buses.echo[index] + SUBNORMAL_GUARD);
            let reverb = self.reverb.process_sample(buses.reverb[index] + SUBNORMAL_GUARD);
            for channel in 0..2 {
                let sum = dry[channel] + echo[channel] + reverb[channel];
                frame[channel] = sum - self.dc_offsets[channel].process_sample(sum);
            }
        }
    }
}

/// Echoes that alternate between the channels, and lose treble as they repeat.
struct PingPongEcho {
    lines: [DelayLine; 2],
    damping: OnePoleLowPass,
    feedback: f32,
}

impl PingPongEcho {
    fn new(delay_seconds: f32, feedback: f32) -> Self {
        let lines = [(delay_seconds * SAMPLE_RATE) as usize; 2].map(DelayLine::new);
        Self { lines, damping: OnePoleLowPass::new(3500.0), feedback }
    }

    #[inline]
    fn process_sample(&mut self, input: f32) -> [f32; 2] {
        let [left, right] = [self.lines[0].read(), self.lines[1].read()];
        self.lines[0].write(self.damping.process_sample(input + self.feedback * right));
        // The second echo is only slightly quieter than the first, to balance the channels.
        self.lines[1].write(left * self.feedback.sqrt());
        [left, right]
    }
}

/// A feedback delay network with a Hadamard matrix, after Schroeder all-pass diffusers.
struct Reverb {
    diffusers: [DelayLine; 3],
    lines: [DelayLine; 4],
    dampers: [OnePoleLowPass; 4],
    feedback_gains: [f32; 4],
}

impl Reverb {
    /// In samples. They are prime, so that the lines' resonances do not coincide.
    const LINE_LENGTHS: [usize; 4] = [2111, 2713, 3331, 4127];
    const DIFFUSER_LENGTHS: [usize; 3] = [241, 613, 1051];
    const DIFFUSER_GAIN: f32 = 0.62;

    fn new(decay_seconds: f32) -> Self {
        // The factor 0.5 normalises the matrix.
        let compute_gain =
            |length: usize| 0.5 * SILENCE_LEVEL.powf(length as f32 / (decay_seconds * SAMPLE_RATE));
        Self {
            diffusers: Self::DIFFUSER_LENGTHS.map(DelayLine::new),
            lines: Self::LINE_LENGTHS.map(DelayLine::new),
            dampers: [OnePoleLowPass::new(5000.0); 4],
            feedback_gains: Self::LINE_LENGTHS.map(compute_gain),
        }
    }

    #[inline]
    fn process_sample(&mut self, mut input: f32) -> [f32; 2] {
        for diffuser in &mut self.diffusers {
            let delayed = diffuser.read();
            let stored = input + Self::DIFFUSER_GAIN * delayed;
            diffuser.write(stored);
            input = delayed - Self::DIFFUSER_GAIN * stored;
        }
        let [a, b, c, d] = std::array::from_fn(|index| {
            let delayed = self.lines[index].read();
            self.dampers[index].process_sample(delayed) * self.feedback_gains[index]
        });
        let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        for (line, feedback) in self.lines.iter_mut().zip(mixed) {
            line.write(feedback + 0.5 * input);
        }
        [a + d, b + c].map(|sample| 2.0 * sample)
    }
}

/// A ring buffer that delays by its length.
struct DelayLine {
    samples: Box<[f32]>,
    cursor: usize,
}

impl DelayLine {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length].into(), cursor: 0 }
    }

    #[inline]
    fn read(&self) -> f32 {
        self.samples[self.cursor]
    }

    /// Replaces the sample that `read` returned, and advances.
    #[inline]
    fn write(&mut self, sample: f32) {
        self.samples[self.cursor] = sample;
        self.cursor = if self.cursor + 1 == self.samples.len() { 0 } else { self.cursor + 1 };
    }
}

#[derive(Clone, Copy)]
struct OnePoleLowPass {
    coefficient: f32,
    state: f32,
}

impl OnePoleLowPass {
    /// `cutoff` is in hertz.
    fn new(cutoff: f32) -> Self {
        Self { coefficient: 1.0 - (-TAU * cutoff / SAMPLE_RATE).exp(), state: 0.0 }
    }

    #[inline]
    fn process_sample(&mut self, input: f32) -> f32 {
        self.state += self.coefficient * (input - self.state);
        self.state
    }
}
