//! The playback state of one sound effect.

use super::ramp::Ramp;
use super::resample::add_interpolated;
use super::sound::Samples;
use super::{Audio, Play, Sound};

#[derive(Debug)]
pub(super) struct EffectVoice {
    pub(super) sound: Sound,
    /// Those that `sound` had at the start, which a reload does not change.
    samples: Samples,
    pub(super) is_looping: bool,
    pub(super) fade: Ramp,
    gains: [f32; 2],
    /// The playback position, and its increment per output frame, in source frames.
    position: f64,
    step: f64,
}

impl EffectVoice {
    pub(super) fn new(sound: Sound, play: Play) -> Self {
        let samples = Samples::clone(&sound.samples);
        let gains = [1.0 - play.pan, 1.0 + play.pan]
            .map(|channel_gain| channel_gain.min(1.0) * play.volume);
        let step =
            f64::from(play.speed) * f64::from(samples.sample_rate) / f64::from(Audio::SAMPLE_RATE);
        let is_looping = play.is_looping && !samples.frames.is_empty();
        Self { sound, samples, is_looping, fade: Ramp::new(1.0, 0.005), gains, position: 0.0, step }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.fade.is_silent()
            || !self.is_looping && self.position >= self.samples.frames.len() as f64
    }

    pub(super) fn mix_into(&mut self, output: &mut [[f32; 2]]) {
        let (frames, length) = (&*self.samples.frames, self.samples.frames.len() as isize);
        let get_frame = |index: isize| {
            let index = if self.is_looping { index.rem_euclid(length) } else { index };
            frames.get(index as usize).copied().unwrap_or_default()
        };
        for mixed in output {
            let base_index = self.position as isize;
            let neighbors = [-1, 0, 1, 2].map(|offset| get_frame(base_index + offset));
            let fade = self.fade.advance();
            let fraction = (self.position - base_index as f64) as f32;
            add_interpolated(mixed, neighbors, fraction, self.gains.map(|gain| gain * fade));
            self.position += self.step;
        }
    }

    pub(super) fn skip_frames(&mut self, frames: usize) {
        self.position += self.step * frames as f64;
        self.fade.jump_to_target();
    }
}
