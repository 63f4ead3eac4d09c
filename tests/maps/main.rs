//! Tiled maps: data model, rendering, recovery and errors.

#[path = "../formats/common.rs"]
#[allow(dead_code, reason = "the other formats use the rest")]
mod files;
#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod collision;
mod common;
mod corpus;
mod layers;
mod ldtk;
mod limits;
mod model;
mod normalization;
mod project;
mod recovery;
mod rendering;
mod runtime;
mod worlds;
