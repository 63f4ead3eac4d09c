//! Tiled light culling: which lights may reach each tile of a grid.

use crate::encoding::{LIGHT_GRID_SIDE, Texel};
use crate::math::{Bounds, Vec2};

const LIGHTS_PER_TEXEL: usize = u128::BITS as usize;

/// A grid of [`LIGHT_GRID_SIDE`] columns and rows. Its outer tiles extend without limit.
pub(super) struct LightGrid {
    pub origin: Vec2<f64>,
    pub tiles_per_unit: Vec2<f64>,
    pub mask_texel_count: usize,
}

impl LightGrid {
    /// A grid over all of `light_bounds`, none of which is empty.
    pub fn new(light_bounds: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let mask_texel_count = light_bounds.len().div_ceil(LIGHTS_PER_TEXEL);
        let bounds = light_bounds.reduce(Bounds::union).unwrap_or(Bounds::UNIT_SQUARE);
        let tiles_per_unit = Vec2::splat(LIGHT_GRID_SIDE as f64) / bounds.size();
        Self { origin: bounds.min, tiles_per_unit, mask_texel_count }
    }

    /// Yields, for each texel's worth of `light_bounds`, the mask of each column and then of each row.
    pub fn compute_masks(
        &self,
        light_bounds: &[Bounds],
    ) -> impl Iterator<Item = [[Texel; LIGHT_GRID_SIDE]; 2]> {
        light_bounds.chunks(LIGHTS_PER_TEXEL).map(|chunk| {
            // A light's bit is toggled at its first tile and after its last. A prefix XOR fills the rest.
            let mut toggles = [[0_u128; LIGHT_GRID_SIDE + 1]; 2];
            for (index, bounds) in chunk.iter().enumerate() {
                let [first, last] = [bounds.min, bounds.max].map(|point| self.find_tile(point));
                for (axis, toggles) in toggles.iter_mut().enumerate() {
                    toggles[first[axis]] ^= 1 << index;
                    toggles[last[axis] + 1] ^= 1 << index;
                }
            }
            toggles.map(|toggles| {
                let mut mask = 0;
                std::array::from_fn(|tile| {
                    mask ^= toggles[tile];
                    [0, 32, 64, 96].map(|shift| (mask >> shift) as u32)
                })
            })
        })
    }

    fn find_tile(&self, point: Vec2<f64>) -> Vec2<usize> {
        let tile = ((point - self.origin) * self.tiles_per_unit).cast::<u32>();
        tile.cast::<usize>().min(Vec2::splat(LIGHT_GRID_SIDE - 1))
    }
}
