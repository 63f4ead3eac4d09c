//! The data of a map, independent of its syntax.

use std::ops::Range;

use super::unknown_tiles::clear_unknown_tiles;
use super::{Layer, MapOptions, Object, Placement, Properties, TileInfo, Tileset, read};
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Result, Warning};
use crate::{Color, Orientation, Tile, TileGrid, Transform};

/// The data of a Tiled map or an LDtk level, including its tilesets and templates, without pixels.
///
/// A [`Tile`]'s index is Tiled's global tile id minus one.
///
/// ```
/// # use onedraw::formats::{Source, map::Map};
/// let tmx = br#"
///   <map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
///    <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="4">
///     <image source="tiles.png"/>
///     <tile id="2" class="solid"/>
///    </tileset>
///    <layer name="ground" width="2" height="1"><data encoding="csv">0,3</data></layer>
///   </map>"#;
/// let map = Map::open(Source::embedded([("one.tmx", &tmx[..])]).asset("one.tmx"))?;
/// let ground = map.layer("ground").and_then(|layer| layer.tiles()).unwrap();
/// assert_eq!(&*map.tile_info(ground.get([1, 0])).unwrap().class, "solid");
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Its class, or an empty string.
    pub class: String,
    /// Columns and rows. An infinite map has tiles outside them too.
    pub size: [u32; 2],
    /// The exact size of an LDtk level, which need not be a whole number of cells.
    pub pixel_size: Option<[u32; 2]>,
    /// Whether its tile layers are [endless](crate::TileLayer::endless).
    pub is_infinite: bool,
    /// The size and orientation of its cells.
    pub grid: TileGrid,
    /// The colour behind every layer.
    pub background: Option<Color>,
    /// The view centre at which parallax shifts no layer.
    pub parallax_origin: [f64; 2],
    /// In order of their first ids.
    pub tilesets: Vec<Tileset>,
    /// All layers in draw order. Each group precedes its children.
    pub layers: Vec<Layer>,
    /// Its custom properties.
    pub properties: Properties,
    pub(super) warnings: WarningList,
}

impl Map {
    /// The maximum number of cells in all layers together, which equals sixteen layers of
    /// 4096x4096. An infinite map counts every 16x16 block that its chunks overlap.
    pub const MAX_CELLS: u64 = 1 << 28;
    /// The highest global tile id.
    pub const MAX_TILE_ID: u32 = 1 << 21;
    /// The maximum number of tilesets.
    pub const MAX_TILESETS: u64 = 1 << 12;
    /// The maximum number of elements, such as layers, chunks, objects and properties, in all of a
    /// map's files.
    pub const MAX_ELEMENTS: u64 = 1 << 20;
    /// The maximum nesting depth of elements.
    pub const MAX_NESTING: u64 = 64;

    /// Reads a Tiled map with its tilesets and templates, the first level of an LDtk project, or an
    /// `.ldtkl` level. The format is detected from the contents.
    ///
    /// # Errors
    /// If a file that the map needs is missing or malformed, uses an unsupported feature, or
    /// exceeds a limit. See [`warnings`](Self::warnings) for recoverable defects.
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        Self::open_with(file, &MapOptions::default())
    }

    /// As [`open`](Self::open), for another level of an LDtk project or with another Tiled project.
    ///
    /// # Errors
    /// As for [`open`](Self::open), and [`Cause::NoSuch`](crate::formats::Cause::NoSuch) for the level.
    pub fn open_with(file: impl Into<Asset>, options: &MapOptions) -> Result<Self> {
        let file = file.into();
        let mut map = read::read_map(&file, options)?;
        clear_unknown_tiles(&mut map, &file)?;
        Ok(map)
    }

    /// The defects that loading recovered from.
    pub fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }

    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layer_index(name).map(|index| &self.layers[index])
    }

    /// The index in [`layers`](Self::layers) of the first layer of this name.
    pub fn layer_index(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// The placement of `layer` combined with those of its ancestor groups.
    pub fn placement_of(&self, layer: &Layer) -> Placement {
        let groups = std::iter::successors(Some(layer), |layer| self.layers.get(layer.group?));
        // The limit ends a cycle, which a caller can create by editing `layers`.
        let placements = groups.take(Self::MAX_NESTING as usize).map(|layer| layer.placement);
        placements.reduce(Placement::combine_with_parent).unwrap_or_default()
    }

    /// The grid of `layer`'s cells. Each layer of an LDtk level may have its own.
    pub fn grid_of<'a>(&'a self, layer: &'a Layer) -> &'a TileGrid {
        layer.grid.as_ref().unwrap_or(&self.grid)
    }

    /// The objects of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The tileset that contains `tile`, and the tile's local id.
    pub fn tileset_of(&self, tile: Tile) -> Option<(&Tileset, u32)> {
        Tileset::find_owner(&self.tilesets, tile).filter(|(tileset, id)| tileset.contains(*id))
    }

    /// The class, properties, collision shapes and animation of `tile`, if it has any.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tileset_of(tile).and_then(|(tileset, id)| tileset.tiles.get(&id))
    }

    /// Converts an object position to world pixels. This is the identity except on an isometric
    /// map, whose objects use grid axes with one cell height per cell, and on an oblique one.
    pub fn project(&self, position: impl Into<[f64; 2]>) -> [f64; 2] {
        self.get_projection().apply(position)
    }

    /// The transform of [`project`](Self::project).
    pub(super) fn get_projection(&self) -> Transform {
        match self.grid.orientation() {
            Orientation::Isometric { rows } => {
                get_isometric_projection(self.grid.cell_size(), rows)
            }
            _ => self.grid.get_shear().unwrap_or_default(),
        }
    }

    /// The global ids from a tileset's first id up to the next tileset's.
    pub(super) fn global_ids_of(&self, tileset_index: usize) -> Range<u32> {
        let end = self.tilesets.get(tileset_index + 1).map_or(u32::MAX, |next| next.first_id);
        self.tilesets[tileset_index].first_id..end
    }
}

/// Maps object positions to the pixels of an isometric map of `row_count` rows.
pub(super) fn get_isometric_projection(cell_size: [u32; 2], row_count: u32) -> Transform {
    let [width, height] = cell_size.map(f64::from);
    let (slope, top) = (width / height / 2.0, (f64::from(row_count) * width / 2.0).floor());
    Transform::from_columns([[slope, 0.5], [-slope, 0.5], [top, 0.0]])
}
