//! An audio file in memory, identified and prepared for decoding.

use std::fmt;
use std::sync::Arc;

use super::{ogg, wav};
use crate::formats::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    Wav,
    Ogg,
    Flac,
    /// Any other file. MP3 has no signature, so the demuxer searches for its first frame.
    Mpeg,
}

/// Clones share `bytes`.
#[derive(Clone)]
pub(in crate::engine::audio) struct EncodedAudio {
    pub(in crate::engine::audio) bytes: Arc<[u8]>,
    pub(super) container: Container,
    /// Frames past this count are padding.
    pub(super) max_frame_count: u64,
    /// Set if `bytes` is only the intact start of the file. Reported when decoding reaches its end.
    pub(super) damage: Option<String>,
}

impl EncodedAudio {
    pub(in crate::engine::audio) fn new(bytes: &[u8]) -> Result<Self, Cause> {
        let (max_frame_count, damage) = (u64::MAX, None);
        let create = |container, bytes| Self { bytes, container, max_frame_count, damage };
        Ok(match bytes.first_chunk() {
            Some(b"RIFF" | b"RIFX" | b"RF64" | b"BW64") => {
                let wav = wav::normalize_file(bytes)?;
                let container = if wav.is_mpeg { Container::Mpeg } else { Container::Wav };
                Self {
                    max_frame_count: wav.frame_count.unwrap_or(u64::MAX),
                    damage: wav.truncation,
                    ..create(container, wav.bytes.into())
                }
            }
            Some(b"OggS") => {
                let offset = ogg::find_damaged_page(bytes);
                Self {
                    damage: offset.map(|at| format!("corrupt or truncated page at byte {at}")),
                    ..create(Container::Ogg, bytes[..offset.unwrap_or(bytes.len())].into())
                }
            }
            Some(b"fLaC") => create(Container::Flac, bytes.into()),
            _ => create(Container::Mpeg, bytes.into()),
        })
    }

    /// Describes a decoding error. Known damage is the likelier cause, so it replaces `error`.
    pub(super) fn to_cause(&self, error: impl fmt::Display) -> Cause {
        let name = match self.container {
            Container::Wav => "WAV",
            Container::Ogg => "Ogg",
            Container::Flac => "FLAC",
            Container::Mpeg => return Cause::malformed("not a WAV, Ogg Vorbis, MP3 or FLAC file"),
        };
        let detail = self.damage.clone().unwrap_or_else(|| error.to_string());
        Cause::malformed(format_args!("a damaged {name} file: {detail}"))
    }
}
