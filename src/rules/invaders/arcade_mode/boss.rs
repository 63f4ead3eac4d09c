//! The bosses' movement and attack scripts. Their bodies and parts are [`Enemy`] values.

use super::BombKind::{Dart, Drop, Orb};
use super::bomb::BombPool;
use super::enemy::Motion;
use super::trigonometry::{DOWN, ease_out, from_polar, oscillate, set_length};
use super::{Enemy, EnemyKind, WIDTH, swarm_patterns};
use crate::rules::{PIXEL, TICKS_PER_SECOND, Vector};

const ENTRY_TICKS: i32 = 120;
/// Attacks pause for this long at the start of each stage.
const STAGE_PAUSE_TICKS: i32 = 80;
const SEGMENT_COUNT: i32 = 12;
/// The serpent's segments follow its head with this delay each.
const SEGMENT_LAG_TICKS: i32 = 11;

/// The state of a boss fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boss {
    /// The kind of its main body.
    pub kind: EnemyKind,
    /// The ticks since it spawned.
    pub age_ticks: i32,
    /// The zero-based attack stage, which rises as its health falls.
    pub stage: i32,
    stage_ticks: i32,
}

/// Enemies that a boss releases from its main body.
pub(super) struct Reinforcement {
    pub kind: EnemyKind,
    pub count: i32,
}

impl Boss {
    /// The number of attack stages. Each has an equal part of the boss's health.
    pub const STAGE_COUNT: i32 = 3;
    /// The age after which it loses health by itself, which bounds a fight's duration and score.
    pub const OVERHEAT_TICKS: i32 = 120 * TICKS_PER_SECOND as i32;

    pub(super) fn new(kind: EnemyKind) -> Self {
        Self { kind, age_ticks: 0, stage: 0, stage_ticks: 0 }
    }

    /// The kind and number of its destructible parts, whose indices start at 1.
    pub fn get_parts(&self) -> Option<(EnemyKind, i32)> {
        match self.kind {
            EnemyKind::Flagship => Some((EnemyKind::Turret, 2)),
            EnemyKind::Crusher => Some((EnemyKind::Claw, 2)),
            EnemyKind::Serpent => Some((EnemyKind::Segment, SEGMENT_COUNT)),
            _ => None,
        }
    }

    /// The position of the part with `index` when it does not lunge. Index 0 is the main body.
    pub fn compute_part_position(&self, index: i32) -> Vector {
        let age = self.age_ticks;
        let sway = |amplitude: i32, period| oscillate(amplitude * PIXEL, age, period);
        let side = [0, -1, 1][index.min(2) as usize];
        let (y, offset) = match self.kind {
            EnemyKind::Flagship => {
                let part = Vector::from_pixels(124 * side, 26 * side.abs());
                (130, Vector::new(sway(190, 640), sway(12, 170)) + part)
            }
            EnemyKind::Crusher => {
                let part = Vector::new(146 * PIXEL, sway(16, 110)) * side
                    + Vector::from_pixels(0, 56) * side.abs();
                (128, Vector::new(sway(170, 560), sway(10, 140)) + part)
            }
            EnemyKind::Angler => (150, Vector::new(sway(220, 700), sway(26, 260))),
            EnemyKind::Serpent => {
                let tick = age - SEGMENT_LAG_TICKS * index - 4 * index.signum();
                let x = oscillate(310 * PIXEL, tick, 660);
                (200, Vector::new(x, oscillate(105 * PIXEL, tick, 220)))
            }
            _ => (128, Vector::new(0, sway(6, 200))),
        };
        let home = Vector::from_pixels(WIDTH / 2, y) + offset;
        ease_out(home - Vector::from_pixels(0, 380), home, age, ENTRY_TICKS)
    }

    /// The offset of the angler's lure from its main body.
    pub fn compute_lure_offset(&self) -> Vector {
        from_polar(120 * PIXEL, DOWN + oscillate(650, self.age_ticks, 300))
    }

    /// Its main body and its parts, from back to front.
    pub(super) fn create_enemies(&self, health_percent: i32) -> impl Iterator<Item = Enemy> {
        let (part_kind, part_count) = self.get_parts().unwrap_or((self.kind, 0));
        (0..=part_count).map(move |order| {
            let index = if self.kind == EnemyKind::Serpent { part_count - order } else { order };
            let kind = if index == 0 { self.kind } else { part_kind };
            let position = self.compute_part_position(index);
            let mut enemy = Enemy::new(kind, Motion::BossPart(index), position, health_percent);
            if index > 0 {
                enemy.stagger_attack(index, part_count);
            }
            enemy
        })
    }

    /// Advances by one tick, and returns whether the health of `core` began a new stage.
    pub(super) fn advance(&mut self, core: &Enemy) -> bool {
        self.age_ticks += 1;
        self.stage_ticks += 1;
        let stage = (core.max_health - core.health) * Self::STAGE_COUNT / core.max_health;
        let is_new_stage = stage.min(Self::STAGE_COUNT - 1) > self.stage;
        if is_new_stage {
            (self.stage, self.stage_ticks) = (self.stage + 1, 0);
        }
        is_new_stage
    }

    /// Runs one tick of the current stage's script. `origin` is the main body's position.
    pub(super) fn attack(
        &self,
        origin: Vector,
        target: Vector,
        bombs: &mut BombPool,
    ) -> Option<Reinforcement> {
        let (tick, stage) = (self.stage_ticks - STAGE_PAUSE_TICKS, self.stage);
        // A boss that has lunged or swooped close to the ships holds its fire.
        if tick < 0 || origin.y > 270 * PIXEL {
            return None;
        }
        let is_due = |interval: i32| tick % interval == 0;
        let aim = |speed| set_length(target - origin, speed);
        let release = |kind, count, interval| {
            (tick % interval == interval / 2).then_some(Reinforcement { kind, count })
        };
        match self.kind {
            EnemyKind::Flagship => {
                if stage < 2 && is_due(100) {
                    let count = 6 + tick / 100 % 2;
                    bombs.launch_fan(Orb, origin, Vector::new(0, 140), (count, 200));
                }
                if stage == 2 && is_due(50) {
                    bombs.launch_ring(Drop, origin, 140, (22, 3 * tick));
                }
                release(EnemyKind::Wasp, 2, 170).filter(|_| stage > 0)
            }
            EnemyKind::Crusher => {
                if stage != 1 && is_due(16 - 2 * stage) {
                    let velocity = from_polar(160, DOWN + oscillate(560, tick, 230));
                    bombs.launch_fan(Drop, origin, velocity, (1 + stage, 420));
                }
                if stage == 1 && is_due(70) {
                    bombs.launch_fan(Orb, origin, aim(150), (7, 210));
                }
                release([EnemyKind::Asteroid, EnemyKind::Mine][stage as usize % 2], 2, 220)
            }
            EnemyKind::Angler => {
                let lure = origin + self.compute_lure_offset();
                if stage < 2 && is_due(64) {
                    bombs.launch_ring(Drop, lure, 110, (14, 2 * tick));
                }
                if stage == 2 && is_due(11) {
                    bombs.launch_ring(Drop, lure, 115, (4, 14 * tick));
                }
                release(EnemyKind::Phantom, 2, 190).filter(|_| stage == 1)
            }
            EnemyKind::Serpent => {
                if tick % 150 < 30 && is_due(5) {
                    bombs.launch_fan(Dart, origin, aim(200), (if stage == 0 { 1 } else { 3 }, 300));
                }
                if stage > 0 && tick % (150 / stage) == 60 {
                    bombs.launch_ring(Orb, origin, 125, (16, 7 * tick));
                }
                // The spine drips even where its segments are destroyed.
                if stage > 0 && is_due(12) {
                    let position = self.compute_part_position(1 + tick / 12 % SEGMENT_COUNT);
                    bombs.launch(Drop, position, Vector::new(0, 150));
                }
                None
            }
            _ => {
                swarm_patterns::launch_stage(stage, tick, origin, bombs);
                None
            }
        }
    }
}
