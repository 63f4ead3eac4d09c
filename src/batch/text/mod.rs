//! Text drawing for any implementation of [`Font`].
//!
//! A text is laid out (`layout`), its glyphs are resolved to sprites (`quads`), and those in view are
//! recorded (`draw`). The batch caches the first two steps, so unchanged text costs only the third.

mod ascii;
mod bitmap;
mod cache;
mod caret;
mod draw;
pub(crate) mod face;
mod font;
mod glyph_image;
mod layer;
mod layout;
mod layout_cache;
pub(crate) mod measure;
mod quads;
mod raster;
mod retained;
mod span;
mod stack;
mod style;

pub use bitmap::BitmapFont;
pub(super) use cache::TextCache;
pub use face::SharedFont;
pub use font::{Coverage, Font, FontId, FontMetrics, Glyph, GlyphImage};
pub use retained::{LayoutGlyph, TextLayout};
pub use span::Span;
pub use stack::FontStack;
pub use style::{Align, TextStyle};

use self::ascii::AsciiLine;
use self::draw::{MAX_OVERHANG, TextDraw};
use self::face::{FontKind, FontRef};
use self::layer::Layer;
use self::layout::{LayoutOptions, MAX_TEXT_LENGTH, WIDTH_TOLERANCE, split_paragraph};
use self::layout_cache::{CachedLayout, LayoutCache};
use self::measure::measure_ascii;
use self::span::{SpanFonts, SpanFormat, StyledText};
use crate::math::Vec2;
use crate::{Error, Frame};

impl Frame<'_> {
    /// Draws `text` at a position, or with a [`TextStyle`].
    ///
    /// An outline font shapes the text and orders it by the Unicode Bidirectional Algorithm. A bitmap
    /// font draws one glyph per character, left to right. A newline starts a line, and a tab advances
    /// to the next multiple of four spaces. A character that the font lacks is drawn as its U+FFFD
    /// glyph, or as a box. A text above 64 MiB is rejected.
    ///
    /// # Performance
    /// The batch caches the layout of each paragraph, whatever its position, colour and scale.
    #[inline]
    #[doc(alias = "draw_text")]
    pub fn text(&mut self, font: &(impl Font + ?Sized), text: &str, style: impl Into<TextStyle>) {
        let style = style.into();
        if let FontKind::Bitmap(table) = font.kind()
            && let TextStyle { wrap: None, outline: None, shadow: None, reveal: None, .. } = style
            && style.align == Align::Left
            && style.line_spacing.is_finite()
        {
            let start = Vec2::from(style.position) - self.scope.origin;
            let line = AsciiLine { start, scale: style.scale(font.metrics()), paint: style.paint };
            if self.try_draw_ascii_label(table, text, line) {
                return;
            }
        }
        self.draw_paragraphs(&FontRef(font), text, &{ style });
    }

    /// Draws spans of different colours, sizes and fonts, and inline sprites, as one text. They
    /// share baselines and wrap together. `font` and `style` apply wherever a span sets nothing.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, BitmapFont, Color, FontMetrics, Span, TextStyle, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// # let font = BitmapFont::new(FontMetrics { size: 8.0, ascent: 7.0, line_height: 9.0 });
    /// let label = [Span::new("Gold "), Span::new("120").color(Color::hex(0xffd866))];
    /// frame.spans(&font, &label, TextStyle::at([8.0, 8.0]).outline(1.0, Color::BLACK));
    /// ```
    #[doc(alias = "rich_text")]
    pub fn spans(
        &mut self,
        font: &(impl Font + ?Sized),
        spans: &[Span<'_>],
        style: impl Into<TextStyle>,
    ) {
        self.draw_spans(&FontRef(font), spans, &style.into());
    }

    #[inline(never)]
    fn draw_paragraphs(&mut self, font: &impl Font, text: &str, style: &TextStyle) {
        let metrics = font.metrics();
        let scale = style.scale(metrics);
        let options = style.to_layout_options(scale);
        if !self.validate_text(style, scale, text.len()) {
            return;
        }
        let (visible, reveal_end) = (self.visible(), style.find_reveal_end(text));
        let line_advance = f64::from(metrics.line_height * scale * style.line_spacing);
        for layer in Layer::list(style, scale) {
            let margin = metrics.line_height + MAX_OVERHANG * metrics.size + layer.outline_width;
            let margin = f64::from(margin * scale + layer.offset.y.abs());
            let (mut position, mut rest) = (Vec2::from(style.position).cast::<f64>(), Some(text));
            while let Some(remaining_text) = rest {
                let (paragraph, start);
                (start, (paragraph, rest)) =
                    (text.len() - remaining_text.len(), split_paragraph(remaining_text));
                let (is_above, is_below) =
                    (position.y + margin <= visible.min.y, position.y - margin >= visible.max.y);
                if start >= reveal_end || is_below && line_advance >= 0.0 {
                    break;
                }
                let reveal_end = reveal_end - start;
                let is_plain = layer.outline_width == 0.0 && reveal_end >= paragraph.len();
                // Without wrapping, the height of a paragraph is known without its layout.
                let is_done = paragraph.is_empty()
                    || options.wrap.is_none() && (is_above || is_below)
                    || is_plain
                        && self.try_draw_ascii_paragraph(
                            font,
                            paragraph,
                            (position, scale),
                            &layer,
                            options,
                        );
                position.y += match is_done {
                    true => line_advance,
                    false => self.draw_paragraph(
                        font,
                        paragraph,
                        (position, scale),
                        reveal_end,
                        &layer,
                        options,
                    ),
                };
            }
        }
    }

    /// Returns `false`, having recorded nothing, unless `text` is one line of ASCII in a bitmap font.
    #[inline]
    fn try_draw_ascii_paragraph(
        &mut self,
        font: &impl Font,
        text: &str,
        (position, scale): (Vec2<f64>, f32),
        layer: &Layer,
        options: LayoutOptions,
    ) -> bool {
        let FontKind::Bitmap(table) = font.kind() else { return false };
        let mut start = (position - self.scope.origin.cast::<f64>()).cast::<f32>() + layer.offset;
        if options.wrap.is_some() || options.align != Align::Left {
            // The limit bounds the time that a wrapped paragraph wastes here.
            let may_fit = options.wrap.is_none() || text.len() <= 64 && !text.ends_with(' ');
            let Some(width) = may_fit.then(|| measure_ascii(font, text)).flatten() else {
                return false;
            };
            if options.wrap.is_some_and(|wrap| width > wrap * WIDTH_TOLERANCE) {
                return false;
            }
            start.x += options.compute_indent(width) * scale;
        }
        self.try_draw_ascii_line(table, text, AsciiLine { start, scale, paint: layer.paint })
    }

    /// Returns the distance to the top of the next paragraph.
    fn draw_paragraph(
        &mut self,
        font: &dyn Font,
        text: &str,
        (position, scale): (Vec2<f64>, f32),
        reveal_end: usize,
        layer: &Layer,
        options: LayoutOptions,
    ) -> f64 {
        self.with_text_cache(|frame, cache| {
            let CachedLayout { layout, is_cached } = &cache.layouts.get_layout(font, text, options);
            cache.used_cost += LayoutCache::compute_text_cost(text);
            let format = SpanFormat::new_plain(text, font);
            let text = StyledText::new_plain(text, font, &format);
            let (arena, native_size) = (&cache.layouts.arena, format.size);
            let draw = TextDraw { arena, layout, text, native_size, position, scale, reveal_end };
            let raster = draw.choose_raster_params(frame, &mut cache.raster_chooser);
            frame.draw_text_layer(&draw, layer, raster, cache.quads.select(*is_cached));
            f64::from(layout.extent.advance * scale)
        })
    }

    fn draw_spans(&mut self, font: &dyn Font, spans: &[Span<'_>], style: &TextStyle) {
        let metrics = font.metrics();
        let scale = style.scale(metrics);
        let options = style.to_layout_options(scale);
        if !self.validate_text(style, scale, spans.iter().map(|span| span.text.len()).sum()) {
            return;
        }
        if !spans.iter().all(Span::is_finite) {
            return self.reject(Error::NotFinite { parameter: "span size" });
        }
        self.with_text_cache(|frame, cache| {
            let CachedLayout { layout, is_cached } =
                &cache.layouts.get_span_layout(font, spans, scale, options);
            let LayoutCache { arena, spans: flat, .. } = &cache.layouts;
            let text = flat.with_fonts(font, SpanFonts::Borrowed(spans));
            let (position, reveal_end) =
                (Vec2::from(style.position).cast(), style.find_reveal_end(text.text));
            let draw = TextDraw {
                arena,
                layout,
                text,
                native_size: metrics.size,
                position,
                scale,
                reveal_end,
            };
            let raster = draw.choose_raster_params(frame, &mut cache.raster_chooser);
            for layer in Layer::list(style, scale) {
                cache.used_cost += cache.layouts.compute_span_cost();
                frame.draw_text_layer(&draw, &layer, raster, cache.quads.select(*is_cached));
            }
        });
    }

    /// Returns whether there may be anything to draw. It rejects invalid parameters.
    #[inline]
    fn validate_text(&mut self, style: &TextStyle, scale: f32, length: usize) -> bool {
        if length > MAX_TEXT_LENGTH {
            self.reject(Error::TextTooLong { length, limit: MAX_TEXT_LENGTH });
            return false;
        }
        let [x, y] = style.position;
        self.validate_finite("text position, size or spacing", [x, y, scale, style.line_spacing])
            && style.outline.is_none_or(|(width, _)| self.validate_finite("outline width", [width]))
            && style.shadow.is_none_or(|(offset, _)| self.validate_finite("shadow offset", offset))
            && scale > 0.0
    }

    /// Lends the batch's caches to `draw`, which may evict glyphs.
    #[inline]
    fn with_text_cache<R>(&mut self, draw: impl FnOnce(&mut Self, &mut TextCache) -> R) -> R {
        let mut cache = self.batch.text_cache.take().unwrap_or_default();
        let result = draw(self, &mut cache);
        self.batch.text_cache = Some(cache);
        self.sync_removal_count();
        result
    }
}
