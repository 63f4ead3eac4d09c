//! Finds the tiles that a map draws, to tell required resources from unused ones.

use std::ops::Range;

use super::{Layer, Map, Tileset};
use crate::Tile;

/// The global ids, in ascending order, of the tiles in a map's cells and objects and of their
/// animation frames. Hidden layers count, because a game can show them.
pub(super) struct TileUsage(Vec<u32>);

impl TileUsage {
    pub fn new(map: &Map) -> Self {
        let mut is_used = Vec::new();
        let tiles = map.layers.iter().flat_map(Layer::placed_tiles);
        tiles.for_each(|tile| mark_used(&mut is_used, tile));
        for id in collect_ids(&is_used) {
            if let Some((tileset, id)) = Tileset::find_owner(&map.tilesets, Tile::new(id - 1)) {
                let frames = tileset.tiles.get(&id).into_iter().flat_map(|info| &info.animation);
                frames.for_each(|&(frame, _)| mark_used(&mut is_used, tileset.tile(frame)));
            }
        }
        Self(collect_ids(&is_used))
    }

    pub fn contains_any(&self, global_ids: Range<u32>) -> bool {
        let first = self.0.partition_point(|&id| id < global_ids.start);
        self.0.get(first).is_some_and(|id| global_ids.contains(id))
    }
}

/// Ids above the limit are marked as `MAX_TILE_ID + 1`, which bounds the length of `is_used`.
fn mark_used(is_used: &mut Vec<bool>, tile: Tile) {
    if let Some(index) = tile.index() {
        let id = index.min(Map::MAX_TILE_ID) as usize + 1;
        is_used.resize(is_used.len().max(id + 1), false);
        is_used[id] = true;
    }
}

fn collect_ids(is_used: &[bool]) -> Vec<u32> {
    (0..).zip(is_used).filter_map(|(id, is_used)| is_used.then_some(id)).collect()
}
