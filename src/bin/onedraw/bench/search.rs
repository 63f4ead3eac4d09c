//! Finds the largest sprite count that holds 60 fps, by bracketing and false position.

use std::time::Duration;

use super::args::MAX_SPRITE_COUNT;

pub const TARGET_FRAME_TIME: Duration = Duration::from_micros(16_667);
/// The search ends when the bracket's width is this fraction of its lower bound.
const TOLERANCE: f64 = 0.02;
/// The largest factor between successive probes, which bounds the cost of overshooting.
const MAX_STEP: f64 = 16.0;
/// The smallest non-zero count that is probed before there is a bracket.
const MIN_PROBE_COUNT: f64 = 100.0;

#[derive(Clone, Copy)]
struct Probe {
    count: f64,
    /// The frame time as a fraction of `TARGET_FRAME_TIME`.
    load: f64,
}

#[derive(Default)]
pub struct CapacitySearch {
    /// The latest probe that held the target.
    lower: Option<Probe>,
    /// The latest probe that missed it.
    upper: Option<Probe>,
    probe_count: i32,
}

impl CapacitySearch {
    pub fn add_probe(&mut self, count: usize, frame_time: Duration) {
        let load = frame_time.div_duration_f64(TARGET_FRAME_TIME);
        let bound = if load <= 1.0 { &mut self.lower } else { &mut self.upper };
        *bound = Some(Probe { count: count as f64, load });
        self.probe_count += 1;
    }

    /// The next count to probe, or `None` if the search has converged or has no probe yet.
    pub fn get_next_count(&self) -> Option<usize> {
        // Without a bracket, assume that cost is proportional to the count. The exponent and the
        // margin force progress where a fixed cost dominates.
        let extrapolate = |probe: Probe, margin: f64| {
            let factor = (margin / probe.load).powi(self.probe_count);
            probe.count * factor.clamp(1.0 / MAX_STEP, MAX_STEP)
        };
        let count = match (self.lower, self.upper) {
            (Some(lower), Some(upper))
                if upper.count - lower.count > (lower.count * TOLERANCE).max(10.0) =>
            {
                let fraction = (1.0 - lower.load) / (upper.load - lower.load);
                lower.count + (upper.count - lower.count) * (fraction - 0.02).clamp(0.1, 0.9)
            }
            (Some(lower), None) if lower.count < MAX_SPRITE_COUNT as f64 => {
                let count = lower.count.max(MIN_PROBE_COUNT);
                extrapolate(Probe { count, ..lower }, 1.05)
            }
            (None, Some(upper)) if upper.count > 0.0 => match extrapolate(upper, 0.95) {
                ..MIN_PROBE_COUNT => 0.0,
                count => count,
            },
            _ => return None,
        };
        Some((count as usize).min(MAX_SPRITE_COUNT))
    }

    /// The largest count that was measured to hold the target. It is 0 if even an empty scene
    /// misses it, and `None` if the search has found neither.
    pub fn get_capacity(&self) -> Option<usize> {
        let empty_scene = self.upper.filter(|upper| upper.count == 0.0);
        self.lower.or(empty_scene).map(|probe| probe.count as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches a model whose frame takes `fixed_ms` plus `sprite_ns` for each sprite.
    fn search_model(first_count: usize, fixed_ms: f64, sprite_ns: f64) -> usize {
        let (mut search, mut next_count) = (CapacitySearch::default(), Some(first_count));
        while let Some(count) = next_count {
            let seconds = fixed_ms / 1e3 + sprite_ns * count as f64 / 1e9;
            search.add_probe(count, Duration::from_secs_f64(seconds));
            assert!(search.probe_count <= 10, "no convergence at {count} sprites");
            next_count = search.get_next_count();
        }
        search.get_capacity().unwrap()
    }

    #[test]
    fn the_search_converges_to_just_below_the_capacity() {
        for (fixed_ms, sprite_ns) in [(0.01, 3.0), (1.0, 700.0), (12.0, 4000.0)] {
            let expected = (16.667 - fixed_ms) * 1e6 / sprite_ns;
            for first_count in [0, 2_200, 100_000] {
                let fraction = search_model(first_count, fixed_ms, sprite_ns) as f64 / expected;
                assert!((0.97..=1.0).contains(&fraction), "{fraction} of {expected}");
            }
        }
    }

    #[test]
    fn the_search_stops_at_either_limit() {
        assert_eq!(search_model(2_200, 20.0, 100.0), 0);
        assert_eq!(search_model(2_200, 0.01, 0.1), MAX_SPRITE_COUNT);
    }

    #[test]
    fn a_count_that_missed_the_target_is_not_reported() {
        let mut search = CapacitySearch::default();
        search.add_probe(20_000, TARGET_FRAME_TIME * 2);
        assert_eq!(search.get_capacity(), None);
    }
}
