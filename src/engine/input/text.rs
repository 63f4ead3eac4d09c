//! Text input, from keys, the clipboard and input methods.

use winit::event::{Ime, KeyEvent};
use winit::keyboard::{Key as LogicalKey, ModifiersState, NamedKey};

use super::{Input, Key};
use crate::engine::platform;

impl Input {
    /// The most characters that one paste delivers. The rest of the clipboard is dropped.
    pub const MAX_PASTE_LENGTH: usize = 65_536;

    /// The text that an input method is composing, for display at the caret. Once it is committed,
    /// it arrives through [`text`](Self::text). Input methods are off until a
    /// [`WindowRequest::InputMethod`](crate::engine::WindowRequest::InputMethod).
    #[doc(alias = "preedit", alias = "IME")]
    pub fn composition(&self) -> &str {
        &self.composition
    }

    pub(super) fn handle_input_method(&mut self, event: &Ime) {
        self.composition.clear();
        match event {
            Ime::Preedit(text, _) => {
                self.composition.extend(text.chars().filter(|c| !c.is_control()))
            }
            Ime::Commit(text) => self.type_text(text),
            Ime::Enabled | Ime::Disabled => {}
        }
    }

    pub(in crate::engine) fn paste_text(&mut self, text: &str) {
        self.type_characters(text.chars().take(Self::MAX_PASTE_LENGTH));
    }

    pub(super) fn enter_text(&mut self, event: &KeyEvent) {
        if is_paste(event, self.modifiers) {
            self.paste_text(&platform::read_clipboard());
        } else if let Some(text) = event.text.as_ref().filter(|_| !is_shortcut(self.modifiers)) {
            self.type_text(text);
        }
    }
}

/// Whether Ctrl or Cmd is held. AltGr is not among `modifiers`, but on Windows Ctrl+Alt acts as it.
fn is_shortcut(modifiers: ModifiersState) -> bool {
    let is_alt_gr = cfg!(windows) && modifiers.alt_key();
    modifiers.super_key() || modifiers.control_key() && !is_alt_gr
}

fn is_paste(event: &KeyEvent, modifiers: ModifiersState) -> bool {
    match &event.logical_key {
        LogicalKey::Named(NamedKey::Paste) => true,
        LogicalKey::Named(NamedKey::Insert) => modifiers == ModifiersState::SHIFT,
        LogicalKey::Character(text) if is_shortcut(modifiers) && !modifiers.alt_key() => {
            // A non-Latin layout has no V, and uses the key in the US layout's position.
            text.eq_ignore_ascii_case("v") || !text.is_ascii() && event.physical_key == Key::KeyV
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use winit::event::WindowEvent;

    use super::*;

    #[test]
    fn a_composition_is_typed_only_when_it_is_committed() {
        let mut input = Input::default();
        input.handle(&WindowEvent::Ime(Ime::Preedit("ゆき".into(), None)));
        input.end_tick();
        assert_eq!((input.composition(), input.text().count()), ("ゆき", 0));
        input.handle(&WindowEvent::Ime(Ime::Commit("雪".into())));
        assert_eq!((input.composition(), &*String::from_iter(input.text())), ("", "雪"));
    }
}
