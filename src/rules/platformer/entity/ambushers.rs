//! The enemies that wait until the player is near: bats, wisps and icicles.

use super::{Entity, Surroundings, compute_length};
use crate::rules::platformer::terrain::Cell;
use crate::rules::platformer::{Event, GRAVITY, MAX_FALL_SPEED, TILE};
use crate::rules::{PIXEL, Vector};

/// The maximum horizontal and downward distance at which a bat sees the player.
const BAT_RANGE: Vector = Vector { x: 4 * TILE, y: 6 * TILE };
/// The duration of a bat's flight in one direction.
const BAT_FLIGHT_TICKS: i32 = 55;
const WISP_RANGE: i32 = 7 * TILE;
const WISP_SPEED: i32 = 80;
const ICICLE_RANGE: Vector = Vector { x: 110 * PIXEL, y: 9 * TILE };
/// The ticks from loosening until an icicle has regrown.
const ICICLE_REGROW_TICKS: u32 = 220;

impl Entity {
    /// A bat flies to where it saw the player, and back to `home`.
    pub(super) fn swoop(&mut self, home: Vector, cx: &Surroundings<'_>, events: &mut Vec<Event>) {
        if self.timer.is_none() && sees_player_below(home, BAT_RANGE, cx) {
            (self.timer, self.target) = (Some(0), cx.player);
            events.push(Event::BatWoke(home));
        }
        self.advance_timer(Self::BAT_WAKE_TICKS + 2 * BAT_FLIGHT_TICKS as u32);
        let flight_ticks = self.timer.unwrap_or(0).saturating_sub(Self::BAT_WAKE_TICKS) as i32;
        let ticks_from_target = (BAT_FLIGHT_TICKS - flight_ticks).abs();
        // Linear in x and quadratic in y: a steep descent that levels off at the target.
        let offset = home - self.target;
        let x = offset.x * ticks_from_target / BAT_FLIGHT_TICKS;
        let y = offset.y * ticks_from_target.pow(2) / BAT_FLIGHT_TICKS.pow(2);
        self.move_to(self.target + Vector { x, y });
    }

    /// A wisp moves straight towards `player` while it is in range.
    pub(super) fn chase(&mut self, player: Vector) {
        let offset = player - self.body.centre;
        let distance = compute_length(offset);
        let is_chasing = distance < WISP_RANGE;
        self.timer = is_chasing.then(|| self.timer.map_or(0, |ticks| ticks + 1));
        let step = if is_chasing {
            offset * WISP_SPEED / distance.max(WISP_SPEED)
        } else {
            Vector::default()
        };
        self.move_to(self.body.centre + step);
    }

    /// An icicle shakes, falls, shatters and regrows at `home`.
    pub(super) fn fall(&mut self, home: Vector, cx: &Surroundings<'_>, events: &mut Vec<Event>) {
        self.advance_timer(ICICLE_REGROW_TICKS);
        match self.timer {
            None => {
                (self.body.centre, self.body.velocity.y, self.is_active) = (home, 0, true);
                if sees_player_below(home, ICICLE_RANGE, cx) {
                    self.start_timer();
                    events.push(Event::IcicleLoosened(home));
                }
            }
            Some(Self::ICICLE_DELAY_TICKS..) if self.is_active => {
                let speed = (self.body.velocity.y + GRAVITY).min(MAX_FALL_SPEED);
                self.body.velocity.y = cx.terrain.sweep_y(&self.body, speed, Cell::is_walkable);
                self.body.advance();
                if self.body.velocity.y < speed {
                    (self.body.velocity.y, self.is_active) = (0, false);
                    events.push(Event::IcicleShattered(self.body.centre));
                }
            }
            Some(_) => {}
        }
    }
}

fn sees_player_below(position: Vector, range: Vector, cx: &Surroundings<'_>) -> bool {
    let offset = cx.player - position;
    offset.x.abs() < range.x
        && (0..range.y).contains(&offset.y)
        && cx.terrain.has_line_of_sight(position, cx.player)
}
