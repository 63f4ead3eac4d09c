//! Expands sections to timed notes.

use super::harmony::Chord;
use super::pattern::{Step, Symbol};
use super::section::{Part, Section};
use super::{Instrument, Note};

const MAX_NOTES: usize = 65_536;
const OFF_BEAT_VELOCITY: f32 = 0.85;

/// A symbol and the ties that follow it. Positions are in beats from the start of the section.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub start: f64,
    pub end: f64,
    pub symbol: Symbol,
    /// The chord at `start`.
    pub chord: Chord,
}

/// Lists the events of `part`, repeated to the length of `chords`.
pub fn collect_events(part: &Part<Step>, chords: &Part<Chord>) -> Vec<Event> {
    let (mut events, mut bar_start) = (Vec::<Event>::new(), 0.0);
    for (beat_chords, steps) in chords.bars.iter().zip(part.bars.iter().cycle()) {
        let bar_end = bar_start + beat_chords.len() as f64;
        for &Step { position, mut symbol } in steps.iter() {
            let (start, chord) = (bar_start + position, beat_chords[position as usize]);
            if let Some(previous) = events.last_mut() {
                previous.end = start;
                if symbol == Symbol::Tie {
                    // A note that is taken from the chord restarts when the chord changes.
                    let follows_chord =
                        matches!(previous.symbol, Symbol::Voicing | Symbol::ChordTone { .. });
                    if !follows_chord || chord == previous.chord {
                        previous.end = bar_end;
                        continue;
                    }
                    symbol = previous.symbol;
                }
            }
            events.push(Event { start, end: bar_end, symbol, chord });
        }
        bar_start = bar_end;
    }
    events
}

/// The notes of consecutive sections.
pub struct Arrangement {
    pub notes: Vec<Note>,
    ms_per_beat: f64,
    beat_count: usize,
}

impl Arrangement {
    /// `tempo` is in beats per minute.
    pub fn new(tempo: f64) -> Self {
        Self { notes: Vec::new(), ms_per_beat: 60_000.0 / tempo, beat_count: 0 }
    }

    pub fn get_duration_ms(&self) -> u32 {
        self.convert_to_ms(0.0)
    }

    /// Appends `section`, transposed by `semitones`. Drum hits are not transposed.
    pub fn append_section(
        &mut self,
        section: &Section,
        semitones: i16,
        instruments: &[Instrument],
    ) -> Result<(), String> {
        for (&track_index, part) in &section.parts {
            for event in collect_events(part, &section.chords) {
                self.append_event(
                    event,
                    semitones,
                    track_index,
                    &instruments[track_index as usize],
                );
            }
            if self.notes.len() > MAX_NOTES {
                return Err(format!("the tune has more than {MAX_NOTES} notes"));
            }
        }
        self.beat_count += section.chords.bars.iter().map(|bar| bar.len()).sum::<usize>();
        Ok(())
    }

    fn append_event(
        &mut self,
        event: Event,
        semitones: i16,
        track_index: u8,
        instrument: &Instrument,
    ) {
        let start_ms = self.convert_to_ms(event.start);
        let length_ms = (self.convert_to_ms(event.end) - start_ms) as f32;
        let duration_ms = (length_ms * instrument.gate).ceil() as u32;
        let accent = if event.start.fract() == 0.0 { 1.0 } else { OFF_BEAT_VELOCITY };
        let mut add_note = |pitch, velocity| {
            self.notes.push(Note { start_ms, duration_ms, track_index, pitch, velocity });
        };
        let chord = event.chord.transpose(semitones);
        match event.symbol {
            Symbol::Rest | Symbol::Tie => {}
            Symbol::Hit(velocity) => add_note(instrument.pitch, velocity * accent),
            Symbol::Pitch(written_pitch) => {
                let pitch = written_pitch + semitones + 12 * instrument.octave;
                let is_harmonized = instrument.harmonize != 0;
                add_note(if is_harmonized { chord.harmonize(pitch) } else { pitch }, accent);
            }
            Symbol::ChordTone { tone_index, octave } => {
                add_note(chord.get_tone(tone_index, instrument.pitch) + 12 * octave, accent);
            }
            Symbol::Voicing => {
                chord
                    .get_voicing(instrument.pitch)
                    .into_iter()
                    .for_each(|pitch| add_note(pitch, accent));
            }
        }
    }

    /// `position` is in beats from the end of the sections appended so far.
    fn convert_to_ms(&self, position: f64) -> u32 {
        ((self.beat_count as f64 + position) * self.ms_per_beat).round() as u32
    }
}
