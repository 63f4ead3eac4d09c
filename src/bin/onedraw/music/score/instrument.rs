//! The parameters of a track's sound.

use super::harmony::split_pitch;
use super::value::parse_number;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Waveform {
    /// Phase-modulated if `fm_index` is not 0.
    #[default]
    Sine,
    Triangle,
    Saw,
    Pulse,
}

/// The frequencies that a filter passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilterKind {
    Low,
    Band,
    High,
}

/// Declares [`Instrument`], with a field, a default and a valid range for each numeric parameter.
macro_rules! define_instrument {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, $range:expr;)*) => {
        /// Times are in seconds. A decay or release time is that of a fall by 60 dB.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Instrument {
            pub wave: Waveform,
            pub filter: Option<FilterKind>,
            /// The pitch of a drum hit, and the lowest pitch of a chord.
            pub pitch: i16,
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Default for Instrument {
            fn default() -> Self {
                Self { wave: Waveform::default(), filter: None, pitch: 60, $($name: $default,)* }
            }
        }

        impl Instrument {
            fn set_number(&mut self, name: &str, text: &str) -> Result<(), String> {
                match name {
                    $(stringify!($name) => self.$name = parse_number(name, text, $range)?,)*
                    _ => return Err(format!("unknown instrument parameter {name:?}")),
                }
                Ok(())
            }
        }
    };
}

define_instrument! {
    /// The duty cycle of a pulse.
    width: f32 = 0.5, 0.05..=0.95;
    /// The modulator's frequency, as a multiple of the note's.
    fm_ratio: f32 = 1.0, 0.25..=16.0;
    /// The initial phase deviation, in radians.
    fm_index: f32 = 0.0, 0.0..=10.0;
    fm_decay: f32 = 1.0, 0.005..=20.0;
    /// The fraction of `fm_index` that remains after the decay.
    fm_sustain: f32 = 0.0, 0.0..=1.0;
    /// The offset of a second oscillator, in cents. 0 disables it.
    detune: f32 = 0.0, -2400.0..=2400.0;
    /// The fraction of the signal that is white noise.
    noise: f32 = 0.0, 0.0..=1.0;
    /// The depth, in cents.
    vibrato: f32 = 0.0, 0.0..=200.0;
    /// The initial pitch offset, in semitones.
    bend: f32 = 0.0, -48.0..=48.0;
    bend_decay: f32 = 0.1, 0.005..=20.0;
    attack: f32 = 0.003, 0.001..=10.0;
    decay: f32 = 1.0, 0.005..=20.0;
    sustain: f32 = 0.0, 0.0..=1.0;
    release: f32 = 0.15, 0.005..=10.0;
    /// The fraction of a note's written length before its release.
    gate: f32 = 0.92, 0.05..=1.0;
    /// In hertz at middle C. It rises by half an octave per octave of pitch.
    cutoff: f32 = 2000.0, 20.0..=20_000.0;
    /// The filter's Q.
    resonance: f32 = 0.7, 0.5..=8.0;
    /// The initial cutoff offset, in octaves.
    sweep: f32 = 0.0, -6.0..=6.0;
    sweep_decay: f32 = 0.5, 0.005..=20.0;
    /// Transposes written pitches.
    octave: i16 = 0, -3..=3;
    /// 1 replaces each written pitch with a chord tone below it.
    harmonize: u8 = 0, 0..=1;
    /// In decibels.
    volume: f32 = -20.0, -60.0..=12.0;
    pan: f32 = 0.0, -1.0..=1.0;
    /// How far consecutive notes alternate to the left and right of `pan`.
    spread: f32 = 0.0, 0.0..=1.0;
    /// The send level of the echo.
    echo: f32 = 0.0, 0.0..=1.0;
    /// The send level of the reverb.
    reverb: f32 = 0.0, 0.0..=1.0;
}

impl Instrument {
    /// Applies assignments of the form `name=value`.
    pub fn with_assignments<'a>(
        mut self,
        assignments: impl Iterator<Item = &'a str>,
    ) -> Result<Self, String> {
        for assignment in assignments {
            let (name, text) = assignment
                .split_once('=')
                .ok_or_else(|| format!("expected NAME=VALUE, found {assignment:?}"))?;
            self.set_parameter(name, text)?;
        }
        Ok(self)
    }

    fn set_parameter(&mut self, name: &str, text: &str) -> Result<(), String> {
        let reject = |expected| Err(format!("{name} must be {expected}, found {text:?}"));
        match (name, text) {
            ("wave", "sine") => self.wave = Waveform::Sine,
            ("wave", "triangle") => self.wave = Waveform::Triangle,
            ("wave", "saw") => self.wave = Waveform::Saw,
            ("wave", "pulse") => self.wave = Waveform::Pulse,
            ("wave", _) => return reject("sine, triangle, saw or pulse"),
            ("filter", "low") => self.filter = Some(FilterKind::Low),
            ("filter", "band") => self.filter = Some(FilterKind::Band),
            ("filter", "high") => self.filter = Some(FilterKind::High),
            ("filter", _) => return reject("low, band or high"),
            ("pitch", _) => match split_pitch(text) {
                Some((pitch, "")) => self.pitch = pitch,
                _ => return reject("a note such as F#3"),
            },
            _ => self.set_number(name, text)?,
        }
        Ok(())
    }
}
