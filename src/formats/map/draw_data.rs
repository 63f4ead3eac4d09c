//! Data that is derived from a layer at load time, for drawing it.

use super::{Layer, LayerKind, Map, Object, ObjectLayer};
use crate::{Result, Sprite, Tile, TileLayer, TileMap};
use crate::{TileObject, TileObjects};

#[derive(Clone, Debug)]
pub(super) enum LayerDrawData {
    None,
    /// A spatial index of the visible tile objects, in draw order.
    Objects(TileObjects),
    /// An image layer, as a tile map of one cell, which may repeat.
    Image(Box<TileMap>),
}

impl LayerDrawData {
    /// `image` is the sprite of an image layer.
    pub fn new(layer: &Layer, image: Option<Sprite>, map: &Map, tiles: &TileMap) -> Result<Self> {
        Ok(match (&layer.kind, image) {
            (LayerKind::Objects(layer), _) => Self::from_objects(layer, map, tiles),
            (LayerKind::Image(layer), Some(image)) => {
                let mut tile_map = TileMap::new(image.pixel_size(), [image])?;
                let mut cells = TileLayer::from_fn([1, 1], |_| Tile::new(0))?;
                cells.repeat = layer.repeat;
                tile_map.layers.push(cells);
                Self::Image(Box::new(tile_map))
            }
            _ => Self::None,
        })
    }

    pub fn from_objects(layer: &ObjectLayer, map: &Map, tiles: &TileMap) -> Self {
        let mut objects: Vec<_> = layer.objects.iter().filter(|object| object.visible).collect();
        if layer.is_top_down {
            let screen_y = |object: &Object| map.project(object.position)[1];
            objects.sort_by(|a, b| screen_y(a).total_cmp(&screen_y(b)));
        }
        let objects = objects.into_iter().filter_map(|object| to_tile_object(object, map, tiles));
        Self::Objects(TileObjects::new(tiles, objects))
    }
}

/// Returns `None` unless `object` has a tile that `tiles` can draw.
pub(super) fn to_tile_object(object: &Object, map: &Map, tiles: &TileMap) -> Option<TileObject> {
    let tile = object.tile()?;
    let image = tiles.tile(tile.index()?).ok()?.frames().next()?.0;
    Some(TileObject {
        tile,
        position: map.project(object.position),
        size: object.size_or(image.size().map(f64::from)).map(|side| side as f32),
        anchor: object.anchor.map(|fraction| fraction as f32),
        rotation: object.rotation as f32,
        opacity: object.opacity,
    })
}

/// Whether any tile of `layer` is rotated by other than a multiple of 90 degrees.
pub(super) fn has_rotated_tiles(layer: &Layer, map: &Map) -> bool {
    let cells = layer.tiles().filter(|_| map.grid.is_hexagonal());
    let is_rotated = |object: &Object| (2.0 * object.rotation).sin().abs() > 1e-6;
    cells.is_some_and(|cells| cells.tiles().any(|(_, tile)| !tile.turns().is_multiple_of(3)))
        || layer.objects().iter().any(|object| object.tile().is_some() && is_rotated(object))
}
