//! An element tree for XML files, and for Tiled's JSON. It follows the XML structure, to which JSON is
//! converted.
//!
//! The `tiled` crate is not used because it reads only XML, reports no line numbers, has no
//! allocation limits, and depends on a C zstd.

pub(super) mod json;
pub(super) mod xml;

use std::borrow::Cow;
use std::fmt::Display;

use super::map::Map;
use crate::Color;
use crate::formats::{Asset, Cause, Error};

pub(super) type ParseResult<T> = Result<T, ParseError>;

/// An error at a byte offset.
pub(super) struct ParseError {
    offset: usize,
    cause: Cause,
}

impl ParseError {
    fn new(offset: usize, cause: impl Into<Cause>) -> Self {
        Self { offset, cause: cause.into() }
    }

    /// Converts the offset to a line and column in `text`, the contents of `file`.
    pub fn into_file_error(self, text: &str, file: &Asset) -> Error {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let (line, start) = before.split('\n').enumerate().last().unwrap_or_default();
        file.error(self.cause).at(format!(
            "line {}, column {}",
            line + 1,
            start.chars().count() + 1
        ))
    }
}

/// Enforces the element and nesting limits across all of one map's files.
#[derive(Default)]
pub(super) struct ElementCounter(u64);

impl ElementCounter {
    fn create_element<'a>(
        &mut self,
        name: &'a str,
        offset: usize,
        depth: usize,
    ) -> ParseResult<Element<'a>> {
        self.0 += 1;
        Cause::check_limit(depth as u64, Map::MAX_NESTING, "levels of nesting")
            .and(Cause::check_limit(self.0, Map::MAX_ELEMENTS, "elements"))
            .map_err(|cause| ParseError::new(offset, cause))?;
        Ok(Element { name, offset, ..Element::default() })
    }
}

#[derive(Default)]
pub(super) struct Element<'a> {
    pub name: &'a str,
    pub children: Vec<Self>,
    /// The text content. Cells that are not base64 are normalised to comma-separated ids.
    pub text: Cow<'a, str>,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
    offset: usize,
}

/// Parses `text`, whose root must be `kind`: `map`, `tileset` or `template`.
pub(super) fn parse<'a>(
    text: &'a str,
    kind: &'a str,
    counter: &mut ElementCounter,
) -> ParseResult<Element<'a>> {
    let root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, counter)?,
        Some('{') => json::parse(text, kind, counter)?,
        _ => return Err(ParseError::new(0, Cause::malformed("neither XML nor JSON"))),
    };
    if root.name != kind {
        return Err(
            root.malformed(format!("expected a Tiled {kind}, found {}", quote_excerpt(root.name)))
        );
    }
    Ok(root)
}

/// A type that can be parsed from an attribute.
pub(super) trait Attribute: Sized {
    const EXPECTED: &str;

    fn parse(text: &str) -> Option<Self>;
}

impl<'a> Element<'a> {
    pub fn error(&self, cause: impl Into<Cause>) -> ParseError {
        ParseError::new(self.offset, cause)
    }

    pub fn malformed(&self, reason: impl Display) -> ParseError {
        self.error(Cause::malformed(reason))
    }

    pub fn find_child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// An attribute's text. An empty one counts as absent.
    pub fn get_str(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(name, _)| *name == key);
        found.map(|(_, value)| &**value).filter(|value| !value.is_empty())
    }

    pub fn get_string(&self, key: &str) -> String {
        self.get_str(key).unwrap_or_default().to_owned()
    }

    pub fn get<T: Attribute>(&self, key: &str) -> ParseResult<Option<T>> {
        let parse = |text: &str| {
            let describe_error =
                || format!("{key} is {}, which is not {}", quote_excerpt(text), T::EXPECTED);
            T::parse(text.trim()).ok_or_else(|| self.malformed(describe_error()))
        };
        self.get_str(key).map(parse).transpose()
    }

    pub fn get_or<T: Attribute>(&self, key: &str, default: T) -> ParseResult<T> {
        Ok(self.get(key)?.unwrap_or(default))
    }

    pub fn require<T: Attribute>(&self, key: &str) -> ParseResult<T> {
        self.get(key)?.ok_or_else(|| self.malformed(format!("the {} has no {key}", self.name)))
    }

    pub fn get_pair_or<T: Attribute>(
        &self,
        [x, y]: [&str; 2],
        [a, b]: [T; 2],
    ) -> ParseResult<[T; 2]> {
        Ok([self.get_or(x, a)?, self.get_or(y, b)?])
    }

    pub fn require_pair<T: Attribute>(&self, [x, y]: [&str; 2]) -> ParseResult<[T; 2]> {
        Ok([self.require(x)?, self.require(y)?])
    }

    /// Looks up attribute `key` in `variants`. The first variant is the default.
    pub fn get_enum<T: Copy>(&self, key: &str, variants: &[(&str, T)]) -> ParseResult<T> {
        let word = self.get_str(key).unwrap_or(variants[0].0);
        let found = variants.iter().find(|(name, _)| *name == word).map(|variant| variant.1);
        found
            .ok_or_else(|| self.error(Cause::Unsupported(format!("{key} {}", quote_excerpt(word)))))
    }

    fn set(&mut self, key: &'a str, value: impl Into<Cow<'a, str>>) {
        self.attributes.push((key, value.into()));
    }
}

/// The byte offset of `slice`, which must be a subslice of `file`.
pub(super) fn offset_in(file: &str, slice: &[u8]) -> usize {
    slice.as_ptr().addr() - file.as_ptr().addr()
}

/// Quotes the first 40 bytes of `text`, for an error message.
pub(super) fn quote_excerpt(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(40)])
}

impl Attribute for f64 {
    const EXPECTED: &str = "a number";

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &Self| number.is_finite())
    }
}

impl Attribute for i64 {
    const EXPECTED: &str = "an integer";

    /// Some JSON writers put `.0` after every number.
    fn parse(text: &str) -> Option<Self> {
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    }
}

impl Attribute for i32 {
    const EXPECTED: &str = "a 32-bit integer";

    fn parse(text: &str) -> Option<Self> {
        i64::parse(text)?.try_into().ok()
    }
}

impl Attribute for u32 {
    const EXPECTED: &str = "an integer from 0 to 4294967295";

    fn parse(text: &str) -> Option<Self> {
        i64::parse(text)?.try_into().ok()
    }
}

impl Attribute for bool {
    const EXPECTED: &str = "true or false";

    fn parse(text: &str) -> Option<Self> {
        match text {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        }
    }
}

impl Attribute for Color {
    const EXPECTED: &str = "a colour as #RRGGBB or #AARRGGBB";

    fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Self::rgb(r, g, b)),
            8 => Some(Self::rgba(r, g, b, a)),
            _ => None,
        }
    }
}
