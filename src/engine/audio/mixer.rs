//! Sums the playing voices.

use std::sync::{Arc, Mutex, MutexGuard};

use super::effect_voice::EffectVoice;
use super::limiter::Limiter;
use super::music_voice::MusicVoice;
use super::ramp::Ramp;
use crate::math::Vec2;
use crate::sync::lock;

/// How many frames are mixed at a time.
pub(super) const BLOCK_FRAMES: usize = 128;

/// A mixer shared by the game thread and the device callback. It survives reopening the device.
#[derive(Clone, Default)]
pub(super) struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub(super) fn lock(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.0)
    }
}

pub(super) struct Mixer {
    pub(super) effects: Vec<EffectVoice>,
    pub(super) music: Option<MusicVoice>,
    /// The previous music, while it fades out.
    pub(super) previous_music: Option<MusicVoice>,
    effects_gain: Ramp,
    music_gain: Ramp,
    /// Whether a device is consuming samples.
    pub(super) has_device: bool,
    limiter: Limiter,
}

impl Mixer {
    pub(super) fn mix(&mut self, output: &mut [[f32; 2]]) {
        for block in output.chunks_mut(BLOCK_FRAMES) {
            let music = &mut [[0.0; 2]; BLOCK_FRAMES][..block.len()];
            self.music
                .iter_mut()
                .chain(&mut self.previous_music)
                .for_each(|voice| voice.mix_into(music));
            block.fill([0.0; 2]);
            self.effects.iter_mut().for_each(|effect| effect.mix_into(block));
            for (frame, music) in block.iter_mut().zip(music) {
                let sum = Vec2::from(*frame) * self.effects_gain.advance()
                    + Vec2::from(*music) * self.music_gain.advance();
                *frame = self.limiter.process_frame(sum.into());
            }
            self.remove_finished_voices();
        }
    }

    /// Advances by `frames` without mixing, so that stale effects do not all play when a device
    /// opens.
    pub(super) fn skip_frames(&mut self, frames: usize) {
        self.effects.iter_mut().for_each(|effect| effect.skip_frames(frames));
        self.music
            .iter_mut()
            .chain(&mut self.previous_music)
            .for_each(|voice| voice.fade.jump_to_target());
        self.effects_gain.jump_to_target();
        self.music_gain.jump_to_target();
        self.remove_finished_voices();
    }

    pub(super) fn set_gains(&mut self, [effects, music]: [f32; 2]) {
        (self.effects_gain.target, self.music_gain.target) = (effects, music);
        // With nothing playing, skip the ramp, so that a game that starts muted is silent from its
        // first sample.
        if self.effects.is_empty() {
            self.effects_gain.jump_to_target();
        }
        if self.music.is_none() && self.previous_music.is_none() {
            self.music_gain.jump_to_target();
        }
    }

    fn remove_finished_voices(&mut self) {
        self.effects.retain(|effect| !effect.is_finished());
        self.previous_music.take_if(|voice| voice.fade.is_silent());
    }
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            effects: Vec::with_capacity(2 * super::Audio::MAX_EFFECTS),
            music: None,
            previous_music: None,
            effects_gain: Ramp::new(1.0, 0.02),
            music_gain: Ramp::new(1.0, 0.02),
            has_device: false,
            limiter: Limiter::default(),
        }
    }
}
