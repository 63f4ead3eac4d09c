//! Converts the rules' fixed-point units and ticks to pixels and durations.

use std::time::Duration;

use onedraw::rules::{PIXEL, TICKS_PER_SECOND, Vector};

pub fn to_pixels(Vector { x, y }: Vector) -> [f32; 2] {
    [x, y].map(|units| units as f32 / PIXEL as f32)
}

pub fn ticks_to_duration(ticks: u32) -> Duration {
    Duration::from_secs(ticks.into()) / TICKS_PER_SECOND
}
