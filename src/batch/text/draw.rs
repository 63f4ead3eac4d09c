//! Records the glyphs of a layout that are in view.

use std::ops::Range;

use super::face::{GlyphSource, get_face};
use super::layer::Layer;
use super::layout::{Layout, LayoutArena, Line, PositionedGlyph, Segment};
use super::quads::{
    CachedQuad, GlyphQuad, GlyphResolver, QuadCache, QuadSet, create_instance, get_sprite_features,
};
use super::raster::{RasterChooser, RasterParams};
use super::span::StyledText;
use crate::batch::scope::Scope;
use crate::encoding::{QuadInstance, SourceRef};
use crate::math::Vec2;
use crate::{Batch, Color, Frame, Paint, Sprite};

/// The maximum distance that a glyph extends outside its line's box, as a multiple of the font
/// size. Used for culling.
pub(super) const MAX_OVERHANG: f32 = 2.0;
/// The largest width plus height of a [`CachedQuad`], as a multiple of the font size.
const MAX_CACHED_SIZE: f32 = 16.0;

/// A layout, and where it is drawn.
pub(super) struct TextDraw<'a> {
    pub arena: &'a LayoutArena,
    pub layout: &'a Layout,
    pub text: StyledText<'a>,
    /// The native size of the text's font.
    pub native_size: f32,
    pub position: Vec2<f64>,
    /// From layout units to the frame's.
    pub scale: f32,
    /// The byte index from which clusters are hidden.
    pub reveal_end: usize,
}

impl TextDraw<'_> {
    pub fn get_lines(&self) -> &[Line] {
        &self.arena.lines[self.layout.lines.clone()]
    }

    /// Returns how the glyphs are rasterised, and the origin of the first line.
    #[inline]
    pub fn choose_raster_params(
        &self,
        frame: &Frame<'_>,
        chooser: &mut RasterChooser,
    ) -> (RasterParams, Vec2<f64>) {
        let origin =
            self.position + (Vec2::from(self.get_lines()[0].origin) * self.scale).cast::<f64>();
        match self.layout.is_rasterized {
            true => chooser.choose_params(frame, self.native_size, self.scale, origin),
            false => (RasterParams::default(), origin),
        }
    }

    /// From the origin of the first line to that of `line` in `layer`, in the frame's units.
    #[inline]
    pub fn compute_line_offset(
        &self,
        line: &Line,
        layer: &Layer,
        raster: RasterParams,
    ) -> Vec2<f32> {
        let offset = Vec2::from(line.origin) - Vec2::from(self.get_lines()[0].origin);
        let snap = |offset: Vec2<f32>| offset.map(|length| raster.snap_length(length)) * self.scale;
        match layer.is_fill {
            true => snap(offset),
            false => snap(offset) + snap(layer.offset / self.scale),
        }
    }

    pub fn create_resolver(
        &self,
        segment: &Segment,
        layer: &Layer,
        raster: RasterParams,
    ) -> GlyphResolver<'_> {
        let face = get_face(self.text.get_font(segment.span_index), segment.face_index);
        GlyphResolver::new(face, segment.scale, raster, layer.outline_width)
    }
}

/// What the glyphs of one segment share when they are drawn.
#[derive(Clone, Copy)]
struct SegmentDraw {
    /// The line's origin, relative to the scope's.
    origin: Vec2<f32>,
    scale: f32,
    paint: Paint,
    /// [`CachedQuad::tint_mask`] applies only to the fill.
    is_fill: bool,
    reveal_end: u32,
    /// The visible range of x, relative to the scope's origin.
    visible: [f32; 2],
    /// Whether a glyph may be outside `visible` or not yet revealed.
    needs_culling: bool,
}

impl Frame<'_> {
    /// Draws one layer of a layout.
    pub(super) fn draw_text_layer(
        &mut self,
        draw: &TextDraw<'_>,
        layer: &Layer,
        (raster, first_origin): (RasterParams, Vec2<f64>),
        cache: &mut QuadCache,
    ) {
        let TextDraw { arena, layout, scale, .. } = *draw;
        let first_origin = (first_origin - self.scope.origin.cast::<f64>()).cast::<f32>();
        let visible = self.scope.visible_bounds();
        let (min, max) = (visible.min.cast::<f32>(), visible.max.cast::<f32>());
        let margin = ((1.0 + MAX_OVERHANG) * layout.max_size + layer.outline_width) * scale;
        let is_within_guard_band =
            MAX_CACHED_SIZE * layout.max_size * scale < self.scope.max_radius;
        let (set, quads) = cache.get_or_insert(layout, raster, layer.outline_width, self.atlas);

        let lines = draw.get_lines();
        let layout_top = first_origin.y + layer.offset.y - lines[0].origin[1] * scale;
        let visible_tops =
            (min.y - margin - layout_top) / scale..(max.y + margin - layout_top) / scale;
        for line in find_candidate_lines(lines, &visible_tops) {
            if !visible_tops.contains(&line.top) {
                continue;
            }
            let origin = first_origin + draw.compute_line_offset(line, layer, raster);
            let needs_culling = draw.reveal_end < draw.text.text.len()
                || !(min.x <= origin.x && origin.x + layout.extent.size[0] * scale <= max.x);
            for segment in &arena.segments[line.segments.clone()] {
                let Some(paint) = layer.get_paint(&draw.text.formats[segment.span_index as usize])
                else {
                    continue;
                };
                let (is_fill, reveal_end, visible) =
                    (layer.is_fill, draw.reveal_end as u32, [min.x, max.x]);
                let params = SegmentDraw {
                    origin,
                    scale,
                    paint,
                    is_fill,
                    reveal_end,
                    visible,
                    needs_culling,
                };
                let mut range = segment.glyphs.start - layout.glyphs.start
                    ..segment.glyphs.end - layout.glyphs.start;
                if is_within_guard_band {
                    range.start += self.push_cached_quads(&quads[range.clone()], params);
                }
                if !range.is_empty() {
                    let resolver = draw.create_resolver(segment, layer, raster);
                    let max_size =
                        if is_within_guard_band { MAX_CACHED_SIZE * layout.max_size } else { 0.0 };
                    let glyphs = &arena.glyphs[layout.glyphs.clone()];
                    let mut slow_path =
                        SlowPath { glyphs, layer, resolver, params, margin, max_size, set, quads };
                    self.resolve_and_draw(&mut slow_path, range);
                }
            }
        }
        self.batch.features |= set.features;
    }

    /// Records `quads` up to the first that is unresolved, and returns its index.
    #[inline]
    fn push_cached_quads(&mut self, quads: &[CachedQuad], params: SegmentDraw) -> usize {
        let (use_frames, frame_number) = self.atlas.get_glyph_use_frames();
        let (batch, scope) = (&mut *self.batch, &self.scope);
        match params.needs_culling {
            true => batch.push_glyphs::<true>(scope, quads, params, use_frames, frame_number),
            false => batch.push_glyphs::<false>(scope, quads, params, use_frames, frame_number),
        }
    }

    /// Draws the glyphs in `range`, and caches the quad of each that can use the fast path.
    fn resolve_and_draw(&mut self, path: &mut SlowPath<'_>, range: Range<usize>) {
        // The quads from `first_pending` to `index` are cached but not yet recorded.
        let mut first_pending = range.start;
        for index in range.clone() {
            if path.quads[index].slot != CachedQuad::UNRESOLVED && path.max_size > 0.0 {
                // Records it before a later glyph can evict it.
                self.push_cached_quads(&path.quads[first_pending..=index], path.params);
                first_pending = index + 1;
                continue;
            }
            let glyph = &path.glyphs[index];
            let is_culled = !path.may_be_visible(glyph);
            let result = (!is_culled && glyph.cluster < path.params.reveal_end)
                .then(|| path.resolver.resolve(glyph, self.atlas, self.batch.frame_number));
            if path.set.stamp != self.atlas.removal_stamp() {
                // The pending quads were used in this frame, so they were not evicted.
                self.push_cached_quads(&path.quads[first_pending..index], path.params);
                path.set.invalidate_if_stale(path.quads, self.atlas);
                first_pending = index;
            }
            if let Some(Ok(quad)) = &result
                && let Some(cached) = path.create_cached_quad(quad, glyph, self)
            {
                path.quads[index] = cached;
                continue;
            }
            if first_pending < index {
                self.push_cached_quads(&path.quads[first_pending..index], path.params);
            }
            first_pending = index + 1;
            let SegmentDraw { origin, scale, paint, .. } = path.params;
            match result {
                Some(Ok(quad)) => {
                    let line = (origin + self.scope.origin, scale);
                    path.layer.visit_draws((quad, glyph.source), line, paint, |params| {
                        self.sprite(quad.sprite, params);
                    });
                }
                Some(Err(reason)) => self.reject(reason),
                None => self.batch.culled_count += usize::from(is_culled),
            }
        }
        self.push_cached_quads(&path.quads[first_pending..range.end], path.params);
    }
}

impl Batch {
    /// The loop of [`Frame::push_cached_quads`]. It stores `frame_number` in `use_frames` for each
    /// slot that it records.
    #[inline(never)]
    fn push_glyphs<const NEEDS_CULLING: bool>(
        &mut self,
        scope: &Scope,
        quads: &[CachedQuad],
        params: SegmentDraw,
        use_frames: &mut [u64],
        frame_number: u64,
    ) -> usize {
        let SegmentDraw { origin, scale, paint, reveal_end, visible: [min_x, max_x], .. } = params;
        let allowed_mask = if params.is_fill { u32::MAX } else { 0 };
        let template = create_instance(0, origin, origin, paint);
        let style = self.prepare_style(scope, template.style);
        for (index, quad) in quads.iter().enumerate() {
            match quad.slot {
                CachedQuad::BLANK => continue,
                CachedQuad::UNRESOLVED => return index,
                _ if NEEDS_CULLING && quad.cluster >= reveal_end => continue,
                _ => {}
            }
            let (position, size) = (quad.position * scale + origin, quad.size * scale);
            if NEEDS_CULLING && !(position.x < max_x && position.x + size.x > min_x) {
                self.culled_count += 1;
                continue;
            }
            self.instances.push(QuadInstance {
                position: position.into(),
                size: size.into(),
                tint: template.tint | quad.tint_mask & allowed_mask,
                source: SourceRef::from_slot(quad.slot),
                style,
                ..template
            });
            if let Some(use_frame) = use_frames.get_mut(quad.slot as usize) {
                *use_frame = frame_number;
            }
        }
        quads.len()
    }
}

/// What resolving the glyphs of one segment needs. Indices count from the layout's first glyph.
struct SlowPath<'a> {
    glyphs: &'a [PositionedGlyph],
    layer: &'a Layer,
    resolver: GlyphResolver<'a>,
    params: SegmentDraw,
    /// How far a rasterised glyph may extend from its pen position, in the frame's units.
    margin: f32,
    /// The largest width plus height of a cached quad, or 0 if cached quads must not be used.
    max_size: f32,
    set: &'a mut QuadSet,
    quads: &'a mut [CachedQuad],
}

impl SlowPath<'_> {
    /// Culls a glyph before it is rasterised. A sprite is culled later, by its true size.
    #[inline]
    fn may_be_visible(&self, glyph: &PositionedGlyph) -> bool {
        let SegmentDraw { origin, scale, visible: [min_x, max_x], .. } = self.params;
        let margin =
            self.margin * MAX_OVERHANG / (1.0 + MAX_OVERHANG) + self.layer.outline_width * scale;
        (min_x - margin..max_x + margin).contains(&(origin.x + glyph.position[0] * scale))
            || matches!(glyph.source, GlyphSource::Sprite(_) | GlyphSource::InlineSprite(_))
    }

    /// Returns `None` if `quad` always needs the slow path.
    #[inline]
    fn create_cached_quad(
        &mut self,
        quad: &GlyphQuad,
        glyph: &PositionedGlyph,
        frame: &Frame<'_>,
    ) -> Option<CachedQuad> {
        let GlyphQuad { sprite, position, size, is_color } = *quad;
        let mut slot = CachedQuad::BLANK;
        if sprite != Sprite::NONE {
            // The product is NaN if the position is not finite.
            let is_plain = size.x + size.y + (position.x + position.y) * 0.0 < self.max_size
                && !self.layer.needs_copies(glyph.source)
                && frame.atlas.contains(sprite);
            self.set.features |= get_sprite_features(sprite).filter(|_| is_plain)?;
            slot = sprite.slot();
        }
        let tint_mask = if is_color { Color::rgba(255, 255, 255, 0).to_rgba8() } else { 0 };
        Some(CachedQuad { position, size, slot, tint_mask, cluster: glyph.cluster })
    }
}

/// A part of `lines` that includes each line whose top is in `tops`.
#[inline]
fn find_candidate_lines<'a>(lines: &'a [Line], tops: &Range<f32>) -> &'a [Line] {
    // A negative line spacing reverses the order.
    if lines[0].top >= lines[lines.len() - 1].top {
        return lines;
    }
    let lines = &lines[lines.partition_point(|line| line.top < tops.start)..];
    &lines[..lines.partition_point(|line| line.top < tops.end)]
}
