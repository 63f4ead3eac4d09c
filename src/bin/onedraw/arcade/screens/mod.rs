//! The arcade's screens, each a scene.

mod controls;
mod credits;
mod game_over;
mod high_scores;
mod intro;
mod level_files;
mod level_select;
mod main_menu;
mod mode_select;
mod name_entry;
mod options;
mod pause;
mod play;
mod play_overlay;
mod score_table;
mod server_entry;
mod volume_bar;

pub use intro::Intro;
pub use play::Play;
