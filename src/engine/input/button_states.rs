//! Which of a set of buttons are down, and which changed since the last tick.

const REPEAT_DELAY_TICKS: u64 = 24;
const REPEAT_INTERVAL_TICKS: u64 = 6;

/// Few buttons are down at once, so linear search is faster than hashing.
#[derive(Clone, Debug)]
pub(super) struct ButtonStates<B> {
    /// Each button that is down, with the number of ticks for which it has been held.
    down: Vec<(B, u64)>,
    pressed: Vec<B>,
    released: Vec<B>,
}

impl<B: Copy + PartialEq> ButtonStates<B> {
    pub(super) fn is_down(&self, button: B) -> bool {
        self.iter_down().any(|down| down == button)
    }

    pub(super) fn iter_down(&self) -> impl Iterator<Item = B> {
        self.down.iter().map(|&(button, _)| button)
    }

    pub(super) fn held(&self, button: B) -> bool {
        self.is_down(button) || self.pressed(button)
    }

    pub(super) fn pressed(&self, button: B) -> bool {
        self.pressed.contains(&button)
    }

    pub(super) fn released(&self, button: B) -> bool {
        self.released.contains(&button)
    }

    pub(super) fn repeated(&self, button: B) -> bool {
        let is_due = |held_ticks: u64| {
            held_ticks >= REPEAT_DELAY_TICKS
                && (held_ticks - REPEAT_DELAY_TICKS).is_multiple_of(REPEAT_INTERVAL_TICKS)
        };
        self.pressed(button)
            || self.down.iter().any(|&(down, held_ticks)| down == button && is_due(held_ticks))
    }

    /// Returns whether the state changed.
    pub(super) fn set(&mut self, button: B, is_down: bool) -> bool {
        if self.is_down(button) == is_down {
            return false;
        }
        let changes = if is_down {
            self.down.push((button, 0));
            &mut self.pressed
        } else {
            self.down.retain(|&(down, _)| down != button);
            &mut self.released
        };
        if !changes.contains(&button) {
            changes.push(button);
        }
        true
    }

    pub(super) fn end_tick(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.down.iter_mut().for_each(|(_, held_ticks)| *held_ticks += 1);
    }
}

impl<B> Default for ButtonStates<B> {
    fn default() -> Self {
        Self { down: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }
}
