//! An OpenGL 2D renderer that draws tiles, sprites, text and shapes in one call a frame.
//!
//! Three things do the work, and only the last needs GL:
//!
//! 1. An [`Atlas`] packs images of any size into pages, and names each by a [`Sprite`].
//! 2. A [`Batch`] records a [`Frame`]: what to draw, in paint order.
//! 3. A [`Renderer`] draws that frame into whatever framebuffer is bound, and leaves the host's GL
//!    state as it found it.
//!
//! ```no_run
//! use onedraw::{Atlas, Batch, Color, Fit, Pixels, Place, Renderer, View};
//! # fn get_proc_address(_: &std::ffi::CStr) -> *const std::ffi::c_void { std::ptr::null() }
//! # let (rgba, window_size) = (vec![255; 1024], [1280, 720]);
//!
//! let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
//! let hero = atlas.add(Pixels::new(16, 16, &rgba)?)?;
//! // SAFETY: the program's GL context is current, here and below.
//! let mut renderer = unsafe { Renderer::from_loader(get_proc_address) }?;
//!
//! // Each frame:
//! let mut frame = batch.begin(&mut atlas, View::fitted(window_size, [640, 480], Fit::Contain));
//! frame.fill([0.0, 440.0, 640.0, 40.0], Color::hex(0x3a7d44));
//! frame.sprite(hero, Place::at([320.0, 440.0]).anchor([0.5, 1.0]).scale(4.0));
//! unsafe { renderer.draw(&frame) }?;
//! # Ok::<(), onedraw::Error>(())
//! ```
//!
//! Units are pixels, y runs down, and angles are radians clockwise.
//!
//! # Cargo features
//!
//! With `default-features = false` the crate is the renderer alone: every item of this page except
//! those below. It then needs no system package.
//!
//! | Feature | Enables | Implies |
//! |---|---|---|
//! | `mint` | Conversions between [`Transform`] and `mint::ColumnMatrix2x3` | |
//! | `truetype` | `TrueTypeFont`: shaped text in TrueType and OpenType fonts | |
//! | `formats` | The `formats` module: images, sprite sheets, fonts and maps from files | |
//! | `capi` | The C interface of `include/onedraw.h`, which `scripts/install-c` installs | `formats`, `truetype` |
//! | `engine` | The `engine` module: window, loop, scenes, input and sound | `formats` |
//! | `arcade` (default) | The `onedraw` program: the games, the viewer and the benchmark | `engine`, `truetype` |
//! | `server` | The `onedraw-scores` program | `formats` |
//!
//! The features `rules`, `benchmark` and `terminal` are internal to those programs.

// `doc_cfg` is unstable, so only docs.rs shows its badges. The doc comments name the features too.
#![cfg_attr(docsrs, feature(doc_cfg))]

mod atlas;
mod batch;
#[cfg(feature = "benchmark")]
#[doc(hidden)]
pub mod benchmark;
#[cfg(feature = "capi")]
mod capi;
mod encoding;
#[cfg(feature = "engine")]
pub mod engine;
mod error;
#[cfg(feature = "formats")]
pub mod formats;
mod gl;
mod id;
#[doc(hidden)]
pub mod math;
mod passes;
mod reloadable;
mod renderer;
#[cfg(feature = "rules")]
#[doc(hidden)]
pub mod rules;
mod shrink;
mod sync;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod terminal;
#[cfg(feature = "truetype")]
mod truetype;

pub use atlas::{Atlas, AtlasLimits, Filter, Grid, Page, Pixels, Region, Sprite};
pub use batch::{
    Align, Animation, Batch, BitmapFont, Blend, Bloom, Blur, Camera, Color, Coverage, Effect, Fit,
    Flip, Font, FontId, FontMetrics, Frame, Glyph, GlyphImage, Gradient, Group, Material,
    NineSlice, Orientation, Paint, PaintOrder, Place, Playback, Rect, Sorter, Stagger, TextStyle,
    Tile, TileFit, TileGrid, TileLayer, TileMap, TileObject, TileObjects, Transform, Uniform, View,
};
pub use batch::{
    AnimatedGroup, AnimatedGroupBuilder, Light, Lighting, MeshVertex, Motion, Occluders, Spawn,
    StripMapping, StripPoint,
};
pub use batch::{FillRule, LineCap, LineJoin, Mask, Path, Shape, Stroke};
pub use batch::{FontStack, LayoutGlyph, SharedFont, Span, TextLayout};
pub use error::{Error, Result};
pub use gl::{HostTexture, RawTexture};
/// The GL bindings that [`Renderer::new`] takes.
pub use glow;
pub use renderer::{Renderer, Stats};
#[cfg(feature = "truetype")]
pub use truetype::TrueTypeFont;

/// Compiles the manual's snippets.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/drawing.md")]
#[doc = include_str!("../docs/shapes.md")]
#[doc = include_str!("../docs/atlas.md")]
#[doc = include_str!("../docs/tile-maps.md")]
#[doc = include_str!("../docs/sorting.md")]
#[doc = include_str!("../docs/meshes.md")]
#[doc = include_str!("../docs/lights.md")]
#[doc = include_str!("../docs/gpu-animation.md")]
#[doc = include_str!("../docs/materials.md")]
#[doc = include_str!("../docs/effects.md")]
#[doc = include_str!("../docs/render-targets.md")]
#[doc = include_str!("../docs/embedding.md")]
struct RendererManuals;

#[cfg(all(doctest, feature = "formats", feature = "truetype"))]
#[doc = include_str!("../docs/text.md")]
struct TextManual;

#[cfg(all(doctest, feature = "engine"))]
#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;

#[cfg(all(doctest, feature = "formats"))]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/maps.md")]
struct FileManuals;
