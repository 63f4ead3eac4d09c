//! Integer rectangles.

use std::fmt;

use crate::math::Vec2;
use crate::{Error, Result};

/// An integer rectangle in an image, measured from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// The leftmost column.
    pub x: u32,
    /// The top row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Region {
    /// The region with this top left corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Width and height.
    pub const fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// All of an image of this size.
    pub const fn whole([width, height]: [u32; 2]) -> Self {
        Self::new(0, 0, width, height)
    }

    #[inline]
    pub(crate) const fn position(self) -> Vec2<u32> {
        Vec2::new(self.x, self.y)
    }

    /// This region, measured from the top left of `outer`, which contains it.
    #[inline]
    pub(crate) const fn relative_to(self, outer: Self) -> Self {
        Self { x: self.x - outer.x, y: self.y - outer.y, ..self }
    }

    #[inline]
    pub(crate) const fn from_vectors(position: Vec2<u32>, size: Vec2<u32>) -> Self {
        Self::new(position.x, position.y, size.x, size.y)
    }

    pub(crate) const fn translate(self, [x, y]: [u32; 2]) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The bounding rectangle of both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(crate) const fn right(self) -> u32 {
        self.x.saturating_add(self.width)
    }

    pub(crate) const fn bottom(self) -> u32 {
        self.y.saturating_add(self.height)
    }

    /// The number of pixels.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    #[inline]
    pub(crate) fn check_inside(self, size: [u32; 2]) -> Result<()> {
        if self.area() > 0 && self.right() <= size[0] && self.bottom() <= size[1] {
            Ok(())
        } else {
            Err(Error::RegionOutside { region: self, size })
        }
    }
}

impl From<[u32; 4]> for Region {
    /// From `[x, y, width, height]`.
    fn from([x, y, width, height]: [u32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {},{}", self.width, self.height, self.x, self.y)
    }
}
