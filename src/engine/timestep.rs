//! The fixed timestep: converts variable frame times into ticks and an interpolation fraction.

use std::time::Duration;

/// How many times a second [`App::update`](super::App::update) runs.
pub const TICKS_PER_SECOND: u32 = 60;

/// Frame times are clamped to this, so that a stall causes no burst of ticks.
const MAX_FRAME_TIME: Duration = Duration::from_millis(100);
/// The time constant of the frame time filter, in frames.
const SMOOTHING_FRAMES: u32 = 8;
/// The length of a tick in phase units. One nanosecond is `TICKS_PER_SECOND` units.
const PHASE_PER_TICK: u64 = 1_000_000_000;

/// The simulation time that a frame shows, which lies between the last two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "FrameTime")]
pub struct Moment {
    /// The number of ticks that have run.
    pub ticks: u64,
    /// The interpolation factor: 0 is the state before the latest tick, and 1 the state after it.
    pub fraction: f32,
}

impl Moment {
    /// Simulation time since the start, for animations. It is derived from `ticks`, so it does not
    /// drift.
    pub fn elapsed(self) -> Duration {
        let ticks = self.ticks as f64 - 1.0 + f64::from(self.fraction);
        Duration::from_secs_f64(ticks.max(0.0) / f64::from(TICKS_PER_SECOND))
    }

    /// Interpolates linearly between a value `before` the latest tick and its value `after` it.
    #[doc(alias = "lerp", alias = "interpolate")]
    pub fn between<const N: usize>(
        self,
        before: impl Into<[f32; N]>,
        after: impl Into<[f32; N]>,
    ) -> [f32; N] {
        let (before, after) = (before.into(), after.into());
        std::array::from_fn(|axis| before[axis] + (after[axis] - before[axis]) * self.fraction)
    }

    /// [`between`](Self::between) for `f64` values, such as a map's positions. The result is `f32`,
    /// ready to draw at.
    pub fn between_f64<const N: usize>(self, before: [f64; N], after: [f64; N]) -> [f32; N] {
        let [before, after] = [before, after].map(|point| point.map(|value| value as f32));
        self.between::<N>(before, after)
    }
}

/// The work of one frame: run `ticks` updates, then draw at `fraction`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) ticks: u32,
    pub(super) fraction: f32,
}

#[derive(Debug, Default)]
pub(super) struct FixedTimestep {
    /// Elapsed time that the simulation has not consumed yet.
    backlog: Duration,
    /// Time consumed since the latest tick, in phase units. Below [`PHASE_PER_TICK`].
    phase: u64,
}

impl FixedTimestep {
    pub(super) fn advance(&mut self, since_last_frame: Duration) -> Step {
        // Frames are presented at even intervals, but wake-up times jitter. Consuming a fixed
        // fraction of the backlog is an exponential moving average, which removes the jitter and
        // loses no time.
        self.backlog += since_last_frame.min(MAX_FRAME_TIME);
        let consumed = self.backlog / SMOOTHING_FRAMES;
        self.backlog -= consumed;

        self.phase += consumed.as_nanos() as u64 * u64::from(TICKS_PER_SECOND);
        let ticks = (self.phase / PHASE_PER_TICK) as u32;
        self.phase %= PHASE_PER_TICK;
        Step { ticks, fraction: self.phase as f32 / PHASE_PER_TICK as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn count_ticks(timestep: &mut FixedTimestep, seconds: u32, rate: u32) -> u32 {
        (0..seconds * rate).map(|_| timestep.advance(SECOND / rate).ticks).sum()
    }

    fn create_settled_timestep(rate: u32) -> FixedTimestep {
        let mut timestep = FixedTimestep::default();
        count_ticks(&mut timestep, 5, rate);
        timestep
    }

    #[test]
    fn an_hour_has_the_same_ticks_at_any_frame_rate() {
        for rate in [30, 60, 144, 240] {
            let ticks = count_ticks(&mut create_settled_timestep(rate), 3600, rate);
            assert!(ticks.abs_diff(3600 * 60) <= 1, "{ticks} ticks at {rate} Hz");
        }
    }

    #[test]
    fn a_stall_causes_no_burst() {
        let mut timestep = create_settled_timestep(60);
        assert!(timestep.advance(10 * SECOND).ticks <= 2);
        assert!(count_ticks(&mut timestep, 1, 60) <= 66);
    }

    #[test]
    fn motion_is_smooth_under_a_noisy_clock() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut timestep = create_settled_timestep(60);
        let mut fraction = timestep.advance(SECOND / 60).fraction;
        let mut previous_jitter = Duration::ZERO;
        for _ in 0..10_000 {
            // Waking up to 4 ms late makes frames seem a quarter too long or too short.
            let jitter = Duration::from_micros(rng.u64(..4000));
            let step = timestep.advance(SECOND / 60 + jitter - previous_jitter);
            let advanced = step.ticks as f32 + step.fraction - fraction;
            assert!((advanced - 1.0).abs() < 0.04, "a frame advanced {advanced} ticks");
            (fraction, previous_jitter) = (step.fraction, jitter);
        }
    }

    #[test]
    fn elapsed_time_lies_between_the_last_two_ticks() {
        assert_eq!(Moment { ticks: 0, fraction: 0.5 }.elapsed(), Duration::ZERO);
        assert_eq!(Moment { ticks: 216_000, fraction: 1.0 }.elapsed(), 3600 * SECOND);
        assert_eq!(Moment { ticks: 2, fraction: 0.5 }.elapsed(), Duration::from_millis(25));
    }
}
