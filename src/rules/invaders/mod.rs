//! Invaders: one ship against waves of marching aliens.
//!
//! ```
//! use onedraw::rules::Game;
//! use onedraw::rules::invaders::{Invaders, choose_autopilot_buttons};
//!
//! let mut game = Invaders::new(7);
//! for _ in 0..600 {
//!     game.tick(choose_autopilot_buttons(&game));
//! }
//! assert!(game.score() > 0);
//! ```

pub mod arcade_mode;
mod autopilot;
mod bunker;
mod event;
mod formation;
mod game;
mod saucer;
mod ship;
#[cfg(test)]
mod tests;
mod wave;

pub use autopilot::choose_autopilot_buttons;
pub use bunker::Bunker;
pub use event::Event;
pub use formation::{Alien, Kind};
pub use game::{Invaders, Phase};

use super::{Buttons, GameDescriptor};

/// The game's name in replays, in score tables and on the command line.
pub const NAME: &str = "invaders";
/// The playfield's width in logical pixels.
pub const WIDTH: i32 = 800;
/// The playfield's height in logical pixels.
pub const HEIGHT: i32 = 600;
/// The width in pixels, at each side, that the ship and the aliens do not enter.
const MARGIN: i32 = 12;
/// Increment this with any change that alters a run, and record `tests/replays` again.
const RULES_VERSION: u32 = 1;

pub(super) const DESCRIPTOR: GameDescriptor = GameDescriptor {
    name: NAME,
    rules_version: RULES_VERSION,
    uses_seed: true,
    used_buttons: Buttons::LEFT.with(Buttons::RIGHT).with(Buttons::FIRE),
    is_ranked: |_| true,
    create_game: |start| (start.level == 0).then(|| Box::new(Invaders::new(start.seed)) as _),
};
