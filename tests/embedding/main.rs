//! Embedding the renderer in a host application's GL context.

#![allow(unsafe_code)]

#[path = "../support/mod.rs"]
mod support;

mod contexts;
mod crates;
mod host_state;
mod host_texture;
mod memory;
mod projected;
mod scene;
mod snapshot;
mod state;
mod targets;
