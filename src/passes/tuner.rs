//! Decides by measurement whether a pass that trades CPU time for GPU time shortens frames.
//!
//! No property of a context tells that reliably, so the tuner runs an A/B trial: it compares the
//! interval between frames with the pass and without it. The passes change no pixel, so a wrong
//! decision costs only time.

use std::time::Duration;

/// Frames whose intervals are ignored after a switch, because earlier frames are still queued.
const SETTLE_FRAME_COUNT: usize = 4;
/// Frames whose median interval is compared.
const SAMPLE_FRAME_COUNT: usize = 5;
/// A pass is kept if it reduces the interval to this fraction or less.
const MAX_INTERVAL_RATIO: f64 = 0.9;
/// A pass is tried only if the interval is this many times its estimated cost.
const MIN_INTERVAL_PER_COST: u32 = 4;
/// The frames before a retry. It doubles with each failed trial, up to the second value.
const BACKOFF_FRAME_COUNTS: (usize, usize) = (256, 8192);

/// A pass that may pay for a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Optimization {
    OcclusionCulling,
    Points,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Baseline,
    Trial {
        optimization: Optimization,
        baseline: Duration,
    },
    Enabled(Optimization),
}

#[derive(Default)]
pub(super) struct Tuner {
    phase: Phase,
    previous_time: Option<Duration>,
    /// The frames since the phase or its measurement began.
    frame_count: usize,
    intervals: [Duration; SAMPLE_FRAME_COUNT],
    /// The frames to wait before the next baseline is measured.
    backoff_frame_count: usize,
    /// The next trial prefers the other pass.
    last_tried: Option<Optimization>,
}

impl Tuner {
    /// Records a frame at time `now`, and returns what to apply to it. `estimate_cost` returns the CPU
    /// time of a pass for this frame, or `None` if the pass does not suit it.
    pub fn select(
        &mut self,
        now: Duration,
        estimate_cost: impl Fn(Optimization) -> Option<Duration>,
    ) -> Option<Optimization> {
        let interval = now.saturating_sub(self.previous_time.replace(now).unwrap_or(now));
        self.intervals[self.frame_count % SAMPLE_FRAME_COUNT] = interval;
        self.frame_count = self.frame_count.wrapping_add(1);
        let delay = if self.phase == Phase::Baseline { self.backoff_frame_count } else { 0 };
        if self.frame_count == delay + SETTLE_FRAME_COUNT + SAMPLE_FRAME_COUNT {
            self.intervals.sort_unstable();
            self.end_measurement(self.intervals[SAMPLE_FRAME_COUNT / 2], estimate_cost);
        }
        match self.phase {
            Phase::Baseline => None,
            Phase::Trial { optimization, .. } | Phase::Enabled(optimization) => Some(optimization),
        }
    }

    /// Reports that the selected pass did not apply to a frame, or saved little in it.
    pub fn report_ineffective(&mut self) {
        let (min_backoff, max_backoff) = BACKOFF_FRAME_COUNTS;
        self.backoff_frame_count = match self.phase {
            Phase::Enabled(_) => 0,
            _ => (2 * self.backoff_frame_count).clamp(min_backoff, max_backoff),
        };
        (self.phase, self.frame_count) = (Phase::Baseline, 0);
    }

    fn end_measurement(
        &mut self,
        median: Duration,
        estimate_cost: impl Fn(Optimization) -> Option<Duration>,
    ) {
        let is_affordable = |optimization, interval_per_cost: u32| {
            estimate_cost(optimization).is_some_and(|cost| median >= interval_per_cost * cost)
        };
        match self.phase {
            Phase::Baseline => {
                let mut candidates = [Optimization::OcclusionCulling, Optimization::Points];
                candidates.sort_by_key(|&candidate| self.last_tried == Some(candidate));
                match candidates
                    .into_iter()
                    .find(|&candidate| is_affordable(candidate, MIN_INTERVAL_PER_COST))
                {
                    Some(optimization) => {
                        self.phase = Phase::Trial { optimization, baseline: median };
                        self.last_tried = Some(optimization);
                    }
                    None => self.backoff_frame_count = 0,
                }
            }
            Phase::Trial { optimization, baseline }
                if median <= baseline.mul_f64(MAX_INTERVAL_RATIO) =>
            {
                self.phase = Phase::Enabled(optimization);
            }
            // If the pass itself has become most of the interval, it needs a new trial.
            Phase::Enabled(optimization) if is_affordable(optimization, 2) => {}
            Phase::Trial { .. } | Phase::Enabled(_) => self.report_ineffective(),
        }
        self.frame_count = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANDIDATE: (Optimization, Duration) =
        (Optimization::OcclusionCulling, Duration::from_millis(1));

    /// Simulates frames whose interval, in ms, is `intervals[1]` if the pass ran three frames earlier
    /// and `intervals[0]` if not. Returns in which frames it ran.
    fn simulate(tuner: &mut Tuner, frame_count: usize, intervals: [f64; 2]) -> Vec<bool> {
        let (mut now, mut history) = (tuner.previous_time.unwrap_or_default(), vec![false; 3]);
        for frame in 0..frame_count {
            // A stall in every seventh frame.
            let stall = if frame % 7 == 0 { 500.0 } else { 0.0 };
            now += Duration::from_secs_f64((intervals[usize::from(history[frame])] + stall) / 1e3);
            history.push(
                tuner
                    .select(now, |optimization| {
                        (optimization == CANDIDATE.0).then_some(CANDIDATE.1)
                    })
                    .is_some(),
            );
        }
        history.split_off(3)
    }

    #[test]
    fn a_pass_that_shortens_frames_is_enabled_within_twenty_and_stays() {
        let mut tuner = Tuner::default();
        assert!(simulate(&mut tuner, 5000, [80.0, 25.0])[20..].iter().all(|&has_run| has_run));
        tuner.report_ineffective();
        assert!(!simulate(&mut tuner, 20, [80.0, 25.0])[0]);
        assert_eq!(tuner.phase, Phase::Enabled(CANDIDATE.0));
    }

    #[test]
    fn under_vsync_a_pass_without_gain_is_retried_ever_more_rarely() {
        let history = simulate(&mut Tuner::default(), 20_000, [16.7, 16.7]);
        let run_count = |frames: &[bool]| frames.iter().filter(|&&has_run| has_run).count();
        assert_eq!(run_count(&history[..10_000]), 6 * 9);
        assert_eq!(run_count(&history[10_000..]), 9);
    }

    #[test]
    fn an_enabled_pass_is_dropped_once_it_dominates_the_interval() {
        let mut tuner = Tuner::default();
        simulate(&mut tuner, 30, [80.0, 25.0]);
        assert!(!simulate(&mut tuner, 100, [0.2, 1.2])[20..].contains(&true));
    }

    #[test]
    fn failed_trials_alternate_between_the_passes() {
        let mut tuner = Tuner::default();
        let select = |frame| tuner.select(Duration::from_millis(16) * frame, |_| Some(CANDIDATE.1));
        let mut tried: Vec<_> = (0..1000).filter_map(select).collect();
        tried.dedup();
        assert_eq!(tried, [CANDIDATE.0, Optimization::Points, CANDIDATE.0]);
    }

    #[test]
    fn a_pass_that_costs_much_of_the_interval_is_never_tried() {
        assert!(!simulate(&mut Tuner::default(), 1000, [2.0, 0.1]).contains(&true));
    }
}
