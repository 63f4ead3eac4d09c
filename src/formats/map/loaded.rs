//! A map whose images are in an atlas.

use super::collision::{LayerIndex, TileShapeTable};
use super::draw_data::{LayerDrawData, has_rotated_tiles};
use super::slicer::SliceCache;
use super::sprites::MapSprites;
use super::text::TextIndex;
use super::tile_table::build_tile_table;
use super::unknown_tiles::clear_unknown_tiles;
use super::{IntGrid, Layer, LayerKind, Map, MapOptions, Object, Placement, read};
use crate::formats::warning::WarningList;
use crate::formats::{Asset, Cause, Result, Warning, remove_sprites};
use crate::reloadable::Reloadable;
use crate::{Atlas, Blend, Filter, Sprite, TileLayer, TileMap};

/// A [`Map`] that is ready to draw, with [`Frame::map`](crate::Frame::map) or layer by layer.
///
/// A clone shares the map's sprites, and shares its data until one of the two is edited.
#[derive(Clone, Debug)]
pub struct LoadedMap {
    pub(super) state: Reloadable<MapState>,
}

#[derive(Clone, Debug)]
pub(super) struct MapState {
    pub map: Map,
    pub tiles: TileMap,
    /// The same tiles on each other grid that a layer has.
    pub other_tiles: Vec<TileMap>,
    pub tile_shapes: TileShapeTable,
    /// By layer index.
    pub layers: Vec<LayerState>,
    pub sprites: Vec<Sprite>,
}

/// Data that is derived from one layer.
#[derive(Clone, Debug)]
pub(super) struct LayerState {
    pub draw_data: LayerDrawData,
    pub has_rotated_tiles: bool,
    pub collision: LayerIndex,
    pub text: TextIndex,
}

impl LayerState {
    fn new(layer: &Layer, draw_data: LayerDrawData, map: &Map) -> Self {
        let has_rotated_tiles = has_rotated_tiles(layer, map);
        Self {
            draw_data,
            has_rotated_tiles,
            collision: LayerIndex::default(),
            text: TextIndex::new(layer, map),
        }
    }
}

impl LoadedMap {
    /// Reads a map as [`Map::open`] does, and adds all its tiles and images to the atlas.
    ///
    /// # Errors
    /// As for [`Map::open`], and if `atlas` is full, an image that the map draws is missing or
    /// corrupt, or a tile that it draws is entirely outside its image. `atlas` is then unchanged.
    pub fn load(atlas: &mut Atlas, file: impl Into<Asset>) -> Result<Self> {
        Self::load_filtered(atlas, file, Filter::Nearest)
    }

    /// As [`load`](Self::load), with `filter` for the sprites.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_filtered(
        atlas: &mut Atlas,
        file: impl Into<Asset>,
        filter: Filter,
    ) -> Result<Self> {
        Self::load_with(atlas, file, &MapOptions { filter, ..MapOptions::default() })
    }

    /// As [`load`](Self::load), with a level, a project or a filter.
    ///
    /// # Errors
    /// As for [`load`](Self::load) and [`Map::open_with`].
    pub fn load_with(
        atlas: &mut Atlas,
        file: impl Into<Asset>,
        options: &MapOptions,
    ) -> Result<Self> {
        let file = file.into();
        let map = read::read_map(&file, options)?;
        Self::from_map((map, &file), (atlas, &mut SliceCache::default()), options.filter)
    }

    /// Adds the images of a map that was read from `file`, except those that are in `cache`.
    pub(super) fn from_map(
        (mut map, file): (Map, &Asset),
        (atlas, cache): (&mut Atlas, &mut SliceCache),
        filter: Filter,
    ) -> Result<Self> {
        let (mut sprites, mut warnings) =
            (MapSprites::default(), std::mem::take(&mut map.warnings));
        let result = sprites.load((&map, file), (atlas, cache), filter, &mut warnings);
        let result =
            result.and_then(|()| MapState::new(Map { warnings, ..map }, file, &mut sprites));
        let state = result.inspect_err(|_| remove_sprites(atlas, &sprites.all.added))?;
        Ok(Self { state: Reloadable::new(state) })
    }

    /// Removes the map's sprites from `atlas`, which invalidates its clones.
    pub fn unload(self, atlas: &mut Atlas) {
        remove_sprites(atlas, self.owned_sprites());
    }

    pub(crate) fn owned_sprites(&self) -> &[Sprite] {
        &self.state.sprites
    }

    /// The defects in the map, its tilesets and its images that loading recovered from.
    pub fn warnings(&self) -> &[Warning] {
        self.map().warnings()
    }

    /// The map's data.
    pub fn map(&self) -> &Map {
        &self.state.map
    }

    /// The sprite or animation of every tile, for drawing tiles individually or in other layers.
    pub fn tiles(&self) -> &TileMap {
        &self.state.tiles
    }

    /// The cells of the layer at index `layer`, or `None` if it is not a tile layer.
    pub fn cells_mut(&mut self, layer: usize) -> Option<&mut TileLayer> {
        let state = &mut *self.state;
        state.layers.get_mut(layer)?.collision.invalidate_cells();
        match &mut state.map.layers[layer].kind {
            LayerKind::Tiles(cells) => Some(cells),
            _ => None,
        }
    }

    /// The placement of the layer at index `layer`, for moving, fading or hiding it.
    pub fn placement_mut(&mut self, layer: usize) -> Option<&mut Placement> {
        Some(&mut self.state.map.layers.get_mut(layer)?.placement)
    }

    /// The blend mode of the layer at index `layer`.
    pub fn blend_mut(&mut self, layer: usize) -> Option<&mut Blend> {
        Some(&mut self.state.map.layers.get_mut(layer)?.blend)
    }

    /// The values of the layer at index `layer`, or `None` if it is not an IntGrid layer.
    pub fn int_grid_mut(&mut self, layer: usize) -> Option<&mut IntGrid> {
        self.state.map.layers.get_mut(layer)?.int_grid.as_mut()
    }

    /// Hides every layer named `name`, ignoring case, and returns whether there was one. Groups are
    /// hidden only if no other layer matches.
    pub fn hide_layer(&mut self, name: &str) -> bool {
        let name = name.to_lowercase();
        let named =
            self.state.map.layers.iter_mut().filter(|layer| layer.name.to_lowercase() == name);
        let (groups, others): (Vec<_>, Vec<_>) =
            named.partition(|layer| matches!(layer.kind, LayerKind::Group));
        let mut hidden = if others.is_empty() { groups } else { others };
        hidden.iter_mut().for_each(|layer| layer.placement.visible = false);
        !hidden.is_empty()
    }

    /// Hides the objects for which `is_hidden` returns true, such as those that the game draws
    /// itself.
    pub fn hide_objects(&mut self, mut is_hidden: impl FnMut(&Object) -> bool) {
        for layer in 0..self.state.layers.len() {
            self.edit_objects(layer, |objects| {
                objects.iter_mut().for_each(|object| object.visible &= !is_hidden(object));
            });
        }
    }

    /// Calls `edit` to add, move or remove the objects of the layer at index `layer`, and returns
    /// its result, or `None` if that is not an object layer.
    ///
    /// # Performance
    /// It rebuilds the layer's spatial index, so draw objects that move in every frame as sprites.
    pub fn edit_objects<T>(
        &mut self,
        layer: usize,
        edit: impl FnOnce(&mut Vec<Object>) -> T,
    ) -> Option<T> {
        let MapState { map, tiles, layers, .. } = &mut *self.state;
        let LayerKind::Objects(objects) = &mut map.layers.get_mut(layer)?.kind else { return None };
        let result = edit(&mut objects.objects);
        let draw_data = LayerDrawData::new(&map.layers[layer], None, map, tiles).ok()?;
        layers[layer] = LayerState::new(&map.layers[layer], draw_data, map);
        Some(result)
    }
}

impl MapState {
    fn new(mut map: Map, file: &Asset, sprites: &mut MapSprites) -> Result<Self> {
        // An image may have been resized since its tileset was saved.
        for (tileset, tiles) in map.tilesets.iter_mut().zip(&sprites.tiles) {
            if let Some(sheet) = &mut tileset.sheet {
                sheet.tile_count = Some(tiles.len() as u32);
            }
        }
        let mut warnings = std::mem::take(&mut map.warnings);
        let tiles = build_tile_table(&map, map.grid, &sprites.tiles, &mut warnings);
        map.warnings = warnings;
        clear_unknown_tiles(&mut map, file)?;

        let mut other_tiles: Vec<TileMap> = Vec::new();
        let id_count = map.tilesets.last().map_or(0, |last| last.first_id + last.id_count());
        for grid in
            map.layers.iter().filter(|layer| layer.tiles().is_some()).filter_map(|layer| layer.grid)
        {
            if other_tiles.iter().all(|tiles| *tiles.grid() != grid) {
                let total_count = (other_tiles.len() as u64 + 1) * u64::from(id_count.max(1024));
                Cause::check_limit(total_count, Map::MAX_TILE_ID.into(), "tile ids in all grids")
                    .map_err(|cause| file.error(cause))?;
                other_tiles.push(build_tile_table(
                    &map,
                    grid,
                    &sprites.tiles,
                    &mut WarningList::default(),
                ));
            }
        }
        let layers = map.layers.iter().enumerate().map(|(index, layer)| {
            let draw_data =
                LayerDrawData::new(layer, sprites.images.get(&index).copied(), &map, &tiles)?;
            Ok(LayerState::new(layer, draw_data, &map))
        });
        let layers = layers.collect::<crate::Result<_>>().map_err(|cause| file.error(cause))?;
        let (sprites, tile_shapes) = (sprites.all.take_all(), TileShapeTable::default());
        Ok(Self { map, tiles, other_tiles, tile_shapes, layers, sprites })
    }

    /// The tiles on the grid of `layer`.
    pub fn get_tiles(&self, layer: &Layer) -> &TileMap {
        self.other_tiles
            .iter()
            .find(|tiles| Some(*tiles.grid()) == layer.grid)
            .unwrap_or(&self.tiles)
    }
}
