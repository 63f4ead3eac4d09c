//! XML files.

use std::borrow::Cow;

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::{Element, ElementCounter, ParseError, ParseResult, offset_in};
use crate::formats::Cause;

pub(in crate::formats) fn parse<'a>(
    text: &'a str,
    counter: &mut ElementCounter,
) -> ParseResult<Element<'a>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut stack: Vec<Element<'a>> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let to_error = |error: quick_xml::Error| ParseError::new(offset, Cause::from_xml(error));
        match (reader.read_event().map_err(to_error)?, stack.last_mut()) {
            // A layer may have millions of `<tile>` elements, so they are appended to its text as
            // CSV instead of becoming nodes.
            (Event::Start(tag), Some(cells)) if contains_cells(cells) && tag.name().0 == "tile" => {
                add_cell(&tag, cells.text.to_mut()).map_err(to_error)?;
                reader.read_to_end(tag.name()).map_err(to_error)?;
            }
            (Event::Start(tag), _) => {
                let (name, tag) = (reborrow_from(text, tag.name().0), reborrow_from(text, &tag));
                let mut element = counter.create_element(name, offset, stack.len() + 1)?;
                add_attributes(tag, &mut element).map_err(to_error)?;
                stack.push(element);
            }
            (Event::End(_), _) => match (stack.pop(), stack.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            (Event::Eof, unclosed) => {
                let name = unclosed.map_or("prologue", |element| element.name);
                return Err(ParseError::new(
                    offset,
                    Cause::malformed(format!("the file ends inside the {name}")),
                ));
            }
            (event, Some(element)) => add_text(&event, element).map_err(to_error)?,
            (_, None) => {}
        }
    }
}

fn contains_cells(element: &Element<'_>) -> bool {
    matches!(element.name, "data" | "chunk")
}

fn add_cell(tag: &BytesStart<'_>, cells: &mut String) -> quick_xml::Result<()> {
    match tag.try_get_attribute("gid")? {
        Some(id) => cells.push_str(&id.normalized_value(XmlVersion::Implicit1_0)?),
        None => cells.push('0'),
    }
    cells.push(',');
    Ok(())
}

fn add_attributes<'a>(tag: &'a str, element: &mut Element<'a>) -> quick_xml::Result<()> {
    for attribute in Attributes::new(tag, element.name.len()) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element.set(reborrow_from(tag, attribute.key.0), value);
    }
    Ok(())
}

/// Returns `slice`, a subslice of `file`, with the lifetime of `file`.
fn reborrow_from<'a>(file: &'a str, slice: &str) -> &'a str {
    &file[offset_in(file, slice.as_bytes())..][..slice.len()]
}

fn add_text<'a>(event: &Event<'a>, element: &mut Element<'a>) -> quick_xml::Result<()> {
    let text = match event {
        Event::Text(text) if contains_cells(element) => text.clone().into_inner(),
        Event::Text(text) => text.xml10_content(),
        Event::CData(text) => text.xml10_content(),
        Event::GeneralRef(name) => {
            Cow::Owned(escape::unescape(&format!("&{};", &**name))?.into_owned())
        }
        _ => return Ok(()),
    };
    let preserves_whitespace = matches!(element.name, "property" | "item" | "text");
    if preserves_whitespace || !text.trim_start().is_empty() {
        element.text += text;
    }
    Ok(())
}
