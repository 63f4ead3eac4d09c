//! Clears cells and objects whose tile id is in no tileset.

use super::{LayerKind, Map, Shape, Tileset};
use crate::formats::{Asset, Cause, Result, WarningCause};
use crate::{Tile, TileLayer};

/// Adds one warning per affected layer.
///
/// # Errors
/// If the map has tiles but no tilesets, so that none of them can be drawn.
pub(super) fn clear_unknown_tiles(map: &mut Map, file: &Asset) -> Result<()> {
    let mut known_tiles = KnownTiles { tilesets: &map.tilesets, cache: Vec::new() };
    for layer in &mut map.layers {
        let mut first = None;
        let mut count = 0;
        match &mut layer.kind {
            LayerKind::Tiles(cells) => {
                for ([x, y], tile) in cells.tiles().filter(|cell| !known_tiles.contains(cell.1)) {
                    first.get_or_insert_with(|| (format!("cell {x},{y}"), tile));
                    count += 1;
                }
                if count > 0 {
                    *cells = filter_cells(cells, map.is_infinite, &mut known_tiles)
                        .map_err(|cause| file.error(cause))?;
                }
            }
            LayerKind::Objects(layer) => {
                for object in &mut layer.objects {
                    if let Some(tile) = object.tile().filter(|&tile| !known_tiles.contains(tile)) {
                        first.get_or_insert_with(|| (format!("object {}", object.id), tile));
                        count += 1;
                        object.shape = Shape::Rectangle;
                    }
                }
            }
            LayerKind::Image(_) | LayerKind::Group => {}
        }
        let Some((position, tile)) = first else { continue };
        let position = format_args!("layer {:?}, {position}", layer.name);
        if map.tilesets.is_empty() {
            return Err(file.error(Cause::malformed("the map has no tilesets")).at(position));
        }
        let id = tile.index().map(|index| index + 1).filter(|&id| id <= Map::MAX_TILE_ID);
        map.warnings.push(file, position, WarningCause::UnknownTile { id, count });
    }
    Ok(())
}

/// Copies the known tiles to a new layer, so that its cached range of tile indices is recomputed.
fn filter_cells(
    cells: &TileLayer,
    is_infinite: bool,
    known_tiles: &mut KnownTiles<'_>,
) -> crate::Result<TileLayer> {
    if !is_infinite {
        return TileLayer::from_fn(cells.size(), |cell| {
            Some(cells.get(cell)).filter(|&tile| known_tiles.contains(tile)).unwrap_or_default()
        });
    }
    let mut filtered = TileLayer::endless();
    for (cell, tile) in cells.tiles().filter(|cell| known_tiles.contains(cell.1)) {
        filtered.write_row(cell, &[tile]);
    }
    Ok(filtered)
}

/// Memoises the tileset search, because a map may have 2^28 cells.
struct KnownTiles<'a> {
    tilesets: &'a [Tileset],
    /// By tile index.
    cache: Vec<Option<bool>>,
}

impl KnownTiles<'_> {
    fn contains(&mut self, tile: Tile) -> bool {
        let Some(index) = tile.index().filter(|&index| index < Map::MAX_TILE_ID) else {
            return false;
        };
        let index = index as usize;
        self.cache.resize(self.cache.len().max(index + 1), None);
        *self.cache[index].get_or_insert_with(|| {
            Tileset::find_owner(self.tilesets, tile).is_some_and(|(set, id)| set.contains(id))
        })
    }
}
