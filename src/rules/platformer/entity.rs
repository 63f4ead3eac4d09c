//! The simulation of one entity.

mod ambushers;
mod periodic;
mod walkers;

use super::{CellKind, EntitySpawn, Event, Kind, Level, Player, Terrain};
use crate::rules::{Body, PIXEL, Vector};

const BEETLE_SPEED: i32 = 56;
const BURR_SPEED: i32 = 76;
/// The ticks until a crumbled block reappears.
const CRUMBLE_RESPAWN_TICKS: u32 = 150;

/// The parts of a level's state that its entities react to.
pub(super) struct Surroundings<'a> {
    pub terrain: &'a Terrain,
    is_switched: bool,
    tick: u32,
    /// The player's centre.
    player: Vector,
}

impl<'a> Surroundings<'a> {
    pub fn new(level: &'a Level, is_switched: bool, tick: u32, player: &Player) -> Self {
        let terrain = level.select_terrain(is_switched);
        Self { terrain, is_switched, tick, player: player.body().centre }
    }
}

/// The runtime state of an [`EntitySpawn`] that is near the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    id: u32,
    kind: Kind,
    body: Body,
    facing: i32,
    is_grounded: bool,
    is_active: bool,
    timer: Option<u32>,
    /// The lowest point of a bat's swoop.
    target: Vector,
}

impl Entity {
    /// The ticks between the player landing on a crumbling block and its disappearance.
    pub const CRUMBLE_DELAY_TICKS: u32 = 34;
    /// The ticks for which a stomped bee is harmless and a triggered spring animates.
    pub const COOLDOWN_TICKS: u32 = 30;
    /// The ticks that a frog waits between hops.
    pub const HOP_INTERVAL_TICKS: u32 = 64;
    /// The ticks for which a bat shakes before it swoops.
    pub const BAT_WAKE_TICKS: u32 = 20;
    /// The ticks for which an icicle shakes before it falls.
    pub const ICICLE_DELAY_TICKS: u32 = 24;
    /// The ticks of each period for which a blinker is solid.
    pub const BLINKER_SOLID_TICKS: u32 = 110;
    /// The period of a blinker and of a cannon.
    pub const DEVICE_PERIOD_TICKS: u32 = 180;
    /// The distance within which a lit lantern dispels wisps.
    pub const LANTERN_RADIUS_PIXELS: i32 = 200;

    pub(super) fn new(id: u32, spawn: &EntitySpawn, cx: &Surroundings<'_>) -> Self {
        let EntitySpawn { kind, facing, .. } = *spawn;
        let home = spawn.route.points()[0];
        let mut entity = Self {
            id,
            kind,
            body: Body::stationary(home, kind.size()),
            facing,
            is_grounded: false,
            is_active: true,
            timer: None,
            target: home,
        };
        entity.synchronize(spawn, cx);
        (entity.body.velocity, entity.facing) = (Vector::default(), facing);
        entity
    }

    /// The entity's index in [`Level::spawns`](super::Level::spawns).
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The entity's kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The bounding box.
    pub fn body(&self) -> Body {
        self.body
    }

    /// -1 if the entity faces left, and 1 if it faces right.
    pub fn facing(&self) -> i32 {
        self.facing
    }

    /// The ticks since the player triggered a spring, crumbling block, switch, bee, bat or icicle,
    /// since a frog landed or a wisp began to chase, or since an ember, cannon or blinker began its
    /// period. `None` once the timer has expired.
    pub fn timer(&self) -> Option<u32> {
        self.timer
    }

    /// `false` for a block that is not solid, a shattered icicle, an unlit lantern, and an ember or
    /// a cannon's ball between launches.
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    pub(super) fn set_active(&mut self, is_active: bool) {
        self.is_active = is_active;
    }

    pub(super) fn is_lit_lantern(&self) -> bool {
        self.kind == Kind::Lantern && self.is_active
    }

    /// Whether the entity is a lit lantern with `point` in its radius.
    pub(super) fn illuminates(&self, point: Vector) -> bool {
        self.is_lit_lantern()
            && compute_length(point - self.body.centre) <= Self::LANTERN_RADIUS_PIXELS * PIXEL
    }

    pub(super) fn start_timer(&mut self) {
        self.timer = Some(0);
    }

    /// The vertical distance from the bottom of `body` to this entity's top, if the entity is a
    /// platform and `body` was above it in the previous tick.
    pub(super) fn distance_to_top(&self, body: &Body) -> Option<i32> {
        let gap = self.body.top() - body.bottom();
        (matches!(self.kind, Kind::Platform | Kind::Crumble | Kind::Blinker)
            && self.is_active()
            && gap >= self.body.velocity.y
            && body.left() < self.body.right()
            && body.right() > self.body.left())
        .then_some(gap)
    }

    /// Whether the entity is a walking enemy that is in lava or below the level.
    pub(super) fn is_out_of_play(&self, terrain: &Terrain) -> bool {
        matches!(self.kind, Kind::Beetle | Kind::Burr | Kind::Frog)
            && (terrain.is_below_level(&self.body)
                || terrain.find_hazard(&self.body) == Some(CellKind::Lava))
    }

    pub(super) fn tick(
        &mut self,
        spawn: &EntitySpawn,
        cx: &Surroundings<'_>,
        events: &mut Vec<Event>,
    ) {
        self.synchronize(spawn, cx);
        let home = spawn.route.points()[0];
        match self.kind {
            Kind::Beetle => self.walk(BEETLE_SPEED, cx.terrain),
            Kind::Burr => self.walk(BURR_SPEED, cx.terrain),
            Kind::Frog => self.hop(cx.player, cx.terrain),
            Kind::Bat => self.swoop(home, cx, events),
            Kind::Wisp => self.chase(cx.player),
            Kind::Icicle => self.fall(home, cx, events),
            Kind::Ember | Kind::Cannon | Kind::Blinker if self.timer != Some(0) => {}
            Kind::Ember => events.push(Event::EmberLaunched(home)),
            Kind::Cannon => events.push(Event::CannonFired(home)),
            Kind::Blinker => events.push(Event::BlinkerAppeared(home)),
            Kind::Crumble => {
                self.advance_timer(Self::CRUMBLE_DELAY_TICKS + CRUMBLE_RESPAWN_TICKS);
                self.is_active = self.timer.is_none_or(|ticks| ticks < Self::CRUMBLE_DELAY_TICKS);
                if self.timer == Some(Self::CRUMBLE_DELAY_TICKS) {
                    events.push(Event::Crumbled(home));
                }
            }
            _ => self.advance_timer(Self::COOLDOWN_TICKS),
        }
    }

    fn advance_timer(&mut self, duration: u32) {
        self.timer = self.timer.map(|ticks| ticks + 1).filter(|&ticks| ticks < duration);
    }

    fn move_to(&mut self, centre: Vector) {
        self.body.velocity = centre - self.body.centre;
        self.body.centre = centre;
        if self.body.velocity.x != 0 {
            self.facing = self.body.velocity.x.signum();
        }
    }
}

fn compute_length(vector: Vector) -> i32 {
    (i64::from(vector.x).pow(2) + i64::from(vector.y).pow(2)).isqrt() as i32
}
