//! Converting a map's tile layers to terrain.

use std::ops::Range;

use super::create_error;
use crate::formats::map::{Layer, Map};
use crate::formats::{Asset, Cause, Result};
use crate::rules::platformer::{CellKind, HEIGHT, Level, TILE_PIXELS, Terrain};
use crate::{Flip, Tile};

pub(super) fn read_terrain(map: &Map, file: &Asset) -> Result<Terrain> {
    let mut terrain = Terrain::empty(compute_bounds(map).map_err(|cause| file.error(cause))?);
    for layer in &map.layers {
        let has_offset = map.placement_of(layer).offset != [0.0; 2];
        for ([column, row], tile) in gameplay_tiles(map, layer) {
            let Some(kind) = classify_tile(map, tile) else { continue };
            if has_offset {
                let location = format!("layer {:?}", layer.name);
                return Err(create_error(
                    file,
                    "a layer with terrain tiles must not have an offset",
                )
                .at(location));
            }
            if let Some(cell) = terrain.cell_mut([column as i32, row as i32]) {
                cell.kind = cell.kind.max(kind);
            }
        }
    }
    Ok(terrain)
}

/// The tiles of `layer`, or none if it is scenery, because it has parallax or is a false wall.
pub(super) fn gameplay_tiles<'a>(
    map: &Map,
    layer: &'a Layer,
) -> impl Iterator<Item = ([i64; 2], Tile)> + use<'a> {
    let is_scenery = map.placement_of(layer).parallax != [1.0; 2]
        || layer.properties.bool("secret") == Some(true);
    let cells = layer.tiles().filter(|_| !is_scenery);
    cells.into_iter().flat_map(|cells| cells.tiles())
}

fn classify_tile(map: &Map, tile: Tile) -> Option<CellKind> {
    let class = map.tile_info(tile)?.class.trim();
    let flip = tile.flip();
    let spikes = match flip.contains(Flip::DIAGONAL) {
        false if flip.contains(Flip::Y) => CellKind::HangingSpikes,
        false => CellKind::Spikes,
        true if flip.contains(Flip::X) => CellKind::LeftSpikes,
        true => CellKind::RightSpikes,
    };
    let conveyor =
        if flip.contains(Flip::X) { CellKind::LeftConveyor } else { CellKind::RightConveyor };
    [
        ("solid", CellKind::Solid),
        ("floor", CellKind::OneWay),
        ("spikes", spikes),
        ("lava", CellKind::Lava),
        ("ice", CellKind::Ice),
        ("conveyor", conveyor),
        ("updraft", CellKind::Updraft),
    ]
    .into_iter()
    .find_map(|(name, kind)| name.eq_ignore_ascii_case(class).then_some(kind))
}

/// The column and row ranges. For an infinite map, the bounding box of its tiles plus one screen
/// height above.
fn compute_bounds(map: &Map) -> Result<[Range<i32>; 2], Cause> {
    let cells = map.layers.iter().filter(|_| map.is_infinite);
    let cells = cells.flat_map(|layer| gameplay_tiles(map, layer));
    let boxes = cells.map(|([x, y], _)| [x, y - i64::from(HEIGHT / TILE_PIXELS), x + 1, y + 1]);
    let edges @ [left, top, right, bottom] = boxes
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or([0, 0, map.size[0].into(), map.size[1].into()]);
    for edge in edges {
        Cause::check_limit(edge.unsigned_abs(), Level::MAX_COORDINATE as u64, "columns or rows")?;
    }
    Cause::check_limit(((right - left) * (bottom - top)) as u64, Level::MAX_CELLS, "cells")?;
    Ok([left as i32..right as i32, top as i32..bottom as i32])
}
