//! The platformer: a fox, a key and a door, on levels made in Tiled.
//!
//! ```
//! use onedraw::rules::platformer::{LevelSelection, Platformer, builtin_levels};
//! use onedraw::rules::{Buttons, Game};
//!
//! let mut game = Platformer::new(builtin_levels(), LevelSelection::StartingAt(0)).unwrap();
//! let start = game.level_state().player().body().centre;
//! for _ in 0..60 {
//!     game.tick(Buttons::RIGHT);
//! }
//! assert!(game.level_state().player().body().centre.x > start.x);
//! ```

mod active_entities;
mod boss;
mod builtin;
mod camera;
mod entity;
mod event;
mod flood;
mod game;
mod kind;
mod level;
mod level_state;
mod medal;
mod player;
mod route;
mod selection;
mod terrain;

pub use active_entities::ACTIVE_HALF_WIDTH;
pub use boss::{Boss, BossKind, BossState, Projectile, ProjectileKind};
pub use builtin::{LEVEL_FILES, LEVELS_PER_WORLD, WORLD_TITLES, builtin_levels};
pub use entity::Entity;
pub use event::Event;
pub use game::{Phase, Platformer};
pub use kind::Kind;
pub use level::{EntitySpawn, Level};
pub use level_state::LevelState;
pub use medal::Medal;
pub use player::Player;
pub use route::Route;
pub use selection::LevelSelection;
pub use terrain::{CellKind, Terrain};

use super::{Buttons, GameDescriptor, PIXEL};

/// The game's name in replays, in score tables and on the command line.
pub const NAME: &str = "platformer";
/// The view's width in logical pixels.
pub const WIDTH: i32 = 640;
/// The view's height in logical pixels.
pub const HEIGHT: i32 = 480;
/// The height in logical pixels of the strip at the top of the view that the player never enters.
pub const HUD_HEIGHT: i32 = 56;
/// The side of a tile in logical pixels.
pub const TILE_PIXELS: i32 = 40;
/// The side of a tile in the units of a [`Vector`](super::Vector).
pub const TILE: i32 = TILE_PIXELS * PIXEL;
/// The speed that a rising body loses per tick. All speeds are in pixels per second.
const GRAVITY: i32 = 33;
const MAX_FALL_SPEED: i32 = 690;
/// Increment this with any change that alters a run, and record `tests/replays` again.
const RULES_VERSION: u32 = 2;

pub(super) const DESCRIPTOR: GameDescriptor = GameDescriptor {
    name: NAME,
    rules_version: RULES_VERSION,
    uses_seed: false,
    used_buttons: Buttons::ALL.get_player(0),
    is_ranked: |config| LevelSelection::from(config.level).is_ranked(),
    create_game: |start| Some(Box::new(Platformer::new(builtin_levels(), start.level.into())?)),
};
