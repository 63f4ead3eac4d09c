//! Streamed audio.

use std::fmt;
use std::sync::Arc;

use super::decode::{Decoder, EncodedAudio};
use crate::formats::reload::Reload;
use crate::formats::{Asset, Cause, Result};
use crate::id::generate_id;
use crate::reloadable::Reloadable;

/// How many frames [`Music::open`] decodes to validate a file.
const VALIDATED_FRAME_COUNT: usize = 1024;

/// Writes the next stereo frames of one playback of generated music.
pub(super) type Generator = Box<dyn FnMut(&mut [[f32; 2]]) + Send>;

/// Long audio that is decoded or generated while it plays, so that it loads quickly. Clones share
/// the file's bytes.
#[derive(Clone)]
#[doc(alias = "stream")]
pub struct Music {
    id: u64,
    pub(super) source: MusicSource,
}

#[derive(Clone)]
pub(super) enum MusicSource {
    File(Reloadable<EncodedAudio>),
    GeneratorFactory(Arc<dyn Fn() -> Generator + Send + Sync>),
}

impl Music {
    /// Reads a mono or stereo WAV, Ogg Vorbis, MP3 or FLAC file. Only its start is decoded here; if
    /// decoding fails later, playback loops at that point.
    ///
    /// # Errors
    /// If the file is unreadable, in another format, or damaged at its start.
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        let file = file.into();
        Self::from_bytes(&file.bytes()?).map_err(|cause| file.error(cause))
    }

    /// Creates music from a synthesiser, a tracker or any other source of samples.
    ///
    /// [`Audio::play_music`](super::Audio::play_music) calls `create_generator` each time it starts
    /// this music from the beginning. The mixer then passes the generator zeroed slices of any
    /// length, to fill with the next stereo frames at [`Audio::SAMPLE_RATE`](super::Audio::SAMPLE_RATE).
    /// The generator runs in the audio callback, so it should neither block nor allocate, and it
    /// must not call the `Audio`. It does its own looping.
    ///
    /// ```
    /// # use onedraw::engine::{Audio, Music};
    /// let drone = Music::from_generator(|| {
    ///     let mut phase = 0.0_f32;
    ///     move |frames: &mut [[f32; 2]]| {
    ///         for frame in frames {
    ///             phase = (phase + 110.0 / Audio::SAMPLE_RATE as f32).fract();
    ///             *frame = [0.2 * (phase * std::f32::consts::TAU).sin(); 2];
    ///         }
    ///     }
    /// });
    /// Audio::default().play_music(&drone);
    /// ```
    #[doc(alias("procedural", "synthesizer"))]
    pub fn from_generator<G>(create_generator: impl Fn() -> G + Send + Sync + 'static) -> Self
    where
        G: FnMut(&mut [[f32; 2]]) + Send + 'static,
    {
        let factory = Arc::new(move || Box::new(create_generator()) as Generator);
        Self { id: generate_id(), source: MusicSource::GeneratorFactory(factory) }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Cause> {
        let file = EncodedAudio::new(bytes)?;
        let (mut decoder, mut frames) = (Decoder::new(&file)?, Vec::new());
        while frames.len() < VALIDATED_FRAME_COUNT && decoder.read_frames(&mut frames)? {}
        Ok(Self { id: generate_id(), source: MusicSource::File(Reloadable::new(file)) })
    }
}

impl Reload for Music {
    fn forward_to(&self, next: &mut Self) {
        if let (MusicSource::File(file), MusicSource::File(next_file)) =
            (&self.source, &next.source)
        {
            file.replace(next_file.clone());
        }
        next.id = self.id;
    }
}

/// Compares by identity: only clones are equal.
impl PartialEq for Music {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Music");
        match &self.source {
            MusicSource::File(file) => fields.field("bytes", &file.bytes.len()).finish(),
            MusicSource::GeneratorFactory(_) => fields.finish_non_exhaustive(),
        }
    }
}
