//! The attack pattern of each boss. Each gets harder with every hit.

use super::BossState::{Attack, Idle, Stunned, WindUp};
use super::{Boss, BossKind, Projectile, ProjectileKind};
use crate::rules::Vector;
use crate::rules::platformer::{Event, TILE};

const WIND_UP_TICKS: u32 = 45;
const DEBRIS_DELAY_TICKS: u32 = 40;
const OWL_ALTITUDE: i32 = 6 * TILE;
const OWL_CLIMB_SPEED: i32 = 300;
const OWL_DIVE_TICKS: i32 = 30;
const TOAD_LEAP_TICKS: i32 = 66;
const TOAD_LEAP_HEIGHT: i32 = 4 * TILE;
/// The distance from a wall at which the toad rests. A wall jump covers it.
const TOAD_REST_DISTANCE: i32 = 7 * TILE / 2;
const FLAME_DELAY_TICKS: u32 = 24;

impl Boss {
    /// Advances one tick in the states `Idle`, `WindUp`, `Attack` and `Stunned`.
    pub(super) fn run_pattern(&mut self, player_x: i32, events: &mut Vec<Event>) {
        let [idle_ticks, stun_ticks] = match self.kind {
            BossKind::Beetle => [70, 190],
            BossKind::Owl => [200, 150],
            BossKind::Toad => [70, 270],
        };
        match (self.state, self.kind) {
            (Idle, _) if self.state_ticks >= idle_ticks => self.begin_wind_up(player_x),
            (Idle, BossKind::Owl) => self.hover(player_x),
            (WindUp, _) if self.state_ticks >= WIND_UP_TICKS => {
                if self.kind == BossKind::Toad {
                    self.aim_leap(player_x);
                }
                self.enter_state(Attack);
                events.push(Event::BossAttacked(self.body.centre));
            }
            (Attack, _) => {
                let has_slammed = match self.kind {
                    BossKind::Beetle => self.charge(),
                    BossKind::Owl => self.follow_attack_path(OWL_DIVE_TICKS, 0),
                    BossKind::Toad => self.follow_attack_path(TOAD_LEAP_TICKS, TOAD_LEAP_HEIGHT),
                };
                if has_slammed {
                    events.push(Event::BossSlammed(self.body.centre));
                    self.finish_attack(player_x);
                }
            }
            (Stunned, _) if self.state_ticks >= stun_ticks => self.enter_state(Idle),
            _ => {}
        }
    }

    /// The number of attacks after which the boss is stunned.
    fn count_attacks_per_round(&self) -> u32 {
        match self.kind {
            BossKind::Beetle => 1 + self.hit_count / 2,
            BossKind::Owl => 1,
            BossKind::Toad => 2 + self.hit_count.div_ceil(2),
        }
    }

    fn is_last_attack(&self) -> bool {
        self.attack_count + 1 >= self.count_attacks_per_round()
    }

    fn begin_wind_up(&mut self, player_x: i32) {
        self.enter_state(WindUp);
        // The beetle always crosses the arena.
        self.aim_at(if self.kind == BossKind::Beetle { self.arena.centre.x } else { player_x });
    }

    fn finish_attack(&mut self, player_x: i32) {
        let is_last_attack = self.is_last_attack();
        match self.kind {
            BossKind::Beetle => self.drop_debris(ProjectileKind::Rock, 1 + self.hit_count),
            BossKind::Owl => self.drop_debris(ProjectileKind::Ice, self.hit_count),
            BossKind::Toad if is_last_attack => {
                self.drop_debris(ProjectileKind::Rock, self.hit_count);
            }
            BossKind::Toad => self.spread_flames(),
        }
        if is_last_attack {
            self.attack_count = 0;
            self.enter_state(Stunned);
        } else {
            self.attack_count += 1;
            self.begin_wind_up(player_x);
        }
    }

    /// Faces `x`, and sets the attack path to end on the floor there.
    fn aim_at(&mut self, x: i32) {
        self.facing = if x < self.body.centre.x { -1 } else { 1 };
        let y = self.arena.bottom() - self.body.size.y / 2;
        self.attack_path = [self.body.centre, Vector { x: self.clamp_to_arena(x), y }];
    }

    /// The toad leaps at the player, except that its last leap ends near the opposite wall.
    fn aim_leap(&mut self, player_x: i32) {
        let side = if player_x < self.arena.centre.x { 1 } else { -1 };
        let rest_x = self.arena.centre.x + side * (self.arena.size.x / 2 - TOAD_REST_DISTANCE);
        self.aim_at(if self.is_last_attack() { rest_x } else { player_x });
    }

    /// Returns whether the beetle has reached a wall.
    fn charge(&mut self) -> bool {
        let x = self.body.centre.x + self.facing * (270 + 40 * self.hit_count as i32);
        self.body.centre.x = self.clamp_to_arena(x);
        self.body.centre.x != x
    }

    /// Moves along a parabola that peaks `height` above the attack path. Returns whether the boss
    /// has reached its end.
    fn follow_attack_path(&mut self, duration_ticks: i32, height: i32) -> bool {
        let ([start, end], ticks) = (self.attack_path, self.state_ticks as i32);
        self.body.centre = start + (end - start) * ticks / duration_ticks;
        self.body.centre.y -= 4 * height * ticks * (duration_ticks - ticks) / duration_ticks.pow(2);
        ticks >= duration_ticks
    }

    /// The owl climbs, follows the player, and drops ice once it is at its altitude.
    fn hover(&mut self, player_x: i32) {
        let (speed, hover_y) =
            (90 + 15 * self.hit_count as i32, self.arena.bottom() - OWL_ALTITUDE);
        let step_x = (self.clamp_to_arena(player_x) - self.body.centre.x).clamp(-speed, speed);
        self.facing = if step_x == 0 { self.facing } else { step_x.signum() };
        self.body.centre.x += step_x;
        self.body.centre.y = (self.body.centre.y - OWL_CLIMB_SPEED).max(hover_y);
        if self.body.centre.y == hover_y && self.state_ticks.is_multiple_of(56 - 6 * self.hit_count)
        {
            let talons = Vector { y: self.body.bottom(), ..self.body.centre };
            self.projectiles.push(Projectile::new_falling(ProjectileKind::Ice, talons, 10));
        }
    }

    /// Drops `count` evenly spaced projectiles from the top of the arena, one after another.
    fn drop_debris(&mut self, kind: ProjectileKind, count: u32) {
        let debris = (1..=count).map(|index| {
            let x = self.arena.left() + self.arena.size.x * index as i32 / (count as i32 + 1);
            let centre = Vector { x, y: self.arena.top() + TILE / 2 };
            Projectile::new_falling(kind, centre, DEBRIS_DELAY_TICKS + 10 * index)
        });
        self.projectiles.extend(debris);
    }

    fn spread_flames(&mut self) {
        let flames = [-1, 1].map(|direction| {
            let x = self.body.centre.x + direction * self.body.size.x / 3;
            Projectile::new_flame(
                Vector { x, y: self.arena.bottom() },
                direction,
                FLAME_DELAY_TICKS,
            )
        });
        self.projectiles.extend(flames);
    }

    /// The nearest x coordinate to `x` at which the body is inside the arena.
    fn clamp_to_arena(&self, x: i32) -> i32 {
        let half_width = self.body.size.x / 2;
        x.clamp(self.arena.left() + half_width, self.arena.right() - half_width)
    }
}
