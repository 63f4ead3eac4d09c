//! Pixel tests of the atlas, the batch and the renderer on a real GL context.

#[path = "../support/mod.rs"]
mod support;

mod art;
mod reference;

mod animated_groups;
mod animation;
mod atlas;
mod bad_input;
mod baking;
mod blend_modes;
mod capacity;
mod clips;
mod color;
mod compaction;
mod cost;
mod coverage;
mod effects;
mod groups;
mod guard_band;
mod lights;
mod materials;
mod meshes;
mod mipmaps;
mod motion;
mod occlusion;
mod old_gl;
mod order;
mod outline_text;
mod panels;
mod point_primitives;
mod point_types;
mod post_process;
mod prepared_shaders;
mod render_targets;
mod scenes;
mod seams;
mod shapes;
mod sharp_filter;
mod shrinking;
mod streaming;
mod subpixel_bits;
mod surface_scenes;
mod text;
mod tile_layers;
mod tile_lookup;
mod tile_overviews;
mod views;
