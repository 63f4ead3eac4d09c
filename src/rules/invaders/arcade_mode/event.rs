//! Events that trigger sounds and visual effects.

use super::{EnemyKind, Phase, PickupKind, Weapon};
use crate::rules::Vector;

/// An event of one tick. Each `Vector` is the position at which it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The game entered this phase.
    PhaseStarted(Phase),
    /// A ship entered the playfield, as a new player or after it was destroyed.
    ShipSpawned(Vector),
    /// A ship fired.
    Fired(Weapon, Vector),
    /// An enemy launched bombs or other enemies.
    EnemyFired(Vector),
    /// An enemy began a dive or a lunge.
    EnemyDived(Vector),
    /// An enemy's beam became harmful.
    BeamFired(Vector),
    /// A shot damaged an enemy or its shield.
    EnemyHit(Vector),
    /// An enemy's shield was depleted.
    EnemyShieldBroken(Vector),
    /// An enemy was destroyed, for this many points.
    EnemyKilled(EnemyKind, Vector, u32),
    /// The boss changed to its next attack stage.
    BossEnraged(Vector),
    /// A bomb passed close to a ship.
    Grazed(Vector),
    /// The multiplier rose to this value.
    MultiplierRaised(u32),
    /// A ship collected a pickup.
    Collected(PickupKind, Vector),
    /// A ship's shield absorbed a hit.
    ShieldLost(Vector),
    /// A ship was destroyed.
    ShipLost(Vector),
}
