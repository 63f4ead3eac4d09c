//! Expanding discs that cancel bombs and may damage enemies.

use super::trigonometry::is_within;
use crate::rules::{PIXEL, Vector};

/// An expanding disc. It cancels every bomb inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shockwave {
    /// The position of the centre.
    pub centre: Vector,
    /// The current radius.
    pub radius: i32,
    /// The radius at which it is removed.
    pub max_radius: i32,
    /// The damage to each enemy that its edge passes.
    pub(super) damage: i32,
}

impl Shockwave {
    /// The growth of the radius in each tick.
    pub const SPEED: i32 = 14 * PIXEL;

    /// Covers the playfield from any centre.
    pub(super) fn create_harmless(centre: Vector) -> Self {
        Self { centre, radius: 0, max_radius: 980 * PIXEL, damage: 0 }
    }

    pub(super) fn create_nova(centre: Vector) -> Self {
        Self { damage: 14, ..Self::create_harmless(centre) }
    }

    pub(super) fn create_blast(centre: Vector) -> Self {
        Self { centre, radius: 0, max_radius: 126 * PIXEL, damage: 24 }
    }

    /// Whether it damages enemies.
    pub fn is_damaging(&self) -> bool {
        self.damage > 0
    }

    pub(super) fn contains(&self, point: Vector) -> bool {
        is_within(point - self.centre, self.radius)
    }

    /// Whether the edge passed a point in the last tick, in which the point moved by `velocity`.
    pub(super) fn has_just_passed(&self, point: Vector, velocity: Vector) -> bool {
        self.contains(point)
            && !is_within(point - velocity - self.centre, self.radius - Self::SPEED)
    }
}
