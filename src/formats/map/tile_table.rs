//! Builds the table from global tile ids to animations.

use std::collections::BTreeMap;

use super::{Map, Tileset};
use crate::formats::WarningCause;
use crate::formats::warning::WarningList;
use crate::{Animation, Playback, Sprite, TileFit, TileGrid, TileMap};

/// Returns every tile of every tileset, at index `global_id - 1`. `sprites` is indexed by tileset
/// and tile id.
pub(super) fn build_tile_table(
    map: &Map,
    grid: TileGrid,
    sprites: &[BTreeMap<u32, Sprite>],
    warnings: &mut WarningList,
) -> TileMap {
    let mut table = TileMap::on_grid(grid, [Sprite::NONE; 0]);
    let mut next_id = 1;
    for (index, (tileset, sprites)) in map.tilesets.iter().zip(sprites).enumerate() {
        let end = map.global_ids_of(index).end.min(tileset.first_id + tileset.id_count());
        for global_id in next_id..end {
            let id = global_id.checked_sub(tileset.first_id).filter(|id| sprites.contains_key(id));
            let (animation, fit) = match id {
                Some(id) => build_tile(map, tileset, sprites, id, warnings),
                None => (Animation::looping([]), TileFit::default()),
            };
            table.add_fitted_tile(animation, fit);
        }
        next_id = next_id.max(end);
    }
    table
}

fn build_tile(
    map: &Map,
    tileset: &Tileset,
    sprites: &BTreeMap<u32, Sprite>,
    id: u32,
    warnings: &mut WarningList,
) -> (Animation, TileFit) {
    let (base_sprite, mut frames) = (sprites[&id], Vec::new());
    for &(frame_id, duration) in tileset.tiles.get(&id).into_iter().flat_map(|tile| &tile.animation)
    {
        match sprites.get(&frame_id) {
            Some(&sprite) => frames.push((sprite, duration)),
            None => warnings.push(
                &tileset.file,
                format_args!("tileset {:?}, tile {id}", tileset.name),
                WarningCause::MissingAnimationFrame { name: frame_id.to_string() },
            ),
        }
    }
    // Tiled stops an animation at a frame of zero duration.
    let animation = match frames.iter().position(|(_, duration)| duration.is_zero()) {
        _ if frames.is_empty() => base_sprite.into(),
        Some(last) => Animation::new(Playback::Once, frames.into_iter().take(last + 1)),
        None => Animation::new(Playback::Loop, frames),
    };
    // Tiled scales every frame to the size of the animated tile.
    let cell_size = map.grid.cell_size().map(|side| side as f32);
    let size = if tileset.scales_to_grid { cell_size } else { base_sprite.size() };
    let size = animation.frames().any(|(sprite, _)| sprite.size() != size).then_some(size);
    (animation, TileFit { offset: tileset.offset, size, keep_aspect: tileset.keep_aspect })
}
