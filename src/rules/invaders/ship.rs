//! The player's ship: steering and reloading.

use super::{HEIGHT, MARGIN, WIDTH};
use crate::rules::{Body, Buttons, PIXEL, TICKS_PER_SECOND, Vector};

pub(super) const SHIP_SPEED: i32 = 200;
pub(super) const SHOT_SPEED: i32 = 250;
const RELOAD_TICKS: u32 = TICKS_PER_SECOND / 2;
const SHIP_SIZE: Vector = Vector::from_pixels(40, 24);
const SHOT_SIZE: Vector = Vector::from_pixels(6, 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ship {
    pub(super) body: Body,
    reload_ticks_left: u32,
}

impl Ship {
    pub(super) fn new() -> Self {
        let centre = Vector::from_pixels(WIDTH / 2, HEIGHT - 48);
        Self { body: Body::stationary(centre, SHIP_SIZE), reload_ticks_left: 0 }
    }

    pub(super) fn steer(&mut self, buttons: Buttons) {
        let min_x = MARGIN * PIXEL + SHIP_SIZE.x / 2;
        let x = (self.body.centre.x + buttons.horizontal_axis() * SHIP_SPEED)
            .clamp(min_x, WIDTH * PIXEL - min_x);
        self.body.velocity.x = x - self.body.centre.x;
        self.body.advance();
    }

    /// Advances the reload timer by one tick, and returns the shot if one is fired.
    pub(super) fn update_gun(&mut self, is_fire_held: bool) -> Option<Body> {
        self.reload_ticks_left = self.reload_ticks_left.saturating_sub(1);
        (is_fire_held && self.reload_ticks_left == 0).then(|| {
            self.reload_ticks_left = RELOAD_TICKS;
            Body {
                centre: Vector { x: self.body.centre.x, y: self.body.top() },
                size: SHOT_SIZE,
                velocity: Vector { x: 0, y: -SHOT_SPEED },
            }
        })
    }
}
