//! The fade to black between scenes.

use std::time::Duration;

use crate::engine::{Moment, TICKS_PER_SECOND};

/// A fade that interrupts another continues from the current opacity.
#[derive(Debug, Default)]
pub(super) struct Fade {
    /// The opacity of the black overlay, before and after the latest tick.
    opacity: [f32; 2],
    /// The change in opacity per tick: positive while fading out, negative while fading in.
    step: f32,
}

impl Fade {
    /// Starts a fade that takes `time` to fade out and back in.
    pub(super) fn start_fade_out(&mut self, time: Duration) {
        let ticks = (time.as_secs_f32() / 2.0 * TICKS_PER_SECOND as f32).round().max(1.0);
        // Slightly above 1, so that rounding error never adds a tick.
        self.step = 1.0001 / ticks;
    }

    pub(super) fn start_fade_in(&mut self) {
        self.step = -self.step.abs();
    }

    pub(super) fn advance(&mut self) {
        let [_, opacity] = self.opacity;
        self.opacity = [opacity, (opacity + self.step).clamp(0.0, 1.0)];
    }

    pub(super) fn is_fading_out(&self) -> bool {
        self.step > 0.0
    }

    /// Whether the overlay is opaque for the whole of this tick.
    pub(super) fn is_opaque(&self) -> bool {
        self.opacity == [1.0; 2]
    }

    pub(super) fn is_active(&self) -> bool {
        self.is_fading_out() || self.opacity[1] > 0.0
    }

    pub(super) fn get_opacity(&self, moment: Moment) -> f32 {
        let [opacity] = moment.between([self.opacity[0]], [self.opacity[1]]);
        opacity
    }
}
