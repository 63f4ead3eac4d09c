//! The state machine that all bosses share. A boss moves within its arena and ignores the terrain.

mod patterns;
mod projectile;

use std::ops::RangeInclusive;

pub use self::projectile::{Projectile, ProjectileKind};
use super::{Event, Player, TILE};
use crate::rules::{Body, Vector};

const HURT_TICKS: u32 = 60;
/// The ticks of [`BossState::Idle`] in which a contact is harmless, so that a boss that recovers
/// does not hit a player who is still next to it.
const RECOVERY_TICKS: u32 = 45;
/// The amount by which the damaging box is smaller than the body.
const HITBOX_INSET: Vector = Vector::from_pixels(24, 24);

/// A boss's kind. Each has a [class](Self::class) in Tiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossKind {
    /// Charges into the walls, which stuns it and loosens rocks.
    Beetle,
    /// Hovers and drops ice, then dives and sticks in the floor.
    Owl,
    /// Leaps at the player and spreads flames. Only a wall jump reaches its top.
    Toad,
}

impl BossKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Beetle, Self::Owl, Self::Toad];

    /// The Tiled class of the rectangle that is this boss's arena.
    pub fn class(self) -> &'static str {
        match self {
            Self::Beetle => "king-beetle",
            Self::Owl => "frost-owl",
            Self::Toad => "boiler-toad",
        }
    }

    /// The display name.
    pub fn title(self) -> &'static str {
        match self {
            Self::Beetle => "King Beetle",
            Self::Owl => "Frost Owl",
            Self::Toad => "Boiler Toad",
        }
    }

    fn size(self) -> Vector {
        match self {
            Self::Beetle => Vector::from_pixels(84, 56),
            Self::Owl => Vector::from_pixels(64, 56),
            Self::Toad => Vector::from_pixels(96, 128),
        }
    }

    fn max_health(self) -> u32 {
        match self {
            Self::Beetle => 3,
            Self::Owl | Self::Toad => 4,
        }
    }
}

/// The state of a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossState {
    /// The player is outside the arena.
    Dormant,
    /// Between attacks.
    Idle,
    /// Telegraphs an attack.
    WindUp,
    /// Charges, dives or leaps.
    Attack,
    /// Harmless, and open to a stomp.
    Stunned,
    /// Has just been stomped.
    Hurt,
    /// Has no health left. The state is final.
    Defeated,
}

/// A boss with its projectiles. It keeps its damage when the player loses a life.
#[derive(Clone, Debug)]
pub struct Boss {
    kind: BossKind,
    arena: Body,
    body: Body,
    facing: i32,
    state: BossState,
    state_ticks: u32,
    hit_count: u32,
    /// The attacks since the boss was last stunned.
    attack_count: u32,
    /// The start and the end of the current dive or leap.
    attack_path: [Vector; 2],
    projectiles: Vec<Projectile>,
}

impl Boss {
    /// The valid widths and heights of an arena, in tiles.
    pub(super) const ARENA_TILES: [RangeInclusive<i32>; 2] = [10..=24, 7..=12];

    pub(super) fn new(kind: BossKind, arena: Body) -> Self {
        let size = kind.size();
        let centre = Vector { x: arena.right() - 3 * TILE, y: arena.bottom() - size.y / 2 };
        Self {
            kind,
            arena,
            body: Body::stationary(centre, size),
            facing: -1,
            state: BossState::Dormant,
            state_ticks: 0,
            hit_count: 0,
            attack_count: 0,
            attack_path: [centre; 2],
            projectiles: Vec::new(),
        }
    }

    /// The boss's kind.
    pub fn kind(&self) -> BossKind {
        self.kind
    }

    /// The rectangle in which the fight takes place. Its bottom edge is the floor.
    pub fn arena(&self) -> Body {
        self.arena
    }

    /// The bounding box.
    pub fn body(&self) -> Body {
        self.body
    }

    /// -1 if the boss faces left, and 1 if it faces right.
    pub fn facing(&self) -> i32 {
        self.facing
    }

    /// The current state.
    pub fn state(&self) -> BossState {
        self.state
    }

    /// The ticks since the state began.
    pub fn state_ticks(&self) -> u32 {
        self.state_ticks
    }

    /// The remaining and the initial number of stomps that defeat the boss.
    pub fn health(&self) -> [u32; 2] {
        [self.kind.max_health() - self.hit_count, self.kind.max_health()]
    }

    /// Whether the boss is neither dormant nor defeated.
    pub fn is_fighting(&self) -> bool {
        !matches!(self.state, BossState::Dormant | BossState::Defeated)
    }

    /// Whether a stomp does damage.
    pub fn is_vulnerable(&self) -> bool {
        self.state == BossState::Stunned
    }

    /// Whether the boss has no health left.
    pub fn is_defeated(&self) -> bool {
        self.state == BossState::Defeated
    }

    /// The projectiles in flight or about to launch.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    pub(super) fn tick(&mut self, player: &Player, events: &mut Vec<Event>) {
        let (arena, previous_centre) = (self.arena, self.body.centre);
        self.state_ticks = self.state_ticks.saturating_add(1);
        self.projectiles.retain_mut(|projectile| projectile.tick(&arena, events));
        // The margin keeps a player at the edge from ending and restarting the fight repeatedly.
        let surroundings = Body { size: arena.size + Vector::splat(4 * TILE), ..arena };
        match self.state {
            BossState::Dormant if player.is_grounded() && arena.overlaps(&player.body()) => {
                self.enter_state(BossState::Idle);
                events.push(Event::BossAwoke);
            }
            BossState::Dormant | BossState::Defeated => {}
            _ if !surroundings.overlaps(&player.body()) => return self.reset(),
            BossState::Hurt if self.state_ticks < HURT_TICKS => {}
            BossState::Hurt => self.enter_state(BossState::Idle),
            _ => self.run_pattern(player.body().centre.x, events),
        }
        self.body.velocity = self.body.centre - previous_centre;
    }

    /// Whether the boss or one of its projectiles damages a player at `body`.
    pub(super) fn is_hurting(&self, body: &Body) -> bool {
        let is_harmful = match self.state {
            BossState::Idle => self.state_ticks >= RECOVERY_TICKS,
            state => matches!(state, BossState::WindUp | BossState::Attack),
        };
        let hitbox = Body { size: self.body.size - HITBOX_INSET, ..self.body };
        (is_harmful && hitbox.overlaps(body))
            || self.projectiles.iter().any(|projectile| projectile.is_hurting(body))
    }

    pub(super) fn take_hit(&mut self, events: &mut Vec<Event>) {
        self.hit_count += 1;
        self.enter_state(BossState::Hurt);
        events.push(Event::BossHit(self.body.centre));
        if self.hit_count == self.kind.max_health() {
            self.enter_state(BossState::Defeated);
            self.projectiles.clear();
            events.push(Event::BossDefeated(self.body.centre));
        }
    }

    /// Makes an undefeated boss dormant at its initial position.
    pub(super) fn reset(&mut self) {
        if !self.is_defeated() {
            *self = Self { hit_count: self.hit_count, ..Self::new(self.kind, self.arena) };
        }
    }

    /// The values that a level's fingerprint includes.
    pub(super) fn list_parameters(&self) -> [i32; 5] {
        let Body { centre, size, .. } = self.arena;
        [self.kind as i32, centre.x, centre.y, size.x, size.y]
    }

    fn enter_state(&mut self, state: BossState) {
        (self.state, self.state_ticks) = (state, 0);
    }
}
