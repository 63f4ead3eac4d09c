//! Tilesets and per-tile data.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::model::get_isometric_projection;
use super::{Map, Object, Properties, WangSet};
use crate::formats::image::ExifOrientation;
use crate::formats::{Asset, Cause, Image, Result};
use crate::math::Vec2;
use crate::{Grid, Tile, Transform};

/// Tiles sliced from one sheet, or a collection with one image per tile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// The file that defines it, which may be the map.
    pub file: Asset,
    /// The global id that its tile 0 has in this map.
    pub first_id: u32,
    /// `None` for a collection.
    pub sheet: Option<TileSheet>,
    /// The drawing offset of every tile, in pixels.
    pub offset: [f32; 2],
    /// The [`Object::anchor`] of its tile objects, or `None` for the default of the map's
    /// orientation.
    pub object_anchor: Option<[f64; 2]>,
    /// Whether its tiles are scaled to the size of the map's cells.
    pub scales_to_grid: bool,
    /// Whether a scaled tile keeps its aspect ratio.
    pub keep_aspect: bool,
    /// The cell size of its isometric grid, if it has one. Its tiles' collision shapes then use
    /// that grid's axes.
    pub isometric_cell_size: Option<[u32; 2]>,
    /// By local id: every tile of a collection, and those tiles of a sheet that have data.
    pub tiles: BTreeMap<u32, TileInfo>,
    /// Its Wang sets, or terrain sets.
    pub wang_sets: Vec<WangSet>,
    /// Its custom properties.
    pub properties: Properties,
}

/// An image that is divided into equal tiles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileSheet {
    /// The image.
    pub image: ImageFile,
    /// The width and height of a tile.
    pub tile_size: [u32; 2],
    /// The offset of the first tile from the top and left edges, in pixels.
    pub margin: u32,
    /// The gap between tiles, in pixels.
    pub spacing: u32,
    /// The number of tiles: from the image in a [`LoadedMap`](super::LoadedMap), and otherwise from
    /// the file, if it declares one.
    pub tile_count: Option<u32>,
    /// Whether the pixels left over at the right and the bottom are tiles too, as in LDtk.
    pub has_partial_tiles: bool,
}

/// The data of one tile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its class, which older versions of Tiled call its type, or an empty string.
    pub class: Arc<str>,
    /// Its image, in a collection.
    pub image: Option<ImageFile>,
    /// The top left of its sub-rectangle in that image.
    pub corner: [u32; 2],
    /// The size of that sub-rectangle, or `None` for the image's size.
    pub size: Option<[u32; 2]>,
    /// The local tile id and the duration of each frame.
    pub animation: Vec<(u32, Duration)>,
    /// Its collision shapes, relative to the tile's top left.
    pub collision: Vec<Object>,
    /// Its relative weight in the editor's random brush.
    pub probability: f64,
    /// Its custom properties.
    pub properties: Properties,
}

impl Default for TileInfo {
    fn default() -> Self {
        let (class, image, corner, size, animation, collision, properties) = Default::default();
        Self { class, image, corner, size, animation, collision, probability: 1.0, properties }
    }
}

/// An image that a map refers to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImageFile {
    /// The location of its data.
    pub source: ImageSource,
    /// The size that the file declares, if any.
    pub size: Option<[u32; 2]>,
    /// The colour to make transparent.
    pub color_key: Option<[u8; 3]>,
}

/// The location of an image's data.
#[derive(Clone, Debug)]
pub enum ImageSource {
    /// A separate file.
    File(Asset),
    /// Encoded bytes in the map or tileset.
    Embedded(Arc<[u8]>),
}

impl Tileset {
    /// An empty tileset that reserves the ids of one whose file failed to load.
    pub(super) fn placeholder(file: Asset, first_id: u32) -> Self {
        Self {
            name: file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            class: String::new(),
            file,
            first_id,
            sheet: None,
            offset: [0.0; 2],
            object_anchor: None,
            scales_to_grid: false,
            keep_aspect: false,
            isometric_cell_size: None,
            tiles: BTreeMap::new(),
            wang_sets: Vec::new(),
            properties: Properties::default(),
        }
    }

    /// Converts a local `id` to the map's tile.
    pub fn tile(&self, id: u32) -> Tile {
        Tile::new(self.first_id.saturating_sub(1).saturating_add(id))
    }

    /// Whether it has a tile of this id.
    pub fn contains(&self, id: u32) -> bool {
        match &self.sheet {
            Some(sheet) => sheet.tile_count.is_none_or(|count| id < count),
            None => self.tiles.contains_key(&id),
        }
    }

    /// The size of tile `id`, if it is known without opening its image.
    pub fn tile_size(&self, id: u32) -> Option<[u32; 2]> {
        let collection_tile_size = || {
            let info = self.tiles.get(&id)?;
            info.size.or(info.image.as_ref()?.size)
        };
        self.sheet.as_ref().map(|sheet| sheet.tile_size).or_else(collection_tile_size)
    }

    /// Maps the positions of collision shapes to the pixels of a tile that is `tile_height` high.
    pub(super) fn get_shape_projection(&self, tile_height: f64) -> Transform {
        self.isometric_cell_size.map_or(Transform::IDENTITY, |size| {
            let top = Vec2::new(0.0, tile_height - f64::from(size[1]));
            Transform::from_translation(top) * get_isometric_projection(size, 1)
        })
    }

    /// One more than its highest known local id.
    pub(super) fn id_count(&self) -> u32 {
        let listed = self.tiles.last_key_value().map_or(0, |(id, _)| id.saturating_add(1));
        self.sheet.as_ref().and_then(|sheet| sheet.tile_count).unwrap_or(listed)
    }

    /// Checks that `count` ids from `first_id` do not exceed [`Map::MAX_TILE_ID`].
    pub(super) fn check_id_limit(&self, count: u64) -> Result<(), Cause> {
        let last = u64::from(self.first_id) + count - 1;
        Cause::check_limit(last, Map::MAX_TILE_ID.into(), "tile ids")
    }

    /// The last of the sorted `tilesets` whose first id is at most that of `tile`, and the local
    /// id, which may be out of range.
    pub(super) fn find_owner(tilesets: &[Self], tile: Tile) -> Option<(&Self, u32)> {
        let global_id = tile.index()? + 1;
        let tileset =
            tilesets[..tilesets.partition_point(|set| set.first_id <= global_id)].last()?;
        Some((tileset, global_id - tileset.first_id))
    }
}

impl TileSheet {
    /// The size to cut tiles from. For partial tiles it is the declared size, extended to whole ones.
    pub(super) fn get_padded_size(&self, image_size: [u32; 2]) -> [u32; 2] {
        let Some(size) = self.image.size.filter(|_| self.has_partial_tiles) else {
            return image_size;
        };
        let margins = self.margin.saturating_mul(2);
        std::array::from_fn(|axis| {
            let step = self.tile_size[axis].saturating_add(self.spacing).max(1);
            let count = size[axis].saturating_sub(margins).div_ceil(step);
            count.saturating_mul(step).saturating_sub(self.spacing).saturating_add(self.margin)
        })
    }

    /// The layout of the tiles in the image.
    pub fn grid(&self) -> Grid {
        let [width, height] = self.tile_size;
        Grid::cell_size(width, height).margin(self.margin).spacing(self.spacing)
    }
}

impl ImageFile {
    /// Decodes the image and applies its colour key. EXIF orientation is ignored, as in Tiled.
    ///
    /// # Errors
    /// As for [`Image::open`].
    pub fn open(&self) -> Result<Image> {
        let image = match &self.source {
            ImageSource::File(file) => Image::open_with(file, ExifOrientation::Ignore),
            ImageSource::Embedded(bytes) => {
                Image::decode_with("embedded image".as_ref(), bytes, ExifOrientation::Ignore)
            }
        }?;
        Ok(self.color_key.into_iter().fold(image, Image::with_color_key))
    }
}
