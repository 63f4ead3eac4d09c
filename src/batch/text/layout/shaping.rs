//! Divides a paragraph into runs of one face, size and direction, and shapes each.

use std::ops::Range;

use super::characters::{create_blank, create_substitute, is_breaking_space, shape_characters};
use crate::batch::text::face::{FontKind, GlyphSource, Segmenter, ShapedGlyph, get_face};
use crate::batch::text::span::StyledText;
use crate::{Font, Sprite};

/// What line breaking needs to know of a glyph's character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GlyphClass {
    Other,
    Space,
    /// Its advance is that of a space until its position is known.
    Tab,
}

/// The attributes of the glyph at the same index.
#[derive(Clone, Copy)]
pub(super) struct GlyphInfo {
    pub run_index: u32,
    pub class: GlyphClass,
    /// Whether a line may start with this glyph. Line breaking sets it.
    pub is_break: bool,
}

/// The attributes that consecutive glyphs share.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub span_index: u32,
    pub face_index: u32,
    pub scale: f32,
    /// The bidi embedding level, which is odd for right-to-left text.
    pub level: u8,
}

#[derive(Default)]
pub(super) struct ShapingBuffers {
    /// In logical order and in layout units.
    pub glyphs: Vec<ShapedGlyph>,
    pub infos: Vec<GlyphInfo>,
    pub runs: Vec<Run>,
    /// Indices of the glyphs of a line that has right-to-left text, from left to right.
    pub visual_order: Vec<u32>,
    levels: Vec<u8>,
}

/// The shaped text between two newlines.
pub(super) struct Paragraph<'a, 'b> {
    source: StyledText<'a>,
    pub segmenter: &'static dyn Segmenter,
    pub text: &'a str,
    /// The byte index of `text` in the whole text.
    pub start: usize,
    /// The span that contains `start`.
    pub first_span_index: u32,
    pub level: u8,
    pub buffers: &'b mut ShapingBuffers,
}

impl<'a, 'b> Paragraph<'a, 'b> {
    pub fn shape(
        source: StyledText<'a>,
        start: usize,
        text: &'a str,
        segmenter: &'static dyn Segmenter,
        buffers: &'b mut ShapingBuffers,
    ) -> Self {
        buffers.glyphs.clear();
        buffers.infos.clear();
        buffers.runs.clear();
        buffers.levels.clear();
        let level = segmenter.resolve_levels(text, &mut buffers.levels);
        let formats = source.formats;
        let first_span_index =
            formats.partition_point(|format| format.end <= start).min(formats.len() - 1) as u32;
        let mut paragraph =
            Self { source, segmenter, text, start, first_span_index, level, buffers };

        let (mut span_index, mut group_start) = (first_span_index, 0);
        while group_start < text.len() {
            // Spans that differ only in colour are shaped together, which keeps their kerning.
            let mut last_index = span_index;
            while paragraph.get_span_end(last_index) < text.len()
                && paragraph.can_shape_together(span_index, last_index + 1)
            {
                last_index += 1;
            }
            let group_end = paragraph.get_span_end(last_index);
            while group_start < group_end {
                let (level, end) = paragraph.find_level_run(group_start..group_end);
                paragraph.shape_level_run(group_start..end, &mut span_index, level);
                group_start = end;
            }
            span_index = last_index + 1;
        }
        paragraph
    }

    pub fn has_rtl_text(&self) -> bool {
        !self.buffers.levels.is_empty()
    }

    /// The hyphen that ends a line which breaks at a soft hyphen, in the face of a run.
    pub fn shape_hyphen(&mut self, run_index: u32, cluster: u32) -> ShapedGlyph {
        let Run { span_index, face_index, scale, .. } = self.buffers.runs[run_index as usize];
        let face = get_face(self.source.get_font(span_index), face_index);
        let glyphs = &mut self.buffers.glyphs;
        let glyph_count = glyphs.len();
        shape_face(face, "-", 0..1, false, glyphs);
        let hyphen = glyphs.drain(glyph_count..).find(|glyph| glyph.source != GlyphSource::Missing);
        ShapedGlyph { cluster, ..scale_glyph(hyphen.unwrap_or(create_blank(0, 0.0)), scale) }
    }

    /// The byte index in the paragraph at which a span ends.
    fn get_span_end(&self, span_index: u32) -> usize {
        (self.source.formats[span_index as usize].end - self.start).min(self.text.len())
    }

    fn can_shape_together(&self, first_index: u32, second_index: u32) -> bool {
        let [(first, first_font), (second, second_font)] = [first_index, second_index]
            .map(|index| (self.source.formats[index as usize], self.source.get_font(index)));
        let is_same_font = match first_font.cache_id() {
            Some(font_id) => second_font.cache_id() == Some(font_id),
            None => std::ptr::eq(first_font, second_font),
        };
        is_same_font && first.size == second.size && first.sprite.or(second.sprite).is_none()
    }

    /// The level at the start of `range`, and the index at which it ends.
    fn find_level_run(&self, range: Range<usize>) -> (u8, usize) {
        let Some(levels) = self.buffers.levels.get(range.clone()) else { return (0, range.end) };
        (levels[0], range.start + levels.iter().take_while(|&&level| level == levels[0]).count())
    }

    /// Shapes `range` with the faces that its font chooses. Advances `span_index` through it.
    fn shape_level_run(&mut self, range: Range<usize>, span_index: &mut u32, level: u8) {
        let font = self.source.get_font(*span_index);
        if let Some(sprite) = self.source.formats[*span_index as usize].sprite {
            return self.append_sprite(sprite, range.start, *span_index, level);
        }
        let FontKind::Stack(stack) = font.kind() else {
            return self.shape_run(range, span_index, (font, 0), level);
        };
        let (text, segmenter) = (&self.text[range.clone()], self.segmenter);
        let (mut run_start, mut run_face) = (range.start, 0);
        segmenter.visit_graphemes(text, &mut |cluster| {
            let (start, face_index) =
                (range.start + cluster.start, stack.choose_face(&text[cluster]));
            if face_index != run_face && start > run_start {
                let face = (stack.get_face(run_face), run_face);
                self.shape_run(run_start..start, span_index, face, level);
                run_start = start;
            }
            run_face = face_index;
        });
        self.shape_run(
            run_start..range.end,
            span_index,
            (stack.get_face(run_face), run_face),
            level,
        );
    }

    fn shape_run(
        &mut self,
        range: Range<usize>,
        span_index: &mut u32,
        (face, face_index): (&dyn Font, u32),
        level: u8,
    ) {
        let Self { text, start, source: StyledText { formats, .. }, .. } = *self;
        let ShapingBuffers { glyphs, infos, runs, .. } = &mut *self.buffers;
        shape_face(face, text, range, level % 2 == 1, glyphs);

        let scale = formats[*span_index as usize].size / face.metrics().size;
        let (mut run_end, mut run_index) = (0, 0);
        let first_glyph = infos.len();
        infos.extend(glyphs[first_glyph..].iter_mut().map(|glyph| {
            let index = glyph.cluster as usize;
            if index >= run_end {
                while formats[*span_index as usize].end <= start + index {
                    *span_index += 1;
                }
                (run_end, run_index) =
                    (formats[*span_index as usize].end - start, runs.len() as u32);
                runs.push(Run { span_index: *span_index, face_index, scale, level });
            }
            let is_missing = matches!(glyph.source, GlyphSource::Missing);
            let class = match text.as_bytes()[index] {
                // No other white space or control character starts with these bytes.
                b'!'..=b'~' | 0xc3..=0xe0 | 0xe4.. if !is_missing => GlyphClass::Other,
                b' ' if matches!(glyph.source, GlyphSource::Blank) => GlyphClass::Space,
                _ => classify_glyph(glyph, &text[index..], face),
            };
            if scale != 1.0 {
                *glyph = scale_glyph(*glyph, scale);
            }
            GlyphInfo { run_index, class, is_break: false }
        }));
    }

    fn append_sprite(&mut self, sprite: Sprite, cluster: usize, span_index: u32, level: u8) {
        let size = self.source.formats[span_index as usize].size;
        let metrics = self.source.get_font(span_index).metrics();
        let line_center = (metrics.line_height / 2.0 - metrics.ascent) * size / metrics.size;
        let scale = size / sprite.size()[1].max(1.0);
        let ShapingBuffers { glyphs, infos, runs, .. } = &mut *self.buffers;
        glyphs.push(ShapedGlyph {
            offset: [0.0, line_center - size / 2.0],
            source: GlyphSource::InlineSprite(sprite),
            ..create_blank(cluster as u32, sprite.size()[0] * scale)
        });
        let run_index = runs.len() as u32;
        infos.push(GlyphInfo { run_index, class: GlyphClass::Other, is_break: false });
        runs.push(Run { span_index, face_index: 0, scale, level });
    }
}

fn shape_face(
    face: &dyn Font,
    text: &str,
    range: Range<usize>,
    is_rtl: bool,
    glyphs: &mut Vec<ShapedGlyph>,
) {
    match face.kind() {
        FontKind::Shaped(shaper) => shaper.shape(text, range, is_rtl, glyphs),
        _ => shape_characters(face, text, range, is_rtl, glyphs),
    }
}

/// Classifies the glyph of the cluster that starts `text`, and replaces it if it is missing or a
/// control character.
fn classify_glyph(glyph: &mut ShapedGlyph, text: &str, face: &dyn Font) -> GlyphClass {
    let character = text.chars().next().unwrap_or_default();
    if character.is_control() || glyph.source == GlyphSource::Missing {
        *glyph = create_substitute(face, character, glyph.cluster);
    }
    match character {
        '\t' => GlyphClass::Tab,
        _ if is_breaking_space(character) => GlyphClass::Space,
        _ => GlyphClass::Other,
    }
}

#[inline]
fn scale_glyph(glyph: ShapedGlyph, scale: f32) -> ShapedGlyph {
    let (advance, kerning) = (glyph.advance * scale, glyph.kerning * scale);
    ShapedGlyph { advance, kerning, offset: glyph.offset.map(|length| length * scale), ..glyph }
}
