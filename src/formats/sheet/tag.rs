//! Named animations of a sheet's frames.

use std::time::Duration;

use super::SheetFrame;
use crate::{Animation, Playback};

/// A named animation of a [`Sheet`](super::Sheet)'s frames.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// The name in the file.
    pub name: String,
    /// The frames in the tag's direction. It loops unless the tag has a repeat count.
    pub animation: Animation,
    /// For each frame of `animation`, its index in [`Sheet::frames`](super::Sheet::frames).
    pub frames: Vec<usize>,
}

impl Tag {
    /// The index in [`Sheet::frames`](super::Sheet::frames) of the frame at time `elapsed`, for
    /// looking up its pivot or slices.
    pub fn frame_index(&self, elapsed: Duration) -> usize {
        self.frames[self.animation.frame_index(elapsed)]
    }
}

/// A tag's name and playback settings.
pub(super) struct TagDescriptor {
    pub name: String,
    pub direction: Direction,
    /// The number of passes, or 0 to loop. Each direction of a ping-pong counts as one pass.
    pub repeat_count: u32,
}

#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl TagDescriptor {
    /// A tag that plays forward without end.
    pub fn looping(name: String) -> Self {
        Self { name, direction: Direction::Forward, repeat_count: 0 }
    }

    /// `pass` has the indices in `sheet` of one forward pass, and is not empty.
    pub fn build(self, mut pass: Vec<usize>, sheet: &[SheetFrame]) -> Tag {
        if matches!(self.direction, Direction::Reverse | Direction::PingpongReverse) {
            pass.reverse();
        }
        let is_ping_pong =
            matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse);
        let mut frames = pass.clone();
        for _ in 1..self.repeat_count {
            if is_ping_pong {
                pass.reverse();
            }
            frames.extend(&pass[usize::from(is_ping_pong)..]);
        }
        let playback = match (self.repeat_count, is_ping_pong) {
            (0, true) => Playback::PingPong,
            (0, false) => Playback::Loop,
            _ => Playback::Once,
        };
        let keyframes = frames.iter().map(|&index| (sheet[index].sprite, sheet[index].duration));
        Tag { name: self.name, animation: Animation::new(playback, keyframes), frames }
    }
}
