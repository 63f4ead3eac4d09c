//! Player name validation, shared by the game and the score server.

/// The maximum name length, in Unicode code points.
pub const MAX_LENGTH: usize = 32;

/// A player name: one line of visible text in any script, without bidirectional overrides.
#[derive(Debug)]
pub struct Name(String);

/// Why a name is invalid.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It has no visible character.
    #[error("the name is missing or blank: add ?name=NAME")]
    Blank,
    /// It exceeds [`MAX_LENGTH`].
    #[error("the name is longer than {MAX_LENGTH} characters")]
    TooLong,
    /// It contains U+FFFD.
    #[error("the name is not UTF-8")]
    NotUtf8,
    /// It contains a character for which [`is_control`] holds.
    #[error("the name has the control character U+{:04X}", u32::from(*.0))]
    Control(char),
}

impl Name {
    /// `text` is as decoded from a query, with U+FFFD for each malformed byte.
    pub fn new(text: &str) -> Result<Self, NameError> {
        let name = text.trim();
        if let Some(control) = text.chars().find(|&character| is_control(character)) {
            Err(NameError::Control(control))
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            Err(NameError::NotUtf8)
        } else if name.chars().count() > MAX_LENGTH {
            Err(NameError::TooLong)
        } else if name.chars().all(is_blank) {
            Err(NameError::Blank)
        } else {
            Ok(Self(name.to_owned()))
        }
    }

    /// The name, trimmed.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whether `character` is a C0 or C1 control, a line or paragraph separator, or a bidirectional
/// embedding, override or isolate.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whitespace, and invisible joiners, marks, selectors and fillers. Persian text and emoji need
/// some of these, so they are rejected only if a name has nothing else.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}')
        || matches!(character, '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}
