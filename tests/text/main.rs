//! Shaping, layout and drawing of text, with the fonts that `scripts/test` installs.

#[path = "../support/mod.rs"]
mod support;

mod caching;
mod carets;
mod color_glyphs;
mod distance_fields;
mod fonts;
mod paragraphs;
mod shaping;
mod styles;
