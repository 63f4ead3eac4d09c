//! Text layout for every kind of font: itemisation, shaping, line breaking and bidi reordering.
//!
//! Lengths are in *layout units*: pixels at the native size of the text's font. A layout does not
//! depend on position, colour or scale, so it can be cached.

mod breaking;
mod characters;
mod line;
mod segmenter;
mod shaping;

use std::ops::Range;

pub(super) use breaking::WIDTH_TOLERANCE;
pub(super) use characters::is_ignorable;
pub(super) use segmenter::BasicSegmenter;

use self::shaping::{Paragraph, ShapingBuffers};
use super::Align;
use super::face::GlyphSource;
use super::span::StyledText;

/// The longest text, in bytes. It keeps every index within 32 bits.
pub(super) const MAX_TEXT_LENGTH: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LayoutOptions {
    pub wrap: Option<f32>,
    pub align: Align,
    pub line_spacing: f32,
}

impl LayoutOptions {
    /// The distance from the text's position to the left end of a line of `width`.
    #[inline]
    pub fn compute_indent(self, width: f32) -> f32 {
        match self.align {
            Align::Left => 0.0,
            Align::Center => (self.wrap.unwrap_or(0.0) - width) / 2.0,
            Align::Right => self.wrap.unwrap_or(0.0) - width,
        }
    }
}

/// A glyph that has an image.
#[derive(Clone, Copy)]
pub(super) struct PositionedGlyph {
    /// From its line's origin, with y down.
    pub position: [f32; 2],
    /// The byte index of its cluster in the text.
    pub cluster: u32,
    pub source: GlyphSource,
}

/// Adjacent glyphs of one line that share a span and a face.
#[derive(Clone)]
pub(super) struct Segment {
    pub glyphs: Range<usize>,
    pub span_index: u32,
    pub face_index: u32,
    /// From the face's native size, or from an inline sprite's size, to layout units.
    pub scale: f32,
}

#[derive(Clone)]
pub(super) struct Line {
    /// From left to right.
    pub segments: Range<usize>,
    /// From left to right. Empty unless [`LayoutArena::has_clusters`].
    pub clusters: Range<usize>,
    /// The byte index of its first character.
    pub text_start: usize,
    /// The left end of its baseline.
    pub origin: [f32; 2],
    pub top: f32,
    pub height: f32,
}

/// The smallest part of a line that a caret does not enter.
#[derive(Clone)]
pub(super) struct Cluster {
    pub text: Range<usize>,
    /// From its line's origin.
    pub left: f32,
    pub width: f32,
    pub is_rtl: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// The width of the longest line, and the bottom of the last.
    pub size: [f32; 2],
    /// The top of a line that would follow the last.
    pub advance: f32,
}

/// One text in a [`LayoutArena`].
#[derive(Clone, Default)]
pub(super) struct Layout {
    pub lines: Range<usize>,
    pub glyphs: Range<usize>,
    pub extent: Extent,
    /// The largest font size or line height.
    pub max_size: f32,
    /// Whether any glyph is rasterised at its size on screen.
    pub is_rasterized: bool,
}

/// The storage of any number of layouts. Ranges index its vectors.
#[derive(Default)]
pub(super) struct LayoutArena {
    pub glyphs: Vec<PositionedGlyph>,
    pub segments: Vec<Segment>,
    pub lines: Vec<Line>,
    pub clusters: Vec<Cluster>,
    /// Whether to record `clusters`, which only carets need.
    pub has_clusters: bool,
}

/// Temporary storage that is reused between layouts.
#[derive(Default)]
pub(super) struct LayoutBuffers(ShapingBuffers);

impl LayoutArena {
    /// Lays out `text` and appends the result. A text above [`MAX_TEXT_LENGTH`] is truncated.
    pub fn append_layout(
        &mut self,
        text: StyledText<'_>,
        options: LayoutOptions,
        LayoutBuffers(buffers): &mut LayoutBuffers,
    ) -> Layout {
        let segmenter = text.choose_segmenter();
        let mut builder = line::LineBuilder::new(self, text, options);
        let characters = &text.text[..text.text.floor_char_boundary(MAX_TEXT_LENGTH)];
        let mut start = 0;
        loop {
            let characters = split_paragraph(&characters[start..]);
            let mut paragraph = Paragraph::shape(text, start, characters.0, segmenter, buffers);
            breaking::break_lines(&mut paragraph, options.wrap, |paragraph, line| {
                builder.append_line(paragraph, line);
            });
            if characters.1.is_none() {
                return builder.finish();
            }
            start += characters.0.len() + 1;
        }
    }

    /// Removes `layout`, which must be the last.
    pub fn remove_last(&mut self, layout: &Layout) {
        self.segments.truncate(self.lines[layout.lines.start].segments.start);
        self.glyphs.truncate(layout.glyphs.start);
        self.lines.truncate(layout.lines.start);
    }

    /// Removes every layout, and frees the capacity above `max_capacity` elements.
    pub fn clear(&mut self, max_capacity: usize) {
        clear_vector(&mut self.glyphs, max_capacity);
        clear_vector(&mut self.segments, max_capacity);
        clear_vector(&mut self.lines, max_capacity);
    }
}

/// Empties `vector`, and frees its capacity above `max_capacity`.
pub(super) fn clear_vector<T>(vector: &mut Vec<T>, max_capacity: usize) {
    vector.clear();
    vector.shrink_to(max_capacity);
}

/// Returns the text before the first newline, and the text after it if there is one.
#[inline]
pub(super) fn split_paragraph(text: &str) -> (&str, Option<&str>) {
    // `contains` is the fastest search, and most texts have no newline.
    let parts = text.as_bytes().contains(&b'\n').then(|| text.split_once('\n')).flatten();
    parts.map_or((text, None), |(paragraph, rest)| (paragraph, Some(rest)))
}
