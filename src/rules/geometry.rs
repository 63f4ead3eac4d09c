//! Fixed-point positions, velocities and axis-aligned bounding boxes.

use super::TICKS_PER_SECOND;
use crate::math::Vec2;

/// Units in one logical pixel.
///
/// It equals the tick rate, so a speed in pixels per second has the same value in units per tick,
/// without rounding.
pub const PIXEL: i32 = TICKS_PER_SECOND as i32;

/// A position, size or displacement, in units of 1/[`PIXEL`] pixel. The y axis points down.
pub type Vector = Vec2<i32>;

impl Vector {
    /// A vector given in whole pixels.
    pub const fn from_pixels(x: i32, y: i32) -> Self {
        Self { x: x * PIXEL, y: y * PIXEL }
    }
}

/// A moving axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// The current position of the centre.
    pub centre: Vector,
    /// The width and height.
    pub size: Vector,
    /// The displacement in the last tick, which rendering uses for interpolation.
    pub velocity: Vector,
}

impl Body {
    pub(super) fn stationary(centre: Vector, size: Vector) -> Self {
        Self { centre, size, velocity: Vector::default() }
    }

    pub(super) fn advance(&mut self) {
        self.centre += self.velocity;
    }

    pub(super) fn left(&self) -> i32 {
        self.centre.x - self.size.x / 2
    }

    pub(super) fn right(&self) -> i32 {
        self.centre.x + self.size.x / 2
    }

    pub(super) fn top(&self) -> i32 {
        self.centre.y - self.size.y / 2
    }

    pub(super) fn bottom(&self) -> i32 {
        self.centre.y + self.size.y / 2
    }

    /// Boxes that only touch do not overlap.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let offset = self.centre - other.centre;
        let combined_size = self.size + other.size;
        2 * offset.x.abs() < combined_size.x && 2 * offset.y.abs() < combined_size.y
    }
}
