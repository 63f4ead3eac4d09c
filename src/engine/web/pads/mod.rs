//! Gamepad input, from the Gamepad API and from the on-screen touch controls.

mod state;
mod touch;

use wasm_bindgen::JsCast;
use web_sys::Gamepad;

use self::state::PadState;
use self::touch::TouchControls;
use super::{describe_exception, get_window, page};
use crate::engine::{Input, Notice, PadEvent, PadId};

/// The gamepad back end, for a host with its own loop. The engine's loop creates one itself.
///
/// A browser reveals a gamepad only after one of its buttons has been pressed.
#[doc(alias = "Gamepads")]
pub struct Pads {
    connected: Vec<ConnectedPad>,
    touch_controls: Option<TouchControls>,
    /// `None` once the Gamepad API has failed.
    notify: Option<fn(&Notice)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    /// Holds `Gamepad.index`.
    Gamepad(u32),
    TouchControls,
}

#[derive(Debug)]
struct ConnectedPad {
    id: PadId,
    device: Device,
    state: PadState,
    was_polled: bool,
}

impl Pads {
    /// If the page may not use gamepads, `notify` is called once.
    pub fn open(notify: fn(&Notice)) -> Self {
        let touch_controls = page::find_root().map(TouchControls::open);
        Self { connected: Vec::new(), touch_controls, notify: Some(notify) }
    }

    /// Applies the changes since the last call to `input`. Call it once per frame.
    ///
    /// While `input` lacks focus, buttons read as released and sticks as centred. Connections are
    /// still tracked.
    pub fn poll(&mut self, input: &mut Input) {
        let is_gamepad_pressed = self.poll_gamepads(input);
        if let Some(controls) = self.touch_controls.take() {
            if is_gamepad_pressed {
                controls.hide();
            }
            controls.drain_states(|state| self.apply_state(Device::TouchControls, state, input));
            self.touch_controls = Some(controls);
        }
        for pad in self.connected.extract_if(.., |pad| !std::mem::take(&mut pad.was_polled)) {
            input.handle_pad(pad.id, PadEvent::Disconnected);
        }
    }

    /// Returns whether any gamepad has a button down.
    fn poll_gamepads(&mut self, input: &mut Input) -> bool {
        let Some(notify) = self.notify else { return false };
        let gamepads = match get_window().navigator().get_gamepads() {
            Ok(gamepads) => gamepads,
            Err(exception) => {
                notify(&Notice::NoPads(describe_exception(&exception)));
                self.notify = None;
                return false;
            }
        };
        let mut is_pressed = false;
        // An unused index holds null.
        for gamepad in gamepads.iter().filter(|gamepad| gamepad.is_object()) {
            let gamepad: Gamepad = gamepad.unchecked_into();
            let state = PadState::read(&gamepad);
            is_pressed |= state.iter_down().next().is_some();
            self.apply_state(Device::Gamepad(gamepad.index()), state, input);
        }
        is_pressed
    }

    fn apply_state(&mut self, device: Device, state: PadState, input: &mut Input) {
        let index = self.connected.iter().position(|pad| pad.device == device);
        let index = index.unwrap_or_else(|| self.connect(device, input));
        let pad = &mut self.connected[index];
        let state = if input.has_focus() { state } else { PadState::default() };
        pad.state.diff(state).for_each(|event| input.handle_pad(pad.id, event));
        (pad.state, pad.was_polled) = (state, true);
    }

    /// Returns the new pad's index in `connected`.
    fn connect(&mut self, device: Device, input: &mut Input) -> usize {
        let is_taken = |&id: &usize| self.connected.iter().any(|pad| pad.id == PadId(id));
        let id = PadId((0..).take_while(is_taken).count());
        input.handle_pad(id, PadEvent::Connected);
        self.connected.push(ConnectedPad {
            id,
            device,
            state: PadState::default(),
            was_polled: true,
        });
        self.connected.len() - 1
    }
}

impl std::fmt::Debug for Pads {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pads").field("connected", &self.connected).finish_non_exhaustive()
    }
}
