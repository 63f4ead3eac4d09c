//! The statements of a score and of the instrument library.

use std::collections::HashMap;

use super::arrangement::Arrangement;
use super::pattern::Meter;
use super::section::{Reference, Section};
use super::value::parse_number;
use super::{EffectSettings, Instrument, Score};

const MAX_LINES: usize = 2000;
const MAX_TRACKS: usize = 24;
const MAX_ORDER_LENGTH: usize = 64;
const KEYWORDS: [&str; 4] = ["section", "chords", "mute", "order"];

pub type InstrumentLibrary = HashMap<String, Instrument>;

#[derive(Debug, PartialEq)]
pub struct ParseError {
    /// Starts at 1.
    pub line_number: usize,
    pub message: String,
}

/// Parses lines of the form `NAME PARAMETER=VALUE…`.
pub fn parse_instruments(text: &str) -> Result<InstrumentLibrary, ParseError> {
    let mut library = InstrumentLibrary::new();
    parse_statements(text, |name, arguments, _| {
        let instrument = Instrument::default().with_assignments(arguments.split_whitespace())?;
        match library.insert(name.to_owned(), instrument) {
            Some(_) => Err(format!("instrument {name:?} is already defined")),
            None => Ok(()),
        }
    })?;
    Ok(library)
}

pub fn parse_score(text: &str, library: &InstrumentLibrary) -> Result<Score, ParseError> {
    Document::parse(text, library)?
        .arrange()
        .map_err(|message| ParseError { line_number: text.lines().count().max(1), message })
}

/// Calls `parse_statement` with the first word, the remainder and the number of each line that is
/// neither blank nor a comment.
fn parse_statements<'a>(
    text: &'a str,
    mut parse_statement: impl FnMut(&'a str, &'a str, usize) -> Result<(), String>,
) -> Result<(), ParseError> {
    for (line, line_number) in text.lines().map(str::trim).zip(1..) {
        let result = if line_number > MAX_LINES {
            Err(format!("the file has more than {MAX_LINES} lines"))
        } else if line.is_empty() || line.starts_with('#') {
            Ok(())
        } else {
            let (keyword, arguments) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            parse_statement(keyword, arguments.trim_start(), line_number)
        };
        result.map_err(|message| ParseError { line_number, message })?;
    }
    Ok(())
}

/// A score as it is written.
pub(super) struct Document<'a> {
    tempo: f64,
    meter: Meter,
    echo_beats: f32,
    echo_feedback: f32,
    reverb_seconds: f32,
    track_names: Vec<&'a str>,
    instruments: Vec<Instrument>,
    pub(super) sections: HashMap<&'a str, Section>,
    /// The name and the header's line number of the section that part lines add to.
    current_section: Option<(&'a str, usize)>,
    /// `None` until the first `order` line.
    arrangement: Option<Arrangement>,
    order_length: usize,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &'a str, library: &InstrumentLibrary) -> Result<Self, ParseError> {
        let mut document = Self {
            tempo: 120.0,
            meter: Meter { beats_per_bar: 4, swing: 0.5 },
            echo_beats: 0.75,
            echo_feedback: 0.35,
            reverb_seconds: 1.5,
            track_names: Vec::new(),
            instruments: Vec::new(),
            sections: HashMap::new(),
            current_section: None,
            arrangement: None,
            order_length: 0,
        };
        parse_statements(text, |keyword, arguments, line_number| {
            match (keyword, document.current_section) {
                ("order", _) => document.append_order(arguments),
                _ if document.arrangement.is_some() => {
                    Err(format!("expected only order lines after the first, found {keyword:?}"))
                }
                ("section", _) => document.start_section(arguments, line_number),
                ("track", None) => document.add_track(arguments, library),
                (_, None) => document.set_option(keyword, arguments),
                ("mute", Some((name, _))) => document.mute_tracks(name, arguments),
                (_, Some(section)) => {
                    document.append_part(section, keyword, arguments, line_number)
                }
            }
        })?;
        Ok(document)
    }

    fn arrange(self) -> Result<Score, String> {
        let arrangement = self.arrangement.ok_or("the score has no order line")?;
        let (duration_ms, mut notes) = (arrangement.get_duration_ms(), arrangement.notes);
        notes.sort_by_key(|note| note.start_ms);
        notes.shrink_to_fit();
        let effects = EffectSettings {
            echo_seconds: self.echo_beats * 60.0 / self.tempo as f32,
            echo_feedback: self.echo_feedback,
            reverb_seconds: self.reverb_seconds,
        };
        Ok(Score { instruments: self.instruments, notes, duration_ms, effects })
    }

    fn set_option(&mut self, name: &str, text: &str) -> Result<(), String> {
        match name {
            "tempo" => self.tempo = parse_number(name, text, 30.0..=400.0)?,
            "beats" => self.meter.beats_per_bar = parse_number(name, text, 1..=12)?,
            "swing" => self.meter.swing = parse_number(name, text, 0.5..=0.75)?,
            "echo" => self.echo_beats = parse_number(name, text, 0.1..=2.0)?,
            "feedback" => self.echo_feedback = parse_number(name, text, 0.0..=0.8)?,
            "reverb" => self.reverb_seconds = parse_number(name, text, 0.1..=10.0)?,
            _ => return Err(format!("unknown statement {name:?} before the first section")),
        }
        Ok(())
    }

    fn add_track(&mut self, arguments: &'a str, library: &InstrumentLibrary) -> Result<(), String> {
        let mut words = arguments.split_whitespace();
        let (Some(name), Some(instrument_name)) = (words.next(), words.next()) else {
            return Err("expected track NAME INSTRUMENT".to_owned());
        };
        if KEYWORDS.contains(&name) || self.track_names.contains(&name) {
            return Err(format!("track name {name:?} is a keyword or already defined"));
        }
        if self.track_names.len() == MAX_TRACKS {
            return Err(format!("the score has more than {MAX_TRACKS} tracks"));
        }
        let instrument = (library.get(instrument_name))
            .ok_or_else(|| format!("unknown instrument {instrument_name:?}"))?;
        self.instruments.push(instrument.with_assignments(words)?);
        self.track_names.push(name);
        Ok(())
    }

    fn start_section(&mut self, arguments: &'a str, line_number: usize) -> Result<(), String> {
        let (name, section) = match *Vec::from_iter(arguments.split_whitespace().take(4)) {
            [name] => (name, Section::default()),
            [name, "from", parent] => (name, self.find_section(parent)?.clone()),
            _ => return Err("expected section NAME, or section NAME from NAME".to_owned()),
        };
        if self.sections.insert(name, section).is_some() {
            return Err(format!("section {name:?} is already defined"));
        }
        self.current_section = Some((name, line_number));
        Ok(())
    }

    fn mute_tracks(&mut self, section_name: &'a str, tracks: &str) -> Result<(), String> {
        for track in tracks.split_whitespace() {
            let track_index = self.find_track(track)?;
            self.sections.entry(section_name).or_default().parts.remove(&track_index);
        }
        Ok(())
    }

    /// Appends bars to the chords or to a track. A section's first such line replaces the bars that
    /// it inherited.
    fn append_part(
        &mut self,
        (section_name, header_line_number): (&'a str, usize),
        track: &str,
        text: &str,
        line_number: usize,
    ) -> Result<(), String> {
        let section = self.find_section(section_name)?;
        if track == "chords" {
            let mut chords = section.chords.continue_at(line_number, header_line_number);
            let resolve = |reference: Reference<'_>| match reference.track {
                None => Ok(&self.find_section(reference.section)?.chords),
                Some(track) => Err(format!("chords cannot refer to track {track:?}")),
            };
            chords.append_bars(text, |bar| self.meter.parse_chords(bar), resolve)?;
            self.sections.entry(section_name).or_default().chords = chords;
        } else {
            let track_index = self.find_track(track)?;
            let part = section.parts.get(&track_index).cloned().unwrap_or_default();
            let mut part = part.continue_at(line_number, header_line_number);
            let resolve = |reference: Reference<'_>| {
                let (section, track) = (reference.section, reference.track.unwrap_or(track));
                (self.find_section(section)?.parts.get(&self.find_track(track)?))
                    .ok_or_else(|| format!("section {section:?} has no part for track {track:?}"))
            };
            part.append_bars(text, |bar| self.meter.parse_steps(bar), resolve)?;
            self.sections.entry(section_name).or_default().parts.insert(track_index, part);
        }
        Ok(())
    }

    fn append_order(&mut self, entries: &str) -> Result<(), String> {
        if entries.is_empty() {
            return Err("expected order SECTION…".to_owned());
        }
        let mut arrangement = self.arrangement.take().unwrap_or(Arrangement::new(self.tempo));
        for entry in entries.split_whitespace() {
            self.order_length += 1;
            if self.order_length > MAX_ORDER_LENGTH {
                return Err(format!("the order has more than {MAX_ORDER_LENGTH} entries"));
            }
            let (name, semitones) = match entry.find(['+', '-']).map(|index| entry.split_at(index))
            {
                Some((name, text)) => (name, parse_number("a transposition", text, -12..=12)?),
                None => (entry, 0),
            };
            let section = self.find_section(name)?;
            self.check_bar_counts(name, section)?;
            arrangement.append_section(section, semitones, &self.instruments)?;
        }
        self.arrangement = Some(arrangement);
        Ok(())
    }

    fn check_bar_counts(&self, name: &str, section: &Section) -> Result<(), String> {
        let expected = section.chords.bars.len();
        if expected == 0 {
            return Err(format!("section {name:?} has no chords"));
        }
        match section.parts.iter().find(|(_, part)| !expected.is_multiple_of(part.bars.len())) {
            Some((&track_index, part)) => Err(format!(
                "track {:?} on line {} has {} bars, expected a divisor of the {expected} of section {name:?}",
                self.track_names[usize::from(track_index)],
                part.line_number,
                part.bars.len(),
            )),
            None => Ok(()),
        }
    }

    fn find_section(&self, name: &str) -> Result<&Section, String> {
        self.sections.get(name).ok_or_else(|| format!("unknown section {name:?}"))
    }

    fn find_track(&self, name: &str) -> Result<u8, String> {
        let index = self.track_names.iter().position(|track| *track == name);
        index.map(|index| index as u8).ok_or_else(|| format!("unknown track {name:?}"))
    }
}
