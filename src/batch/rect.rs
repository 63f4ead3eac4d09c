//! Rectangles in a frame's coordinates.

use crate::math::{Bounds, Vec2};

/// A rectangle, from its top-left corner. `[x, y, width, height]` converts to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The distance to the right edge.
    pub width: f32,
    /// The distance to the bottom edge.
    pub height: f32,
}

impl Rect {
    /// The rectangle with this top-left corner and size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The top-left corner.
    #[inline]
    pub const fn position(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// Width and height.
    #[inline]
    pub const fn size(self) -> [f32; 2] {
        [self.width, self.height]
    }

    /// Whether the point is inside. The top and left edges are; the bottom and right are not.
    pub fn contains(self, point: impl Into<[f32; 2]>) -> bool {
        let [x, y] = point.into();
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    #[inline]
    pub(super) const fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.width, self.height]
    }

    /// The area that it spans, even if a side is negative. A NaN in it makes a corner NaN.
    pub(super) fn to_bounds(self) -> Bounds {
        let [position, size] = [self.position(), self.size()].map(|pair| Vec2::from(pair).cast());
        let (opposite, is_reversed) = (position + size, size.map(|side: f64| side < 0.0));
        Bounds {
            min: Vec2::select(is_reversed, opposite, position),
            max: Vec2::select(is_reversed, position, opposite),
        }
    }

    /// Clockwise from the top left.
    pub(super) fn corners(self) -> [[f32; 2]; 4] {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        [[self.x, self.y], [right, self.y], [right, bottom], [self.x, bottom]]
    }
}

impl From<[f32; 4]> for Rect {
    #[inline]
    fn from([x, y, width, height]: [f32; 4]) -> Self {
        Self { x, y, width, height }
    }
}
