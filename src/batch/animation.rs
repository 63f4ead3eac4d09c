//! Frame animations.

use std::time::Duration;

use crate::Sprite;

/// What an animation does after its last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Playback {
    /// Holds the last frame.
    Once,
    /// Restarts: 0 1 2 0 1 2.
    #[default]
    Loop,
    /// Reverses, showing neither end twice: 0 1 2 1 0 1.
    PingPong,
}

/// A sequence of frames, each with a duration. It has no playback state: the frame is a function of
/// elapsed time, so one animation serves any number of actors and never drifts.
///
/// ```
/// # use std::time::Duration;
/// # use onedraw::{Animation, Atlas, Grid, Pixels};
/// # let mut atlas = Atlas::default();
/// # let sheet = Pixels::new(3, 1, &[255; 12])?;
/// let frames = atlas.add_grid(sheet, Grid::cells(3, 1))?;
/// let flap = Animation::ping_pong(frames.clone()).frame_time(Duration::from_millis(100));
/// assert_eq!(flap.frame(Duration::from_millis(350)), frames[1]);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// Each with the nanosecond at which it ends.
    frames: Vec<(Sprite, u128)>,
    playback: Playback,
}

/// No frames, for a field that is filled once the art has loaded. It draws nothing.
impl Default for Animation {
    fn default() -> Self {
        Self::once([])
    }
}

impl Animation {
    /// How long a frame shows by default.
    pub const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(500);

    /// Frames with a duration each. With no frames it shows [`Sprite::NONE`].
    pub fn new(playback: Playback, frames: impl IntoIterator<Item = (Sprite, Duration)>) -> Self {
        let mut end = 0;
        let frames = frames.into_iter().map(|(sprite, time)| {
            end += time.as_nanos();
            (sprite, end)
        });
        Self { frames: frames.collect(), playback }
    }

    /// Plays through once and stays on the last frame.
    pub fn once(frames: impl IntoIterator<Item = Sprite>) -> Self {
        Self::with_uniform_duration(Playback::Once, frames, Self::DEFAULT_FRAME_TIME)
    }

    /// Loops.
    pub fn looping(frames: impl IntoIterator<Item = Sprite>) -> Self {
        Self::with_uniform_duration(Playback::Loop, frames, Self::DEFAULT_FRAME_TIME)
    }

    /// Loops forwards and backwards.
    pub fn ping_pong(frames: impl IntoIterator<Item = Sprite>) -> Self {
        Self::with_uniform_duration(Playback::PingPong, frames, Self::DEFAULT_FRAME_TIME)
    }

    /// Shows every frame for this long.
    #[must_use]
    pub fn frame_time(self, time: Duration) -> Self {
        Self::with_uniform_duration(self.playback, self.frames().map(|frame| frame.0), time)
    }

    /// Plays from the last frame to the first.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::new(self.playback, self.frames().rev())
    }

    /// Each frame and its duration.
    pub fn frames(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Sprite, Duration)> + ExactSizeIterator {
        self.frames.iter().enumerate().map(|(index, &(sprite, end))| {
            (sprite, Duration::from_nanos_u128(end - self.start_time(index)))
        })
    }

    /// What happens after the last frame.
    pub fn playback(&self) -> Playback {
        self.playback
    }

    /// The sprite to show when the animation has run for `elapsed`.
    #[inline]
    pub fn frame(&self, elapsed: Duration) -> Sprite {
        match self.frames[..] {
            [] => Sprite::NONE,
            [(only, _)] => only,
            _ => self.frames[self.frame_index(elapsed)].0,
        }
    }

    /// The index of that frame.
    pub fn frame_index(&self, elapsed: Duration) -> usize {
        let last = self.frames.len().saturating_sub(1);
        let forward_duration = self.start_time(self.frames.len());
        let time = match self.playback {
            Playback::Once => elapsed.as_nanos(),
            _ if forward_duration == 0 => return 0,
            Playback::Loop => elapsed.as_nanos() % forward_duration,
            Playback::PingPong => {
                let backward_duration = self.start_time(last).saturating_sub(self.start_time(1));
                let time = elapsed.as_nanos() % (forward_duration + backward_duration);
                if time < forward_duration {
                    time
                } else {
                    self.start_time(last) - 1 - (time - forward_duration)
                }
            }
        };
        self.frames.partition_point(|frame| frame.1 <= time).min(last)
    }

    /// Whether an animation that plays once has shown its last frame for that frame's whole duration.
    pub fn is_finished(&self, elapsed: Duration) -> bool {
        self.playback == Playback::Once && elapsed.as_nanos() >= self.start_time(self.frames.len())
    }

    /// Its one sprite, if it never changes.
    #[inline]
    pub(crate) fn as_static(&self) -> Option<Sprite> {
        if let [(only, _)] = self.frames[..] { Some(only) } else { None }
    }

    /// [`Sprite::NONE`] if it has no frames.
    #[inline]
    pub(crate) fn first_frame(&self) -> Sprite {
        self.frames.first().map_or(Sprite::NONE, |frame| frame.0)
    }

    fn with_uniform_duration(
        playback: Playback,
        frames: impl IntoIterator<Item = Sprite>,
        time: Duration,
    ) -> Self {
        Self::new(playback, frames.into_iter().map(|sprite| (sprite, time)))
    }

    fn start_time(&self, index: usize) -> u128 {
        index.checked_sub(1).map_or(0, |before| self.frames[before].1)
    }
}

impl From<Sprite> for Animation {
    /// A single frame.
    fn from(sprite: Sprite) -> Self {
        Self::looping([sprite])
    }
}
