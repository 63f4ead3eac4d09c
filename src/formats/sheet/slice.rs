//! Named rectangles on a sheet's frames.

use super::frame::FrameDescriptor;
use crate::formats::packed_region::PackedRegion;
use crate::math::Vec2;
use crate::{NineSlice, Sprite};

/// A named rectangle on a [`Sheet`](super::Sheet)'s frames: an icon, a panel or a hit box.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// The name in the file.
    pub name: String,
    /// Its keyframes, in frame order.
    pub keys: Vec<SliceKey>,
    /// The image under its first visible key, or [`Sprite::NONE`] if there is none.
    pub sprite: Sprite,
    /// `sprite` as a nine-slice, if the slice has a non-empty centre.
    pub nine_slice: Option<NineSlice>,
}

impl Slice {
    /// The key that applies at `frame_index`, or `None` if the slice is not visible there.
    pub fn key(&self, frame_index: usize) -> Option<&SliceKey> {
        self.keys.iter().rfind(|key| key.frame <= frame_index).filter(|key| key.is_visible())
    }
}

/// A keyframe of a [`Slice`], which applies until the next key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// An index in [`Sheet::frames`](super::Sheet::frames).
    pub frame: usize,
    /// Its top left corner, in the pixels of the untrimmed frame.
    pub position: [i32; 2],
    /// Width and height. Zero makes the slice invisible.
    pub size: [u32; 2],
    /// The left, top, right and bottom borders around its centre, if it has one.
    pub borders: Option<[u32; 4]>,
    /// The left, top, right and bottom insets of a panel's content, from a libGDX atlas.
    pub padding: Option<[u32; 4]>,
    /// The pivot, in pixels from its top left corner.
    pub pivot: Option<[i32; 2]>,
}

impl SliceKey {
    /// A key that covers the whole of a frame of `size`.
    pub(super) fn from_nine_patch(frame: usize, size: [u32; 2], borders: [u32; 4]) -> Self {
        Self { frame, position: [0; 2], size, borders: Some(borders), padding: None, pivot: None }
    }

    fn is_visible(&self) -> bool {
        !self.size.contains(&0)
    }
}

/// The left, top, right and bottom borders around a centre rectangle in a slice of `size`.
pub(super) fn center_to_borders(position: [i32; 2], center: [u32; 2], size: [u32; 2]) -> [u32; 4] {
    let start = Vec2::from(position).cast::<i64>();
    let end = Vec2::from(size).cast::<i64>() - start - Vec2::from(center).cast::<i64>();
    [start.x, start.y, end.x, end.y].map(|border| border.max(0) as u32)
}

pub(super) struct SliceDescriptor {
    pub name: String,
    keys: Vec<SliceKey>,
}

impl SliceDescriptor {
    pub fn new(name: String, keys: impl IntoIterator<Item = SliceKey>) -> Self {
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_by_key(|key| key.frame);
        Self { name, keys }
    }

    /// The region under the first visible key. A partial export keeps all keys, so that key's frame
    /// may be absent.
    pub fn find_region(&self, frames: &[FrameDescriptor]) -> Option<PackedRegion> {
        let key = self.first_visible_key()?;
        Some(frames.get(key.frame)?.region.crop(key.position, key.size))
    }

    pub fn build(self, sprite: Sprite) -> Slice {
        let borders = self.first_visible_key().and_then(|key| key.borders);
        let nine_slice = borders.and_then(|borders| NineSlice::new(sprite, borders).ok());
        Slice { name: self.name, keys: self.keys, sprite, nine_slice }
    }

    fn first_visible_key(&self) -> Option<&SliceKey> {
        self.keys.iter().find(|key| key.is_visible())
    }
}
