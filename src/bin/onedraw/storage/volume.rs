//! The volume setting.

use serde::{Deserialize, Serialize};

/// A percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Volume(pub(super) u8);

#[derive(Debug, thiserror::Error)]
#[error("expected a volume from 0 to {max}, found {0}", max = Volume::MAX_PERCENT)]
pub struct VolumeRangeError(i64);

impl Volume {
    /// The number of steps from silence to full volume.
    pub const STEP_COUNT: u8 = 10;
    const MAX_PERCENT: u8 = 100;

    /// Saturates at [`Self::STEP_COUNT`].
    pub fn from_steps(steps: u8) -> Self {
        Self(steps.min(Self::STEP_COUNT) * (Self::MAX_PERCENT / Self::STEP_COUNT))
    }

    pub fn to_percent(self) -> u8 {
        self.0
    }

    /// From 0 to 1.
    pub fn to_fraction(self) -> f32 {
        f32::from(self.0) / f32::from(Self::MAX_PERCENT)
    }

    /// Saturates at 0 and at 100 percent.
    pub fn add_steps(self, steps: i8) -> Self {
        let change = steps.saturating_mul((Self::MAX_PERCENT / Self::STEP_COUNT) as i8);
        Self(self.0.saturating_add_signed(change).min(Self::MAX_PERCENT))
    }
}

impl TryFrom<i64> for Volume {
    type Error = VolumeRangeError;

    fn try_from(percent: i64) -> Result<Self, Self::Error> {
        let in_range = u8::try_from(percent).ok().filter(|&percent| percent <= Self::MAX_PERCENT);
        in_range.map(Self).ok_or(VolumeRangeError(percent))
    }
}
