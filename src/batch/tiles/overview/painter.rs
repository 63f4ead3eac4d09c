//! Composites the thumbnails of a stack's tiles into the image of one chunk.

use super::thumbnails::Thumbnails;
use super::{IMAGE_SIDE, OverviewSource};
use crate::atlas::texel::{Rgba, blend_row_over};
use crate::batch::tiles::{CellRange, TileMap, TileStack};
use crate::math::Vec2;
use crate::{Atlas, Tile};

/// A *strip* is one row of cells, at one thumbnail each.
#[derive(Default)]
pub(super) struct OverviewPainter {
    thumbnails: Thumbnails,
    layer_strip: Vec<Rgba>,
    strip: Vec<Rgba>,
    /// The sum of each texel of the rows being painted, where a texel has several cells.
    sums: Vec<[u64; 4]>,
}

impl OverviewPainter {
    /// Fills `image` with `cells`. Cells outside the stack are transparent.
    pub fn paint(
        &mut self,
        atlas: &Atlas,
        OverviewSource { stack, tiles_version, level }: OverviewSource<'_>,
        cells: CellRange,
        image: &mut [Rgba],
    ) {
        const SIDE: usize = IMAGE_SIDE as usize;
        image.fill([0; 4]);
        let inside = CellRange {
            start: cells.start.max(Vec2::splat(0)),
            end: cells.end.min(stack.size().cast()),
        };
        if inside.is_empty() {
            return;
        }
        let (thumbnail_size, block_size) = (level.texels_per_cell(), level.cells_per_texel());
        let first_texel =
            ((inside.start - cells.start) * thumbnail_size / block_size).cast::<usize>();
        let (thumbnail_size, block_size) =
            (thumbnail_size.cast::<usize>(), block_size.cast::<usize>());
        let strip_width = inside.size().x as usize * thumbnail_size.x;
        self.thumbnails.select(stack.map, tiles_version, thumbnail_size);

        // Each band is one block of rows of cells, and becomes one row of thumbnails.
        let bands = image[first_texel.y * SIDE..].chunks_mut(thumbnail_size.y * SIDE);
        for (band, first_row) in bands.zip(inside.along(1).step_by(block_size.y)) {
            let band_rows = band.chunks_mut(SIDE).map(|row| &mut row[first_texel.x..]);
            if block_size == Vec2::splat(1) {
                self.composite_strip(atlas, stack, inside, first_row, thumbnail_size);
                for (target, source) in band_rows.zip(self.strip.chunks(strip_width)) {
                    target[..strip_width].copy_from_slice(source);
                }
                continue;
            }
            let sum_width = strip_width.div_ceil(block_size.x);
            self.sums.clear();
            self.sums.resize(sum_width * thumbnail_size.y, [0; 4]);
            for row in (first_row..inside.end.y).take(block_size.y) {
                self.composite_strip(atlas, stack, inside, row, thumbnail_size);
                let blocks =
                    self.strip.chunks(strip_width).flat_map(|row| row.chunks(block_size.x));
                for (sum, block) in self.sums.iter_mut().zip(blocks) {
                    for texel in block {
                        *sum =
                            std::array::from_fn(|channel| sum[channel] + u64::from(texel[channel]));
                    }
                }
            }
            let shift = block_size.x.ilog2() + block_size.y.ilog2();
            for (target, sums) in band_rows.zip(self.sums.chunks(sum_width)) {
                for (texel, sum) in target.iter_mut().zip(sums) {
                    *texel = sum.map(|sum| ((sum + (1 << shift) / 2) >> shift) as u8);
                }
            }
        }
    }

    /// Fills `strip` with all layers of `row`, at the columns of `cells`.
    fn composite_strip(
        &mut self,
        atlas: &Atlas,
        stack: TileStack<'_>,
        cells: CellRange,
        row: i64,
        thumbnail_size: Vec2<usize>,
    ) {
        let length = cells.size().x as usize * thumbnail_size.x * thumbnail_size.y;
        for (depth, layer) in stack.layers.iter().enumerate() {
            let target = if depth == 0 { &mut self.strip } else { &mut self.layer_strip };
            target.clear();
            target.resize(length, [0; 4]);
            if row >= layer.size()[1].into() {
                continue;
            }
            let tiles = layer.get_row(row as u32).get(cells.start.x as usize..).unwrap_or_default();
            let copy = match thumbnail_size.x {
                1 => copy_thumbnails::<1>,
                2 => copy_thumbnails::<2>,
                4 => copy_thumbnails::<4>,
                _ => copy_thumbnails::<8>,
            };
            copy(&mut self.thumbnails, atlas, stack.map, tiles, cells.size().x as usize, target);
            if depth > 0 {
                blend_row_over(&self.layer_strip, &mut self.strip);
            }
        }
    }
}

/// Copies the thumbnails of up to `column_count` of `tiles` into `strip`. Their `WIDTH` is a constant,
/// so that a row is one move.
fn copy_thumbnails<const WIDTH: usize>(
    thumbnails: &mut Thumbnails,
    atlas: &Atlas,
    map: &TileMap,
    tiles: &[u32],
    column_count: usize,
    strip: &mut [Rgba],
) {
    let strip = strip.as_chunks_mut::<WIDTH>().0;
    for (&bits, column) in tiles.iter().zip(0..column_count) {
        let rows = thumbnails.get(atlas, map, Tile::from_bits(bits)).as_chunks::<WIDTH>().0;
        for (y, &row) in rows.iter().enumerate() {
            strip[y * column_count + column] = row;
        }
    }
}
