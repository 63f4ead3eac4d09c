//! Each tile as it fills its cell, reduced to a few texels by a box filter.

use crate::atlas::texel::Rgba;
use crate::batch::tiles::TileMap;
use crate::math::Vec2;
use crate::{Atlas, Tile};

const MISSING: u32 = u32::MAX;

/// The thumbnails of one map at one size. Each is computed on first use.
#[derive(Default)]
pub(super) struct Thumbnails {
    tiles_version: u64,
    size: Vec2<usize>,
    /// Where each thumbnail starts in `texels`, by [`Tile::to_table_key`].
    starts: Vec<u32>,
    texels: Vec<Rgba>,
}

impl Thumbnails {
    /// Discards the thumbnails unless they have this version and size.
    pub fn select(&mut self, map: &TileMap, tiles_version: u64, size: Vec2<usize>) {
        if (self.tiles_version, self.size) != (tiles_version, size) {
            (self.tiles_version, self.size) = (tiles_version, size);
            self.texels.clear();
            self.starts.clear();
            self.starts.resize((map.tiles.len() + 1) << Tile::FLIP_BITS, MISSING);
        }
    }

    /// The texels, row by row, of a tile that is empty or in `map`.
    #[inline]
    pub fn get(&mut self, atlas: &Atlas, map: &TileMap, tile: Tile) -> &[Rgba] {
        let key = tile.to_table_key(0) as usize;
        if self.starts[key] == MISSING {
            self.starts[key] = self.texels.len() as u32;
            self.push_thumbnail(atlas, map, tile);
        }
        &self.texels[self.starts[key] as usize..][..self.size.x * self.size.y]
    }

    #[cold]
    fn push_thumbnail(&mut self, atlas: &Atlas, map: &TileMap, tile: Tile) {
        const MAX_AREA: usize = (super::APRON * super::APRON) as usize;
        let (cell_size, size) = (Vec2::from(map.cell_size()).cast::<usize>(), self.size);
        let sprite = tile.index().map(|index| map.tiles[index as usize].first_frame());
        let (sprite, flip) = (sprite.unwrap_or_default(), tile.flip());
        let drawn_size = flip.orient(Vec2::from(sprite.pixel_size()));

        let mut sums = [[0; 4]; MAX_AREA];
        for (position, texel) in atlas.iter_texels(sprite) {
            let position = flip.orient(position);
            let position = Vec2::select(flip.mirrored_axes(), drawn_size - position - 1, position);
            // A tile stands on its cell's bottom left corner.
            let top = cell_size.y + position.y as usize - drawn_size.y as usize;
            for (y, height) in find_overlaps(top, cell_size.y, size.y) {
                for (x, width) in find_overlaps(position.x as usize, cell_size.x, size.x) {
                    for (sum, channel) in sums[y * size.x + x].iter_mut().zip(texel) {
                        *sum += u64::from(channel) * (width * height) as u64;
                    }
                }
            }
        }
        let area = cell_size.x as u64 * cell_size.y as u64;
        let means = sums[..size.x * size.y]
            .iter()
            .map(|sum| sum.map(|sum| ((sum + area / 2) / area) as u8));
        self.texels.extend(means);
    }
}

/// Each of `target_count` equal intervals that interval `index` of `source_count` overlaps, with the
/// overlap in units of which a target interval has `source_count`.
fn find_overlaps(
    index: usize,
    source_count: usize,
    target_count: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let (start, end) = (index * target_count, (index + 1) * target_count);
    (start / source_count..end.div_ceil(source_count)).map(move |target| {
        (target, end.min((target + 1) * source_count) - start.max(target * source_count))
    })
}
