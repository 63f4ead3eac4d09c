//! Text.

use std::ffi::c_char;
use std::mem;

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::arguments::{
    CText, Out, Unchecked, apply_default, convert_enum, copy_or_zero, decode_utf8, filter_nonzero,
    read_array,
};
use super::atlas::od_sprite;
use super::context::od_context;
use super::error::{Result, od_result};
use super::font::AnyFont;
use super::handle::{Objects, od_font};
use super::table::Table;
use super::value::{od_color, od_vec2};
use crate::{Align, SharedFont, Span, TextStyle};

/// The alignment of lines, about the text's position or within its wrap width.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_align {
    Left,
    Center,
    Right,
}

convert_enum!(od_align => Align: Left, Center, Right);

/// The position, size, colour and layout of a text. Each function takes `NULL` for the defaults.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_text_style {
    /// The top of the first line.
    pub position: od_vec2,
    /// The default is the font's own size.
    pub size: f32,
    /// Its alpha fades the whole text. The default is white.
    pub color: od_color,
    pub align: Unchecked<od_align>,
    /// By default lines do not wrap.
    pub wrap_width: f32,
    /// Multiplies the distance between lines. The default is 1.
    pub line_spacing: f32,
    /// By default there is no outline.
    pub outline_width: f32,
    pub outline_color: od_color,
    pub shadow_offset: od_vec2,
    /// By default there is no shadow.
    pub shadow_color: od_color,
    /// With `has_reveal_count`, only this many characters are drawn, as for a typewriter effect.
    pub reveal_count: usize,
    pub has_reveal_count: bool,
    /// Makes a zero `size` or `color` mean zero. Set it if an animation can reach that value.
    pub disable_defaults: bool,
}

#[inline]
pub fn read_style(style: Option<&od_text_style>) -> Result<TextStyle> {
    let desc = copy_or_zero(style);
    let mut style = TextStyle::at(desc.position)
        .color(apply_default(desc.color, od_color::WHITE, desc.disable_defaults))
        .align(desc.align.read("align")?.into())
        .line_spacing(filter_nonzero(desc.line_spacing).unwrap_or(1.0));
    if desc.size != 0.0 || desc.disable_defaults {
        style = style.size(desc.size);
    }
    if desc.wrap_width != 0.0 {
        style = style.wrap(desc.wrap_width);
    }
    if desc.outline_width != 0.0 {
        style = style.outline(desc.outline_width, desc.outline_color);
    }
    if desc.shadow_color.a != 0 {
        style = style.shadow(desc.shadow_offset, desc.shadow_color);
    }
    Ok(if desc.has_reveal_count { style.reveal(desc.reveal_count) } else { style })
}

/// A part of a text, or an inline sprite. What is zero comes from the text's font and style.
#[repr(C)]
pub struct od_span {
    pub text: CText,
    /// Replaces `text`. It is as high as the span's size.
    pub sprite: od_sprite,
    pub font: od_font,
    pub size: f32,
    pub color: od_color,
}

impl od_span {
    fn read<'a>(&'a self, fonts: &'a Table<od_font>) -> Result<Span<'a>> {
        let mut span = match self.sprite.to_optional() {
            Some(sprite) => Span::sprite(sprite),
            None => Span::new(self.text.read("text")?),
        };
        if let Some(font) = fonts.get_optional(self.font)?.map(AnyFont::as_dyn) {
            span = span.font(font);
        }
        if self.size != 0.0 {
            span = span.size(self.size);
        }
        Ok(filter_nonzero(self.color).map_or(span, |color| span.color(color)))
    }
}

impl Objects {
    /// Calls `body` with the font and the converted `spans`.
    pub fn with_spans<T>(
        &mut self,
        font: od_font,
        spans: &[od_span],
        body: impl FnOnce(&dyn SharedFont, &[Span<'_>]) -> T,
    ) -> Result<T> {
        let font = self.fonts.get(font)?.as_dyn();
        let mut converted: Vec<Span<'_>> = mem::take(&mut self.buffers.spans);
        for span in spans {
            converted.push(span.read(&self.fonts)?);
        }
        let result = body(font, &converted);
        converted.clear();
        // Collecting in place changes the lifetime and keeps the allocation.
        self.buffers.spans = converted.into_iter().map(|_| Span::new("")).collect();
        Ok(result)
    }
}

/// Draws text. A newline starts a line. A TrueType font shapes it and orders it by Unicode's rules.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_text(
    context: od_context,
    font: od_font,
    text: CText,
    style: Option<&od_text_style>,
) -> od_result {
    context.draw(|frame, objects| {
        frame.text(objects.fonts.get(font)?.as_dyn(), text.read("text")?, read_style(style)?);
        Ok(())
    })
}

/// As `od_draw_text`, for `length` bytes that need no NUL terminator, such as a `std::string_view`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_text_bytes(
    context: od_context,
    font: od_font,
    text: *const c_char,
    length: usize,
    style: Option<&od_text_style>,
) -> od_result {
    context.draw(|frame, objects| {
        // SAFETY: the contract makes `text` an array of `length`.
        let text = decode_utf8(unsafe { read_array(text.cast(), length, "text") }?, "text")?;
        frame.text(objects.fonts.get(font)?.as_dyn(), text, read_style(style)?);
        Ok(())
    })
}

/// Draws spans as one text. They share baselines and wrap together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_draw_spans(
    context: od_context,
    font: od_font,
    spans: *const od_span,
    count: usize,
    style: Option<&od_text_style>,
) -> od_result {
    context.draw(|frame, objects| {
        // SAFETY: the contract makes `spans` an array of `count`.
        let (spans, style) = (unsafe { read_array(spans, count, "spans") }?, read_style(style)?);
        objects.with_spans(font, spans, |font, spans| frame.spans(font, spans, style))
    })
}

/// Gets the width of a text's longest line, and its total height.
#[unsafe(no_mangle)]
pub extern "C" fn od_measure_text(
    context: od_context,
    font: od_font,
    text: CText,
    style: Option<&od_text_style>,
    out: Out<od_vec2>,
) -> od_result {
    context.output(out, |context| {
        let font = context.objects.fonts.get(font)?.as_dyn();
        Ok(read_style(style)?.measure(font, text.read("text")?).into())
    })
}

/// As `od_measure_text`, for what `od_draw_spans` draws.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_measure_spans(
    context: od_context,
    font: od_font,
    spans: *const od_span,
    count: usize,
    style: Option<&od_text_style>,
    out: Out<od_vec2>,
) -> od_result {
    context.output(out, |context| {
        // SAFETY: the contract makes `spans` an array of `count`.
        let (spans, style) = (unsafe { read_array(spans, count, "spans") }?, read_style(style)?);
        context
            .objects
            .with_spans(font, spans, |font, spans| style.measure_spans(font, spans).into())
    })
}
