//! Decodes WAV, Ogg Vorbis, MP3 and FLAC to stereo frames, with symphonia.
//!
//! rodio's wrapper around symphonia is not used, because it hides decoding errors.

mod encoded;
mod layout;
mod ogg;
mod wav;

use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};

use self::encoded::Container;
pub(super) use self::encoded::EncodedAudio;
use self::layout::validate_layout;
use crate::formats::Cause;

/// Floating-point samples are clamped to this magnitude, which is 12 dB above full scale.
const MAX_AMPLITUDE: f32 = 4.0;

/// A streaming decoder. It trims encoder delay and padding, so that loops are gapless.
pub(super) struct Decoder {
    file: EncodedAudio,
    demuxer: Box<dyn FormatReader>,
    track: TrackDecoder,
    decoded_frame_count: u64,
    /// The interleaved samples of the latest packet.
    samples: Vec<f32>,
}

struct TrackDecoder {
    id: u32,
    sample_rate: u32,
    codec: Box<dyn AudioDecoder>,
}

impl Decoder {
    pub(super) fn new(file: &EncodedAudio) -> Result<Self, Cause> {
        // Given a seekable source, symphonia estimates the length of an MP3 that has no Xing
        // header, and cuts off whatever exceeds the estimate.
        let source = Box::new(ReadOnlySource::new(Cursor::new(Arc::clone(&file.bytes))));
        let stream = MediaSourceStream::new(source, Default::default());
        let demuxer = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, Default::default(), Default::default())
            .map_err(|error| file.to_cause(error))?;
        let track = TrackDecoder::new(&*demuxer, file)?;
        Ok(Self { file: file.clone(), demuxer, track, decoded_frame_count: 0, samples: Vec::new() })
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.track.sample_rate
    }

    /// Appends at least one frame to `frames`, or returns `false` at the end of the file.
    pub(super) fn read_frames(&mut self, frames: &mut Vec<[f32; 2]>) -> Result<bool, Cause> {
        let previous_length = frames.len();
        while frames.len() == previous_length {
            let packet = match self.demuxer.next_packet() {
                Ok(Some(packet)) if packet.track_id == self.track.id => packet,
                Ok(Some(_)) => continue,
                Err(Error::ResetRequired) => {
                    self.start_chained_stream()?;
                    continue;
                }
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
                Ok(None) => break,
                Err(error) => return Err(self.file.to_cause(error)),
            };
            let buffer = match self.track.codec.decode(&packet) {
                Ok(buffer) => buffer,
                // MP3 has no container, so a trailing tag can look like a frame.
                Err(_) if self.file.container == Container::Mpeg => continue,
                Err(error) => return Err(self.file.to_cause(error)),
            };
            buffer.copy_to_vec_interleaved(&mut self.samples);
            let remaining = self.file.max_frame_count - self.decoded_frame_count;
            let frame_count = remaining.min(buffer.frames() as u64);
            let interleaved = self.samples.chunks_exact(buffer.num_planes());
            frames.extend(interleaved.take(frame_count as usize).map(to_stereo));
            self.decoded_frame_count += frame_count;
        }
        if frames.len() == previous_length {
            return self.validate_end().map(|()| false);
        }
        Ok(true)
    }

    /// Continues with the next stream of a chained Ogg file.
    fn start_chained_stream(&mut self) -> Result<(), Cause> {
        let track = TrackDecoder::new(&*self.demuxer, &self.file)?;
        if track.sample_rate != self.track.sample_rate {
            return Err(Cause::Unsupported("a change of sample rate within a file".to_owned()));
        }
        self.track = track;
        Ok(())
    }

    /// Fails if the stream ended early because the file is damaged.
    fn validate_end(&self) -> Result<(), Cause> {
        if let Some(damage) = &self.file.damage {
            return Err(self.file.to_cause(damage));
        }
        // The FLAC demuxer silently skips frames whose checksum is wrong.
        let actual = self.decoded_frame_count;
        match self.demuxer.default_track(TrackType::Audio).and_then(|track| track.num_frames) {
            Some(expected) if self.file.container == Container::Flac && actual < expected => {
                Err(self.file.to_cause(format_args!("only {actual} of {expected} samples decode")))
            }
            _ => Ok(()),
        }
    }
}

impl TrackDecoder {
    fn new(demuxer: &dyn FormatReader, file: &EncodedAudio) -> Result<Self, Cause> {
        let (id, parameters) = demuxer
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.id, track.codec_params.as_ref()?.audio()?)))
            .ok_or_else(|| file.to_cause("no audio track"))?;
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        validate_layout(sample_rate, parameters.channels.as_ref().map_or(0, |set| set.count()))?;
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &AudioDecoderOptions::default().gapless(true))
            .map_err(|error| match (error, file.container) {
                (Error::Unsupported(_), Container::Ogg) => {
                    Cause::Unsupported("Ogg audio other than Vorbis or FLAC".to_owned())
                }
                (Error::Unsupported(_), Container::Mpeg) => {
                    Cause::Unsupported("MPEG audio other than Layer III".to_owned())
                }
                (error, _) => file.to_cause(error),
            })?;
        Ok(Self { id, sample_rate, codec })
    }
}

/// Duplicates a mono sample. Replaces NaN and infinity, which would silence the whole mix.
fn to_stereo(frame: &[f32]) -> [f32; 2] {
    [frame[0], frame[frame.len() - 1]].map(|sample| {
        if sample.is_finite() { sample.clamp(-MAX_AMPLITUDE, MAX_AMPLITUDE) } else { 0.0 }
    })
}
