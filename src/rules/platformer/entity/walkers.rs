//! The enemies that move on the ground: beetles, burrs and frogs.

use super::Entity;
use crate::rules::platformer::terrain::Cell;
use crate::rules::platformer::{GRAVITY, MAX_FALL_SPEED, TILE, Terrain};
use crate::rules::{PIXEL, Vector};

const HOP_VELOCITY: Vector = Vector { x: 100, y: -540 };
const FROG_DETECTION_RANGE: i32 = 7 * TILE;

impl Entity {
    pub(super) fn walk(&mut self, speed: i32, terrain: &Terrain) {
        let step = self.facing * speed;
        let step_x =
            terrain.sweep_x(&self.body, step, |cell| cell.is_solid() || cell.has_turn_marker);
        self.body.centre.x += step_x;
        if step_x != step {
            self.facing = -self.facing;
        }
        let fall_speed = (self.body.velocity.y + GRAVITY).min(MAX_FALL_SPEED);
        let step_y = terrain.sweep_y(&self.body, fall_speed, Cell::is_walkable);
        self.body.centre.y += step_y;
        self.body.velocity = Vector { x: step_x, y: step_y };
        self.is_grounded = step_y < fall_speed;
    }

    pub(super) fn hop(&mut self, player: Vector, terrain: &Terrain) {
        if !self.is_grounded {
            // Turn markers are at ground level, so test the cells below as well, or a hop would
            // pass over one.
            let ahead_x =
                self.body.centre.x + self.facing * (self.body.size.x / 2 + HOP_VELOCITY.x + PIXEL);
            let [column, row] = Terrain::cell_at(Vector { x: ahead_x, ..self.body.centre });
            let is_marker_ahead =
                (row..row + 4).any(|row| terrain.cell([column, row]).has_turn_marker);
            self.walk(if is_marker_ahead { 0 } else { HOP_VELOCITY.x }, terrain);
            self.timer = self.is_grounded.then_some(0);
            return;
        }
        let offset = player - self.body.centre;
        self.body.velocity = Vector::default();
        if offset.x.abs().max(offset.y.abs()) < FROG_DETECTION_RANGE {
            self.facing = if offset.x < 0 { -1 } else { 1 };
            self.advance_timer(Self::HOP_INTERVAL_TICKS);
        }
        if self.timer.is_none() {
            (self.is_grounded, self.body.velocity.y) = (false, HOP_VELOCITY.y);
            self.walk(0, terrain);
            self.timer = self.is_grounded.then_some(0);
        }
    }
}
