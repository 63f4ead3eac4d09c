//! Orders and positions the glyphs of each line.

use std::ops::Range;

use super::breaking::{LineRange, compute_tab_advance};
use super::shaping::{GlyphClass, Paragraph, Run, ShapingBuffers};
use super::{Cluster, Layout, LayoutArena, LayoutOptions, Line, PositionedGlyph, Segment};
use crate::batch::text::face::{GlyphSource, ShapedGlyph};
use crate::batch::text::span::StyledText;

/// Appends the lines of one layout to an arena.
pub(super) struct LineBuilder<'a, 'b> {
    arena: &'b mut LayoutArena,
    source: StyledText<'a>,
    options: LayoutOptions,
    layout: Layout,
    /// The top of the next line. An `f32` sum would drift over thousands of lines.
    top: f64,
}

impl<'a, 'b> LineBuilder<'a, 'b> {
    pub fn new(arena: &'b mut LayoutArena, source: StyledText<'a>, options: LayoutOptions) -> Self {
        let [lines, glyphs] = [arena.lines.len(), arena.glyphs.len()].map(|start| start..start);
        Self {
            arena,
            source,
            options,
            layout: Layout { lines, glyphs, ..Layout::default() },
            top: 0.0,
        }
    }

    pub fn finish(mut self) -> Layout {
        self.layout.lines.end = self.arena.lines.len();
        self.layout.glyphs.end = self.arena.glyphs.len();
        self.layout.extent.advance = self.top as f32;
        self.layout
    }

    pub fn append_line(&mut self, paragraph: &mut Paragraph<'_, '_>, line: LineRange) {
        let LineRange { glyphs: range, hyphen } = line;
        let (first_segment, first_cluster) = (self.arena.segments.len(), self.arena.clusters.len());
        let infos = &paragraph.buffers.infos[range.clone()];
        let space_count =
            infos.iter().rev().take_while(|info| info.class != GlyphClass::Other).count();
        let content_end = range.end - space_count;
        let measured_end = if self.options.wrap.is_some() { content_end } else { range.end };
        let mut width = resolve_advances(paragraph.buffers, range.start..measured_end, None);
        let space_width =
            resolve_advances(paragraph.buffers, measured_end..range.end, Some(width)) - width;
        width += hyphen.map_or(0.0, |hyphen| hyphen.advance);

        let hyphen = hyphen.map(|hyphen| (range.end - 1, hyphen));
        if paragraph.has_rtl_text() {
            compute_visual_order(paragraph, range.clone(), content_end);
            let order = paragraph.buffers.visual_order.iter().map(|&index| index as usize);
            let x = if paragraph.level % 2 == 1 { -space_width } else { 0.0 };
            self.position_glyphs(paragraph, order, x, hyphen);
        } else {
            self.position_glyphs(paragraph, range.clone(), 0.0, hyphen);
        }

        let (ascent, height) = self.measure_height(paragraph, range.clone());
        let (top, first_glyph) = (self.top as f32, paragraph.buffers.glyphs.get(range.start));
        self.arena.lines.push(Line {
            segments: first_segment..self.arena.segments.len(),
            clusters: first_cluster..self.arena.clusters.len(),
            text_start: paragraph.start + first_glyph.map_or(0, |glyph| glyph.cluster as usize),
            origin: [self.options.compute_indent(width), top + ascent],
            top,
            height,
        });
        self.layout.extent.size = [self.layout.extent.size[0].max(width), top + height];
        self.top += f64::from(height * self.options.line_spacing);
    }

    /// Appends the glyphs at the indices in `order`, from pen position `x`. `hyphen` holds the index
    /// of the glyph that it logically follows.
    fn position_glyphs(
        &mut self,
        paragraph: &Paragraph<'_, '_>,
        order: impl Iterator<Item = usize>,
        mut x: f32,
        hyphen: Option<(usize, ShapedGlyph)>,
    ) {
        let ShapingBuffers { glyphs, infos, runs, .. } = &*paragraph.buffers;
        let (arena, mut segment_run) = (&mut *self.arena, u32::MAX);
        let (first_segment, first_cluster) = (arena.segments.len(), arena.clusters.len());
        let (hyphen_index, mut is_rasterized) =
            (hyphen.map_or(usize::MAX, |(index, _)| index), false);
        for index in order {
            let (glyph, run_index, left) = (&glyphs[index], infos[index].run_index, x);
            if run_index != segment_run {
                let (Run { span_index, face_index, scale, .. }, start) =
                    (runs[run_index as usize], arena.glyphs.len());
                arena.segments.push(Segment {
                    glyphs: start..start,
                    span_index,
                    face_index,
                    scale,
                });
                segment_run = run_index;
            }
            let mut append_glyph = |glyph: &ShapedGlyph| {
                let ShapedGlyph { cluster, advance, offset, source, .. } = *glyph;
                if !matches!(source, GlyphSource::Blank) {
                    let (position, cluster) =
                        ([x + offset[0], offset[1]], paragraph.start as u32 + cluster);
                    arena.glyphs.push(PositionedGlyph { position, cluster, source });
                    is_rasterized |=
                        !matches!(source, GlyphSource::Sprite(_) | GlyphSource::InlineSprite(_));
                }
                x += advance;
            };
            let is_rtl = || runs[run_index as usize].level % 2 == 1;
            match &hyphen {
                Some((_, hyphen)) if index == hyphen_index => {
                    let pair = if is_rtl() { [hyphen, glyph] } else { [glyph, hyphen] };
                    pair.into_iter().for_each(append_glyph);
                }
                _ => append_glyph(glyph),
            }
            if arena.has_clusters {
                let start = paragraph.start + glyph.cluster as usize;
                match arena.clusters[first_cluster..].last_mut() {
                    Some(cluster) if cluster.text.start == start => cluster.width += x - left,
                    _ => {
                        let text = start..paragraph.start + find_cluster_end(paragraph, index);
                        arena.clusters.push(Cluster {
                            text,
                            left,
                            width: x - left,
                            is_rtl: is_rtl(),
                        });
                    }
                }
            }
        }
        let mut end = arena.glyphs.len();
        for segment in arena.segments[first_segment..].iter_mut().rev() {
            segment.glyphs.end = std::mem::replace(&mut end, segment.glyphs.start);
        }
        self.layout.is_rasterized |= is_rasterized;
    }

    /// The ascent and height that enclose every span on the line with the glyphs in `range`.
    fn measure_height(&mut self, paragraph: &Paragraph<'_, '_>, range: Range<usize>) -> (f32, f32) {
        let ShapingBuffers { infos, runs, .. } = &*paragraph.buffers;
        let spans = match &infos[range] {
            [] => [paragraph.first_span_index; 2],
            [only] => [runs[only.run_index as usize].span_index; 2],
            [first, .., last] => [first, last].map(|info| runs[info.run_index as usize].span_index),
        };
        let boxes = (spans[0]..=spans[1]).map(|span_index| {
            let metrics = self.source.get_font(span_index).metrics();
            let size = self.source.formats[span_index as usize].size;
            let scale = size / metrics.size;
            self.layout.max_size = self.layout.max_size.max(size).max(metrics.line_height * scale);
            (metrics.ascent * scale, metrics.line_height * scale)
        });
        let line_box = boxes.reduce(|first, second| {
            let ascent = first.0.max(second.0);
            (ascent, ascent + (first.1 - first.0).max(second.1 - second.0))
        });
        line_box.unwrap_or_default()
    }
}

/// Adds kerning and tab stops to the advances of the glyphs in `range`, and returns the pen
/// position after them. `start_x` is `None` at the start of a line.
fn resolve_advances(
    buffers: &mut ShapingBuffers,
    range: Range<usize>,
    start_x: Option<f32>,
) -> f32 {
    let ShapingBuffers { glyphs, infos, .. } = buffers;
    let mut x = start_x.unwrap_or(0.0);
    for index in range.clone() {
        let kerning = glyphs[index].kerning;
        if kerning != 0.0 && (index > range.start || start_x.is_some() && index > 0) {
            glyphs[index - 1].advance += kerning;
            x += kerning;
        }
        if infos[index].class == GlyphClass::Tab {
            glyphs[index].advance = compute_tab_advance(x, glyphs[index].advance);
        }
        x += glyphs[index].advance;
    }
    x
}

/// Applies rules L1 and L2 of the Unicode Bidirectional Algorithm to the glyphs in `range`, of
/// which those from `content_end` are trailing spaces.
fn compute_visual_order(
    paragraph: &mut Paragraph<'_, '_>,
    range: Range<usize>,
    content_end: usize,
) {
    let ShapingBuffers { infos, runs, visual_order, .. } = &mut *paragraph.buffers;
    let get_level = |&index: &u32| match infos[index as usize] {
        info if index as usize >= content_end || info.class == GlyphClass::Tab => paragraph.level,
        info => runs[info.run_index as usize].level,
    };
    visual_order.clear();
    visual_order.extend(range.start as u32..range.end as u32);
    for level in (1..=visual_order.iter().map(get_level).max().unwrap_or(0)).rev() {
        visual_order.split_mut(|index| get_level(index) < level).for_each(<[u32]>::reverse);
    }
}

/// The byte index in the paragraph after the cluster of the glyph at `index`.
fn find_cluster_end(paragraph: &Paragraph<'_, '_>, index: usize) -> usize {
    let glyphs = &paragraph.buffers.glyphs[index..];
    let next = glyphs.iter().find(|glyph| glyph.cluster != glyphs[0].cluster);
    next.map_or(paragraph.text.len(), |glyph| glyph.cluster as usize)
}
