//! Screen shake.

use onedraw::Transform;

use crate::arcade::DrawCx;

/// A shake whose amplitude falls linearly, by a pixel every four ticks.
#[derive(Default)]
pub struct Shake {
    ticks_left: u32,
}

impl Shake {
    /// Has no effect during a stronger shake.
    pub fn start(&mut self, duration_ticks: u32) {
        self.ticks_left = self.ticks_left.max(duration_ticks);
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    /// The playfield's offset, which is zero if the player has chosen to reduce flashing.
    pub fn get_transform(&self, cx: &DrawCx<'_>) -> Transform {
        let ticks_left =
            if cx.state.settings.reduce_flashing { 0.0 } else { self.ticks_left as f32 };
        Transform::at(
            [2.3, 1.7].map(|frequency| ((ticks_left * frequency).sin() * ticks_left / 4.0).round()),
        )
    }
}
