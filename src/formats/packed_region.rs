//! Sprites that are stored trimmed or rotated in a larger image.

use std::borrow::Cow;

use super::{Cause, Image, WarningCause};
use crate::math::Vec2;
use crate::{Filter, Region};

/// A sprite that is transparent except for one rectangle, which is stored on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PackedRegion {
    pub page_index: usize,
    /// The stored rectangle's top left corner on the page.
    pub position: Vec2<i64>,
    /// The stored rectangle's size on the page, which may be zero.
    pub stored_size: Vec2<u32>,
    /// How the rectangle is rotated on the page.
    pub rotation: Rotation,
    /// The rectangle's position in the sprite. Pixels outside the sprite are discarded.
    pub offset: Vec2<i64>,
    /// The sprite's untrimmed size.
    pub size: Vec2<u32>,
}

/// A rotation by a multiple of 90 degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rotation {
    None,
    Clockwise,
    HalfTurn,
    CounterClockwise,
}

impl Rotation {
    pub fn clockwise_if(is_rotated: bool) -> Self {
        if is_rotated { Self::Clockwise } else { Self::None }
    }

    #[inline]
    pub fn rotate_size(self, size: Vec2<u32>) -> Vec2<u32> {
        if matches!(self, Self::Clockwise | Self::CounterClockwise) { size.yx() } else { size }
    }
}

impl PackedRegion {
    /// An untrimmed, unrotated sprite.
    pub fn new(page_index: usize, position: Vec2<i64>, size: Vec2<u32>) -> Self {
        let offset = Vec2::splat(0);
        Self { page_index, position, stored_size: size, rotation: Rotation::None, offset, size }
    }

    pub fn is_empty(self) -> bool {
        self.stored_size.x == 0 || self.stored_size.y == 0
    }

    /// The sub-rectangle of the sprite at `position`, which may extend outside the sprite.
    pub fn crop(self, position: [i32; 2], size: [u32; 2]) -> Self {
        Self { offset: self.offset - Vec2::from(position).cast(), size: size.into(), ..self }
    }

    /// Clips the stored rectangle to a page of `image_size`, keeping the sprite's size and the
    /// position of the remaining pixels. Returns a warning if any pixels were outside the page.
    ///
    /// # Errors
    /// If the rectangle is empty or entirely outside the page.
    pub fn clip(&mut self, image_size: [u32; 2]) -> Result<Option<WarningCause>, Cause> {
        let Self { position, stored_size, .. } = *self;
        let end = position + stored_size.cast();
        let min = position.max(Vec2::splat(0));
        let max = end.min(Vec2::from(image_size).cast());
        if !min.all_lt(max) {
            return Err(Cause::malformed(format!(
                "region {}x{} at {},{} is outside the {}x{} image",
                stored_size.x, stored_size.y, position.x, position.y, image_size[0], image_size[1],
            )));
        }
        let (before, after) = (min - position, end - max);
        self.offset += match self.rotation {
            Rotation::None => before,
            Rotation::Clockwise => Vec2::new(before.y, after.x),
            Rotation::HalfTurn => after,
            Rotation::CounterClockwise => Vec2::new(after.y, before.x),
        };
        (self.position, self.stored_size) = (min, (max - min).cast());
        Ok((self.stored_size != stored_size).then(|| WarningCause::RegionClipped {
            position: position.into(),
            size: stored_size.into(),
            image_size,
        }))
    }

    /// The part of the sprite that needs atlas space. It is never empty.
    pub fn content_bounds(self, filter: Filter) -> Region {
        // Linear filtering samples one transparent pixel beyond each edge.
        let border = i64::from(filter != Filter::Nearest);
        let [min, max] = [self.offset - border, self.offset + self.unrotated_size() + border]
            .map(|corner| corner.max(Vec2::splat(0)).min(self.size.cast()).cast::<u32>());
        let bounds = Region::new(min.x, min.y, max.x - min.x, max.y - min.y);
        if bounds.area() == 0 { Region::whole([1, 1]) } else { bounds }
    }

    /// The left, top, right and bottom distances from `bounds` to the sprite's edges.
    pub fn margins_around(self, bounds: Region) -> [u32; 4] {
        [bounds.x, bounds.y, self.size.x - bounds.right(), self.size.y - bounds.bottom()]
    }

    /// Returns RGBA data, its size, and the region of it that holds `bounds` of the sprite. The
    /// data is borrowed from `pages` unless it needs rotation or a transparent border.
    pub fn extract(self, pages: &[Image], bounds: Region) -> (Cow<'_, [u8]>, [u32; 2], Region) {
        let page = || &pages[self.page_index];
        let corners = [[bounds.x, bounds.y], [bounds.right() - 1, bounds.bottom() - 1]];
        if let (Rotation::None, [Some([x, y]), Some(_)]) =
            (self.rotation, corners.map(|corner| self.sprite_to_page(corner)))
        {
            return (page().rgba().into(), page().size(), Region { x, y, ..bounds });
        }
        let mut pixels = Vec::with_capacity(bounds.area() as usize);
        for y in bounds.y..bounds.bottom() {
            let row = (bounds.x..bounds.right()).map(|x| self.sprite_to_page([x, y]));
            pixels.extend(row.map(|position| position.map_or([0; 4], |at| page().pixel(at))));
        }
        (pixels.into_flattened().into(), bounds.size(), Region::whole(bounds.size()))
    }

    #[inline]
    fn unrotated_size(self) -> Vec2<i64> {
        self.rotation.rotate_size(self.stored_size).cast()
    }

    /// Returns `None` for a pixel outside the stored rectangle.
    #[inline]
    fn sprite_to_page(self, pixel: [u32; 2]) -> Option<[u32; 2]> {
        let (local, size) = (Vec2::from(pixel).cast::<i64>() - self.offset, self.unrotated_size());
        let mirrored = size - 1 - local;
        let stored = match self.rotation {
            Rotation::None => local,
            Rotation::Clockwise => Vec2::new(mirrored.y, local.x),
            Rotation::HalfTurn => mirrored,
            Rotation::CounterClockwise => Vec2::new(local.y, mirrored.x),
        };
        let is_stored = Vec2::splat(0).all_le(local) && local.all_lt(size);
        is_stored.then(|| (self.position + stored).cast().into())
    }
}
