//! Splits GLSL into the tokens that renaming needs.

/// An identifier, a number, or one character of punctuation.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// The byte offset in the source.
    pub start: usize,
    /// Whether it is on a preprocessor line.
    pub is_in_directive: bool,
}

impl Token<'_> {
    pub fn is_identifier(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }
}

/// Returns `source` with each comment replaced by a space and its line breaks. WebGL refuses
/// non-ASCII characters even in a comment.
pub(super) fn strip_comments(mut source: &str) -> String {
    let mut stripped = String::with_capacity(source.len());
    while let Some((code, rest)) = source.split_once('/') {
        stripped.push_str(code);
        source = if let Some(comment) = rest.strip_prefix('/') {
            &comment[comment.find('\n').unwrap_or(comment.len())..]
        } else if let Some((comment, rest)) =
            rest.strip_prefix('*').and_then(|text| text.split_once("*/"))
        {
            stripped.push(' ');
            stripped.extend(comment.matches('\n'));
            rest
        } else {
            stripped.push('/');
            rest
        };
    }
    stripped + source
}

/// `source` must have no comments.
pub(super) fn tokenize(source: &str) -> Vec<Token<'_>> {
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let (mut tokens, mut start, mut is_in_directive) = (Vec::new(), 0, false);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let length = match is_word(first) {
            true => rest.find(|character| !is_word(character)).unwrap_or(rest.len()),
            false => first.len_utf8(),
        };
        is_in_directive = first == '#' || is_in_directive && first != '\n';
        if !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], start, is_in_directive });
        }
        start += length;
    }
    tokens
}
