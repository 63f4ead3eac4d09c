//! Sections, their parts, and references between them.

use std::collections::BTreeMap;

use super::harmony::Chord;
use super::pattern::{Bar, Step};
use super::value::parse_number;

const MAX_BARS_PER_PART: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Section {
    /// Their bar count is the section's.
    pub chords: Part<Chord>,
    /// By track index. A part that is shorter than the section repeats.
    pub parts: BTreeMap<u8, Part<Step>>,
}

#[derive(Clone, Debug)]
pub struct Part<T> {
    pub bars: Vec<Bar<T>>,
    /// The last line that added bars.
    pub line_number: usize,
}

impl<T> Default for Part<T> {
    fn default() -> Self {
        Self { bars: Vec::new(), line_number: 0 }
    }
}

/// `@SECTION[.TRACK][:BAR_COUNT]`, without its bar count.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    pub section: &'a str,
    pub track: Option<&'a str>,
}

impl<T> Part<T> {
    /// Returns the part that line `line_number` appends to. It is empty if `self` was inherited,
    /// that is, written before the section's `header_line_number`.
    pub fn continue_at(&self, line_number: usize, header_line_number: usize) -> Self {
        let is_inherited = self.line_number < header_line_number;
        Self { bars: if is_inherited { Vec::new() } else { self.bars.clone() }, line_number }
    }

    /// Appends the bars of `text`, which are separated by `|`.
    pub fn append_bars<'a>(
        &mut self,
        text: &str,
        parse_bar: impl Fn(&str) -> Result<Bar<T>, String>,
        resolve: impl Fn(Reference<'_>) -> Result<&'a Self, String>,
    ) -> Result<(), String>
    where
        T: 'a,
    {
        for bar in text.split('|').map(str::trim) {
            if bar == "%" {
                let previous = self.bars.last().ok_or("% has no previous bar to repeat")?;
                self.bars.push(previous.clone());
            } else if let Some(reference) = bar.strip_prefix('@') {
                let (path, bar_count) = split_suffix(reference, ':');
                let (section, track) = split_suffix(path, '.');
                let bars = &resolve(Reference { section, track })?.bars;
                let bar_count = bar_count.map_or(Ok(bars.len()), |text| {
                    parse_number("the bar count", text, 1..=bars.len())
                })?;
                self.bars.extend_from_slice(&bars[..bar_count]);
            } else {
                self.bars.push(parse_bar(bar)?);
            }
            if self.bars.len() > MAX_BARS_PER_PART {
                return Err(format!("a part has more than {MAX_BARS_PER_PART} bars"));
            }
        }
        Ok(())
    }
}

fn split_suffix(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(head, suffix)| (head, Some(suffix)))
}
