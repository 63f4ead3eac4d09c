//! Error recovery for TOML: invalid statements are masked as comments until the rest parses.
//!
//! A statement is a table header, a key-value pair, a comment or a blank line. A pair may span
//! several lines.

use std::fmt;
use std::ops::Range;

use toml::de::DeTable;

const MAX_INVALID_STATEMENTS: usize = 64;
/// Bounds the search for the end of a multi-line value.
const MAX_STATEMENT_LINES: usize = 200;
const MAX_KEY_LENGTH: usize = 40;
/// A masked line is this comment followed by the line's index. U+E000 is a private-use character.
const PLACEHOLDER_PREFIX: &str = "#\u{e000}";

/// A syntax or deserialization error at a byte offset.
pub struct TomlError {
    pub offset: usize,
    pub message: String,
}

impl From<toml::de::Error> for TomlError {
    fn from(error: toml::de::Error) -> Self {
        Self { offset: error.span().unwrap_or_default().start, message: error.message().into() }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line_number}: `{key}`: {message}")]
pub struct InvalidStatement {
    line_number: usize,
    /// The text before `=`, or else the start of the line.
    key: String,
    message: String,
}

/// TOML text that displays with a placeholder comment for each masked line.
#[derive(Default)]
pub struct MaskedText {
    lines: Vec<String>,
    /// For each masked line, the index of the first line of its statement.
    masked_by: Vec<Option<usize>>,
}

impl MaskedText {
    pub fn new(text: &str) -> Self {
        let lines: Vec<_> = text.lines().map(|line| line.trim_end_matches('\r').into()).collect();
        Self { masked_by: vec![None; lines.len()], lines }
    }

    /// Calls `parse` until it succeeds, masking the statement that causes each error.
    ///
    /// # Errors
    /// The first invalid statement, if there are more than [`MAX_INVALID_STATEMENTS`].
    pub fn parse_with_recovery<T>(
        &mut self,
        parse: impl Fn(&str) -> Result<T, TomlError>,
    ) -> Result<(T, Vec<InvalidStatement>), InvalidStatement> {
        if let Ok(value) = parse(&self.to_string()) {
            return Ok((value, Vec::new()));
        }
        let (mut statement_starts, mut invalid) = (vec![0], Vec::new());
        // Syntax errors are located per statement, because a parser reports an unclosed bracket
        // on a later, valid line.
        let mut start = 0;
        while start < self.lines.len() && invalid.len() <= MAX_INVALID_STATEMENTS {
            let (end, syntax_error) = self.scan_statement(start);
            if let Some(TomlError { message, .. }) = syntax_error {
                invalid.push((start..end, message));
            }
            statement_starts.push(end);
            start = end;
        }
        let mut errors = Vec::new();
        for (lines, message) in invalid {
            errors.extend(self.mask_statement(lines, &message, &statement_starts));
        }
        for _ in 0..MAX_INVALID_STATEMENTS {
            let text = self.to_string();
            let TomlError { offset, message } = match parse(&text) {
                Ok(value) => {
                    errors.sort_by_key(|error| error.line_number);
                    return Ok((value, errors));
                }
                Err(error) => error,
            };
            let line_index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            let next = statement_starts.partition_point(|&start| start <= line_index);
            let lines =
                statement_starts[next - 1]..statement_starts.get(next).map_or(0, |&end| end);
            errors.extend(self.mask_statement(lines, &message, &statement_starts));
        }
        Err(errors
            .into_iter()
            .min_by_key(|error| error.line_number)
            .unwrap_or_else(|| InvalidStatement::new(0, "", "the file does not match its schema")))
    }

    /// Restores the masked lines in `text`, an edited copy of this text. A statement is restored as
    /// a comment if `is_superseded` holds for the last segment of its key.
    pub fn unmask(&self, text: &str, is_superseded: impl Fn(&str) -> bool) -> String {
        let restore = |line: &str| {
            let index: usize = line.strip_prefix(PLACEHOLDER_PREFIX)?.parse().ok()?;
            let key = extract_key(&self.lines[(*self.masked_by.get(index)?)?]);
            let last_segment = key.rsplit('.').next()?.trim_matches([' ', '"', '\'']);
            let prefix = if is_superseded(last_segment) { "# " } else { "" };
            Some(format!("{prefix}{}", self.lines[index]))
        };
        text.lines().map(|line| restore(line).unwrap_or_else(|| line.into()) + "\n").collect()
    }

    /// Returns the end of the statement that begins at line `start`, and its syntax error.
    fn scan_statement(&self, start: usize) -> (usize, Option<TomlError>) {
        let check = |end: usize| DeTable::parse(&self.lines[start..end].join("\n")).err();
        let max_end = self.lines.len().min(start + MAX_STATEMENT_LINES);
        if let Some(end) = (start + 1..=max_end).find(|&end| check(end).is_none()) {
            return (end, None);
        }
        let mut end = start + 1;
        // An invalid array continues up to the next key or header.
        if self.lines[start].contains('[') {
            let starts_statement =
                |line: &str| is_header(line) || (line.contains('=') && !is_trivia(line));
            end = (end..max_end).find(|&i| starts_statement(&self.lines[i])).unwrap_or(max_end);
            while end > start + 1 && is_trivia(&self.lines[end - 1]) {
                end -= 1;
            }
        }
        (end, check(end).map(TomlError::from))
    }

    /// Masks `lines`, or for a header its whole table. Returns `None` if already masked.
    fn mask_statement(
        &mut self,
        Range { start, mut end }: Range<usize>,
        message: &str,
        statement_starts: &[usize],
    ) -> Option<InvalidStatement> {
        if self.masked_by.get(start)?.is_some() {
            return None;
        }
        if is_header(&self.lines[start]) {
            let starts_table = |&index: &usize| {
                index > start && self.lines.get(index).is_some_and(|it| is_header(it))
            };
            end = statement_starts.iter().copied().find(starts_table).unwrap_or(self.lines.len());
        }
        self.masked_by.get_mut(start..end)?.fill(Some(start));
        Some(InvalidStatement::new(start, &self.lines[start], message))
    }
}

impl fmt::Display for MaskedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().enumerate().try_for_each(|(index, line)| match self.masked_by[index] {
            Some(_) => writeln!(f, "{PLACEHOLDER_PREFIX}{index}"),
            None => writeln!(f, "{line}"),
        })
    }
}

impl InvalidStatement {
    fn new(line_index: usize, line: &str, message: &str) -> Self {
        let key = extract_key(line).chars().filter(|character| !character.is_control());
        Self {
            line_number: line_index + 1,
            key: key.take(MAX_KEY_LENGTH).collect(),
            message: message.replace(char::is_control, " "),
        }
    }
}

fn extract_key(line: &str) -> &str {
    line.split_once('=').map_or(line, |(key, _)| key).trim()
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

/// Whether `line` is blank or a comment.
fn is_trivia(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}
