//! The rendering, audio and saved progress of the platformer. Its simulation is in
//! `onedraw::rules::platformer`.

mod art;
mod awards;
mod boss;
mod custom_level;
mod effects;
mod emitters;
mod ending;
mod entities;
mod fireworks;
mod flood;
mod ghost;
mod hud;
mod level_time;
mod level_view;
mod lighting;
mod mood;
mod outlined_text;
mod player;
mod plugin;
mod pose;
mod progress;
mod render_context;
mod run;
mod scenery;
mod sounds;
mod sprite_grid;
mod state;
mod weather;
mod wipe;
mod world_map;

pub use plugin::load_plugins;
