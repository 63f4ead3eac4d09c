//! Styled spans, and the flat form in which layout and drawing read them.

use super::face::{Segmenter, choose_segmenter};
use super::{Font, SharedFont};
use crate::{Paint, Sprite};

/// Stands for an inline sprite in the text.
const OBJECT_REPLACEMENT: &str = "\u{fffc}";

/// A part of a text with a colour, size or font of its own, or an inline sprite. A `&str` converts
/// to it. What it does not set comes from the text's font and [`TextStyle`](super::TextStyle).
///
/// ```
/// # use onedraw::{Color, Span, Sprite};
/// # let button = Sprite::NONE;
/// let prompt = [
///     Span::new("Press "),
///     Span::sprite(button),
///     Span::new(" to "),
///     Span::new("jump").color(Color::hex(0xffd866)).size(24.0),
/// ];
/// ```
#[derive(Clone, Copy)]
#[must_use]
#[doc(alias = "TextRun", alias = "RichText")]
pub struct Span<'a> {
    pub(super) text: &'a str,
    pub(super) font: Option<&'a dyn SharedFont>,
    size: Option<f32>,
    paint: Option<Paint>,
    sprite: Option<Sprite>,
}

impl<'a> Span<'a> {
    /// A span of `text`.
    pub const fn new(text: &'a str) -> Self {
        Self { text, font: None, size: None, paint: None, sprite: None }
    }

    /// An inline image, as high as the span's size and centred on the line. It is one character of
    /// the text, U+FFFC, and is tinted only by the span's own colour.
    pub const fn sprite(sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..Self::new(OBJECT_REPLACEMENT) }
    }

    /// Sets the colour. The alpha of the text's colour still applies, so that a text fades as one.
    pub fn color(self, paint: impl Into<Paint>) -> Self {
        Self { paint: Some(paint.into()), ..self }
    }

    /// Sets the font size, in the frame's units. A line is as high as its largest span.
    pub const fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the font, which is scaled to the span's size.
    pub const fn font(self, font: &'a dyn SharedFont) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Whether the size, if it has one, is finite.
    pub(super) fn is_finite(&self) -> bool {
        self.size.is_none_or(f32::is_finite)
    }
}

impl<'a> From<&'a str> for Span<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl std::fmt::Debug for Span<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Span");
        fields.field("text", &self.text).field("size", &self.size).field("paint", &self.paint);
        fields.finish_non_exhaustive()
    }
}

/// The attributes of a span, apart from its font.
#[derive(Clone, Copy)]
pub(super) struct SpanFormat {
    /// The byte index after the span, in the whole text.
    pub end: usize,
    /// The font size in layout units.
    pub size: f32,
    pub paint: Option<Paint>,
    pub sprite: Option<Sprite>,
}

impl SpanFormat {
    /// The one span of a plain text.
    pub fn new_plain(text: &str, font: &dyn Font) -> Self {
        Self { end: text.len(), size: font.metrics().size, paint: None, sprite: None }
    }
}

/// The concatenated text of some spans, and the format of each.
#[derive(Default)]
pub(super) struct FlatSpans {
    pub text: String,
    /// It has at least one element after [`assign`](Self::assign).
    pub formats: Vec<SpanFormat>,
}

impl FlatSpans {
    pub fn with_fonts<'a>(
        &'a self,
        font: &'a dyn Font,
        span_fonts: SpanFonts<'a>,
    ) -> StyledText<'a> {
        StyledText { text: &self.text, formats: &self.formats, font, span_fonts }
    }

    /// Replaces the contents. `scale` converts layout units to the units of the spans' sizes.
    pub fn assign(&mut self, font: &dyn Font, spans: &[Span<'_>], scale: f32) {
        self.text.clear();
        self.formats.clear();
        let plain = SpanFormat::new_plain("", font);
        for &Span { text, size, paint, sprite, .. } in spans {
            self.text.push_str(text);
            let size = size.map_or(plain.size, |size| (size / scale).max(0.0));
            self.formats.push(SpanFormat { end: self.text.len(), size, paint, sprite });
        }
        if spans.is_empty() {
            self.formats.push(plain);
        }
    }
}

/// A text with everything that its layout depends on.
#[derive(Clone, Copy)]
pub(super) struct StyledText<'a> {
    pub text: &'a str,
    /// They cover `text`, in order.
    pub formats: &'a [SpanFormat],
    /// The font of each span that has none of its own.
    pub font: &'a dyn Font,
    pub span_fonts: SpanFonts<'a>,
}

/// The spans' own fonts, by index. It may be shorter than the list of spans.
#[derive(Clone, Copy)]
pub(super) enum SpanFonts<'a> {
    Borrowed(&'a [Span<'a>]),
    Owned(&'a [Option<Box<dyn SharedFont>>]),
}

impl<'a> StyledText<'a> {
    /// A text of one span, whose format is [`SpanFormat::new_plain`].
    pub fn new_plain(text: &'a str, font: &'a dyn Font, format: &'a SpanFormat) -> Self {
        Self {
            text,
            formats: std::slice::from_ref(format),
            font,
            span_fonts: SpanFonts::Borrowed(&[]),
        }
    }

    #[inline]
    pub fn get_font(&self, span_index: u32) -> &'a dyn Font {
        let font = match self.span_fonts {
            SpanFonts::Borrowed(spans) => spans.get(span_index as usize).and_then(|span| span.font),
            SpanFonts::Owned(fonts) => fonts.get(span_index as usize).and_then(Option::as_deref),
        };
        font.map_or(self.font, |font| font)
    }

    /// The most capable segmenter that any of the fonts has.
    pub fn choose_segmenter(&self) -> &'static dyn Segmenter {
        choose_segmenter((0..self.formats.len() as u32).map(|span_index| self.get_font(span_index)))
    }
}
