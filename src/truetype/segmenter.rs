//! The Unicode algorithms for bidirectional text (UAX #9), line breaking (UAX #14) and grapheme
//! clusters (UAX #29).

use std::ops::Range;

use icu_segmenter::options::LineBreakOptions;
use icu_segmenter::{GraphemeClusterSegmenter, LineSegmenter};
use unicode_bidi::ParagraphBidiInfo;

use crate::batch::text::face::Segmenter;

pub(super) struct UnicodeSegmenter;

impl Segmenter for UnicodeSegmenter {
    fn resolve_levels(&self, paragraph: &str, levels: &mut Vec<u8>) -> u8 {
        if paragraph.is_ascii() || !paragraph.chars().any(may_be_rtl) {
            return 0;
        }
        let info = ParagraphBidiInfo::new(paragraph, None);
        levels.extend(info.levels.iter().map(|level| level.number()));
        info.paragraph_level.number()
    }

    fn visit_line_breaks(&self, paragraph: &str, visit: &mut dyn FnMut(usize)) {
        // The LSTM models find the words of Thai, Lao, Khmer and Burmese.
        LineSegmenter::new_lstm(LineBreakOptions::default()).segment_str(paragraph).for_each(visit);
    }

    fn visit_graphemes(&self, text: &str, visit: &mut dyn FnMut(Range<usize>)) {
        if text.is_ascii() {
            return (0..text.len()).for_each(|index| visit(index..index + 1));
        }
        let mut start = 0;
        for end in GraphemeClusterSegmenter::new().segment_str(text).skip(1) {
            visit(std::mem::replace(&mut start, end)..end);
        }
    }
}

/// Whether `character` is in a block that Unicode reserves for right-to-left scripts, or is a
/// direction control.
fn may_be_rtl(character: char) -> bool {
    matches!(
        u32::from(character),
        0x590..=0x8ff
            | 0x200f
            | 0x202a..=0x202e
            | 0x2066..=0x2069
            | 0xfb1d..=0xfdff
            | 0xfe70..=0xfefe
            | 0x10800..=0x10fff
            | 0x1e800..=0x1efff
    )
}
