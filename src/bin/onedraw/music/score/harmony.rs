//! Pitches and chords. A pitch is a MIDI note number, and a pitch class is a pitch modulo 12.

/// Each chord suffix, with its semitones above the root: third, fifth and an optional extension.
const QUALITIES: [(&str, &[i16]); 14] = [
    ("", &[4, 7]),
    ("m", &[3, 7]),
    ("dim", &[3, 6]),
    ("aug", &[4, 8]),
    ("sus2", &[2, 7]),
    ("sus4", &[5, 7]),
    ("6", &[4, 7, 9]),
    ("m6", &[3, 7, 9]),
    ("7", &[4, 7, 10]),
    ("m7", &[3, 7, 10]),
    ("maj7", &[4, 7, 11]),
    ("m7b5", &[3, 6, 10]),
    ("dim7", &[3, 6, 9]),
    ("7sus4", &[5, 7, 10]),
];

/// Splits a note name such as `F#` from the start of `text`, as semitones above C.
fn split_note_name(text: &str) -> Option<(i16, &str)> {
    let mut characters = text.chars();
    let natural = "C D EF G A B".find(characters.next().filter(char::is_ascii_uppercase)?)? as i16;
    let rest = characters.as_str();
    Some(match characters.next() {
        Some('#') => (natural + 1, characters.as_str()),
        Some('b') => (natural - 1, characters.as_str()),
        _ => (natural, rest),
    })
}

/// Splits a pitch such as `F#4` from the start of `text`.
pub fn split_pitch(text: &str) -> Option<(i16, &str)> {
    let (semitones, rest) = split_note_name(text)?;
    let mut characters = rest.chars();
    let octave = characters.next()?.to_digit(10)? as i16;
    Some((12 * (octave + 1) + semitones, characters.as_str()))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    root: i16,
    /// The root, unless this is a slash chord.
    bass: i16,
    intervals: &'static [i16],
}

impl Chord {
    /// Parses a symbol such as `F#m7` or `C/E`.
    pub fn parse(symbol: &str) -> Option<Self> {
        let (root, rest) = split_note_name(symbol)?;
        let (quality, bass) = match rest.split_once('/') {
            Some((quality, bass)) => match split_note_name(bass)? {
                (bass, "") => (quality, bass),
                _ => return None,
            },
            None => (rest, root),
        };
        let (_, intervals) = QUALITIES.iter().find(|(suffix, _)| *suffix == quality)?;
        Some(Self { root, bass, intervals })
    }

    pub fn transpose(self, semitones: i16) -> Self {
        Self { root: self.root + semitones, bass: self.bass + semitones, ..self }
    }

    /// Whether `pitch` is a chord tone, in any octave.
    pub fn contains(self, pitch: i16) -> bool {
        let interval = (pitch - self.root).rem_euclid(12);
        interval == 0 || self.intervals.contains(&interval)
    }

    /// The pitch `tone_index` chord tones above the bass, which is in the octave from `lowest_pitch`.
    pub fn get_tone(self, tone_index: u8, lowest_pitch: i16) -> i16 {
        let bass = wrap_to_octave(self.bass, lowest_pitch);
        let mut tones = (bass..).filter(|&pitch| pitch == bass || self.contains(pitch));
        tones.nth(tone_index.into()).unwrap_or(bass)
    }

    /// Three tones in the octave from `lowest_pitch`, so that each moves little at a chord change.
    /// A chord of four tones omits its root.
    pub fn get_voicing(self, lowest_pitch: i16) -> [i16; 3] {
        [0, 1, 2].map(|index| {
            wrap_to_octave(self.root + self.intervals.get(index).unwrap_or(&0), lowest_pitch)
        })
    }

    /// The highest chord tone that is a third, a fourth, a fifth or a sixth below `pitch`.
    pub fn harmonize(self, pitch: i16) -> i16 {
        let mut candidates = [3, 4, 5, 7, 8, 9].into_iter().map(|interval| pitch - interval);
        candidates.find(|&candidate| self.contains(candidate)).unwrap_or(pitch - 12)
    }
}

/// The pitch with the pitch class of `pitch` in the octave from `lowest_pitch`.
fn wrap_to_octave(pitch: i16, lowest_pitch: i16) -> i16 {
    lowest_pitch + (pitch - lowest_pitch).rem_euclid(12)
}
