//! The supported sample rates and channel counts.

use std::ops::RangeInclusive;

use crate::formats::Cause;

const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;

pub(super) fn validate_layout(sample_rate: u32, channel_count: usize) -> Result<(), Cause> {
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(Cause::Unsupported(format!("a sample rate of {sample_rate} Hz")));
    }
    if !(1..=2).contains(&channel_count) {
        return Err(Cause::Unsupported(format!("sound in {channel_count} channels")));
    }
    Ok(())
}
