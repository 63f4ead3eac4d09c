//! GPU animation: static batches whose sprites are closed-form functions of time.

mod builder;
mod motion;
mod spawn;
mod tracks;

use std::time::Duration;

pub use builder::AnimatedGroupBuilder;
pub use motion::Motion;
pub use spawn::Spawn;

use super::{Frame, Group};
use crate::encoding::encode_time;
use crate::{Atlas, Error, Result};

/// The longest duration. With times below twice this, no sum in the shader overflows.
const MAX_MILLISECONDS: u32 = 1 << 30;

/// Retained sprites or particles whose position, rotation, scale, colour and frame follow time in the
/// vertex shader. They are uploaded once, at 48 bytes each, and from then on a frame spends no time on
/// each.
///
/// It has no playback state, so one group can be drawn many times, at different places and times. In
/// all else it is like a [`Group`].
///
/// ```
/// # use std::time::Duration;
/// # use onedraw::{AnimatedGroup, Atlas, Batch, Motion, Pixels, Spawn, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// # let flake = atlas.add(Pixels::new(1, 1, &[255; 4])?)?;
/// let flakes = (0..5000).map(|index| {
///     Spawn::new([index as f32 * 7.3, index as f32]).velocity([10.0, 30.0 + (index % 20) as f32])
/// });
/// let mut builder = AnimatedGroup::builder(&mut atlas);
/// builder.add(&flake.into(), Motion::endless().wrap([0.0, 0.0, 640.0, 480.0]), flakes)?;
/// let snow = builder.build();
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.animated_group(&snow, Duration::from_secs(90));
/// assert_eq!(frame.len(), 5000);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "ParticleSystem", alias = "GpuParticles")]
pub struct AnimatedGroup {
    group: Group,
    duration: Option<Duration>,
}

impl AnimatedGroup {
    /// The most sprites in one group. All groups in a frame share the same 256 MiB.
    pub const MAX_LEN: usize = 5_500_000;

    /// Starts a group of sprites from `atlas`.
    pub fn builder(atlas: &mut Atlas) -> AnimatedGroupBuilder<'_> {
        AnimatedGroupBuilder::new(atlas)
    }

    /// The number of sprites, alive or not.
    pub fn len(&self) -> usize {
        self.group.len()
    }

    /// Whether it has no sprites.
    pub fn is_empty(&self) -> bool {
        self.group.is_empty()
    }

    /// The time at which its last sprite disappears, or `None` unless all of them are
    /// [`Motion::once`].
    pub fn duration(&self) -> Option<Duration> {
        self.duration
    }
}

impl Frame<'_> {
    /// Draws an animated group as it is `elapsed` after its start. It is rejected whole if one of its
    /// sprites has left the atlas.
    ///
    /// Time keeps its precision as it grows, and restarts from zero after 24.8 days.
    ///
    /// # Performance
    /// As for [`group`](Self::group). A group that has finished is culled.
    pub fn animated_group(&mut self, group: &AnimatedGroup, elapsed: Duration) {
        if group.duration.is_some_and(|duration| elapsed >= duration) {
            self.batch.culled_count += group.len();
            return;
        }
        // The group opens a scope of its own, which takes the time from the state.
        let outer_time =
            std::mem::replace(&mut self.batch.state.shading.time, encode_time(elapsed));
        self.group(&group.group);
        self.batch.state.shading.time = outer_time;
    }
}

/// Rounds to the nearest millisecond.
fn to_milliseconds(parameter: &'static str, duration: Duration) -> Result<u32> {
    match duration.saturating_add(Duration::from_micros(500)).as_millis() {
        milliseconds if milliseconds <= MAX_MILLISECONDS.into() => Ok(milliseconds as u32),
        _ => Err(Error::OutOfRange { parameter, range: "at most 12 days" }),
    }
}
