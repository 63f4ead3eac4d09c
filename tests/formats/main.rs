//! Sources, images, sheets and fonts.

#[path = "../support/mod.rs"]
mod support;

mod animated_image;
mod aseprite;
mod atlases;
mod bad_input;
mod bmfont;
mod cases;
mod common;
mod corpus;
mod image;
mod padding;
mod sheet;
mod sheet_recovery;
mod source;
mod truetype;
