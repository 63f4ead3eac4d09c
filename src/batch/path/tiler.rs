//! Bins the lines of a fill into tiles, each with the winding number at its corner, the *backdrop*.
//! It follows Nehab and Hoppe, "Random-Access Rendering of General Vector Graphics", 2008.

use std::ops::Range;

use super::contours::{Contours, iter_lines};
use crate::encoding::{
    AuxData, CoverageFlags, PATH_TILE_SIZE, PATH_TILE_STEPS, PathLine, PathTile,
};
use crate::math::{Bounds, Vec2};
use crate::shrink::FrameVec;
use crate::{Error, Result};

/// The most lines in all of a path's tiles.
const MAX_LINE_COUNT: usize = 1 << 22;
/// The most lines in one tile, each of which every one of its fragments visits.
const MAX_TILE_LINE_COUNT: usize = 1 << 15;

#[derive(Clone, Copy, Default)]
struct Cell {
    line_count: u32,
    /// What the lines that cross its top edge add to the backdrop of each tile to its right.
    winding_change: i32,
    /// The aux index of its [`PathTile`], or 0 if it is empty.
    tile: u32,
}

/// The grid has a border of one cell around the visible tiles. All that is out of view is clamped
/// into that border, where it only affects backdrops.
#[derive(Default)]
pub(super) struct Tiler {
    cells: FrameVec<Cell>,
    /// Each with the index of its cell.
    lines: FrameVec<(u32, PathLine)>,
    /// The top left of the first visible tile, in pixels.
    origin: Vec2<f64>,
    /// Columns and rows, with the border.
    size: Vec2<usize>,
}

impl Tiler {
    pub fn begin_frame(&mut self) {
        self.cells.begin_frame();
        self.lines.begin_frame();
    }

    /// The top left of the first visible tile, in pixels.
    pub fn origin(&self) -> Vec2<f64> {
        self.origin
    }

    /// The visible columns and rows.
    pub fn visible_size(&self) -> Vec2<usize> {
        self.size - 2
    }

    /// Bins the closed `contours`, which are in pixels, into the tiles that `pixel_bounds` overlaps.
    pub fn bin(&mut self, contours: &Contours, pixel_bounds: Bounds) -> Result<()> {
        let tile_size = f64::from(PATH_TILE_SIZE);
        let first_tile = (pixel_bounds.min / tile_size).floor();
        self.origin = first_tile * tile_size;
        self.size = ((pixel_bounds.max / tile_size).ceil() - first_tile).cast::<usize>() + 2;
        self.cells.clear();
        self.cells.resize(self.size.x * self.size.y, Cell::default());
        self.lines.clear();
        for line in contours.iter().flat_map(|(_, points)| iter_lines(points, true)) {
            let [from, to] = line.map(|point| point.position / tile_size - first_tile + 1.0);
            self.add_line(from, to);
            if self.lines.len() > MAX_LINE_COUNT {
                return Err(Error::PathTooComplex { what: "tile edges", limit: MAX_LINE_COUNT });
            }
        }
        let limit = MAX_TILE_LINE_COUNT;
        if self.lines.len() > limit
            && self.cells.iter().any(|cell| cell.line_count as usize > limit)
        {
            return Err(Error::PathTooComplex { what: "edges in one 16x16 pixel tile", limit });
        }
        Ok(())
    }

    /// Appends the binned tiles to `aux_data`, and returns their range. The first is shared by all
    /// tiles that are covered completely.
    pub fn encode(&mut self, flags: CoverageFlags, aux_data: &mut AuxData) -> Range<u32> {
        let mut push_tile = |line_count: u32, backdrop| {
            let lines_start = aux_data.texels().len() as u32 + 1;
            let lines_end = lines_start + line_count.div_ceil(2);
            let flags = flags.bits() as u16;
            let tile =
                aux_data.push(PathTile { lines_start, lines_end, backdrop, flags, seam_alpha: 0 });
            aux_data.push_zeroed((lines_end - lines_start) as usize);
            tile
        };
        let solid_tile = push_tile(0, 1);
        let winding_mask = if flags.contains(CoverageFlags::EVEN_ODD) { 1 } else { -1 };
        for row in self.cells.chunks_mut(self.size.x).skip(1).take(self.size.y - 2) {
            let mut backdrop = 0;
            for cell in row {
                cell.tile = match cell.line_count {
                    0 if backdrop & winding_mask == 0 => 0,
                    0 => solid_tile,
                    line_count => push_tile(line_count, backdrop),
                };
                backdrop += cell.winding_change;
            }
        }
        let slots: &mut [PathLine] = bytemuck::cast_slice_mut(aux_data.texels_mut());
        for &(cell_index, line) in self.lines.iter() {
            let cell = &mut self.cells[cell_index as usize];
            cell.line_count -= 1;
            slots[2 * (cell.tile as usize + 1) + cell.line_count as usize] = line;
        }
        solid_tile..aux_data.texels().len() as u32
    }

    /// For each visible row, the aux index of each encoded tile, or 0 for an empty one.
    pub fn iter_rows(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let rows = self.cells.chunks(self.size.x).skip(1).take(self.size.y - 2);
        rows.map(|row| row[1..row.len() - 1].iter().map(|cell| cell.tile))
    }

    /// Splits a line, which is in cells, at the middle of the border, and clamps each part to it.
    fn add_line(&mut self, from: Vec2<f64>, to: Vec2<f64>) {
        let limits = Bounds { min: Vec2::splat(0.5), max: self.size.cast::<f64>() - 0.5 };
        let bounds = Bounds::from_finite_points([from, to]);
        for axis in 0..2 {
            for edge in [limits.min[axis], limits.max[axis]] {
                if bounds.min[axis] < edge && edge < bounds.max[axis] {
                    // From the nearer end, because the other may be too far to be precise.
                    let is_from_nearer = (from[axis] - edge).abs() < (to[axis] - edge).abs();
                    let (near, far) = if is_from_nearer { (from, to) } else { (to, from) };
                    let fraction = (edge - near[axis]) / (far[axis] - near[axis]);
                    let mut crossing = bounds.clamp(near + (far - near) * fraction);
                    crossing[axis] = edge;
                    self.add_line(from, crossing);
                    return self.add_line(crossing, to);
                }
            }
        }
        self.traverse(limits.clamp(from), limits.clamp(to));
    }

    /// Visits the cells along a line. The steps are counted in integers, so that rounding errors
    /// cannot disconnect a contour.
    fn traverse(&mut self, from: Vec2<f64>, to: Vec2<f64>) {
        let (mut cell, last_cell, delta) = (from.cast::<i32>(), to.cast::<i32>(), to - from);
        let mut start = quantize(from, cell);
        while cell != last_cell {
            let edges = (cell + delta.map(|delta| i32::from(delta > 0.0))).cast::<f64>();
            let fractions = (edges - from) / delta;
            let axis = usize::from(
                cell.x == last_cell.x || cell.y != last_cell.y && fractions.y < fractions.x,
            );
            let step = if delta[axis] > 0.0 { 1 } else { -1 };
            let (mut crossing, mut next_cell) = (from + delta * fractions[axis], cell);
            crossing[axis] = edges[axis];
            next_cell[axis] += step;
            let (mut end, mut next_start) =
                (quantize(crossing, cell), quantize(crossing, next_cell));
            match (axis, step) {
                (0, 1) => next_start[0] = 0,
                (0, _) => end[0] = 0,
                _ => {
                    let lower_index = self.to_index(cell.max(next_cell));
                    self.cells[lower_index].winding_change += step;
                }
            }
            self.push_line(cell, PathLine { from: start, to: end });
            (cell, start) = (next_cell, next_start);
        }
        self.push_line(cell, PathLine { from: start, to: quantize(to, cell) });
    }

    #[inline]
    fn push_line(&mut self, cell: Vec2<i32>, line: PathLine) {
        let is_visible = Vec2::splat(0).all_lt(cell) && (cell + 1).cast().all_lt(self.size);
        let has_effect = line.from[1] != line.to[1] || line.from[0] == 0 || line.to[0] == 0;
        if is_visible && has_effect {
            let index = self.to_index(cell);
            self.cells[index].line_count += 1;
            self.lines.push((index as u32, line));
        }
    }

    #[inline]
    fn to_index(&self, cell: Vec2<i32>) -> usize {
        cell.y as usize * self.size.x + cell.x as usize
    }
}

/// The fixed-point position of `point` within `cell`. Its x is not 0, which marks a crossing.
#[inline]
fn quantize(point: Vec2<f64>, cell: Vec2<i32>) -> [u16; 2] {
    let steps = ((point - cell.cast::<f64>()) * f64::from(PATH_TILE_STEPS) + 0.5).cast::<i32>();
    let max = PATH_TILE_STEPS as i32;
    [steps.x.clamp(1, max) as u16, steps.y.clamp(0, max) as u16]
}
