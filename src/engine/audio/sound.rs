//! Sound effects, decoded into memory.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::decode::{Decoder, EncodedAudio};
use crate::formats::reload::Reload;
use crate::formats::{Asset, Cause, Result};
use crate::id::generate_id;
use crate::reloadable::Reloadable;

/// A short sound effect. It is decoded in full, so playback starts without delay. Clones share the
/// samples.
#[derive(Clone)]
pub struct Sound {
    id: u64,
    pub(super) samples: Reloadable<Samples>,
}

#[derive(Clone, Debug)]
pub(super) struct Samples {
    pub frames: Arc<[[f32; 2]]>,
    pub sample_rate: u32,
}

impl Sound {
    /// The most samples an effect may have in each channel: over five minutes at 48 kHz.
    pub const MAX_FRAMES: u64 = 1 << 24;

    /// Reads a mono or stereo WAV, Ogg Vorbis, MP3 or FLAC file. The format is detected from the
    /// contents.
    ///
    /// # Errors
    /// If the file is unreadable, damaged, in another format, or longer than [`Self::MAX_FRAMES`].
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        let file = file.into();
        Self::decode(&file.bytes()?).map_err(|cause| file.error(cause))
    }

    /// Creates a mono sound from samples between -1 and 1. `sample_rate` is in hertz.
    ///
    /// # Panics
    /// If `sample_rate` is zero.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        assert!(sample_rate > 0, "sample_rate must be greater than 0");
        Self::new(samples.into_iter().map(|sample| [sample; 2]).collect(), sample_rate)
    }

    /// The duration at normal speed.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.samples.frames.len() as u64) / self.samples.sample_rate
    }

    fn new(frames: Arc<[[f32; 2]]>, sample_rate: u32) -> Self {
        Self { id: generate_id(), samples: Reloadable::new(Samples { frames, sample_rate }) }
    }

    fn decode(bytes: &[u8]) -> Result<Self, Cause> {
        let (mut decoder, mut frames) = (Decoder::new(&EncodedAudio::new(bytes)?)?, Vec::new());
        while decoder.read_frames(&mut frames)? {
            Cause::check_limit(frames.len() as u64, Self::MAX_FRAMES, "samples in an effect")?;
        }
        Ok(Self::new(frames.into(), decoder.sample_rate()))
    }
}

impl Reload for Sound {
    fn forward_to(&self, next: &mut Self) {
        self.samples.replace(next.samples.clone());
        next.id = self.id;
    }
}

/// Compares by identity: only clones are equal.
impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Default for Sound {
    /// An empty sound.
    fn default() -> Self {
        Self::from_samples(super::Audio::SAMPLE_RATE, [])
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sound").field(&self.duration()).finish()
    }
}
