//! The kinds of enemy and their constants.

use super::BombKind::{self, Dart, Drop, Orb};
use crate::rules::Vector;

/// The kinds of enemy, including the bosses and their parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyKind {
    /// Drops a bomb.
    Beetle,
    /// Fires one aimed bomb.
    Jelly,
    /// Drops a fan of bombs.
    Moth,
    /// Fires an aimed fan.
    Watcher,
    /// Dives at a ship, and returns to its formation.
    Wasp,
    /// Has a shield that recharges while it is not hit.
    Guard,
    /// Splits into three spores.
    Amoeba,
    /// A fragment of an amoeba.
    Spore,
    /// Splits into two pieces of rubble.
    Asteroid,
    /// A fragment of an asteroid.
    Rubble,
    /// Fires rings of bombs. Its destruction damages the enemies around it.
    Mine,
    /// Fires a fast aimed bomb.
    Phantom,
    /// Fires a beam.
    Lancer,
    /// Drops a weapon.
    Saucer,
    /// A gun of the flagship.
    Turret,
    /// A claw of the crusher, which lunges at a ship.
    Claw,
    /// A segment of the serpent.
    Segment,
    /// The first boss.
    Flagship,
    /// The second boss.
    Crusher,
    /// The third boss.
    Angler,
    /// The fourth boss.
    Serpent,
    /// The last boss.
    Queen,
}

/// What an enemy does each time that its attack timer expires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attack {
    /// Launches `count` bombs. A [`BombKind::Dart`] is aimed, and the others fall.
    Fan {
        kind: BombKind,
        count: i32,
        speed: i32,
    },
    Ring,
    Dive,
    Beam,
    Lunge,
}

/// The constants of one [`EnemyKind`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Spec {
    pub size: Vector,
    /// In the first sector of the first loop.
    pub health: i32,
    pub points: u32,
    /// The attack and its interval in ticks.
    pub attack: Option<(Attack, i32)>,
}

impl EnemyKind {
    /// Whether it is the main body of a boss.
    pub const fn is_boss(self) -> bool {
        matches!(self, Self::Flagship | Self::Crusher | Self::Angler | Self::Serpent | Self::Queen)
    }

    /// The kind that `symbol` denotes in a squad's layout.
    pub(super) const fn from_symbol(symbol: u8) -> Option<Self> {
        Some(match symbol {
            b'B' => Self::Beetle,
            b'J' => Self::Jelly,
            b'M' => Self::Moth,
            b'W' => Self::Watcher,
            b'D' => Self::Wasp,
            b'G' => Self::Guard,
            b'S' => Self::Amoeba,
            b'A' => Self::Asteroid,
            b'X' => Self::Mine,
            b'P' => Self::Phantom,
            b'L' => Self::Lancer,
            b'U' => Self::Saucer,
            _ => return None,
        })
    }

    /// The kind and number of the enemies into which it splits when it is destroyed.
    pub(super) const fn get_fragments(self) -> Option<(Self, i32)> {
        match self {
            Self::Amoeba => Some((Self::Spore, 3)),
            Self::Asteroid => Some((Self::Rubble, 2)),
            _ => None,
        }
    }

    pub(super) fn get_spec(self) -> Spec {
        let fan =
            |kind, count, speed, interval| Some((Attack::Fan { kind, count, speed }, interval));
        let ([width, height], health, points, attack) = match self {
            Self::Beetle => ([36, 28], 2, 10, fan(Drop, 1, 170, 460)),
            Self::Jelly => ([36, 28], 2, 20, fan(Dart, 1, 160, 460)),
            Self::Moth => ([36, 28], 4, 40, fan(Drop, 3, 150, 330)),
            Self::Watcher => ([36, 28], 8, 80, fan(Dart, 3, 170, 220)),
            Self::Wasp => ([32, 28], 3, 50, Some((Attack::Dive, 260))),
            Self::Guard => ([44, 36], 4, 120, fan(Orb, 2, 130, 260)),
            Self::Amoeba => ([44, 36], 5, 60, fan(Orb, 1, 120, 420)),
            Self::Spore => ([22, 20], 1, 20, None),
            Self::Asteroid => ([52, 48], 7, 30, None),
            Self::Rubble => ([26, 24], 2, 10, None),
            Self::Mine => ([30, 30], 3, 50, Some((Attack::Ring, 330))),
            Self::Phantom => ([34, 30], 4, 70, fan(Dart, 1, 230, 260)),
            Self::Lancer => ([36, 36], 9, 150, Some((Attack::Beam, 280))),
            Self::Saucer => ([60, 30], 2, 200, None),
            Self::Turret => ([44, 44], 60, 500, fan(Dart, 3, 180, 130)),
            Self::Claw => ([64, 60], 130, 800, Some((Attack::Lunge, 340))),
            Self::Segment => ([44, 44], 32, 200, fan(Drop, 1, 170, 200)),
            Self::Flagship => ([190, 76], 760, 3000, Some((Attack::Beam, 420))),
            Self::Crusher => ([160, 96], 780, 4000, None),
            Self::Angler => ([140, 104], 900, 5000, Some((Attack::Lunge, 440))),
            Self::Serpent => ([84, 76], 750, 6000, None),
            Self::Queen => ([150, 116], 1560, 10_000, None),
        };
        Spec { size: Vector::from_pixels(width, height), health, points, attack }
    }
}
