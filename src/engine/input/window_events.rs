//! Translates winit's window events into input state.

use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::{Input, MouseButton};

/// Converts a touchpad's pixel deltas to wheel notches.
const PIXELS_PER_NOTCH: f64 = 40.0;

impl Input {
    /// Updates the state from a winit window event. A paste shortcut reads the clipboard.
    pub fn handle(&mut self, event: &WindowEvent) {
        match *event {
            // Synthetic presses are keys that were already down when focus arrived, as after
            // Alt+Tab.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.handle_key(event)
            }
            WindowEvent::Ime(ref event) => self.handle_input_method(event),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    winit::event::MouseButton::Left => MouseButton::Left,
                    winit::event::MouseButton::Middle => MouseButton::Middle,
                    winit::event::MouseButton::Right => MouseButton::Right,
                    _ => return,
                };
                self.inject_button(button.into(), state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => self.move_mouse(position.into()),
            WindowEvent::CursorLeft { .. } => self.mouse = None,
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => [x, y],
                MouseScrollDelta::PixelDelta(pixels) => {
                    [pixels.x, pixels.y].map(|length| (length / PIXELS_PER_NOTCH) as f32)
                }
            }),
            // A new window reports `Focused(false)` just before it first gains focus.
            WindowEvent::Focused(false)
                if self.has_focus.is_none() && self.are_keys_and_mouse_up() => {}
            WindowEvent::Focused(has_focus) => self.set_focus(has_focus),
            _ => {}
        }
    }

    fn are_keys_and_mouse_up(&self) -> bool {
        self.buttons.iter_down().all(|button| button.is_pad())
    }

    fn handle_key(&mut self, event: &KeyEvent) {
        let is_down = event.state.is_pressed();
        if let (PhysicalKey::Code(key), false) = (event.physical_key, event.repeat) {
            self.inject_button(key.into(), is_down);
        }
        if is_down {
            self.enter_text(event);
        }
    }
}
