//! Text that is laid out once and kept.

use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::draw::{MAX_OVERHANG, TextDraw};
use super::face::GlyphSource;
use super::layer::Layer;
use super::layout::{Layout, LayoutArena, LayoutBuffers, MAX_TEXT_LENGTH};
use super::quads::QuadCache;
use super::raster::RasterParams;
use super::span::{FlatSpans, SpanFonts};
use super::{SharedFont, Span, TextStyle};
use crate::atlas::GlyphPin;
use crate::math::{Bounds, Vec2};
use crate::sync::lock;
use crate::{Error, Frame, Group, Paint, Result, Sprite, Transform};

/// A layout with fewer glyphs is faster to record than to draw as a static batch.
const MIN_STATIC_GLYPH_COUNT: usize = 128;
/// A static batch is drawn whole, so at least this fraction of the layout must be in view.
const MIN_VISIBLE_FRACTION: f64 = 0.25;
/// A layout becomes a static batch once it has been drawn this many times with no change.
const STATIC_DRAW_COUNT: u32 = 2;

/// A text that is laid out once, for drawing many times, hit-testing and carets.
///
/// It keeps clones of its fonts, and works with any atlas that has their sprites. Its coordinates
/// are those of its style's position, and text indices are byte indices into [`text`](Self::text).
///
/// ```
/// # use onedraw::{Atlas, Batch, BitmapFont, Grid, Pixels, TextLayout, TextStyle, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// # let rgba = vec![255; 128 * 48 * 4];
/// # let sheet = Pixels::new(128, 48, &rgba)?;
/// # let font = BitmapFont::from_sheet(&mut atlas, sheet, Grid::cell_size(8, 8), ' '..='~')?;
/// let layout = TextLayout::new(&font, ["Hello, world"], TextStyle::default().wrap(60.0))?;
/// assert_eq!(layout.hit_test([17.0, 12.0]), 9);
/// assert_eq!(layout.get_caret(9).position(), [16.0, 8.0]);
///
/// batch.begin(&mut atlas, View::new([640, 480])).text_layout(&layout, [20.0, 20.0]);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[doc(alias = "Paragraph", alias = "Galley")]
pub struct TextLayout {
    font: Box<dyn SharedFont>,
    span_fonts: Vec<Option<Box<dyn SharedFont>>>,
    pub(super) spans: FlatSpans,
    pub(super) style: TextStyle,
    pub(super) scale: f32,
    pub(super) arena: LayoutArena,
    layout: Layout,
    reveal_end: usize,
    cache: Mutex<DrawCache>,
}

/// One glyph of a [`TextLayout`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayoutGlyph {
    /// The glyph's index in its font, if that is a TrueType or OpenType font that has it.
    pub glyph_index: Option<u32>,
    /// The byte index of the first character of its cluster.
    pub text_index: usize,
    /// The top left corner of a sprite, or the origin on the baseline of any other glyph.
    pub position: [f32; 2],
}

#[derive(Default)]
struct DrawCache {
    quads: QuadCache,
    /// The raster parameters and atlas of the last draw, and how many draws in a row had them.
    last_draw: Option<(RasterParams, u64)>,
    draw_count: u32,
    static_text: Option<StaticText>,
}

struct StaticText {
    group: Group,
    pin: GlyphPin,
}

impl TextLayout {
    /// Lays out `spans`, which may be strings, as [`Frame::spans`] would.
    ///
    /// # Errors
    /// [`Error::NotFinite`] for a size, or [`Error::TextTooLong`] above 64 MiB.
    pub fn new<'a>(
        font: &dyn SharedFont,
        spans: impl IntoIterator<Item: Into<Span<'a>>>,
        style: impl Into<TextStyle>,
    ) -> Result<Self> {
        let (spans, style): (Vec<_>, _) =
            (spans.into_iter().map(Into::into).collect(), style.into());
        let (scale, length) =
            (style.scale(font.metrics()), spans.iter().map(|span| span.text.len()).sum());
        if length > MAX_TEXT_LENGTH {
            return Err(Error::TextTooLong { length, limit: MAX_TEXT_LENGTH });
        }
        if !(scale + style.line_spacing).is_finite() || !spans.iter().all(Span::is_finite) {
            return Err(Error::NotFinite { parameter: "text size or spacing" });
        }
        let (mut flat, options) = (FlatSpans::default(), style.to_layout_options(scale));
        flat.assign(font, &spans, scale);
        let text = flat.with_fonts(font, SpanFonts::Borrowed(&spans));
        let mut arena = LayoutArena { has_clusters: true, ..LayoutArena::default() };
        let layout = arena.append_layout(text, options, &mut LayoutBuffers::default());
        super::caret::split_ligatures(&mut arena, text.text, text.choose_segmenter());
        Ok(Self {
            font: font.clone_boxed(),
            span_fonts: spans.iter().map(|span| span.font.map(SharedFont::clone_boxed)).collect(),
            reveal_end: style.find_reveal_end(text.text),
            spans: flat,
            style,
            scale,
            arena,
            layout,
            cache: Mutex::default(),
        })
    }

    /// The text of all spans. An inline sprite is U+FFFC.
    pub fn text(&self) -> &str {
        &self.spans.text
    }

    /// The width of the longest line, and the total height.
    pub fn size(&self) -> [f32; 2] {
        self.layout.extent.size.map(|length| length * self.scale)
    }

    /// The number of lines, which is at least 1.
    pub fn line_count(&self) -> usize {
        self.arena.lines.len()
    }

    /// The glyphs that have an image, line by line and from left to right.
    pub fn glyphs(&self) -> impl Iterator<Item = LayoutGlyph> {
        self.arena.lines.iter().flat_map(move |line| {
            let segments = self.arena.segments[line.segments.clone()].iter();
            segments.flat_map(|segment| &self.arena.glyphs[segment.glyphs.clone()]).map(|glyph| {
                LayoutGlyph {
                    glyph_index: if let GlyphSource::Index(_, index) = glyph.source {
                        Some(index)
                    } else {
                        None
                    },
                    text_index: glyph.cluster as usize,
                    position: self
                        .to_frame_units(Vec2::from(line.origin) + Vec2::from(glyph.position))
                        .into(),
                }
            })
        })
    }

    /// Changes [`TextStyle::color`].
    pub fn set_color(&mut self, paint: impl Into<Paint>) {
        let paint = paint.into();
        if std::mem::replace(&mut self.style.paint, paint) != paint {
            lock(&self.cache).last_draw = None;
        }
    }

    /// Changes [`TextStyle::reveal`]. Returns whether the whole text is now revealed.
    pub fn set_reveal(&mut self, character_count: usize) -> bool {
        self.style = self.style.reveal(character_count);
        let reveal_end = self.style.find_reveal_end(self.text());
        if std::mem::replace(&mut self.reveal_end, reveal_end) != reveal_end {
            lock(&self.cache).last_draw = None;
        }
        reveal_end == self.text().len()
    }

    pub(super) fn to_frame_units(&self, point: Vec2<f32>) -> Vec2<f32> {
        Vec2::from(self.style.position) + point * self.scale
    }
}

impl std::fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("TextLayout");
        fields
            .field("lines", &self.line_count())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

impl Frame<'_> {
    /// Draws `layout`, moved by `offset`.
    ///
    /// # Performance
    /// A large layout that is mostly in view, and whose colour, revealed part and size on screen do
    /// not change, becomes a static batch: a frame then spends no time or upload on each glyph. Any
    /// other costs time only for its visible lines.
    pub fn text_layout(&mut self, layout: &TextLayout, offset: impl Into<[f32; 2]>) {
        let TextLayout { arena, style, scale, reveal_end, .. } = layout;
        let (offset, scale, reveal_end) = (offset.into(), *scale, *reveal_end);
        if !self.validate_finite("text position", offset) || !self.validate_text(style, scale, 0) {
            return;
        }
        let position = Vec2::from(style.position).cast::<f64>() + Vec2::from(offset).cast::<f64>();
        let native_size = layout.font.metrics().size;
        let text = layout.spans.with_fonts(&*layout.font, SpanFonts::Owned(&layout.span_fonts));
        let draw = TextDraw {
            arena,
            layout: &layout.layout,
            text,
            native_size,
            position,
            scale,
            reveal_end,
        };
        let raster = self.with_text_cache(|frame, cache| {
            draw.choose_raster_params(frame, &mut cache.raster_chooser)
        });
        let cache = &mut *lock(&layout.cache);
        if !self.try_draw_static_text(&draw, style, raster, cache) {
            // It allows for the fill and the outline at a few sizes.
            let max_cost = 8 * (arena.glyphs.len() + 1);
            if cache.quads.compute_cost() > max_cost {
                cache.quads.clear(2 * max_cost);
            }
            for layer in Layer::list(style, scale) {
                self.draw_text_layer(&draw, &layer, raster, &mut cache.quads);
            }
        }
        self.sync_removal_count();
    }

    /// Returns `false`, having recorded nothing, if a static batch does not suit this draw.
    fn try_draw_static_text(
        &mut self,
        draw: &TextDraw<'_>,
        style: &TextStyle,
        (raster, origin): (RasterParams, Vec2<f64>),
        cache: &mut DrawCache,
    ) -> bool {
        let key = Some((raster, self.atlas.edit_stamp()));
        let is_evicted = cache.static_text.as_ref().is_some_and(|text| text.pin.is_evicted());
        if std::mem::replace(&mut cache.last_draw, key) != key || is_evicted {
            (cache.static_text, cache.draw_count) = (None, 0);
        }
        if draw.arena.glyphs.len() < MIN_STATIC_GLYPH_COUNT || !self.is_mostly_visible(draw, style)
        {
            return false;
        }
        cache.draw_count = cache.draw_count.saturating_add(1);
        if cache.draw_count == STATIC_DRAW_COUNT {
            // The streaming path reports any error.
            cache.static_text = self.build_static_text(draw, style, raster).ok();
        }
        let Some(StaticText { group, pin }) = &cache.static_text else { return false };
        self.atlas.touch_glyph_pin(pin);
        self.with_transform(Transform::from_translation(origin), |frame| frame.group(group));
        true
    }

    fn is_mostly_visible(&self, draw: &TextDraw<'_>, style: &TextStyle) -> bool {
        let ([width, height], scale) = (draw.layout.extent.size, f64::from(draw.scale));
        let left = style.to_layout_options(draw.scale).compute_indent(width);
        let min = draw.position + Vec2::new(f64::from(left), 0.0) * scale;
        let bounds = Bounds { min, max: min + Vec2::new(width, height).cast::<f64>() * scale };
        let (size, visible) = (bounds.size(), bounds.intersection(self.visible()));
        // A static batch is not clipped to the guard band.
        MAX_OVERHANG * draw.layout.max_size * draw.scale < self.scope.max_radius / 16.0
            && !visible.is_empty()
            && visible.size().x * visible.size().y >= MIN_VISIBLE_FRACTION * size.x * size.y
    }

    /// Records every layer, relative to the origin of the first line.
    fn build_static_text(
        &mut self,
        draw: &TextDraw<'_>,
        style: &TextStyle,
        raster: RasterParams,
    ) -> Result<StaticText> {
        let (mut draws, mut slots) = (Vec::new(), FxHashSet::default());
        for layer in Layer::list(style, draw.scale) {
            for line in draw.get_lines() {
                let origin = draw.compute_line_offset(line, &layer, raster);
                for segment in &draw.arena.segments[line.segments.clone()] {
                    let Some(paint) =
                        layer.get_paint(&draw.text.formats[segment.span_index as usize])
                    else {
                        continue;
                    };
                    let resolver = draw.create_resolver(segment, &layer, raster);
                    let glyphs = draw.arena.glyphs[segment.glyphs.clone()].iter();
                    for glyph in glyphs.filter(|glyph| (glyph.cluster as usize) < draw.reveal_end) {
                        let quad = resolver.resolve(glyph, self.atlas, self.batch.frame_number)?;
                        slots.extend((quad.sprite != Sprite::NONE).then_some(quad.sprite.slot()));
                        layer.visit_draws(
                            (quad, glyph.source),
                            (origin, draw.scale),
                            paint,
                            |params| {
                                draws.push((quad.sprite, params));
                            },
                        );
                    }
                }
            }
        }
        Ok(StaticText {
            group: Group::new(self.atlas, draws)?.into_prevalidated(),
            pin: self.atlas.pin_glyphs(slots),
        })
    }
}
