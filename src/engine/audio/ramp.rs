//! Linear gain ramps.

use super::Audio;

/// A gain that moves linearly to `target`, because a step change would click.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    current: f32,
    pub(super) target: f32,
    step: f32,
}

impl Ramp {
    /// `seconds` is the duration of a ramp from 0 to 1.
    pub(super) fn new(value: f32, seconds: f32) -> Self {
        Self { current: value, target: value, step: 1.0 / (seconds * Audio::SAMPLE_RATE as f32) }
    }

    #[inline]
    pub(super) fn advance(&mut self) -> f32 {
        self.current += (self.target - self.current).clamp(-self.step, self.step);
        self.current
    }

    pub(super) fn jump_to_target(&mut self) {
        self.current = self.target;
    }

    pub(super) fn is_silent(&self) -> bool {
        self.current == 0.0 && self.target == 0.0
    }
}
