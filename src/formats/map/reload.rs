//! Hot reload of a map. Tiles are matched by index.

use super::LoadedMap;
use super::draw_data::LayerDrawData;
use super::loaded::MapState;
use crate::formats::reload::{Reload, SpriteKey, SpriteRemap};
use crate::{Sprite, TileMap};

impl Reload for LoadedMap {
    fn list_sprites(&self) -> Vec<(SpriteKey, Sprite)> {
        let tiles = (0..).map_while(|index| self.tiles().tile(index).ok()).enumerate();
        let sprites = tiles.flat_map(|(index, tile)| {
            tile.frames()
                .enumerate()
                .map(move |(number, frame)| ((index.to_string(), number), frame.0))
        });
        sprites.collect()
    }

    fn remap_sprites(&mut self, remap: &SpriteRemap) {
        let MapState { tiles, other_tiles, layers, sprites, .. } = &mut *self.state;
        let images = layers.iter_mut().filter_map(|layer| match &mut layer.draw_data {
            LayerDrawData::Image(image) => Some(&mut **image),
            _ => None,
        });
        images.chain(other_tiles).chain([tiles]).for_each(|tiles| remap_tiles(tiles, remap));
        sprites.iter_mut().for_each(|sprite| remap.apply(sprite));
    }

    fn forward_to(&self, next: &mut Self) {
        self.state.replace(next.state.clone());
    }
}

fn remap_tiles(tiles: &mut TileMap, remap: &SpriteRemap) {
    let mut index = 0;
    while let Ok(animation) = tiles.tile(index) {
        tiles.set_tile(index, remap.apply_to_animation(animation)).expect("the tile exists");
        index += 1;
    }
}
