//! The positions on the world map, in logical pixels. The islands are side by side, a screen each.

use onedraw::math::Vec2;
use onedraw::rules::platformer::{LEVELS_PER_WORLD, WORLD_TITLES};

use crate::arcade::ui::{ART_SCALE, WIDTH};

pub const WORLD_COUNT: usize = WORLD_TITLES.len();
/// The size of an island's cell in `islands.png`, in texels.
pub const ISLAND_SIZE: [f32; 2] = [400.0, 200.0];
const ISLAND_TOP: f32 = 64.0;
/// Each level's position in its island's cell, in texels.
const NODE_TEXELS: [[[u16; 2]; LEVELS_PER_WORLD]; WORLD_COUNT] = [
    [[62, 132], [112, 96], [172, 132], [226, 104], [284, 138], [334, 92]],
    [[64, 120], [118, 144], [168, 108], [226, 140], [276, 112], [334, 84]],
    [[60, 138], [116, 108], [172, 144], [228, 114], [284, 144], [334, 108]],
];

/// Converts a position in the cell of the island `world_index`.
pub fn locate_texel(world_index: usize, texel: [u16; 2]) -> Vec2<f32> {
    Vec2::new(WIDTH * world_index as f32, ISLAND_TOP) + Vec2::from(texel.map(f32::from)) * ART_SCALE
}

pub fn locate_node(level_index: usize) -> Vec2<f32> {
    let world_index = level_index / LEVELS_PER_WORLD;
    locate_texel(world_index, NODE_TEXELS[world_index][level_index % LEVELS_PER_WORLD])
}

/// The point on the path at a fractional level index.
pub fn locate_on_path(path_position: f32) -> Vec2<f32> {
    let [from, to] =
        [path_position.floor(), path_position.ceil()].map(|index| locate_node(index as usize));
    from + (to - from) * path_position.fract()
}
