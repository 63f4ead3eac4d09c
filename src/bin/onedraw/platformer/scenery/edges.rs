//! Extends a map beyond its sides and its top, which a wide window or a high jump can show.

use onedraw::formats::map::{LoadedMap, Map};
use onedraw::rules::platformer::TILE_PIXELS;
use onedraw::{Tile, TileLayer};

use super::has_class;

/// The columns on each side and the rows above. The columns fill a window of 32:9.
const PADDING: [i32; 2] = [14, 8];

/// Pads each tile layer of a finite map by repeating its edge cells.
pub fn extend_tile_layers(map: &mut LoadedMap) {
    if map.map().is_infinite {
        return;
    }
    for index in 0..map.map().layers.len() {
        let cells = map.map().layers[index].tiles();
        let Some(padded) = cells.and_then(|cells| pad_layer(cells, map.map())) else { continue };
        if let Some(cells) = map.cells_mut(index) {
            *cells = padded;
        }
        if let Some(placement) = map.placement_mut(index) {
            placement.offset =
                [0, 1].map(|axis| placement.offset[axis] - f64::from(PADDING[axis] * TILE_PIXELS));
        }
    }
}

/// Returns `None` if `cells` is empty or too large to pad.
fn pad_layer(cells: &TileLayer, map: &Map) -> Option<TileLayer> {
    let [width, height] = cells.size();
    let [last_column, last_row] = [width.checked_sub(1)? as i32, height.checked_sub(1)? as i32];
    let size = [width + 2 * PADDING[0] as u32, height + PADDING[1] as u32];
    let find_tile = |[x, y]: [u32; 2]| {
        let [column, row] = [x as i32 - PADDING[0], y as i32 - PADDING[1]];
        let edge = [column.clamp(0, last_column), row.clamp(0, last_row)];
        let inner = [edge[0] + (edge[0] - column).signum(), edge[1] + (edge[1] - row).signum()];
        let tile = cells.at(edge);
        // Ground, water and back walls continue, and single decorations do not. Inside the layer,
        // `inner` is the cell itself.
        if tile == cells.at(inner) || has_class(map, tile, "solid") { tile } else { Tile::EMPTY }
    };
    TileLayer::from_fn(size, find_tile).ok()
}
