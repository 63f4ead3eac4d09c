//! Events that trigger sounds and visual effects.

use super::Alien;
use crate::rules::Vector;

/// An event of one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A wave started to move.
    WaveStarted,
    /// The last alien of a wave died.
    WaveCleared,
    /// The formation completed a step. The step rate rises with its speed.
    FormationStepped,
    /// The ship fired.
    Fired,
    /// An alien dropped a bomb.
    BombDropped,
    /// A shot hit an alien without killing it.
    AlienDamaged(Alien),
    /// A shot killed an alien.
    AlienKilled(Alien),
    /// A shot and a bomb destroyed each other at this position.
    BombDestroyed(Vector),
    /// A shot or a bomb hit a bunker at this position.
    BunkerHit(Vector),
    /// The saucer is in flight. Emitted three times per second.
    SaucerHummed,
    /// A shot hit the saucer.
    SaucerKilled {
        /// The saucer's position.
        centre: Vector,
        /// The points awarded.
        points: u32,
    },
    /// The score earned another ship.
    ExtraLife,
    /// The ship was destroyed at this position.
    ShipLost(Vector),
}
