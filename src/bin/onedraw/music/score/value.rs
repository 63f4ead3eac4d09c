//! Numbers with a valid range.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Parses `text` as a number in `range`. `name` is for the error message.
pub fn parse_number<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        format!("{name} must be a number from {} to {}, found {text:?}", range.start(), range.end())
    })
}
