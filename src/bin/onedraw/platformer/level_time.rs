//! Formats a level's completion time.

use std::fmt::{self, Display};

use onedraw::rules::{TICKS_PER_SECOND, TickDuration};

/// A number of ticks, which displays to a hundredth of a second.
pub struct LevelTime(pub u32);

impl Display for LevelTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}.{:02}",
            TickDuration(self.0),
            self.0 % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND
        )
    }
}

/// Displays `ticks - reference_ticks` in seconds, with its sign.
pub struct TimeDifference {
    pub ticks: u32,
    pub reference_ticks: u32,
}

impl Display for TimeDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Each time is truncated first, so that the result agrees with the displayed times.
        let [time, reference] = [self.ticks, self.reference_ticks]
            .map(|ticks| u64::from(ticks) * 100 / u64::from(TICKS_PER_SECOND));
        let (sign, hundredths) =
            (if time < reference { '-' } else { '+' }, time.abs_diff(reference));
        write!(f, "{sign}{}.{:02}", hundredths / 100, hundredths % 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn displays_minutes_seconds_and_hundredths() {
        assert_eq!(LevelTime(3705).to_string(), "1:01.75");
    }

    #[test]
    fn a_difference_has_a_sign_and_agrees_with_the_displayed_times() {
        let format = |ticks| TimeDifference { ticks, reference_ticks: 1901 }.to_string();
        assert_eq!([1900, 1901, 1902, 5561].map(format), ["-0.02", "+0.00", "+0.02", "+61.00"]);
    }
}
