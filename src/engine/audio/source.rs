//! The adapter from the mixer to rodio.

use std::num::NonZero;
use std::time::Duration;

use rodio::{ChannelCount, SampleRate};

use super::Audio;
use super::mixer::{BLOCK_FRAMES, SharedMixer};

/// Yields the mix as interleaved samples. rodio converts them to the device's rate and channel
/// count.
pub(super) struct MixerSource {
    mixer: SharedMixer,
    /// Whether to downmix. For a mono device, rodio would drop the right channel.
    is_mono: bool,
    block: [[f32; 2]; BLOCK_FRAMES],
    sample_index: usize,
}

impl MixerSource {
    pub(super) fn new(mixer: SharedMixer, is_mono: bool) -> Self {
        Self { mixer, is_mono, block: [[0.0; 2]; BLOCK_FRAMES], sample_index: 0 }
    }
}

impl Iterator for MixerSource {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        if self.sample_index == 0 {
            self.mixer.lock().mix(&mut self.block);
            if self.is_mono {
                self.block = self.block.map(|[left, right]| [left.midpoint(right); 2]);
            }
        }
        let sample = self.block.as_flattened()[self.sample_index];
        self.sample_index = (self.sample_index + 1) % (2 * BLOCK_FRAMES);
        Some(sample)
    }
}

impl rodio::Source for MixerSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(Audio::SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
