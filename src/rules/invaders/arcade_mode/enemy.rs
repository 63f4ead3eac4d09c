//! One enemy's movement and attacks.

use super::bomb::BombPool;
use super::enemy_kind::Attack;
use super::squad::Slot;
use super::trigonometry::{ease_out, is_within, set_length};
use super::{BombKind, Boss, EnemyKind, Event, FIELD};
use crate::rules::{Body, PIXEL, Vector};

/// How long before a fan, a ring or a dive the enemy signals it.
const TELEGRAPH_TICKS: i32 = 30;
/// An enemy this close to its target skips its attack, which could not be dodged.
pub(super) const MIN_ATTACK_DISTANCE: i32 = 150 * PIXEL;
const FAN_SPACING: i32 = 220;
const SHIELD_RECHARGE_TICKS: u32 = 100;

const DIVE_SPEED: i32 = 290;
const DIVE_STEERING: i32 = 16;
/// A dive is straight after this, so that it can be dodged.
const DIVE_GUIDANCE_TICKS: i32 = 40;
/// About the longest dive. None starts later than this before its squad's time ends.
const MAX_DIVE_TICKS: i32 = 120;
/// Added to a fragment's y velocity in each tick, up to `TERMINAL_SPEED`.
const GRAVITY: i32 = 2;
const TERMINAL_SPEED: i32 = 150;

// A beam and a lunge take the last ticks of the attack timer. These are its values.
const BEAM_WARNING_START: i32 = 110;
const BEAM_START: i32 = 44;
const BEAM_WIDTH: i32 = 22 * PIXEL;
const LUNGE_WARNING_START: i32 = 176;
const LUNGE_START: i32 = 116;
const LUNGE_ARRIVAL: i32 = 72;
const LUNGE_RETURN_START: i32 = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    /// Follows its squad. `entry_age` is the age at which it last began to fly in.
    Squad { slot: Slot, entry_age: i32 },
    /// Dives at a ship, and then returns to `slot` if there is time.
    Dive { slot: Option<Slot>, start_age: i32 },
    /// Falls under gravity, and bounces off the sides.
    Ballistic,
    /// Follows the boss. Index 0 is its main body.
    BossPart(i32),
}

/// A vertical ray from an enemy to the bottom of the playfield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// The hitbox.
    pub body: Body,
    /// False during the warning that precedes it.
    pub is_harmful: bool,
}

/// A living enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enemy {
    /// Its kind.
    pub kind: EnemyKind,
    /// The hitbox.
    pub body: Body,
    /// The remaining hit points.
    pub health: i32,
    /// The initial hit points.
    pub max_health: i32,
    /// The damage that its shield can still absorb, up to [`Enemy::MAX_SHIELD`].
    pub shield: i32,
    /// The ticks since it spawned.
    pub age_ticks: i32,
    /// The ticks since it was last damaged. It starts at `u32::MAX`.
    pub ticks_since_hit: u32,
    pub(super) motion: Motion,
    pub(super) attack_ticks_left: i32,
    lunge_target: Vector,
}

impl Enemy {
    /// The strength of a guard's full shield.
    pub const MAX_SHIELD: i32 = 10;

    pub(super) fn new(
        kind: EnemyKind,
        motion: Motion,
        centre: Vector,
        health_percent: i32,
    ) -> Self {
        let spec = kind.get_spec();
        let health = spec.health * health_percent / 100;
        Self {
            kind,
            body: Body::stationary(centre, spec.size),
            health,
            max_health: health,
            shield: if kind == EnemyKind::Guard { Self::MAX_SHIELD } else { 0 },
            age_ticks: 0,
            ticks_since_hit: u32::MAX,
            motion,
            attack_ticks_left: spec.attack.map_or(0, |(_, interval)| interval),
            lunge_target: centre,
        }
    }

    /// Whether it is about to fire or dive.
    pub fn is_telegraphing(&self) -> bool {
        matches!(self.get_attack(), Some(Attack::Fan { .. } | Attack::Ring | Attack::Dive))
            && self.attack_ticks_left <= TELEGRAPH_TICKS
    }

    /// Whether it has left its formation to dive at a ship.
    pub fn is_diving(&self) -> bool {
        matches!(self.motion, Motion::Dive { .. })
    }

    /// The index of a boss's part, for [`Boss::compute_part_position`].
    pub fn get_part_index(&self) -> Option<i32> {
        if let Motion::BossPart(index) = self.motion { Some(index) } else { None }
    }

    /// Its beam, or the warning of one.
    pub fn get_beam(&self) -> Option<Beam> {
        let is_active =
            self.get_attack() == Some(Attack::Beam) && self.attack_ticks_left <= BEAM_WARNING_START;
        (is_active && self.is_in_field()).then(|| {
            let height = (FIELD.bottom() - self.body.bottom()).max(0);
            let centre = Vector::new(self.body.centre.x, self.body.bottom() + height / 2);
            let body = Body { centre, size: Vector::new(BEAM_WIDTH, height), ..self.body };
            Beam { body, is_harmful: self.attack_ticks_left <= BEAM_START }
        })
    }

    /// The position at which a lunge will arrive, from its warning until it turns back.
    pub fn get_lunge_target(&self) -> Option<Vector> {
        let is_lunging = self.get_attack() == Some(Attack::Lunge)
            && (LUNGE_RETURN_START..=LUNGE_WARNING_START).contains(&self.attack_ticks_left);
        is_lunging.then_some(self.lunge_target)
    }

    pub(super) fn is_in_field(&self) -> bool {
        FIELD.overlaps(&Body { size: Vector::default(), ..self.body })
    }

    fn get_attack(&self) -> Option<Attack> {
        self.kind.get_spec().attack.map(|(attack, _)| attack)
    }

    /// Shortens the first attack interval to the fraction `step / step_count` of it, but keeps
    /// every warning whole.
    pub(super) fn stagger_attack(&mut self, step: i32, step_count: i32) {
        let min_ticks = match self.get_attack() {
            Some(Attack::Beam) => BEAM_WARNING_START,
            Some(Attack::Lunge) => LUNGE_WARNING_START,
            _ => TELEGRAPH_TICKS,
        };
        self.attack_ticks_left =
            min_ticks + 1 + (self.attack_ticks_left - min_ticks).max(0) * step / step_count;
    }

    /// Moves by one tick, and returns `false` if it has left for good. `target` is the position of
    /// the nearest ship.
    pub(super) fn advance(&mut self, target: Vector, boss: Option<&Boss>) -> bool {
        self.age_ticks += 1;
        self.ticks_since_hit = self.ticks_since_hit.saturating_add(1);
        if self.kind == EnemyKind::Guard && self.ticks_since_hit == SHIELD_RECHARGE_TICKS {
            self.shield = Self::MAX_SHIELD;
        }
        let (age, Body { centre, velocity, .. }) = (self.age_ticks, self.body);
        self.body.velocity = match self.motion {
            Motion::Squad { slot, .. } if age >= slot.get_lifetime_ticks() => return false,
            Motion::Squad { slot, entry_age } => slot.compute_position(age, entry_age) - centre,
            Motion::Dive { slot, start_age } => {
                if age - start_age < DIVE_GUIDANCE_TICKS {
                    let steered = velocity + set_length(target - centre, DIVE_STEERING);
                    set_length(steered, DIVE_SPEED * (age - start_age + 20) / 60)
                } else if FIELD.overlaps(&Body { size: self.body.size * 2, ..self.body }) {
                    velocity
                } else {
                    return slot.is_some_and(|slot| self.reenter(slot));
                }
            }
            Motion::Ballistic if self.body.top() > FIELD.bottom() => return false,
            Motion::Ballistic => {
                let is_leaving = (self.body.left() < 0 && velocity.x < 0)
                    || (self.body.right() > FIELD.right() && velocity.x > 0);
                let x = if is_leaving { -velocity.x } else { velocity.x };
                Vector::new(x, (velocity.y + GRAVITY).min(TERMINAL_SPEED))
            }
            Motion::BossPart(index) => {
                let Some(boss) = boss else { return false };
                self.apply_lunge(boss.compute_part_position(index)) - centre
            }
        };
        self.body.advance();
        true
    }

    fn reenter(&mut self, slot: Slot) -> bool {
        let age = self.age_ticks;
        self.motion = Motion::Squad { slot, entry_age: age };
        self.body = Body::stationary(slot.compute_position(age, age), self.body.size);
        slot.can_reenter(age)
    }

    fn apply_lunge(&self, home: Vector) -> Vector {
        let (ticks_left, target) = (self.attack_ticks_left, self.lunge_target);
        match self.get_attack() {
            Some(Attack::Lunge) if ticks_left > LUNGE_RETURN_START => {
                ease_out(home, target, LUNGE_START - ticks_left, LUNGE_START - LUNGE_ARRIVAL)
            }
            Some(Attack::Lunge) => {
                ease_out(target, home, LUNGE_RETURN_START - ticks_left, LUNGE_RETURN_START)
            }
            _ => home,
        }
    }

    /// Advances the attack timer by one tick, and performs the attack when it is due.
    pub(super) fn update_attack(&mut self, target: Vector, bombs: &mut BombPool) -> Option<Event> {
        let (attack, interval) = self.kind.get_spec().attack?;
        if !self.is_in_field() || self.is_diving() {
            return None;
        }
        self.attack_ticks_left -= 1;
        let (centre, ticks_left) = (self.body.centre, self.attack_ticks_left);
        if ticks_left == 0 {
            self.attack_ticks_left = interval;
        }
        let is_due = ticks_left == 0
            && centre.y < target.y
            && !is_within(target - centre, MIN_ATTACK_DISTANCE);
        match (attack, self.motion) {
            (Attack::Fan { kind, count, speed }, _) if is_due => {
                let direction =
                    if kind == BombKind::Dart { target - centre } else { Vector::new(0, 1) };
                bombs.launch_fan(kind, centre, set_length(direction, speed), (count, FAN_SPACING));
                Some(Event::EnemyFired(centre))
            }
            (Attack::Ring, _) if is_due => {
                bombs.launch_ring(BombKind::Drop, centre, 120, (8, centre.x));
                Some(Event::EnemyFired(centre))
            }
            (Attack::Dive, Motion::Squad { slot, .. })
                if is_due && self.age_ticks + MAX_DIVE_TICKS < slot.get_lifetime_ticks() =>
            {
                self.motion = Motion::Dive { slot: Some(slot), start_age: self.age_ticks };
                Some(Event::EnemyDived(centre))
            }
            (Attack::Beam, _) if ticks_left == BEAM_START => Some(Event::BeamFired(centre)),
            (Attack::Lunge, _) if ticks_left == LUNGE_WARNING_START => {
                self.lunge_target = target;
                None
            }
            (Attack::Lunge, _) if ticks_left == LUNGE_START => Some(Event::EnemyDived(centre)),
            _ => None,
        }
    }

    /// Subtracts `damage` from the shield if there is one, otherwise from the health. Returns
    /// whether this depleted the shield.
    pub(super) fn apply_damage(&mut self, damage: i32, ignores_shield: bool) -> bool {
        self.ticks_since_hit = 0;
        if self.shield > 0 && !ignores_shield {
            self.shield = (self.shield - damage).max(0);
            self.shield == 0
        } else {
            self.health -= damage;
            false
        }
    }
}
