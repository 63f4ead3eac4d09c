//! The playback state of one piece of music.

use super::decode::{Decoder, EncodedAudio};
use super::mixer::BLOCK_FRAMES;
use super::music::{Generator, MusicSource};
use super::ramp::Ramp;
use super::resample::add_interpolated;
use super::{Audio, Music};
use crate::reloadable::Reloadable;

/// Looping music. It is decoded or generated during mixing.
pub(super) struct MusicVoice {
    pub(super) music: Music,
    pub(super) fade: Ramp,
    generator: Generator,
}

impl MusicVoice {
    pub(super) fn new(music: Music) -> Self {
        let generator = match &music.source {
            MusicSource::File(file) => {
                let mut stream = FileStream::new(file.clone());
                Box::new(move |output: &mut [[f32; 2]]| stream.mix_into(output))
            }
            MusicSource::GeneratorFactory(create_generator) => create_generator(),
        };
        Self { music, fade: Ramp::new(1.0, 0.1), generator }
    }

    pub(super) fn mix_into(&mut self, output: &mut [[f32; 2]]) {
        for block in output.chunks_mut(BLOCK_FRAMES) {
            if self.fade.is_silent() {
                return;
            }
            let frames = &mut [[0.0; 2]; BLOCK_FRAMES][..block.len()];
            (self.generator)(frames);
            for (mixed, [left, right]) in block.iter_mut().zip(frames) {
                let gain = self.fade.advance();
                *mixed = [mixed[0] + *left * gain, mixed[1] + *right * gain];
            }
        }
    }
}

/// Decodes a file in a loop, and resamples it to [`Audio::SAMPLE_RATE`].
struct FileStream {
    file: Reloadable<EncodedAudio>,
    decoder: Option<Decoder>,
    decoded: Vec<[f32; 2]>,
    /// The index in `decoded` of the frame before the one being played.
    position: f64,
    step: f64,
}

impl FileStream {
    fn new(file: Reloadable<EncodedAudio>) -> Self {
        Self { file, decoder: None, decoded: vec![[0.0; 2]], position: 0.0, step: 1.0 }
    }

    fn mix_into(&mut self, output: &mut [[f32; 2]]) {
        for mixed in output {
            let base_index = self.position as usize;
            let fraction = (self.position - base_index as f64) as f32;
            let neighbors = match self.decoded.get(base_index..).and_then(<[_]>::first_chunk) {
                Some(&neighbors) => neighbors,
                None => self.refill_buffer(),
            };
            add_interpolated(mixed, neighbors, fraction, [1.0; 2]);
            self.position += self.step;
        }
    }

    /// Discards played frames, and decodes until the four frames around `position` are available.
    fn refill_buffer(&mut self) -> [[f32; 2]; 4] {
        let played_count = (self.position as usize).min(self.decoded.len());
        self.decoded.drain(..played_count);
        self.position -= played_count as f64;
        let base_index = self.position as usize;
        while self.decoded.len() < base_index + 4 {
            if !self.decode_packet() && !self.restart_decoder() {
                // The file has no samples. A second of silence avoids reopening it for every frame.
                self.decoded.resize(base_index + Audio::SAMPLE_RATE as usize, [0.0; 2]);
            }
        }
        [0, 1, 2, 3].map(|offset| self.decoded[base_index + offset])
    }

    fn decode_packet(&mut self) -> bool {
        let decoder = self.decoder.as_mut();
        decoder.is_some_and(|decoder| decoder.read_frames(&mut self.decoded).unwrap_or(false))
    }

    fn restart_decoder(&mut self) -> bool {
        self.decoder = Decoder::new(&self.file).ok();
        if let Some(decoder) = &self.decoder {
            self.step = f64::from(decoder.sample_rate()) / f64::from(Audio::SAMPLE_RATE);
        }
        self.decode_packet()
    }
}
