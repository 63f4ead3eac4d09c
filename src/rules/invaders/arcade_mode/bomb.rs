//! The enemies' projectiles, and the basic patterns in which they are launched.

use super::trigonometry::{TURN, from_polar, rotate};
use crate::rules::{Body, Vector};

/// Launches beyond this many bombs in flight are ignored.
const CAPACITY: usize = 4096;

/// The size and appearance of a bomb. Every bomb flies in a straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BombKind {
    /// The last boss's, which come in thousands.
    Pellet,
    /// Of medium size, and not aimed.
    Drop,
    /// Of medium size, and aimed at a ship.
    Dart,
    /// Large.
    Orb,
}

impl BombKind {
    /// The hitbox, which is smaller than the sprite.
    const fn get_size(self) -> Vector {
        match self {
            Self::Pellet => Vector::from_pixels(4, 4),
            Self::Drop | Self::Dart => Vector::from_pixels(8, 8),
            Self::Orb => Vector::from_pixels(14, 14),
        }
    }
}

/// A bomb in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bomb {
    /// Its size and appearance.
    pub kind: BombKind,
    /// The hitbox.
    pub body: Body,
    /// A bomb scores one graze at most.
    pub(super) is_grazed: bool,
}

/// The bombs in flight. It allocates only when it is created.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BombPool {
    pub(super) bombs: Vec<Bomb>,
    /// Scales the velocity of each launch.
    pub(super) speed_percent: i32,
}

impl BombPool {
    pub(super) fn new() -> Self {
        Self { bombs: Vec::with_capacity(CAPACITY), speed_percent: 100 }
    }

    pub(super) fn launch(&mut self, kind: BombKind, centre: Vector, velocity: Vector) {
        if self.bombs.len() < CAPACITY {
            let velocity = velocity * self.speed_percent / 100;
            let body = Body { centre, size: kind.get_size(), velocity };
            self.bombs.push(Bomb { kind, body, is_grazed: false });
        }
    }

    /// Launches `count` bombs that are `spacing` apart in angle, symmetrically about `velocity`.
    pub(super) fn launch_fan(
        &mut self,
        kind: BombKind,
        centre: Vector,
        velocity: Vector,
        (count, spacing): (i32, i32),
    ) {
        for index in 0..count {
            self.launch(kind, centre, rotate(velocity, (2 * index + 1 - count) * spacing / 2));
        }
    }

    /// Launches `count` evenly spaced bombs, the first at `angle`.
    pub(super) fn launch_ring(
        &mut self,
        kind: BombKind,
        centre: Vector,
        speed: i32,
        (count, angle): (i32, i32),
    ) {
        for index in 0..count {
            self.launch(kind, centre, from_polar(speed, angle + index * TURN / count));
        }
    }
}
