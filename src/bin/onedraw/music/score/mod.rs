//! The text format of a tune, which docs/music.md describes.

mod arrangement;
mod harmony;
mod instrument;
mod parser;
mod pattern;
mod section;
#[cfg(test)]
mod tests;
mod value;

pub use self::instrument::{FilterKind, Instrument, Waveform};
pub use self::parser::{ParseError, parse_instruments, parse_score};

/// A parsed tune, with its sections expanded to one list of notes.
#[derive(Debug)]
pub struct Score {
    /// One per track.
    pub instruments: Vec<Instrument>,
    /// Sorted by `start_ms`.
    pub notes: Vec<Note>,
    /// The period of the loop. It is greater than every `start_ms`.
    pub duration_ms: u32,
    pub effects: EffectSettings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start_ms: u32,
    /// The time until the release starts.
    pub duration_ms: u32,
    pub track_index: u8,
    /// A MIDI note number: 60 is middle C.
    pub pitch: i16,
    /// A linear gain.
    pub velocity: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct EffectSettings {
    pub echo_seconds: f32,
    pub echo_feedback: f32,
    /// The time in which the reverb decays by 60 dB.
    pub reverb_seconds: f32,
}
