//! The kinds of entity in a level.

use crate::rules::Vector;

/// An entity's kind. Each has a [class](Self::class) in Tiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The exit, which opens when all keys are collected.
    Door,
    /// Shows its text while the player overlaps it.
    Sign,
    /// Sets the respawn point when touched.
    Checkpoint,
    /// Lit when touched. Its light dispels wisps.
    Lantern,
    /// Launches the player five tiles up.
    Spring,
    /// Launches the player eight tiles up.
    BigSpring,
    /// A one-way platform that follows a route.
    Platform,
    /// A one-way platform that disappears when stood on, and later reappears.
    Crumble,
    /// A one-way platform that appears and disappears at a fixed period.
    Blinker,
    /// A block that is solid until a switch is toggled.
    RedBlock,
    /// A block that is solid while the red blocks are not.
    BlueBlock,
    /// Exchanges the red and the blue blocks when touched.
    Switch,
    /// A collectible. Each hundred awards a life.
    Fruit,
    /// Opens the door.
    Key,
    /// One of a level's hidden collectibles.
    Gem,
    /// Absorbs one hit.
    Shield,
    /// Extends the time limit.
    Clock,
    /// One more life.
    Heart,
    /// An enemy that walks, and reverses at walls and turn markers.
    Beetle,
    /// A walking enemy that cannot be stomped.
    Burr,
    /// Hops towards the player.
    Frog,
    /// An enemy that follows a route. A stomp only stuns it, so a level may require bouncing on it.
    Bee,
    /// An enemy that launches vertically at a fixed period, and cannot be stomped.
    Ember,
    /// Hangs until it sees the player below, swoops, and returns.
    Bat,
    /// Drifts towards the player through walls, and cannot be stomped.
    Wisp,
    /// Falls when the player approaches below it, and later regrows.
    Icicle,
    /// Fires horizontally at a fixed period. The entity's body is the ball, which can be stomped.
    Cannon,
    /// Follows a route, and cannot be stomped.
    Saw,
}

impl Kind {
    /// Every kind, in drawing order from back to front.
    pub const ALL: [Self; 28] = [
        Self::Door,
        Self::Sign,
        Self::Checkpoint,
        Self::Lantern,
        Self::Spring,
        Self::BigSpring,
        Self::Platform,
        Self::Crumble,
        Self::Blinker,
        Self::RedBlock,
        Self::BlueBlock,
        Self::Switch,
        Self::Fruit,
        Self::Key,
        Self::Gem,
        Self::Shield,
        Self::Clock,
        Self::Heart,
        Self::Beetle,
        Self::Burr,
        Self::Frog,
        Self::Bee,
        Self::Ember,
        Self::Bat,
        Self::Wisp,
        Self::Icicle,
        Self::Cannon,
        Self::Saw,
    ];

    /// The Tiled class of this kind's objects and tiles.
    pub fn class(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Sign => "sign",
            Self::Checkpoint => "checkpoint",
            Self::Lantern => "lantern",
            Self::Spring => "spring",
            Self::BigSpring => "big-spring",
            Self::Platform => "platform",
            Self::Crumble => "crumble",
            Self::Blinker => "blinker",
            Self::RedBlock => "red-block",
            Self::BlueBlock => "blue-block",
            Self::Switch => "switch",
            Self::Fruit => "fruit",
            Self::Key => "key",
            Self::Gem => "gem",
            Self::Shield => "shield",
            Self::Clock => "clock",
            Self::Heart => "heart",
            Self::Beetle => "beetle",
            Self::Burr => "burr",
            Self::Frog => "frog",
            Self::Bee => "bee",
            Self::Ember => "ember",
            Self::Bat => "bat",
            Self::Wisp => "wisp",
            Self::Icicle => "icicle",
            Self::Cannon => "cannon",
            Self::Saw => "saw",
        }
    }

    /// The collision box. It is larger than the sprite for items, and smaller for enemies.
    pub(super) fn size(self) -> Vector {
        let [width, height] = match self {
            Self::Door => [20, 64],
            Self::Sign => [110, 80],
            // Too tall to jump over by accident.
            Self::Checkpoint => [30, 200],
            Self::Spring | Self::BigSpring => [26, 18],
            Self::Platform => [96, 16],
            Self::Lantern => [60, 80],
            Self::Crumble | Self::Blinker | Self::RedBlock | Self::BlueBlock => [40, 40],
            Self::Switch
            | Self::Fruit
            | Self::Key
            | Self::Gem
            | Self::Shield
            | Self::Clock
            | Self::Heart => [32, 36],
            Self::Beetle | Self::Burr | Self::Frog => [28, 24],
            Self::Bee => [36, 22],
            Self::Ember => [18, 18],
            Self::Bat => [26, 20],
            Self::Wisp => [24, 24],
            Self::Icicle => [16, 34],
            Self::Cannon => [26, 26],
            Self::Saw => [34, 34],
        };
        Vector::from_pixels(width, height)
    }

    /// Whether the entity is aligned to the bottom of its tile, rather than centred.
    pub(super) fn is_bottom_aligned(self) -> bool {
        use Kind::{Beetle, BigSpring, Burr, Checkpoint, Door, Frog, Lantern, Sign, Spring};
        matches!(
            self,
            Door | Sign | Checkpoint | Lantern | Spring | BigSpring | Beetle | Burr | Frog
        )
    }
}
