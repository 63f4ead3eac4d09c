//! The syntax of one bar of notes or chords.

use std::rc::Rc;

use super::harmony::{Chord, split_pitch};

const MAX_STEPS_PER_BEAT: usize = 8;

/// Shared, so that a repeat costs a pointer.
pub type Bar<T> = Rc<[T]>;

#[derive(Clone, Copy, Debug)]
pub struct Meter {
    pub beats_per_bar: usize,
    /// The position of the second eighth note, as a fraction of the beat. 0.5 is straight.
    pub swing: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Rest,
    /// Extends the previous symbol.
    Tie,
    /// A drum hit with this velocity.
    Hit(f32),
    Pitch(i16),
    /// The chord tone `tone_index` tones above the bass, transposed by `octave`.
    ChordTone {
        tone_index: u8,
        octave: i16,
    },
    /// The whole chord.
    Voicing,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// In beats from the start of the bar.
    pub position: f64,
    pub symbol: Symbol,
}

impl Meter {
    /// Parses one word per beat. The symbols of a word divide its beat equally.
    pub fn parse_steps(self, text: &str) -> Result<Bar<Step>, String> {
        let (beat_count, expected) = (text.split_whitespace().count(), self.beats_per_bar);
        if beat_count != expected {
            return Err(format!("bar {text:?} has {beat_count} beats, expected {expected}"));
        }
        let mut steps = Vec::new();
        for (beat_index, word) in text.split_whitespace().enumerate() {
            let symbols = parse_beat(word)?;
            steps.extend(symbols.iter().enumerate().map(|(index, &symbol)| Step {
                position: beat_index as f64 + self.get_offset(index, symbols.len()),
                symbol,
            }));
        }
        Ok(steps.into())
    }

    /// Parses chords that divide the bar equally, and returns the chord of each beat.
    pub fn parse_chords(self, text: &str) -> Result<Bar<Chord>, String> {
        let (chord_count, beat_count) = (text.split_whitespace().count(), self.beats_per_bar);
        if !beat_count.is_multiple_of(chord_count) {
            return Err(format!(
                "bar {text:?} has {chord_count} chords, expected a divisor of {beat_count}"
            ));
        }
        let mut chords = Vec::new();
        for word in text.split_whitespace() {
            let chord = Chord::parse(word).ok_or_else(|| format!("unknown chord {word:?}"))?;
            chords.extend(std::iter::repeat_n(chord, beat_count / chord_count));
        }
        Ok(chords.into())
    }

    /// The start of step `index` of `step_count`, as a fraction of the beat. Triplets do not swing.
    fn get_offset(self, index: usize, step_count: usize) -> f64 {
        let straight = index as f64 / step_count as f64;
        let swing = if step_count.is_power_of_two() { self.swing } else { 0.5 };
        straight + (2.0 * swing - 1.0) * straight.min(1.0 - straight)
    }
}

fn parse_beat(word: &str) -> Result<Vec<Symbol>, String> {
    let (mut symbols, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        if symbols.len() == MAX_STEPS_PER_BEAT {
            return Err(format!("beat {word:?} has more than {MAX_STEPS_PER_BEAT} symbols"));
        }
        let symbol;
        (symbol, rest) = split_symbol(rest).ok_or_else(|| format!("invalid note at {rest:?}"))?;
        symbols.push(symbol);
    }
    Ok(symbols)
}

fn split_symbol(text: &str) -> Option<(Symbol, &str)> {
    if let Some((pitch, rest)) = split_pitch(text) {
        return Some((Symbol::Pitch(pitch), rest));
    }
    let (head, rest) = text.split_at_checked(1)?;
    let symbol = match head {
        "." => Symbol::Rest,
        "-" => Symbol::Tie,
        "o" => Symbol::Hit(0.45),
        "x" => Symbol::Hit(1.0),
        "X" => Symbol::Hit(1.4),
        "*" => Symbol::Voicing,
        "1" | "3" | "5" | "7" => {
            let (octave, rest) = (rest.strip_prefix('\'').map(|rest| (1, rest)))
                .or_else(|| rest.strip_prefix(',').map(|rest| (-1, rest)))
                .unwrap_or((0, rest));
            let tone_index = head.parse::<u8>().ok()? / 2;
            return Some((Symbol::ChordTone { tone_index, octave }, rest));
        }
        "8" => Symbol::ChordTone { tone_index: 0, octave: 1 },
        _ => return None,
    };
    Some((symbol, rest))
}
