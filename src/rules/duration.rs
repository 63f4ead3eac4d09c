//! Formatting a duration in ticks.

use std::fmt;

use super::TICKS_PER_SECOND;

/// A number of ticks, which displays as minutes and seconds.
///
/// ```
/// assert_eq!(onedraw::rules::TickDuration(3_959).to_string(), "1:05");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TickDuration(pub u32);

impl fmt::Display for TickDuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}
