//! Sliding down a wall, and jumping off it.

use super::{JUMP_BUFFER_TICKS, JUMP_SPEED, Player};
use crate::rules::platformer::terrain::Cell;
use crate::rules::platformer::{Event, MAX_FALL_SPEED, Terrain};
use crate::rules::{PIXEL, Vector};

const SLIDE_SPEED: i32 = 120;
const KICK_SPEED: i32 = 250;
/// The ticks after a wall jump in which steering is ignored. They make the player return to the
/// same wall lower than it left, so a climb needs two walls.
const STEERING_LOCK_TICKS: u32 = 12;
/// The maximum gap between the player and a wall that it can jump off.
const GRIP_REACH: i32 = 4 * PIXEL;
/// The ticks after leaving a wall in which a wall jump is still accepted.
const WALL_COYOTE_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct WallContact {
    /// The side of the last wall touched: -1 for left, 1 for right.
    side: i32,
    coyote_ticks_left: u32,
    is_sliding: bool,
    /// The ticks since a wall jump, while its momentum lasts.
    kick_ticks: Option<u32>,
}

impl Player {
    /// Whether the player slides down a wall, which it then faces.
    pub fn is_wall_sliding(&self) -> bool {
        self.wall_contact.is_sliding
    }

    pub(super) fn max_fall_speed(&self) -> i32 {
        if self.is_wall_sliding() { SLIDE_SPEED } else { MAX_FALL_SPEED }
    }

    /// Returns whether a wall jump still determines the horizontal speed. It does until the player
    /// lands, hits a wall or steers against it, so a shaft can be climbed with the jump button alone.
    pub(super) fn keep_wall_jump_momentum(&mut self, direction: i32) -> bool {
        let is_moving = !self.is_grounded && self.own_velocity.x != 0;
        let is_opposed = direction == -self.own_velocity.x.signum();
        let ticks = self.wall_contact.kick_ticks.map(|ticks| ticks.saturating_add(1));
        self.wall_contact.kick_ticks =
            ticks.filter(|&ticks| is_moving && (ticks <= STEERING_LOCK_TICKS || !is_opposed));
        self.wall_contact.kick_ticks.is_some()
    }

    pub(super) fn update_wall_contact(&mut self, direction: i32, terrain: &Terrain) {
        let contact = &mut self.wall_contact;
        if self.is_grounded {
            *contact = WallContact::default();
            return;
        }
        let side = [self.facing, -self.facing]
            .into_iter()
            .find(|side| terrain.has_grip(&self.body, side * GRIP_REACH));
        contact.side = side.unwrap_or(contact.side);
        contact.coyote_ticks_left =
            side.map_or(contact.coyote_ticks_left.saturating_sub(1), |_| WALL_COYOTE_TICKS);
        contact.is_sliding = side == Some(direction) && self.own_velocity.y > 0;
    }

    /// Jumps off the wall that the player touches or has just left, if there is one.
    pub(super) fn try_wall_jump(&mut self, terrain: &Terrain, events: &mut Vec<Event>) {
        let WallContact { side, coyote_ticks_left, .. } = self.wall_contact;
        // A press just before landing stays buffered, and becomes a jump from the ground.
        let fall_distance = self.own_velocity.y.max(0) * JUMP_BUFFER_TICKS as i32;
        let is_landing =
            terrain.sweep_y(&self.body, fall_distance, Cell::is_walkable) < fall_distance;
        if coyote_ticks_left == 0 || is_landing {
            return;
        }
        self.launch(JUMP_SPEED.max(-self.own_velocity.y), false);
        (self.own_velocity.x, self.inherited_speed_x, self.facing) = (-side * KICK_SPEED, 0, -side);
        self.wall_contact.kick_ticks = Some(0);
        let contact_point = self.body.centre + Vector { x: side * self.body.size.x / 2, y: 0 };
        events.extend([Event::Jumped, Event::WallJumped(contact_point)]);
    }
}
