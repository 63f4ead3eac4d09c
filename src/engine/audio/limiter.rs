//! A look-ahead peak limiter, which keeps the mix from clipping.

use super::Audio;

/// The maximum output amplitude. The headroom is for overshoot in the device's resampler.
pub(super) const CEILING: f32 = 0.95;
/// The look-ahead, and therefore the added latency: 1.3 ms.
const LOOK_AHEAD_FRAMES: usize = 64;
/// The gain recovered per frame. Full recovery takes 250 ms.
const RELEASE_PER_FRAME: f32 = 4.0 / Audio::SAMPLE_RATE as f32;
/// How long the gain is held after a peak: one cycle at 40 Hz, so that bass is not distorted.
const HOLD_FRAMES: usize = 1200;

/// Ramps the gain down ahead of each peak. A signal below [`CEILING`] is only delayed.
pub(super) struct Limiter {
    delay_line: [[f32; 2]; LOOK_AHEAD_FRAMES],
    cursor: usize,
    gain: f32,
    /// The gain that the loudest delayed frame requires. `attack_slope` reaches it before that
    /// frame is output.
    target_gain: f32,
    attack_slope: f32,
    remaining_hold_frames: usize,
}

impl Limiter {
    #[inline]
    pub(super) fn process_frame(&mut self, frame: [f32; 2]) -> [f32; 2] {
        let frame = frame.map(|sample| if sample.is_finite() { sample } else { 0.0 });
        let required_gain = CEILING / frame[0].abs().max(frame[1].abs());
        if required_gain < self.target_gain {
            self.target_gain = required_gain;
            self.attack_slope =
                self.attack_slope.max((self.gain - required_gain) / LOOK_AHEAD_FRAMES as f32);
        }
        // Restart the hold if releasing during the look-ahead could take this frame over the
        // ceiling.
        if required_gain < self.target_gain + RELEASE_PER_FRAME * (LOOK_AHEAD_FRAMES + 1) as f32 {
            self.remaining_hold_frames = HOLD_FRAMES;
        }
        if self.remaining_hold_frames > 0 {
            self.remaining_hold_frames -= 1;
        } else {
            self.target_gain = (self.target_gain + RELEASE_PER_FRAME).min(1.0);
        }
        self.gain = (self.gain - self.attack_slope).max(self.target_gain);
        if self.gain == self.target_gain {
            self.attack_slope = 0.0;
        }
        self.cursor = (self.cursor + 1) % LOOK_AHEAD_FRAMES;
        std::mem::replace(&mut self.delay_line[self.cursor], frame).map(|sample| sample * self.gain)
    }
}

impl Default for Limiter {
    fn default() -> Self {
        let delay_line = [[0.0; 2]; LOOK_AHEAD_FRAMES];
        Self {
            delay_line,
            cursor: 0,
            gain: 1.0,
            target_gain: 1.0,
            attack_slope: 0.0,
            remaining_hold_frames: 0,
        }
    }
}
