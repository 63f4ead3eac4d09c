//! The platformer's rules and its levels.

mod bosses;
mod bot;
mod devices;
mod driver;
mod entities;
mod invariants;
mod level_builder;
mod levels;
mod movement;
mod replays;
mod scaling;
mod solver;
mod wall_jump;
