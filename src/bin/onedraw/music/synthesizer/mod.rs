//! Plays a [`Score`] in an endless loop. Only [`Synthesizer::new`] allocates.

mod effects;
mod envelope;
mod filter;
mod oscillator;
#[cfg(test)]
mod tests;
mod voice;

use std::sync::Arc;

use onedraw::engine::Audio;

use self::effects::Effects;
use self::voice::Voice;
use super::score::Score;

const SAMPLE_RATE: f32 = Audio::SAMPLE_RATE as f32;
/// One millisecond: the resolution of note starts, and the update interval of modulation.
const BLOCK_FRAMES: usize = Audio::SAMPLE_RATE as usize / 1000;
const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / SAMPLE_RATE;
/// A further note replaces the quietest voice.
const MAX_VOICES: usize = 32;

type Block = [f32; BLOCK_FRAMES];

/// The sums of all voices for one block.
struct Buses {
    left: Block,
    right: Block,
    echo: Block,
    reverb: Block,
}

pub struct Synthesizer {
    score: Arc<Score>,
    position_ms: u32,
    next_note_index: usize,
    /// Per track, the side of the next note's `spread`: -1 or 1.
    spread_signs: Vec<f32>,
    voices: Vec<Voice>,
    effects: Effects,
    block: [[f32; 2]; BLOCK_FRAMES],
    /// How many frames of `block` have been output.
    consumed_frame_count: usize,
}

impl Synthesizer {
    pub fn new(score: Arc<Score>) -> Self {
        Self {
            position_ms: 0,
            next_note_index: 0,
            spread_signs: vec![-1.0; score.instruments.len()],
            voices: Vec::with_capacity(MAX_VOICES),
            effects: Effects::new(score.effects),
            block: [[0.0; 2]; BLOCK_FRAMES],
            consumed_frame_count: BLOCK_FRAMES,
            score,
        }
    }

    /// Overwrites `output` with the next frames.
    pub fn render_frames(&mut self, output: &mut [[f32; 2]]) {
        for frame in output {
            if self.consumed_frame_count == BLOCK_FRAMES {
                self.render_block();
                self.consumed_frame_count = 0;
            }
            *frame = self.block[self.consumed_frame_count];
            self.consumed_frame_count += 1;
        }
    }

    fn render_block(&mut self) {
        self.start_due_notes();
        let silence = [0.0; BLOCK_FRAMES];
        let mut buses = Buses { left: silence, right: silence, echo: silence, reverb: silence };
        for voice in &mut self.voices {
            voice.mix_into(&mut buses);
        }
        self.voices.retain(|voice| !voice.is_finished());
        self.effects.process_block(&buses, &mut self.block);

        // Voices and effects continue across the loop point, which makes it seamless.
        self.position_ms += 1;
        if self.position_ms == self.score.duration_ms {
            (self.position_ms, self.next_note_index) = (0, 0);
        }
    }

    fn start_due_notes(&mut self) {
        while let Some(&note) = self.score.notes.get(self.next_note_index)
            && note.start_ms <= self.position_ms
        {
            self.next_note_index += 1;
            let track_index = usize::from(note.track_index);
            let spread_sign = &mut self.spread_signs[track_index];
            *spread_sign = -*spread_sign;
            let voice = Voice::new(self.score.instruments[track_index], note, *spread_sign);
            if self.voices.len() < MAX_VOICES {
                self.voices.push(voice);
            } else if let Some(quietest) =
                self.voices.iter_mut().min_by(|a, b| a.get_priority().total_cmp(&b.get_priority()))
            {
                *quietest = voice;
            }
        }
    }
}
