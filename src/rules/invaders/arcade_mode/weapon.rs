//! The players' weapons and their shots.

use super::trigonometry::{UP, compute_length_squared, from_polar, set_length};
use super::{Enemy, FIELD};
use crate::rules::{Body, PIXEL, Vector};

/// Longer than any shot's step, so that a shot cannot pass through an enemy.
const SHOT_SIZE: Vector = Vector::from_pixels(10, 20);
const BOLT_SPEED: i32 = 900;
const MISSILE_SPEED: i32 = 480;
/// The change of a missile's velocity in each tick, before it is normalized.
const MISSILE_STEERING: i32 = 64;
/// A missile then flies straight, so that it cannot orbit its target.
const MISSILE_GUIDANCE_TICKS: u32 = 80;

/// A ship's weapon. Each is stronger at a higher power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    /// Parallel bolts.
    Pulse,
    /// A fan of bolts.
    Spread,
    /// A ray that damages every enemy above the ship, through shields.
    Laser,
    /// Missiles that steer towards the nearest enemy.
    Homing,
}

impl Weapon {
    /// Every weapon, in order of declaration.
    pub const ALL: [Self; 4] = [Self::Pulse, Self::Spread, Self::Laser, Self::Homing];

    /// The interval between volleys.
    pub const fn reload_ticks(self) -> u32 {
        match self {
            Self::Pulse => 7,
            Self::Spread => 11,
            Self::Laser => 8,
            Self::Homing => 18,
        }
    }

    /// The width of the laser's ray at `power`.
    pub const fn get_laser_width(power: i32) -> i32 {
        (8 + 6 * power) * PIXEL
    }

    /// The shots of one volley from `muzzle`.
    pub(super) fn create_volley(self, power: i32, muzzle: Vector) -> impl Iterator<Item = Shot> {
        let (count, damage) = match self {
            Self::Pulse => (power + 1, 1),
            Self::Spread => (2 * power + 1, 1),
            Self::Laser => (1, power + 1),
            Self::Homing => (power + 1, 2),
        };
        (0..count).map(move |index| {
            // In half steps from the middle of the volley.
            let offset = 2 * index + 1 - count;
            let create_body = |x_offset: i32, velocity| Body {
                centre: muzzle + Vector::from_pixels(x_offset, 0),
                size: SHOT_SIZE,
                velocity,
            };
            let body = match self {
                Self::Pulse => create_body(5 * offset, from_polar(BOLT_SPEED, UP)),
                Self::Spread => create_body(offset, from_polar(BOLT_SPEED, UP + 24 * offset)),
                Self::Homing => {
                    create_body(4 * offset, from_polar(MISSILE_SPEED, UP + 170 * offset))
                }
                Self::Laser => Body::stationary(
                    Vector::new(muzzle.x, (muzzle.y + FIELD.top()) / 2),
                    Vector::new(Self::get_laser_width(power), muzzle.y - FIELD.top()),
                ),
            };
            Shot { weapon: self, body, damage, age_ticks: 0 }
        })
    }
}

/// A player's shot. A laser's lasts only for the tick in which it is fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// The weapon that fired it.
    pub weapon: Weapon,
    /// The hitbox.
    pub body: Body,
    pub(super) damage: i32,
    age_ticks: u32,
}

impl Shot {
    pub(super) fn advance(&mut self, enemies: &[Enemy]) {
        self.age_ticks += 1;
        if self.weapon == Weapon::Homing && self.age_ticks < MISSILE_GUIDANCE_TICKS {
            let targets = enemies.iter().filter(|enemy| enemy.is_in_field());
            let offsets = targets.map(|enemy| enemy.body.centre - self.body.centre);
            if let Some(offset) = offsets.min_by_key(|&offset| compute_length_squared(offset)) {
                let steered = self.body.velocity + set_length(offset, MISSILE_STEERING);
                self.body.velocity = set_length(steered, MISSILE_SPEED);
            }
        }
        self.body.advance();
    }
}
