//! The capsules that enemies drop.

use super::Weapon;
use super::trigonometry::{is_within, set_length};
use crate::rules::{Body, PIXEL, Vector};

const SIZE: Vector = Vector::from_pixels(32, 28);
const FALL_VELOCITY: Vector = Vector::new(0, 110);
/// A pickup within this distance of a ship flies to it.
const ATTRACTION_RADIUS: i32 = 100 * PIXEL;
const ATTRACTION_SPEED: i32 = 340;

/// The effect of a pickup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickupKind {
    /// Switches to this weapon, and raises the ship's power.
    Weapon(Weapon),
    /// Absorbs one hit.
    Shield,
    /// Cancels every bomb and damages every enemy.
    Nova,
}

/// A falling capsule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup {
    /// Its effect.
    pub kind: PickupKind,
    /// The bounding box.
    pub body: Body,
}

impl Pickup {
    pub(super) fn new(kind: PickupKind, position: Vector) -> Self {
        let x = position.x.clamp(SIZE.x, super::FIELD.right() - SIZE.x);
        Self { kind, body: Body::stationary(Vector { x, ..position }, SIZE) }
    }

    pub(super) fn advance(&mut self, nearest_ship: Option<Vector>) {
        let offset = nearest_ship.map(|ship| ship - self.body.centre);
        self.body.velocity = offset
            .filter(|&offset| is_within(offset, ATTRACTION_RADIUS))
            .map_or(FALL_VELOCITY, |offset| set_length(offset, ATTRACTION_SPEED));
        self.body.advance();
    }
}
