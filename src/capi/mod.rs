//! The C interface: it validates and converts arguments, and calls the Rust interface.
//!
//! `include/onedraw.h` is generated from this directory by `tests/c/header`, so the doc comments of
//! `od_` items are written for C programmers. `package/preamble.h` states the contract that every function
//! shares. The safety comments here call it *the contract*.

#![allow(non_camel_case_types, reason = "the types have the same names in C")]
#![allow(unsafe_code, reason = "it reads C's pointers and exports symbols")]

mod animated_group;
mod animation;
mod arguments;
mod atlas;
mod context;
mod error;
mod file;
mod font;
mod frame;
mod handle;
mod light;
mod map;
mod map_data;
mod material;
mod mesh;
mod path;
mod post_process;
mod recorder;
mod renderer;
mod scope;
mod shape;
mod sheet;
mod sprite;
mod table;
mod text;
mod text_layout;
mod tile;
mod tile_map;
mod value;
