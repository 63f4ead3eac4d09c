//! Segmentation that needs no Unicode tables, for text with no outline font.

use std::ops::Range;

use super::characters::{is_breaking_space, is_cluster_extender};
use crate::batch::text::face::Segmenter;

/// Kinsoku shori: the characters that may not start a line of Chinese or Japanese.
const NO_BREAK_BEFORE: &str = "!),.:;?]}’”…‥、。〉》」』】〕〗〙〜・ー々ゝゞヽヾ\
    ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ！％），．：；？］｝｡｣､";
/// The characters that may not end one.
const NO_BREAK_AFTER: &str = "([{‘“〈《「『【〔〖〘（［｛｢";
/// The characters that join both of their neighbours.
const NO_BREAK_AROUND: &str = "\u{a0}\u{2007}\u{202f}\u{2060}\"'";

/// Left-to-right text that breaks after spaces and hyphens, and around ideographs and kana.
pub(in crate::batch::text) struct BasicSegmenter;

impl Segmenter for BasicSegmenter {
    fn resolve_levels(&self, _paragraph: &str, _levels: &mut Vec<u8>) -> u8 {
        0
    }

    fn visit_line_breaks(&self, paragraph: &str, visit: &mut dyn FnMut(usize)) {
        let (mut previous, mut is_after_break) = (' ', true);
        for (index, character) in paragraph.char_indices() {
            if is_breaking_space(character) {
                is_after_break = true;
            } else if !is_cluster_extender(character) {
                if is_after_break || can_break_ideographs(previous, character) {
                    visit(index);
                }
                // A hyphen that starts a word is a sign or a dash.
                is_after_break = character == '\u{ad}' || character == '-' && !is_after_break;
                previous = character;
            }
        }
    }

    fn visit_graphemes(&self, text: &str, visit: &mut dyn FnMut(Range<usize>)) {
        let starts = text.char_indices().skip(1).filter(|&(_, c)| !is_cluster_extender(c));
        let mut start = 0;
        for end in starts.map(|(index, _)| index).chain((!text.is_empty()).then_some(text.len())) {
            visit(std::mem::replace(&mut start, end)..end);
        }
    }
}

#[inline]
fn can_break_ideographs(first: char, second: char) -> bool {
    let is_ideographic = |character| {
        matches!(
            character,
            '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}'
        )
    };
    (is_ideographic(first) || is_ideographic(second))
        && !NO_BREAK_AFTER.contains(first)
        && !NO_BREAK_BEFORE.contains(second)
        && !NO_BREAK_AROUND.contains([first, second])
}
