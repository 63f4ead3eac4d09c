//! Text position, size, colour and layout options.

use super::face::FontRef;
use super::layout::LayoutOptions;
use super::measure::{measure_paragraph, with_measuring_cache};
use super::{Font, FontMetrics, Span};
use crate::{Color, Paint};

/// The horizontal alignment of lines, relative to the text's position or within its wrap width. It
/// does not depend on the direction of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Left-aligned.
    #[default]
    Left,
    /// Centred.
    Center,
    /// Right-aligned.
    Right,
}

/// The position, size, colour and layout of a text. A position converts to it.
///
/// ```
/// # use onedraw::{Align, Color, TextStyle};
/// let caption = TextStyle::at([20.0, 400.0])
///     .size(18.0)
///     .color(Color::hex(0xffd866))
///     .outline(2.0, Color::BLACK)
///     .wrap(600.0)
///     .align(Align::Center);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TextStyle {
    pub(super) position: [f32; 2],
    pub(super) paint: Paint,
    pub(super) align: Align,
    pub(super) wrap: Option<f32>,
    size: Option<f32>,
    pub(super) line_spacing: f32,
    pub(super) outline: Option<(f32, Paint)>,
    pub(super) shadow: Option<([f32; 2], Paint)>,
    /// In characters.
    pub(super) reveal: Option<usize>,
}

impl TextStyle {
    /// White text at the font's native size, with the top of its first line at `position`.
    #[inline]
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        Self {
            position: position.into(),
            paint: Color::WHITE.into(),
            align: Align::Left,
            wrap: None,
            size: None,
            line_spacing: 1.0,
            outline: None,
            shadow: None,
            reveal: None,
        }
    }

    /// The font's size in the frame's units.
    #[inline]
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The text's colour, which tints a bitmap font. Its alpha fades the whole text: the outline, the
    /// shadow, spans, inline sprites and colour emoji too.
    #[inline]
    pub fn color(self, paint: impl Into<Paint>) -> Self {
        Self { paint: paint.into(), ..self }
    }

    /// Sets the horizontal alignment.
    #[inline]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Wraps lines to `width`: at line break opportunities, or inside a word that is too long.
    /// Trailing spaces do not count towards a wrapped line's width.
    #[inline]
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Multiplies the distance between lines.
    #[inline]
    pub fn line_spacing(self, line_spacing: f32) -> Self {
        Self { line_spacing, ..self }
    }

    /// Surrounds the glyphs with a border, `width` units wide. It does not change the layout.
    #[inline]
    #[doc(alias = "stroke")]
    pub fn outline(self, width: f32, paint: impl Into<Paint>) -> Self {
        Self { outline: Some((width, paint.into())), ..self }
    }

    /// Draws a copy of the glyphs and their outline beneath them, moved by `offset`.
    #[inline]
    pub fn shadow(self, offset: impl Into<[f32; 2]>, paint: impl Into<Paint>) -> Self {
        Self { shadow: Some((offset.into(), paint.into())), ..self }
    }

    /// Draws only the first `character_count` characters, at the positions that they have in the
    /// whole text. A ligature, or a letter with its marks, appears with its first character.
    #[inline]
    #[doc(alias = "typewriter")]
    pub fn reveal(self, character_count: usize) -> Self {
        Self { reveal: Some(character_count), ..self }
    }

    /// The width of the longest line of `text` in this style, and the total height.
    pub fn measure(&self, font: &(impl Font + ?Sized), text: &str) -> [f32; 2] {
        let (metrics, font) = (font.metrics(), &FontRef(font));
        let scale = self.scale(metrics);
        let options = self.to_layout_options(scale);
        let (mut width, mut top, mut bottom) = (0.0_f32, 0.0, 0.0);
        for paragraph in text.split('\n') {
            let extent = measure_paragraph(font, paragraph, options);
            (width, bottom) = (width.max(extent.size[0]), top + f64::from(extent.size[1]));
            top += f64::from(extent.advance);
        }
        [width * scale, bottom as f32 * scale]
    }

    /// As [`measure`](Self::measure), for what [`Frame::spans`](crate::Frame::spans) draws.
    pub fn measure_spans(&self, font: &(impl Font + ?Sized), spans: &[Span<'_>]) -> [f32; 2] {
        let (metrics, font) = (font.metrics(), &FontRef(font));
        let scale = self.scale(metrics);
        let options = self.to_layout_options(scale);
        let layout = with_measuring_cache(font, |cache| {
            cache.get_span_layout(font, spans, scale, options).layout
        });
        layout.extent.size.map(|length| length * scale)
    }

    /// From layout units, which are pixels at the font's native size, to the frame's units.
    #[inline]
    pub(super) fn scale(&self, metrics: FontMetrics) -> f32 {
        self.size.map_or(1.0, |size| size / metrics.size)
    }

    #[inline]
    pub(super) fn to_layout_options(self, scale: f32) -> LayoutOptions {
        let wrap = self.wrap.map(|width| width / scale);
        LayoutOptions { wrap, align: self.align, line_spacing: self.line_spacing }
    }

    /// The byte index of the first character of `text` that is not revealed.
    pub(super) fn find_reveal_end(&self, text: &str) -> usize {
        let first_hidden = self.reveal.and_then(|count| text.char_indices().nth(count));
        first_hidden.map_or(text.len(), |(index, _)| index)
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::at([0.0; 2])
    }
}

impl<P: Into<[f32; 2]>> From<P> for TextStyle {
    #[inline]
    fn from(position: P) -> Self {
        Self::at(position)
    }
}
