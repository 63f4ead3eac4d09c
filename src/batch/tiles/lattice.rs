//! Recording any layer on any grid, line by line of its [lattice](super::grid).

use std::ops::Range;
use std::time::Duration;

use super::draw::MAX_REPEATS;
use super::layer::Block;
use super::{CellRange, Orientation, PaintOrder, Tile, TileGrid, TileLayer, TileMap};
use crate::batch::sort::SortKeys;
use crate::math::Vec2;
use crate::{Color, Error, Frame, Result, Transform};

/// Consecutive cells on one lattice line, at a constant stride in a layer's storage.
#[derive(Clone, Copy)]
pub(super) struct CellRun {
    /// The lattice point of the leftmost cell.
    pub first_point: Vec2<i64>,
    pub first_index: usize,
    index_stride: isize,
    pub cell_count: usize,
}

impl Frame<'_> {
    /// Records the tiles that may be visible. With `sort_keys`, each run starts a group.
    pub(super) fn record_lattice(
        &mut self,
        map: &TileMap,
        layer: &TileLayer,
        tint: Color,
        now: Duration,
        sort_keys: Option<SortKeys>,
    ) {
        let Some(indices) = layer.used_indices() else { return };
        let (grid, overhang) = (&map.grid, map.overhangs.get_max(indices));
        let bounds = grid.unshear_visible(overhang.expand_visible(self.visible()));
        let mut runs = std::mem::take(&mut self.batch.tile_buffers.runs);
        runs.clear();
        if let Err(reason) = find_runs(grid, layer, grid.bounds_to_lattice(bounds), &mut runs) {
            self.reject(reason);
        }
        let direction = match grid.orientation() {
            Orientation::Orthogonal(order) | Orientation::Oblique { order, .. } => match order {
                PaintOrder::RightDown => Vec2::new(1, 1),
                PaintOrder::RightUp => Vec2::new(1, -1),
                PaintOrder::LeftDown => Vec2::new(-1, 1),
                PaintOrder::LeftUp => Vec2::new(-1, -1),
            },
            _ => Vec2::new(1, 1),
        };
        runs.sort_unstable_by_key(|run| (run.first_point * direction).yx().to_array());

        if let Orientation::Oblique { .. } = grid.orientation() {
            self.record_oblique_runs((map, layer), (&runs, direction.x), tint, now, sort_keys);
            self.batch.tile_buffers.runs = runs;
            return;
        }

        // Relative to a visible cell, positions are small and exact however far away that cell is.
        let origin = runs.first().map_or(Vec2::splat(0), |run| run.first_point);
        let (spacing, allows_rotation) =
            (grid.stride().0 as f64 * grid.step.x, grid.is_hexagonal());
        let mut tiles = std::mem::take(&mut self.batch.tile_buffers.run_tiles);
        self.with_transform(Transform::from_translation(grid.lattice_to_corner(origin)), |frame| {
            for run in runs.iter() {
                if let Some(keys) = sort_keys {
                    keys.start_group(frame, grid.get_sort_y(run.first_point));
                }
                let steps = (0..run.cell_count as isize).map(|step| match direction.x {
                    1 => step,
                    _ => run.cell_count as isize - 1 - step,
                });
                // An isometric run crosses the layer's rows. A loop that only reads lets its cache
                // misses overlap.
                tiles.clear();
                tiles.extend(steps.clone().map(|step| {
                    layer.cells[run.first_index.wrapping_add_signed(step * run.index_stride)]
                }));
                let corner = (run.first_point - origin).cast::<f64>() * grid.step;
                let bottom = (corner.y + grid.cell_box.y) as f32;
                let lefts = steps.map(|step| (corner.x + step as f64 * spacing) as f32);
                let line = tiles.iter().copied().zip(lefts);
                if overhang.has_default_fit && !allows_rotation {
                    frame.record_tile_line(map, line, bottom, tint, now);
                    continue;
                }
                for (tile, left) in line.map(|(bits, left)| (Tile::from_bits(bits), left)) {
                    if let Some((sprite, fit)) = frame.resolve_tile(map, tile, now) {
                        let layout = fit.compute_layout(sprite.extent(), tile, allows_rotation);
                        frame.sprite(sprite, layout.to_place(Vec2::new(left, bottom)).tint(tint));
                    }
                }
            }
        });
        (self.batch.tile_buffers.runs, self.batch.tile_buffers.run_tiles) = (runs, tiles);
    }
}

/// Appends the runs of a layer's cells that lie within `visible`, a range of lattice points.
fn find_runs(
    grid: &TileGrid,
    layer: &TileLayer,
    visible: CellRange,
    runs: &mut Vec<CellRun>,
) -> Result<()> {
    if visible.is_empty() {
        return Ok(());
    }
    let cells = grid.lattice_to_cell_range(visible);
    let mut add_block = |block: Block| runs.extend(find_block_runs(grid, block, visible));
    if layer.is_endless() {
        layer.chunks_overlapping(cells).for_each(add_block);
        return Ok(());
    }
    let (size, repeats) = (Vec2::from(layer.size()), Vec2::from(layer.repeat));
    let counts =
        Vec2::select(repeats, cells.size(), cells.size().zip_with(size.map(u64::from), u64::min));
    if layer.repeat.contains(&true) && counts.x.saturating_mul(counts.y) > MAX_REPEATS {
        return Err(Error::TooManyRepeats { limit: MAX_REPEATS });
    }
    let size = size.cast::<i64>();
    let CellRange { start, end } = cells.to_blocks(size);
    let copies = CellRange {
        start: Vec2::select(repeats, start, Vec2::splat(0)),
        end: Vec2::select(repeats, end, Vec2::splat(1)),
    };
    for copy in copies.cells() {
        add_block(Block { cells: CellRange::new(copy * size, size), first_index: 0 });
    }
    Ok(())
}

fn find_block_runs(
    grid: &TileGrid,
    block: Block,
    visible: CellRange,
) -> impl Iterator<Item = CellRun> {
    let width = block.cells.size().x as i64;
    let (u_stride, cell_stride) = grid.stride();
    let lines = intersect(grid.cell_to_lattice_range(block.cells).along(1), visible.along(1));
    lines.filter_map(move |v| {
        let u = grid.first_u_on_line(v);
        let cell = grid.lattice_to_cell(Vec2::new(u, v));
        let steps = [
            find_steps_within(cell.x, cell_stride.x, block.cells.along(0)),
            find_steps_within(cell.y, cell_stride.y, block.cells.along(1)),
        ];
        let steps =
            steps.into_iter().fold(find_steps_within(u, u_stride, visible.along(0)), intersect);
        (!steps.is_empty()).then(|| {
            let in_block = cell + cell_stride * steps.start - block.cells.start;
            CellRun {
                first_point: Vec2::new(u + steps.start * u_stride, v),
                first_index: block.first_index + (in_block.y * width + in_block.x) as usize,
                index_stride: (cell_stride.y * width + cell_stride.x) as isize,
                cell_count: (steps.end - steps.start) as usize,
            }
        })
    })
}

/// Each `n` for which `start + n * stride` is in `range`.
fn find_steps_within(start: i64, stride: i64, range: Range<i64>) -> Range<i64> {
    let div_ceil = |distance: i64| -(-distance).div_euclid(stride.abs());
    match stride {
        0 if range.contains(&start) => i64::MIN..i64::MAX,
        0 => 0..0,
        1.. => div_ceil(range.start - start)..div_ceil(range.end - start),
        _ => div_ceil(start - range.end + 1)..div_ceil(start - range.start + 1),
    }
}

fn intersect(a: Range<i64>, b: Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}
