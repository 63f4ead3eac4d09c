//! Events that trigger sounds and visual effects.

use super::{Kind, ProjectileKind};
use crate::rules::Vector;

/// An event of one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The player spawned at the start of a level or at a checkpoint.
    Spawned,
    /// The player jumped.
    Jumped,
    /// The player jumped off a wall at this position. [`Event::Jumped`] accompanies it.
    WallJumped(Vector),
    /// The player landed at this speed in pixels per second, which may be 0.
    Landed(i32),
    /// The player hit a ceiling.
    CeilingHit,
    /// A spring of this kind, at this position, launched the player.
    SpringTriggered(Kind, Vector),
    /// The player collected an item of this kind at this position.
    Collected(Kind, Vector),
    /// The player landed on an enemy.
    Stomped {
        /// The enemy's kind.
        kind: Kind,
        /// The enemy's position.
        centre: Vector,
        /// The points awarded, which double with each stomp until the player touches the ground.
        points: u32,
    },
    /// An ember launched from this position.
    EmberLaunched(Vector),
    /// The block at this position started to crumble.
    CrumbleStarted(Vector),
    /// The block at this position disappeared.
    Crumbled(Vector),
    /// The player lit the lantern at this position.
    LanternLit(Vector),
    /// A lantern's light removed the wisp at this position.
    WispDispelled(Vector),
    /// The bat at this position is about to swoop.
    BatWoke(Vector),
    /// The icicle at this position is about to fall.
    IcicleLoosened(Vector),
    /// An icicle hit the ground at this position.
    IcicleShattered(Vector),
    /// The cannon at this position fired.
    CannonFired(Vector),
    /// The blinker at this position became solid.
    BlinkerAppeared(Vector),
    /// The player toggled the switch at this position.
    Switched(Vector),
    /// The player entered the boss's arena.
    BossAwoke,
    /// The boss began a charge, a dive or a leap from this position.
    BossAttacked(Vector),
    /// The boss hit a wall or the floor at this position.
    BossSlammed(Vector),
    /// The player stomped the boss at this position.
    BossHit(Vector),
    /// The boss lost its last health point at this position. [`Event::BossHit`] accompanies it.
    BossDefeated(Vector),
    /// A projectile of this kind reached the edge of the arena at this position.
    ProjectileBroke(ProjectileKind, Vector),
    /// The player reached a new checkpoint, whose base is at this position.
    CheckpointReached(Vector),
    /// The player touched the door without all keys, or before the boss was defeated.
    LockedDoorTouched,
    /// One of the last ten seconds of the time limit began.
    TimeWarning,
    /// A heart or a hundredth fruit gave another life.
    ExtraLife,
    /// The shield absorbed a hit.
    ShieldLost,
    /// The player lost a life.
    Died,
    /// The player went through the door.
    Cleared,
}
