//! Retained text.

use super::arguments::{Out, read_array};
use super::context::{Context, od_context};
use super::error::{Result, od_result};
use super::handle::{od_font, od_text_layout};
use super::text::{od_span, od_text_style, read_style};
use super::value::{od_color, od_rect, od_vec2};
use crate::TextLayout;

/// The size of a layout.
#[repr(C)]
pub struct od_text_layout_info {
    /// The width of the longest line, and the total height.
    pub size: od_vec2,
    pub line_count: usize,
    /// The bytes in the text of all spans. An inline sprite counts as 3.
    pub text_length: usize,
}

/// What is at a point of a layout.
#[repr(C)]
pub struct od_text_hit {
    /// The byte index of the nearest caret position.
    pub text_index: usize,
    /// The index of the span under the point, if `has_span`.
    pub span_index: usize,
    pub has_span: bool,
}

/// A caret position.
#[repr(C)]
pub struct od_caret {
    /// It has no width, and is as high as the line.
    pub rect: od_rect,
    /// The byte indices of the adjacent caret positions, in logical order.
    pub previous_index: usize,
    pub next_index: usize,
}

/// Lays out spans as `od_draw_spans` would. The layout keeps its own copy of the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_text_layout(
    context: od_context,
    font: od_font,
    spans: *const od_span,
    count: usize,
    style: Option<&od_text_style>,
    out: Out<od_text_layout>,
) -> od_result {
    context.output(out, |Context { objects, .. }| {
        // SAFETY: the contract makes `spans` an array of `count`.
        let (spans, style) = (unsafe { read_array(spans, count, "spans") }?, read_style(style)?);
        let layout = objects.with_spans(font, spans, |font, spans| {
            TextLayout::new(font, spans.iter().copied(), style)
        })??;
        objects.text_layouts.insert(layout)
    })
}

/// Frees a layout.
#[unsafe(no_mangle)]
pub extern "C" fn od_destroy_text_layout(context: od_context, layout: od_text_layout) -> od_result {
    context.run(|context| context.objects.text_layouts.destroy(layout))
}

/// Draws a layout, moved by `offset`.
#[unsafe(no_mangle)]
pub extern "C" fn od_draw_text_layout(
    context: od_context,
    layout: od_text_layout,
    offset: od_vec2,
) -> od_result {
    context.draw(|frame, objects| {
        objects.text_layouts.get(layout).map(|layout| frame.text_layout(layout, offset))
    })
}

/// Changes a layout's colour.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_text_layout_color(
    context: od_context,
    layout: od_text_layout,
    color: od_color,
) -> od_result {
    context.run(|context| {
        context.objects.text_layouts.get_mut(layout).map(|layout| layout.set_color(color))
    })
}

/// Draws only the first `character_count` characters from now on, and gets whether those are all.
/// `is_complete` may be `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_reveal_text_layout(
    context: od_context,
    layout: od_text_layout,
    character_count: usize,
    is_complete: Out<bool>,
) -> od_result {
    context.run(|context| {
        let layout = context.objects.text_layouts.get_mut(layout)?;
        is_complete.write_if_present(layout.set_reveal(character_count));
        Ok(())
    })
}

/// Gets the size of a layout.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_text_layout_info(
    context: od_context,
    layout: od_text_layout,
    out: Out<od_text_layout_info>,
) -> od_result {
    context.output(out, |context| {
        let layout = context.objects.text_layouts.get(layout)?;
        let (line_count, text_length) = (layout.line_count(), layout.text().len());
        Ok(od_text_layout_info { size: layout.size().into(), line_count, text_length })
    })
}

/// Gets the caret position and the span at `point`, in the coordinates of the style's position.
#[unsafe(no_mangle)]
pub extern "C" fn od_hit_test_text_layout(
    context: od_context,
    layout: od_text_layout,
    point: od_vec2,
    out: Out<od_text_hit>,
) -> od_result {
    context.output(out, |context| {
        let layout = context.objects.text_layouts.get(layout)?;
        let span_index = layout.find_span(point);
        Ok(od_text_hit {
            text_index: layout.hit_test(point),
            span_index: span_index.unwrap_or(0),
            has_span: span_index.is_some(),
        })
    })
}

/// Gets the caret before the character at the byte index `text_index`.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_caret(
    context: od_context,
    layout: od_text_layout,
    text_index: usize,
    out: Out<od_caret>,
) -> od_result {
    context.output(out, |context| {
        let layout = context.objects.text_layouts.get(layout)?;
        Ok(od_caret {
            rect: layout.get_caret(text_index).into(),
            previous_index: layout.find_previous_caret(text_index),
            next_index: layout.find_next_caret(text_index),
        })
    })
}

/// Writes up to `capacity` of the rectangles that cover the bytes from `start_index` to before
/// `end_index` to `rects`, and gets how many there are in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_get_selection(
    context: od_context,
    layout: od_text_layout,
    start_index: usize,
    end_index: usize,
    rects: Out<od_rect>,
    capacity: usize,
    out: Out<usize>,
) -> od_result {
    context.output(out, |context| {
        let layout = context.objects.text_layouts.get(layout)?;
        let select = || layout.get_selection(start_index..end_index).map(od_rect::from);
        let count = select().count();
        // SAFETY: the contract makes `rects` an array of `capacity`.
        unsafe { rects.fill_array(capacity, count.min(capacity), || Result::Ok(select())) }?;
        Ok(count)
    })
}
