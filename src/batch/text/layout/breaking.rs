//! Greedy line breaking, in logical order.

use std::ops::Range;

use super::shaping::{GlyphClass, Paragraph, ShapingBuffers};
use crate::batch::text::face::ShapedGlyph;

const SPACES_PER_TAB: f32 = 4.0;
/// A relative tolerance, so that a line fits its own measured width despite rounding.
pub(in crate::batch::text) const WIDTH_TOLERANCE: f32 = 1.0 + 1e-5;

/// The part of a paragraph that one line shows.
pub(super) struct LineRange {
    pub glyphs: Range<usize>,
    /// Follows the last glyph if the line ends at a soft hyphen.
    pub hyphen: Option<ShapedGlyph>,
}

/// Passes each line of `paragraph` to `append_line`. There is at least one.
pub(super) fn break_lines(
    paragraph: &mut Paragraph<'_, '_>,
    wrap: Option<f32>,
    mut append_line: impl FnMut(&mut Paragraph<'_, '_>, LineRange),
) {
    let (mut start, glyph_count) = (0, paragraph.buffers.glyphs.len());
    // Break opportunities are slow to find, and most wrapped labels fit on one line.
    if let Some(width) = wrap.map(|width| width * WIDTH_TOLERANCE)
        && find_line_end(paragraph, 0, width).is_some()
    {
        mark_break_opportunities(paragraph);
        while let Some(line) = find_line_end(paragraph, start, width) {
            start = line.glyphs.end;
            append_line(paragraph, line);
        }
    }
    append_line(paragraph, LineRange { glyphs: start..glyph_count, hyphen: None });
}

/// The advance of a tab at `x`, in a font whose space has `space_advance`.
pub(super) fn compute_tab_advance(x: f32, space_advance: f32) -> f32 {
    let stop = (space_advance * SPACES_PER_TAB).max(f32::EPSILON);
    stop - x.rem_euclid(stop)
}

fn mark_break_opportunities(paragraph: &mut Paragraph<'_, '_>) {
    let ShapingBuffers { glyphs, infos, .. } = &mut *paragraph.buffers;
    let mut index = 0;
    paragraph.segmenter.visit_line_breaks(paragraph.text, &mut |byte_index| {
        index += glyphs[index..].iter().take_while(|g| (g.cluster as usize) < byte_index).count();
        if glyphs.get(index).is_some_and(|glyph| glyph.cluster as usize == byte_index) {
            infos[index].is_break = true;
        }
    });
}

/// Finds the line from glyph `start` to the last opportunity within `width`, or to the last cluster
/// if there is none. Returns `None` if the rest of the paragraph fits. A line has at least one
/// cluster, and its trailing spaces may exceed `width`.
fn find_line_end(paragraph: &mut Paragraph<'_, '_>, start: usize, width: f32) -> Option<LineRange> {
    let (mut x, mut cluster_start, mut content_start) = (0.0, start, usize::MAX);
    let mut opportunity = None;
    for index in start..paragraph.buffers.glyphs.len() {
        let ShapingBuffers { glyphs, infos, .. } = &*paragraph.buffers;
        let (ShapedGlyph { cluster, advance, kerning, .. }, info) = (glyphs[index], infos[index]);
        if cluster != glyphs[cluster_start].cluster {
            cluster_start = index;
        }
        if info.is_break && index > content_start {
            let is_soft = paragraph.text[..cluster as usize].ends_with('\u{ad}');
            let (run_index, previous) = (infos[index - 1].run_index, glyphs[index - 1].cluster);
            let hyphen = is_soft.then(|| paragraph.shape_hyphen(run_index, previous));
            if opportunity.is_none() || hyphen.is_none_or(|hyphen| x + hyphen.advance <= width) {
                opportunity = Some((index, hyphen));
            }
        }
        x += if index > start { kerning } else { 0.0 };
        x += if info.class == GlyphClass::Tab { compute_tab_advance(x, advance) } else { advance };
        if info.class == GlyphClass::Other {
            if x > width && advance > 0.0 && cluster_start > content_start {
                let (end, hyphen) = opportunity.unwrap_or((cluster_start, None));
                return Some(LineRange { glyphs: start..end, hyphen });
            }
            content_start = content_start.min(index);
        }
    }
    None
}
