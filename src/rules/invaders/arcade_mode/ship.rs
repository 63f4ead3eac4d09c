//! A player's ship: steering, reloading and equipment.

use super::{FIELD, Weapon};
use crate::rules::{Body, Buttons, PIXEL, TICKS_PER_SECOND, Vector};

pub(super) const SPEED: i32 = 270;
/// `SPEED / √2`.
const DIAGONAL_SPEED: i32 = 191;
/// Full speed takes three ticks, so that a tap moves the ship by a few pixels.
const ACCELERATION: i32 = 90;
/// The box that collects pickups and grazes bombs.
const HULL_SIZE: Vector = Vector::from_pixels(40, 36);
const HITBOX_SIZE: Vector = Vector::from_pixels(8, 8);
const MIN_POSITION: Vector = Vector::from_pixels(20, 240);
const MAX_POSITION: Vector = Vector::new(FIELD.size.x - MIN_POSITION.x, 570 * PIXEL);
/// Losing a ship does not lower the power below this.
const RETAINED_POWER: i32 = 2;
const SPAWN_INVULNERABILITY_TICKS: u32 = 3 * TICKS_PER_SECOND;
const SHIELD_INVULNERABILITY_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;

/// Whether a ship is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShipState {
    /// The player has not joined.
    Absent,
    /// It is in play.
    Flying,
    /// It respawns once `ticks_left` is 0 and a spare ship is available.
    Destroyed {
        /// The remaining respawn delay.
        ticks_left: u32,
    },
}

/// A player's ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ship {
    /// Whether it is in play.
    pub state: ShipState,
    /// The hull, which collects pickups. Only a small box at its centre can be hit.
    pub body: Body,
    /// The current weapon.
    pub weapon: Weapon,
    /// The weapon's strength, from 1 to [`Ship::MAX_POWER`].
    pub power: i32,
    /// Whether the next hit is absorbed.
    pub has_shield: bool,
    /// Nothing harms the ship until this is 0.
    pub invulnerable_ticks_left: u32,
    /// It is above 0 for as long as the ship keeps firing.
    pub reload_ticks_left: u32,
}

impl Ship {
    /// The highest weapon power.
    pub const MAX_POWER: i32 = 4;

    /// An absent ship with a shield, at `x` pixels.
    pub(super) fn new(x: i32, power: i32) -> Self {
        Self {
            state: ShipState::Absent,
            body: Body::stationary(Vector::from_pixels(x, 520), HULL_SIZE),
            weapon: Weapon::Pulse,
            power,
            has_shield: true,
            invulnerable_ticks_left: 0,
            reload_ticks_left: 0,
        }
    }

    /// Whether it is in play.
    pub fn is_flying(&self) -> bool {
        self.state == ShipState::Flying
    }

    /// The position at which shots start.
    pub fn get_muzzle_position(&self) -> Vector {
        Vector::new(self.body.centre.x, self.body.top())
    }

    pub(super) fn get_hitbox(&self) -> Body {
        Body { size: HITBOX_SIZE, ..self.body }
    }

    pub(super) fn is_vulnerable(&self) -> bool {
        self.is_flying() && self.invulnerable_ticks_left == 0
    }

    pub(super) fn spawn(&mut self) {
        self.state = ShipState::Flying;
        self.invulnerable_ticks_left = SPAWN_INVULNERABILITY_TICKS;
    }

    pub(super) fn steer(&mut self, buttons: Buttons) {
        let direction = Vector::new(buttons.horizontal_axis(), buttons.vertical_axis());
        let speed = if direction.all(|axis| axis != 0) { DIAGONAL_SPEED } else { SPEED };
        // Braking is immediate.
        let velocity = self.body.velocity.zip_with(direction, |velocity, axis| {
            axis * ((axis * velocity).max(0) + ACCELERATION).min(speed)
        });
        let position = (self.body.centre + velocity).max(MIN_POSITION).min(MAX_POSITION);
        self.body.velocity = position - self.body.centre;
        self.body.advance();
    }

    /// Advances the timers by one tick, and returns whether a volley is fired.
    pub(super) fn update_timers(&mut self, is_fire_held: bool) -> bool {
        self.invulnerable_ticks_left = self.invulnerable_ticks_left.saturating_sub(1);
        self.reload_ticks_left = self.reload_ticks_left.saturating_sub(1);
        let fires = is_fire_held && self.reload_ticks_left == 0;
        if fires {
            self.reload_ticks_left = self.weapon.reload_ticks();
        }
        fires
    }

    /// Consumes the shield, or else destroys the ship and lowers its power.
    pub(super) fn apply_hit(&mut self) {
        if std::mem::take(&mut self.has_shield) {
            self.invulnerable_ticks_left = SHIELD_INVULNERABILITY_TICKS;
        } else {
            self.state = ShipState::Destroyed { ticks_left: TICKS_PER_SECOND };
            self.power -= i32::from(self.power > RETAINED_POWER);
            self.body.velocity = Vector::default();
        }
    }
}

/// The buttons that steer a ship in `direction`.
pub(super) fn to_buttons(direction: Vector) -> Buttons {
    Buttons::from_horizontal_axis(direction.x)
        | Buttons::UP.when(direction.y < 0)
        | Buttons::DOWN.when(direction.y > 0)
}
