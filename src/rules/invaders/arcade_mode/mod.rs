//! Invaders' Arcade mode: five sectors of scripted waves, each ending in a boss, for one or two
//! players. It has Classic's playfield, units and four aliens.
//!
//! ```
//! use onedraw::rules::Game;
//! use onedraw::rules::invaders::arcade_mode::{ArcadeMode, choose_autopilot_buttons};
//!
//! let mut game = ArcadeMode::new(7, 0).unwrap();
//! for _ in 0..600 {
//!     game.tick(choose_autopilot_buttons(&game, 0, []));
//! }
//! assert!(game.score() > 0);
//! ```

mod autopilot;
mod bomb;
mod boss;
mod chain;
mod collisions;
mod enemy;
mod enemy_kind;
mod event;
mod game;
mod pickup;
mod sectors;
mod ship;
mod shockwave;
mod squad;
mod swarm_patterns;
#[cfg(test)]
mod tests;
mod trigonometry;
mod weapon;

pub use self::autopilot::choose_autopilot_buttons;
pub use self::bomb::{Bomb, BombKind};
pub use self::boss::Boss;
pub use self::chain::Chain;
pub use self::enemy::{Beam, Enemy};
pub use self::enemy_kind::EnemyKind;
pub use self::event::Event;
pub use self::game::{ArcadeMode, Phase};
pub use self::pickup::{Pickup, PickupKind};
pub use self::sectors::{SECTORS, Sector, Wave};
pub use self::ship::{Ship, ShipState};
pub use self::shockwave::Shockwave;
pub use self::weapon::{Shot, Weapon};
use super::{HEIGHT, WIDTH};
use crate::rules::{Body, Buttons, GameDescriptor, Vector};

/// The game's name in replays and score tables.
pub const NAME: &str = "invaders-arcade";
/// The maximum number of players.
pub const PLAYER_COUNT: usize = 2;
/// The height of the score bar in pixels. The playfield starts below it.
pub const HUD_HEIGHT: i32 = 44;
/// Increment this with any change that alters a run, and record `tests/replays` again.
const RULES_VERSION: u32 = 1;

/// The area in which enemies can attack and be hit.
const FIELD: Body = Body {
    centre: Vector::from_pixels(WIDTH / 2, (HEIGHT + HUD_HEIGHT) / 2),
    size: Vector::from_pixels(WIDTH, HEIGHT - HUD_HEIGHT),
    velocity: Vector::splat(0),
};

pub(in crate::rules) const DESCRIPTOR: GameDescriptor = GameDescriptor {
    name: NAME,
    rules_version: RULES_VERSION,
    uses_seed: true,
    used_buttons: Buttons::ALL.without(Buttons::from_players([Buttons::RUN; 2])),
    is_ranked: |_| true,
    create_game: |config| Some(Box::new(ArcadeMode::new(config.seed, config.level)?)),
};
