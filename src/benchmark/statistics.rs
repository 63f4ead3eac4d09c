//! Summarises frame times.

use std::time::Duration;

/// Order statistics of a set of durations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Percentiles {
    /// The 50th percentile, in milliseconds.
    pub median_ms: f64,
    /// The 99th percentile, in milliseconds. With 100 samples or fewer it is the maximum.
    pub p99_ms: f64,
}

impl Percentiles {
    /// Returns `None` if `samples` is empty.
    pub fn from_samples(samples: impl IntoIterator<Item = Duration>) -> Option<Self> {
        let mut sorted = Vec::from_iter(samples);
        sorted.sort_unstable();
        let get_percentile =
            |percent| sorted.get(sorted.len() * percent / 100).copied().map(to_milliseconds);
        Some(Self { median_ms: get_percentile(50)?, p99_ms: get_percentile(99)? })
    }
}

/// `duration` in fractional milliseconds.
pub fn to_milliseconds(duration: Duration) -> f64 {
    duration.as_nanos() as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_order_statistics() {
        let summarise = |count| {
            let samples = (0..count).rev().map(Duration::from_millis);
            Percentiles::from_samples(samples).map(|result| [result.median_ms, result.p99_ms])
        };
        assert_eq!(summarise(0), None);
        assert_eq!(summarise(3), Some([1.0, 2.0]));
        assert_eq!(summarise(1000), Some([500.0, 990.0]));
    }
}
