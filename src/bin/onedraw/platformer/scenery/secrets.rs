//! False walls: layers with the `secret` property, which fade while the player is near.

use std::collections::HashSet;

use onedraw::formats::map::{LoadedMap, Map};
use onedraw::rules::Vector;
use onedraw::rules::platformer::Terrain;

use super::list_tiles;

const REVEALED_OPACITY: f32 = 0.3;
const OPACITY_PER_TICK: f32 = 0.06;

/// Each layer's index, with its non-empty cells.
pub struct SecretLayers(Vec<(usize, HashSet<[i64; 2]>)>);

impl SecretLayers {
    pub fn find(map: &Map) -> Self {
        let layers = map.layers.iter().enumerate();
        let secret_layers =
            layers.filter(|(_, layer)| layer.properties.bool("secret") == Some(true));
        let with_cells =
            |(index, layer)| (index, list_tiles(layer).map(|(cell, _)| cell).collect());
        Self(secret_layers.map(with_cells).collect())
    }

    /// Advances the fade by one tick. `player` is the player's center.
    pub fn update(&self, map: &mut LoadedMap, player: Vector) {
        let [column, row] = Terrain::cell_at(player).map(i64::from);
        for (index, cells) in &self.0 {
            let is_near = (column - 1..=column + 1).any(|column| cells.contains(&[column, row]));
            let step = if is_near { -OPACITY_PER_TICK } else { OPACITY_PER_TICK };
            if let Some(placement) = map.placement_mut(*index) {
                placement.opacity = (placement.opacity + step).clamp(REVEALED_OPACITY, 1.0);
            }
        }
    }
}
