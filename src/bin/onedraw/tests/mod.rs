//! Tests that drive the whole arcade with scripted input.

mod fixture;
mod gameplay;
mod invaders;
mod layering;
mod level_files;
mod modes;
mod online;
mod options;
mod platformer;
mod soak;
mod storage;
mod walkthrough;
mod wide_windows;
mod world_map;
