//! The projectiles of a boss.

use crate::rules::platformer::Event;
use crate::rules::{Body, Vector};

const FALL_ACCELERATION: i32 = 12;
const FLAME_SPEED: i32 = 190;

/// A projectile's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectileKind {
    /// Falls from the top of the arena.
    Rock,
    /// Falls from the owl or from the top of the arena.
    Ice,
    /// Travels along the floor.
    Flame,
}

/// A hazard that moves until it reaches the edge of the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projectile {
    /// The projectile's kind.
    pub kind: ProjectileKind,
    /// The bounding box.
    pub body: Body,
    /// The ticks until it launches. Until then it is stationary and harmless, as a warning.
    pub delay_ticks: u32,
    /// The horizontal direction: -1, 1, or 0 for a falling projectile.
    direction: i32,
}

impl Projectile {
    pub(super) fn new_falling(kind: ProjectileKind, centre: Vector, delay_ticks: u32) -> Self {
        let body = Body::stationary(centre, Vector::from_pixels(20, 20));
        Self { kind, body, delay_ticks, direction: 0 }
    }

    /// A flame whose base is at `base`.
    pub(super) fn new_flame(base: Vector, direction: i32, delay_ticks: u32) -> Self {
        let size = Vector::from_pixels(22, 26);
        let body = Body::stationary(base - Vector { x: 0, y: size.y / 2 }, size);
        Self { kind: ProjectileKind::Flame, body, delay_ticks, direction }
    }

    /// Returns whether the projectile is still inside `arena`.
    pub(super) fn tick(&mut self, arena: &Body, events: &mut Vec<Event>) -> bool {
        if self.delay_ticks > 0 {
            self.delay_ticks -= 1;
            return true;
        }
        let body = &mut self.body;
        body.velocity.x = self.direction * FLAME_SPEED;
        body.velocity.y += if self.direction == 0 { FALL_ACCELERATION } else { 0 };
        body.advance();
        let is_inside = body.bottom() <= arena.bottom()
            && (arena.left()..=arena.right()).contains(&body.centre.x);
        if !is_inside {
            events.push(Event::ProjectileBroke(self.kind, body.centre));
        }
        is_inside
    }

    pub(super) fn is_hurting(&self, body: &Body) -> bool {
        self.delay_ticks == 0 && self.body.overlaps(body)
    }
}
