//! Tracks whether the player moves the mouse pointer, and hides it while it is idle.

use std::mem;

use onedraw::engine::{Input, WindowRequest};
use onedraw::rules::TICKS_PER_SECOND;

const IDLE_TIMEOUT_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// How long after a change of the window's geometry a new position does not count as motion. Window
/// systems report the new size and the new relative position in separate events.
const GEOMETRY_DEBOUNCE_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Default)]
pub struct Pointer {
    position: Option<[f64; 2]>,
    /// The window's size, and whether it is fullscreen.
    window_geometry: Option<([u32; 2], bool)>,
    debounce_ticks_left: u32,
    has_moved: bool,
    idle_ticks: u32,
}

impl Pointer {
    /// Call it once per tick. Returns a request if the visibility changes.
    pub fn update(&mut self, input: &Input, window_size: [u32; 2]) -> Option<WindowRequest> {
        let geometry = (window_size, input.is_fullscreen());
        self.debounce_ticks_left = match self.window_geometry.replace(geometry) {
            Some(previous) if previous != geometry => GEOMETRY_DEBOUNCE_TICKS,
            _ => self.debounce_ticks_left.saturating_sub(1),
        };
        let previous = mem::replace(&mut self.position, input.mouse());
        let has_changed = previous != self.position;
        self.has_moved = has_changed && previous.is_some() && self.debounce_ticks_left == 0;

        let was_visible = self.is_visible();
        self.idle_ticks = if has_changed { 0 } else { self.idle_ticks.saturating_add(1) };
        (self.is_visible() != was_visible).then_some(WindowRequest::Pointer(!was_visible))
    }

    /// Whether the player moved the pointer in this tick, as opposed to the window moving under it.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    fn is_visible(&self) -> bool {
        self.idle_ticks < IDLE_TIMEOUT_TICKS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hides_after_the_idle_timeout_and_shows_on_the_first_move() {
        let (mut pointer, mut input) = (Pointer::default(), Input::default());
        let update = |x| {
            input.move_mouse([x, 0.0]);
            pointer.update(&input, [800, 600])
        };
        let requests: Vec<_> =
            [1.0; 500].into_iter().chain([2.0, 3.0]).filter_map(update).collect();
        assert_eq!(requests, [false, true].map(WindowRequest::Pointer));
    }
}
