//! Change detection for the cells of a bounded layer.

use std::hash::Hasher;

use super::CellRange;
use crate::id::generate_id;
use crate::math::Vec2;

/// The side, in cells, of the square blocks whose changes are tracked separately.
const BLOCK_SIDE: i64 = 32;

#[derive(Clone)]
pub(super) struct CellVersions {
    /// Equal only for layers with the same cells.
    pub latest: u64,
    initial: u64,
    /// The version that last changed each block, row by row, or 0. It is empty until the first change.
    blocks: Vec<u64>,
    block_counts: Vec2<i64>,
}

impl CellVersions {
    pub fn new(layer_size: [u32; 2]) -> Self {
        let block_counts =
            Vec2::from(layer_size).map(|side| side.div_ceil(BLOCK_SIDE as u32).into());
        let initial = generate_id();
        Self { latest: initial, initial, blocks: Vec::new(), block_counts }
    }

    /// `cell` must be in the layer.
    pub fn record_change(&mut self, cell: Vec2<i64>) {
        if self.blocks.is_empty() {
            self.blocks = vec![0; (self.block_counts.x * self.block_counts.y) as usize];
        }
        self.latest = generate_id();
        let index = self.to_index(cell / BLOCK_SIDE);
        self.blocks[index] = self.latest;
    }

    /// Hashes a version that changes only with the blocks that `cells` overlaps.
    pub fn hash_within(&self, cells: CellRange, hasher: &mut impl Hasher) {
        hasher.write_u64(self.initial);
        let CellRange { start, end } = cells.to_blocks(Vec2::splat(BLOCK_SIDE));
        let blocks =
            CellRange { start: start.max(Vec2::splat(0)), end: end.min(self.block_counts) };
        let versions = blocks.cells().map_while(|block| self.blocks.get(self.to_index(block)));
        versions.filter(|&&version| version != 0).for_each(|&version| hasher.write_u64(version));
    }

    fn to_index(&self, block: Vec2<i64>) -> usize {
        (block.y * self.block_counts.x + block.x) as usize
    }
}
