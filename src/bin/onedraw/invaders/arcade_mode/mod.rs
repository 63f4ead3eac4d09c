//! The rendering and audio of Invaders' Arcade mode.
//!
//! It draws in the rules' 800x600 coordinates, in which a texel of the art is 2x2.

mod art;
mod banners;
mod bursts;
mod effects;
mod enemies;
mod hud;
mod lighting;
mod plugin;
mod progress;
mod projectiles;
mod run;
mod scenery;
mod ships;
mod sounds;
#[cfg(test)]
mod tests;

pub use self::plugin::ArcadeModePlugin;
