//! Maps and worlds made in [Tiled](https://www.mapeditor.org) or [LDtk](https://ldtk.io).
//! **Requires the `formats` feature.**
//!
//! [`LoadedMap::load`] reads a map and adds its images to an atlas, for
//! [`Frame::map`](crate::Frame::map). [`Map::open`] reads only the data, for game logic or a
//! server: it needs no atlas and opens no image.
//!
//! ```no_run
//! # use onedraw::{Atlas, Batch, Camera, View, formats::map::LoadedMap};
//! # let (mut atlas, mut batch, now) = (Atlas::default(), Batch::default(), Default::default());
//! let level = LoadedMap::load(&mut atlas, "levels/meadow.tmx")?;
//! let start = level.map().objects().find(|object| &*object.class == "start");
//! let camera = Camera::centered_on(start.map_or([0.0; 2], |start| start.position));
//!
//! let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
//! frame.with_camera(camera, |world| world.map(&level, now));
//! # Ok::<(), onedraw::formats::Error>(())
//! ```

mod bounds;
mod collision;
mod draw;
mod draw_data;
mod int_grid;
mod layer;
pub(super) mod ldtk;
mod loaded;
mod model;
mod object;
mod options;
mod properties;
mod read;
#[cfg(feature = "engine")]
mod reload;
mod slicer;
mod sorted;
mod sprites;
mod text;
mod tile_table;
mod tileset;
mod unknown_tiles;
mod usage;
mod wang;
mod world;

pub use bounds::PictureBounds;
pub use collision::{Body, Collider, Hit, Obstacle, Slide};
pub use int_grid::{IntGrid, IntGridValue};
pub use layer::{ImageLayer, Layer, LayerKind, ObjectLayer, Placement};
pub use loaded::LoadedMap;
pub use model::Map;
pub use object::{Object, Shape, Text, TextAlign};
pub use options::MapOptions;
pub use properties::{Properties, Property, Value};
pub use tileset::{ImageFile, ImageSource, TileInfo, TileSheet, Tileset};
pub use wang::{WangColor, WangKind, WangSet};
pub use world::{LoadedWorld, World, WorldMap};
