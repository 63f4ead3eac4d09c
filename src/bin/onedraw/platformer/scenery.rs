//! A level's map layers, without the entities that the game draws itself.

mod edges;
mod secrets;

use std::path::PathBuf;
use std::time::Duration;

use onedraw::engine::Assets;
use onedraw::formats::map::{Layer, LayerKind, LoadedMap, Map};
use onedraw::formats::{Asset, Error, Result};
use onedraw::rules::Vector;
use onedraw::rules::platformer::{Level, TILE_PIXELS};
use onedraw::{Color, Frame, Light, Tile};

use self::secrets::SecretLayers;
use super::mood::Mood;
use crate::arcade::ui::Notices;

const DEFAULT_BACKGROUND: Color = Color::hex(0x58b8f8);
const TILE_LIGHT_RADIUS: f32 = 100.0;

pub struct Scenery {
    map: LoadedMap,
    path: PathBuf,
    has_reported_warnings: bool,
    /// The index of the first layer with solid tiles. Only the layers below it receive shadows.
    first_ground_layer: usize,
    /// The index of the first layer that is drawn over the player.
    first_foreground_layer: usize,
    secret_layers: SecretLayers,
    /// The lights of the tiles that have a `light` property, sorted by x.
    tile_lights: Vec<Light>,
    pub mood: Mood,
}

impl Scenery {
    /// Loads a map. `inspect` receives it before its entities are removed.
    pub fn load<T>(
        file: &Asset,
        assets: &mut Assets,
        inspect: impl FnOnce(&Map) -> Result<T>,
    ) -> Result<(Self, T)> {
        let map = LoadedMap::load(assets.atlas_mut(), file)?;
        match inspect(map.map()).and_then(|value| Ok((value, Mood::from_map(map.map(), file)?))) {
            Ok((value, mood)) => Ok((Self::new(map, file.path().into(), mood), value)),
            Err(error) => {
                map.unload(assets.atlas_mut());
                Err(error)
            }
        }
    }

    fn new(mut map: LoadedMap, path: PathBuf, mood: Mood) -> Self {
        remove_entities(&mut map);
        let layers = &map.map().layers;
        let last_object_layer =
            layers.iter().rposition(|layer| matches!(layer.kind, LayerKind::Objects(_)));
        let first_foreground_layer = last_object_layer.map_or(usize::MAX, |index| index + 1);
        let is_ground =
            |layer| list_tiles(layer).any(|(_, tile)| has_class(map.map(), tile, "solid"));
        let first_ground_layer = layers.iter().position(is_ground).unwrap_or(usize::MAX);
        let (secret_layers, tile_lights) =
            (SecretLayers::find(map.map()), collect_tile_lights(map.map()));
        edges::extend_tile_layers(&mut map);
        Self {
            map,
            path,
            has_reported_warnings: false,
            first_ground_layer: first_ground_layer.min(first_foreground_layer),
            first_foreground_layer,
            secret_layers,
            tile_lights,
            mood,
        }
    }

    /// Removes the map's sprites from the atlas.
    pub fn unload(self, assets: &mut Assets) {
        self.map.unload(assets.atlas_mut());
    }

    /// On the first call, replaces the notices about the map's file with its load warnings.
    pub fn report_warnings(&mut self, notices: &mut Notices) {
        if !std::mem::replace(&mut self.has_reported_warnings, true) {
            let messages = self.map.warnings().iter().map(|warning| format!("warning: {warning}"));
            notices.replace_for_file(&self.path, messages);
        }
    }

    /// Replaces the notices about the map's file with the error of a failed reload.
    pub fn report_reload_error(&self, error: &Error, notices: &mut Notices) {
        notices.replace_for_file(&self.path, [error.to_string()]);
    }

    /// Advances the fade of the false walls by one tick. `player` is the player's center.
    pub fn update(&mut self, player: Vector) {
        self.secret_layers.update(&mut self.map, player);
    }

    /// The tile lights that can reach the interval from `left` to `right`, in map coordinates.
    pub fn find_tile_lights(&self, [left, right]: [f32; 2]) -> &[Light] {
        let find_index = |x| self.tile_lights.partition_point(|light| light.position[0] < x);
        &self.tile_lights
            [find_index(left - TILE_LIGHT_RADIUS)..find_index(right + TILE_LIGHT_RADIUS)]
    }

    /// Draws the layers behind the player. `world` must have map coordinates.
    pub fn draw_background(&self, world: &mut Frame<'_>, now: Duration) {
        let map = self.map.map();
        // A fill behind an image layer would cost a software rasteriser a full screen of overdraw.
        let has_no_image_layer =
            !map.layers.iter().any(|layer| matches!(layer.kind, LayerKind::Image(_)));
        if let Some(background) =
            map.background.or(has_no_image_layer.then_some(DEFAULT_BACKGROUND))
        {
            world.fill_view(background);
        }
        world.map_layers(&self.map, ..self.first_ground_layer, now);
        world.without_shadows(|world| {
            world.map_layers(&self.map, self.first_ground_layer..self.first_foreground_layer, now)
        });
    }

    /// Draws the layers in front of the player. `world` must have map coordinates.
    pub fn draw_foreground(&self, world: &mut Frame<'_>, now: Duration) {
        world.without_shadows(|world| {
            world.map_layers(&self.map, self.first_foreground_layer.., now)
        });
    }
}

fn list_tiles(layer: &Layer) -> impl Iterator<Item = ([i64; 2], Tile)> {
    layer.tiles().into_iter().flat_map(|cells| cells.tiles())
}

fn has_class(map: &Map, tile: Tile, class: &str) -> bool {
    map.tile_info(tile).is_some_and(|info| *info.class == *class)
}

fn remove_entities(map: &mut LoadedMap) {
    map.hide_objects(|object| Level::is_entity_class(&object.class));
    for index in 0..map.map().layers.len() {
        let is_entity = |tile| {
            map.map().tile_info(tile).is_some_and(|info| Level::is_entity_class(&info.class))
        };
        let entity_cells: Vec<_> =
            list_tiles(&map.map().layers[index]).filter(|&(_, tile)| is_entity(tile)).collect();
        let Some(cells) = map.cells_mut(index) else { continue };
        for (cell, _) in entity_cells {
            // `cell` came from this layer, so it is in bounds.
            cells.put(cell.map(|coordinate| coordinate as i32), Tile::EMPTY).ok();
        }
    }
}

fn collect_tile_lights(map: &Map) -> Vec<Light> {
    let to_light = |(cell, tile): ([i64; 2], Tile)| {
        let color = map.tile_info(tile)?.properties.color("light")?;
        let center = cell.map(|index| (index as f32 + 0.5) * TILE_PIXELS as f32);
        Some(Light::point(center, TILE_LIGHT_RADIUS, color).intensity(0.8))
    };
    let mut lights: Vec<_> = map.layers.iter().flat_map(list_tiles).filter_map(to_light).collect();
    lights.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
    lights
}
