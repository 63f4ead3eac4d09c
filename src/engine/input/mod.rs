//! Keyboard, mouse and gamepad state, polled once per tick.

mod actions;
mod button;
mod button_states;
mod event;
mod pad;
mod text;
mod window_events;

use winit::keyboard::ModifiersState;

pub use actions::Actions;
pub use button::{Button, Key, MouseButton, PadButton, UnknownButton};
use button_states::ButtonStates;
pub use event::Event;
pub use pad::{Pad, PadEvent, PadId, Stick};

use crate::math::Vec2;

/// The state of all input devices, and the changes since the last tick.
///
/// The engine's loop keeps one up to date. A host with its own loop passes every window event to
/// [`handle`](Self::handle), polls [`Pads`](super::Pads) if it wants them, and calls
/// [`end_tick`](Self::end_tick) after each update. A test calls [`press`](Self::press),
/// [`release`](Self::release) and the other methods that inject input.
///
/// ```
/// # use onedraw::engine::{Input, Key};
/// let mut input = Input::default();
/// input.press(Key::Space);
/// assert!(input.pressed(Key::Space));
/// input.end_tick();
/// assert!(input.held(Key::Space) && !input.pressed(Key::Space));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Input {
    buttons: ButtonStates<Button>,
    modifiers: ModifiersState,
    events: Vec<Event>,
    composition: String,
    mouse: Option<[f64; 2]>,
    wheel: [f32; 2],
    pads: Vec<Pad>,
    pad_in_use: Option<PadId>,
    /// `None` until the window first has focus.
    has_focus: Option<bool>,
    is_fullscreen: bool,
}

impl Input {
    /// Whether the button is down. A press and release between two ticks counts as down for one
    /// tick.
    #[doc(alias = "is_down")]
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.buttons.held(button.into())
    }

    /// Whether the button went down since the last tick. Exactly one tick sees each press.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.buttons.pressed(button.into())
    }

    /// Whether the button was released since the last tick. Losing focus releases keys and mouse
    /// buttons, and disconnecting a gamepad releases its buttons.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.buttons.released(button.into())
    }

    /// Auto-repeat, for menus: true on the press and then, after 0.4 s, ten times per second.
    pub fn repeated(&self, button: impl Into<Button>) -> bool {
        self.buttons.repeated(button.into())
    }

    /// The first button pressed since the last tick, for "press any key" and for rebinding.
    pub fn any_pressed(&self) -> Option<Button> {
        self.events.iter().find_map(|event| match event {
            Event::Pressed(button) => Some(*button),
            _ => None,
        })
    }

    /// The characters typed or pasted since the last tick. Control characters, such as Enter and
    /// Backspace, are reported only as keys.
    pub fn text(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|event| match event {
            Event::Text(character) => Some(*character),
            _ => None,
        })
    }

    /// The events since the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The cursor position in physical pixels, or `None` if it is outside the window.
    /// [`Context::mouse`](super::Context::mouse) converts it to a scene's units.
    pub fn mouse(&self) -> Option<[f64; 2]> {
        self.mouse
    }

    /// The scroll distance since the last tick, in wheel notches. Positive y is away from the user.
    pub fn wheel(&self) -> [f32; 2] {
        self.wheel
    }

    /// The connected gamepads, in order of connection.
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    /// Whether any gamepad is connected.
    pub fn has_pad(&self) -> bool {
        !self.pads.is_empty()
    }

    /// The active gamepad: the source of the latest press, unless a key has been pressed since.
    pub fn pad_in_use(&self) -> Option<PadId> {
        self.pad_in_use
    }

    /// [`Pad::stick`] of the first pad on which it is off centre.
    pub fn stick(&self, stick: Stick) -> [f32; 2] {
        let mut positions = self.pads.iter().map(|pad| pad.stick(stick));
        positions.find(|&position| position != [0.0; 2]).unwrap_or_default()
    }

    /// False from losing focus until regaining it.
    pub fn has_focus(&self) -> bool {
        self.has_focus != Some(false)
    }

    /// Whether the window is fullscreen.
    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    pub(super) fn modifiers(&self) -> ModifiersState {
        self.modifiers
    }
}

/// Injecting input.
impl Input {
    /// Clears the events and the per-tick state. Call it after each update.
    pub fn end_tick(&mut self) {
        self.buttons.end_tick();
        self.pads.iter_mut().for_each(|pad| pad.buttons.end_tick());
        self.events.clear();
        self.wheel = [0.0; 2];
    }

    /// Presses a button. A gamepad button is pressed on gamepad 0, which is connected if necessary.
    pub fn press(&mut self, button: impl Into<Button>) {
        self.inject_button(button.into(), true);
    }

    /// Releases a button.
    pub fn release(&mut self, button: impl Into<Button>) {
        self.inject_button(button.into(), false);
    }

    /// Adds an [`Event::Text`] for each character of `text` that is not a control character. It
    /// presses no key.
    pub fn type_text(&mut self, text: &str) {
        self.type_characters(text.chars());
    }

    /// Sets the cursor position, in physical pixels.
    pub fn move_mouse(&mut self, position: [f64; 2]) {
        self.mouse = Some(position);
    }

    /// Adds `notches` to this tick's scroll distance.
    pub fn turn_wheel(&mut self, notches: impl Into<[f32; 2]>) {
        self.wheel = (Vec2::from(self.wheel) + Vec2::from(notches.into())).into();
    }

    /// Sets the keyboard focus. Losing it releases all keys and mouse buttons.
    pub fn set_focus(&mut self, has_focus: bool) {
        if has_focus != self.has_focus() {
            self.events.push(if has_focus { Event::FocusGained } else { Event::FocusLost });
        }
        self.has_focus = Some(has_focus);
        if !has_focus {
            let keys: Vec<_> = self.buttons.iter_down().filter(|button| !button.is_pad()).collect();
            keys.into_iter().for_each(|key| self.set_merged_button(key, false));
        }
    }

    /// Records the window's fullscreen state. It does not change the window.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.events.push(Event::Fullscreen(is_fullscreen));
        }
    }

    /// Applies an event of the gamepad `id`.
    pub fn handle_pad(&mut self, id: PadId, event: PadEvent) {
        let index = match self.pads.iter().position(|pad| pad.id() == id) {
            Some(index) => index,
            None if event == PadEvent::Disconnected => return,
            None => {
                self.pads.push(Pad::new(id));
                self.events.push(Event::PadConnected(id));
                self.pads.len() - 1
            }
        };
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => self.disconnect_pad(index),
            PadEvent::Button(button, is_down) => self.set_pad_button(index, button, is_down),
            PadEvent::Stick(stick, position) => {
                self.pads[index].sticks[stick as usize] = position;
                if stick == Stick::Left {
                    for (button, is_down) in self.pads[index].get_stick_directions() {
                        self.set_pad_button(index, button, is_down);
                    }
                }
            }
        }
    }

    fn type_characters(&mut self, characters: impl Iterator<Item = char>) {
        self.events.extend(characters.filter(|character| !character.is_control()).map(Event::Text));
    }

    fn inject_button(&mut self, button: Button, is_down: bool) {
        match button {
            Button::Pad(button) => self.handle_pad(PadId(0), PadEvent::Button(button, is_down)),
            Button::Key(_) if is_down => {
                self.pad_in_use = None;
                self.set_merged_button(button, true);
            }
            _ => self.set_merged_button(button, is_down),
        }
    }

    fn set_merged_button(&mut self, button: Button, is_down: bool) {
        if self.buttons.set(button, is_down) {
            self.events.push(if is_down {
                Event::Pressed(button)
            } else {
                Event::Released(button)
            });
        }
    }

    fn set_pad_button(&mut self, index: usize, button: PadButton, is_down: bool) {
        if self.pads[index].buttons.set(button, is_down) && is_down {
            self.pad_in_use = Some(self.pads[index].id());
        }
        self.merge_pad_button(button);
    }

    fn merge_pad_button(&mut self, button: PadButton) {
        self.set_merged_button(
            button.into(),
            self.pads.iter().any(|pad| pad.buttons.is_down(button)),
        );
    }

    fn disconnect_pad(&mut self, index: usize) {
        let pad = self.pads.remove(index);
        pad.buttons.iter_down().for_each(|button| self.merge_pad_button(button));
        self.events.push(Event::PadDisconnected(pad.id()));
        if self.pad_in_use.take_if(|id| *id == pad.id()).is_some() {
            self.events.push(Event::PadLost);
        }
    }
}
