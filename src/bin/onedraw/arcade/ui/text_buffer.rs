//! The editable contents of a text field.

use onedraw::rules::name::{Name, is_control};
use unicode_normalization::UnicodeNormalization;

/// One line of text in NFC, with no leading whitespace.
pub struct TextBuffer {
    text: String,
    max_length: usize,
    is_uppercase: bool,
    /// Whether `text` is still the initial value, which the first character replaces.
    is_initial: bool,
    /// Whether a character has been dropped for `max_length` since the last deletion.
    is_truncated: bool,
}

impl TextBuffer {
    pub fn new(initial: &str, max_length: usize, is_uppercase: bool) -> Self {
        let text = initial.chars().take(max_length).collect();
        Self { text, max_length, is_uppercase, is_initial: true, is_truncated: false }
    }

    /// Includes trailing spaces.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn max_length(&self) -> usize {
        self.max_length
    }

    pub fn is_initial(&self) -> bool {
        self.is_initial
    }

    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Appends typed or pasted text. Control characters and byte-order marks are dropped, so that
    /// a server accepts the result as a name. A run of whitespace of any kind becomes one space.
    pub fn insert(&mut self, text: impl IntoIterator<Item = char>) {
        for character in text.into_iter().nfc() {
            if character.is_whitespace() {
                self.push_space();
            } else if !is_control(character) && !matches!(character, '\u{feff}' | '\u{fffd}') {
                self.push_graphic(character);
            }
        }
    }

    pub fn delete_last(&mut self) {
        (self.is_initial, self.is_truncated) = (false, false);
        self.text.pop();
    }

    fn push_space(&mut self) {
        let follows_word = !self.is_initial && self.text.ends_with(|last| last != ' ');
        if follows_word && self.has_capacity() {
            self.text.push(' ');
        }
    }

    fn push_graphic(&mut self, character: char) {
        let is_visible = Name::new(character.encode_utf8(&mut [0; 4])).is_ok();
        if !is_visible && (self.is_initial || self.text.is_empty()) {
            return;
        }
        if std::mem::take(&mut self.is_initial) {
            self.text.clear();
        }
        // A letter whose capital is several letters, such as ß, stays as it is.
        let mut capitals = character.to_uppercase();
        let has_capital = self.is_uppercase && capitals.len() == 1;
        let character = capitals.next().filter(|_| has_capital).unwrap_or(character);
        // A mark may combine with the previous character, and then needs no capacity.
        let text: String = self.text.chars().chain([character]).nfc().collect();
        self.is_truncated = text.chars().count() > self.max_length;
        if !self.is_truncated {
            self.text = text;
        }
    }

    fn has_capacity(&self) -> bool {
        self.text.chars().count() < self.max_length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_is_normalized_and_truncation_is_flagged() {
        for (pasted, expected, is_truncated) in [
            (" \t\u{a0}Zoë\r\n", "ZOË", false),
            ("cafe\u{301}ß", "CAFÉß", false),
            ("\u{200d}雪\u{202e}ж\u{fffd}", "雪Ж", false),
            ("a\r\n\r\nb", "A B", false),
            ("\u{feff}abcde \n", "ABCDE", false),
            ("abcdef\n", "ABCDE", true),
            (" \n", "OLD", false),
        ] {
            let mut buffer = TextBuffer::new("OLD", 5, true);
            buffer.insert(pasted.chars());
            assert_eq!((buffer.text().trim_end(), buffer.is_truncated()), (expected, is_truncated));
            buffer.delete_last();
            assert!(!buffer.is_truncated());
        }
    }
}
