//! Parsers for BMFont's text and XML syntaxes, which have the same tags and attributes.
//!
//! Exporters add attributes, leave some empty and write fractional lengths, so only the attributes
//! that are used are validated.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::descriptor::{DistanceField, FontDescriptor, GlyphDescriptor};
use crate::formats::{Asset, Cause, Result};

/// A 1-based line number and the error on that line.
type LineError = (usize, Cause);

pub(super) fn read(file: &Asset) -> Result<FontDescriptor> {
    let (text, mut builder) = (file.text()?, DescriptorBuilder::default());
    let read = if text.trim_start().starts_with('<') { read_xml } else { read_text };
    read(&text, &mut builder)
        .map_err(|(line, cause)| file.error(cause).at(format_args!("line {line}")))?;
    builder.finish().map_err(|cause| file.error(cause))
}

fn read_text(text: &str, builder: &mut DescriptorBuilder) -> Result<(), LineError> {
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let (tag, mut rest) = split_word(line.trim_start());
        let mut attributes = Vec::new();
        while let Some((before, after)) = rest.split_once('=') {
            let value;
            (value, rest) =
                after.strip_prefix('"').map_or_else(|| split_unquoted(after), split_quoted);
            attributes.push((before.split_whitespace().last().unwrap_or_default(), value.into()));
        }
        builder.add_element(tag, &Attributes(attributes)).map_err(|cause| (number, cause))?;
    }
    Ok(())
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Splits after an unquoted value. A number may run into the next key, as in `id=128512x=12`.
fn split_unquoted(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.,".contains(c));
    let number = &text[..text.len() - rest.len()];
    if !number.is_empty() && starts_with_key(rest) { (number, rest) } else { split_word(text) }
}

/// Splits at the closing quote. Values are not escaped, as in `letter="""`, so that is the first
/// quote followed by whitespace, the next key or the end of the line.
fn split_quoted(text: &str) -> (&str, &str) {
    let mut splits = text.match_indices('"').map(|(index, _)| (&text[..index], &text[index + 1..]));
    let is_value_end =
        |rest: &str| rest.chars().next().is_none_or(char::is_whitespace) || starts_with_key(rest);
    splits.find(|(_, rest)| is_value_end(rest)).unwrap_or((text, ""))
}

fn starts_with_key(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    rest.len() < text.len() && rest.starts_with('=')
}

fn read_xml(text: &str, builder: &mut DescriptorBuilder) -> Result<(), LineError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        let added = match reader.read_event() {
            Ok(Event::Start(element)) => {
                depth += 1;
                add_xml_element(builder, &element)
            }
            Ok(Event::End(_)) => {
                depth -= 1;
                Ok(())
            }
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => Err(Cause::malformed("the file is truncated")),
            Ok(_) => Ok(()),
            Err(error) => Err(Cause::from_xml(error)),
        };
        added.map_err(|cause| {
            let read = text.bytes().take(reader.buffer_position() as usize);
            (read.filter(|&byte| byte == b'\n').count() + 1, cause)
        })?;
    }
}

fn add_xml_element(builder: &mut DescriptorBuilder, element: &BytesStart<'_>) -> Result<(), Cause> {
    // Skips invalid attributes such as `letter="&"`. A required one is then reported as missing.
    let mut attributes = element.attributes();
    let attributes = attributes.with_checks(false).flatten().filter_map(|attribute| {
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
        Some((attribute.key.into_inner(), value))
    });
    builder.add_element(element.name().into_inner(), &Attributes(attributes.collect()))
}

struct Attributes<'a>(Vec<(&'a str, Cow<'a, str>)>);

impl Attributes<'_> {
    fn get_text(&self, key: &str) -> Option<&str> {
        let value = self.0.iter().find(|(name, _)| *name == key);
        value.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    fn get_number(&self, key: &str) -> Result<f64, Cause> {
        let text =
            self.get_text(key).ok_or_else(|| Cause::malformed(format!("{key} is missing")))?;
        let number = text.parse().ok().filter(|number: &f64| number.abs() <= u32::MAX.into());
        number.ok_or_else(|| Cause::malformed(format!("{key}={text} is not a valid number")))
    }

    fn get_number_or_zero(&self, key: &str) -> Result<f64, Cause> {
        self.get_text(key).map_or(Ok(0.0), |_| self.get_number(key))
    }

    fn get_length(&self, key: &str) -> Result<u32, Cause> {
        match self.get_number(key)? {
            negative @ ..0.0 => Err(Cause::malformed(format!("{key}={negative} is negative"))),
            number => Ok(number.round() as u32),
        }
    }
}

fn read_distance_field(attributes: &Attributes<'_>) -> Result<DistanceField, Cause> {
    let is_multichannel = match attributes.get_text("fieldType") {
        Some("sdf" | "psdf") => false,
        Some("msdf" | "mtsdf") => true,
        Some(other) => return Err(Cause::Unsupported(format!("fieldType={other}"))),
        None => return Err(Cause::malformed("fieldType is missing")),
    };
    let (range, ranges) = (attributes.get_number("distanceRange")? as f32, DistanceField::RANGES);
    match ranges.contains(&range) {
        true => Ok(DistanceField { is_multichannel, range }),
        false => Err(Cause::malformed(format!("distanceRange={range} is outside {ranges:?}"))),
    }
}

#[derive(Default)]
struct DescriptorBuilder {
    font: FontDescriptor,
    declared_glyph_count: usize,
    declared_kerning_count: usize,
}

impl DescriptorBuilder {
    fn add_element(&mut self, tag: &str, attributes: &Attributes<'_>) -> Result<(), Cause> {
        let font = &mut self.font;
        match tag {
            "info" => {
                font.size = attributes.get_number_or_zero("size")? as f32;
                font.has_outline = attributes.get_number_or_zero("outline")? > 0.0;
            }
            "common" => {
                font.line_height = attributes.get_number("lineHeight")? as f32;
                font.base = attributes.get_number_or_zero("base")? as f32;
                font.is_packed = attributes.get_number_or_zero("packed")? != 0.0;
                font.alpha_content = attributes.get_number_or_zero("alphaChnl")? as u32;
            }
            "page" => {
                let name = attributes.get_text("file").unwrap_or_default();
                font.pages.insert(attributes.get_number_or_zero("id")? as u32, name.to_owned());
            }
            "char" => font.glyphs.push(GlyphDescriptor {
                id: attributes.get_number("id")? as i64,
                region: [
                    attributes.get_length("x")?,
                    attributes.get_length("y")?,
                    attributes.get_length("width")?,
                    attributes.get_length("height")?,
                ]
                .into(),
                offset: [
                    attributes.get_number("xoffset")? as f32,
                    attributes.get_number("yoffset")? as f32,
                ],
                advance: attributes.get_number("xadvance")? as f32,
                page: attributes.get_number_or_zero("page")? as u32,
                channel_mask: attributes.get_number_or_zero("chnl")? as u32,
            }),
            "kerning" => {
                let pair = [
                    attributes.get_number("first")? as i64,
                    attributes.get_number("second")? as i64,
                ];
                font.kernings.push((pair, attributes.get_number("amount")? as f32));
            }
            "chars" => self.declared_glyph_count = attributes.get_number_or_zero("count")? as usize,
            "kernings" => {
                self.declared_kerning_count = attributes.get_number_or_zero("count")? as usize
            }
            "distanceField" => font.distance_field = Some(read_distance_field(attributes)?),
            _ => {}
        }
        Ok(())
    }

    /// Detects a text file truncated between lines by its declared counts. Tolerates an off-by-one
    /// count, which exporters write.
    fn finish(self) -> Result<FontDescriptor, Cause> {
        for (element_name, declared, actual) in [
            ("chars", self.declared_glyph_count, self.font.glyphs.len()),
            ("kernings", self.declared_kerning_count, self.font.kernings.len()),
        ] {
            if actual + 1 < declared {
                let reason = format!(
                    "found {actual} of {declared} declared {element_name}; is the file truncated?"
                );
                return Err(Cause::Malformed(reason));
            }
        }
        Ok(self.font)
    }
}
