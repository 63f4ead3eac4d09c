//! The engine, through its public API.

mod actions;
mod assets;
mod audio;
#[cfg(target_os = "linux")]
mod codecs;
mod hot_reload;
mod input;
mod particles;
mod samples;
mod scenes;
#[cfg(target_os = "linux")]
mod system;
mod wav;
