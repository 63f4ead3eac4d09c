//! The three measures, and how long each samples for.

use std::fmt;
use std::time::Duration;

use onedraw::benchmark::format_value_name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// A frame's time on Mesa's null driver
    Cpu,
    /// A frame's time on the real driver, up to the return of glFinish
    Frame,
    /// Wall time per frame on the real driver, with up to three frames in flight
    Throughput,
}

impl Measure {
    /// Whether one library has been sampled for long enough in one round.
    pub fn is_round_complete(self, frame_count: usize, elapsed: Duration) -> bool {
        let (min_frame_count, min_milliseconds) = match self {
            Self::Cpu => (8, 150),
            Self::Frame => (5, 300),
            Self::Throughput => (6, 200),
        };
        frame_count >= min_frame_count && elapsed.as_millis() >= min_milliseconds
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Cpu | Self::Frame => "the median frame",
            Self::Throughput => "wall time per frame, with up to three in flight,",
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_value_name(self, formatter)
    }
}
