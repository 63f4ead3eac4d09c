//! The versioned TOML format of a [`Document`].

mod merge;
mod recovery;

use std::borrow::Cow;

use toml::de::{DeTable, Deserializer};

pub use self::recovery::InvalidStatement;
use self::recovery::{MaskedText, TomlError};
use super::Document;

/// Far above the size of any real file.
pub const MAX_FILE_BYTES: usize = 1 << 20;
const VERSION_KEY: &str = "version";

/// Why no part of a file can be used.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    #[error("too many errors, the first at {0}")]
    TooManyErrors(InvalidStatement),
    #[error("the `{VERSION_KEY}` key is missing or invalid")]
    NoVersion,
    #[error("the file exceeds {MAX_FILE_BYTES} bytes")]
    TooLarge,
    #[error("written by a newer onedraw, in format version {0}")]
    NewerVersion(i64),
}

impl ParseError {
    pub fn is_newer_version(&self) -> bool {
        matches!(self, Self::NewerVersion(_))
    }
}

#[derive(Default)]
pub struct ParsedFile<D> {
    /// Deserialized from the valid statements only.
    pub value: D,
    pub source: SourceText,
}

#[derive(Default)]
pub struct SourceText {
    pub bytes: Vec<u8>,
    /// In line order.
    pub invalid_statements: Vec<InvalidStatement>,
    masked_text: MaskedText,
    uses_crlf: bool,
}

/// Parses a file, skipping its invalid statements.
pub fn parse<D: Document>(bytes: Vec<u8>) -> Result<ParsedFile<D>, ParseError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ParseError::TooLarge);
    }
    let text = decode::<D>(&bytes);
    let (mut masked_text, uses_crlf) = (MaskedText::new(&text), text.contains("\r\n"));
    let (result, invalid_statements) =
        masked_text.parse_with_recovery(deserialize::<D>).map_err(ParseError::TooManyErrors)?;
    let source = SourceText { bytes, invalid_statements, masked_text, uses_crlf };
    Ok(ParsedFile { value: result?, source })
}

impl<D: Document> ParsedFile<D> {
    /// Applies `change` to the value, and returns the file's new text.
    pub fn update(&mut self, change: impl FnOnce(&mut D)) -> String {
        let old_text = serialize(&self.value);
        change(&mut self.value);
        let new_text = serialize(&self.value);
        if !D::IS_USER_EDITED || self.source.bytes.is_empty() {
            return new_text;
        }
        let SourceText { masked_text, invalid_statements, uses_crlf, .. } = &self.source;
        // A default would become a duplicate key once the user corrects an invalid line.
        let adds_defaults = invalid_statements.is_empty();
        let merged = merge::merge(&masked_text.to_string(), &old_text, &new_text, adds_defaults);
        let is_changed = |key: &str| merged.changed_keys.iter().any(|changed| changed == key);
        let mut text = masked_text.unmask(&merged.text, is_changed);
        // An invalid statement can also conflict with a table that the merge has added, and an
        // omitted key's default can depend on a value that has changed.
        if !parse::<D>(text.clone().into()).is_ok_and(|file| serialize(&file.value) == new_text) {
            let merged = merge::merge(&masked_text.to_string(), &old_text, &new_text, true);
            text = masked_text.unmask(&merged.text, |_| true);
        }
        if *uses_crlf { text.replace('\n', "\r\n") } else { text }
    }
}

/// Honours a byte order mark.
fn decode<D: Document>(bytes: &[u8]) -> Cow<'_, str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => text,
        // The default encoding of older Windows editors.
        _ if D::IS_USER_EDITED => encoding_rs::WINDOWS_1252.decode(bytes).0,
        // TOML forbids NUL, so this invalidates only the statements with malformed UTF-8.
        (text, ..) => text.replace(char::REPLACEMENT_CHARACTER, "\0").into(),
    }
}

/// The outer error concerns one statement, and the inner error the whole file.
fn deserialize<D: Document>(text: &str) -> Result<Result<D, ParseError>, TomlError> {
    let mut table = DeTable::parse(text)?;
    match table.get_mut().remove(VERSION_KEY) {
        None if D::IS_USER_EDITED => {}
        None => return Ok(Err(ParseError::NoVersion)),
        Some(version) => {
            let integer = version.get_ref().as_integer();
            match integer.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok()) {
                Some(number) if number == D::VERSION => {}
                Some(number) if number > D::VERSION => {
                    return Ok(Err(ParseError::NewerVersion(number)));
                }
                _ => {
                    let message = format!("expected `{VERSION_KEY} = {}`", D::VERSION);
                    return Err(TomlError { offset: version.span().start, message });
                }
            }
        }
    }
    Ok(Ok(D::deserialize(Deserializer::from(table))?))
}

fn serialize<D: Document>(value: &D) -> String {
    let body = toml::to_string(value).expect("a document serializes to a TOML table");
    format!("{VERSION_KEY} = {}\n\n{body}", D::VERSION)
}
