//! Destructible bunkers.

use std::ops::Range;

use super::{HEIGHT, WIDTH};
use crate::rules::rng::Rng;
use crate::rules::{Body, PIXEL, Vector};

const CELL: i32 = 2 * PIXEL;
const SIZE: Vector = Vector { x: Bunker::COLUMNS as i32 * CELL, y: Bunker::ROWS as i32 * CELL };
/// A hit clears every cell within the first squared radius, and each cell within the second with
/// probability 1/2.
const CRATER_RADII_SQUARED: [i32; 2] = [10, 26];

/// A grid of 2x2 pixel cells that blocks shots and bombs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bunker {
    body: Body,
    /// One bit per intact cell. Bit 0 is the leftmost column.
    rows: [u64; Self::ROWS],
}

impl Bunker {
    /// The width in cells.
    pub const COLUMNS: usize = 36;
    /// The height in cells.
    pub const ROWS: usize = 22;

    /// Creates four intact bunkers: arches with chamfered top corners.
    pub(super) fn create_row() -> [Self; 4] {
        let rows = std::array::from_fn(|row| {
            let (row, column_count) = (row as i32, Self::COLUMNS as i32);
            let chamfer = (6 - row).max(0);
            let arch_half_width = if row < 14 { 0 } else { (row - 9).min(8) };
            create_mask(chamfer..column_count - chamfer)
                & !create_mask(
                    column_count / 2 - arch_half_width..column_count / 2 + arch_half_width,
                )
        });
        [1, 2, 3, 4].map(|index| {
            let centre = Vector::from_pixels(index * WIDTH / 5, HEIGHT - 112);
            Self { body: Body::stationary(centre, SIZE), rows }
        })
    }

    /// The top-left corner.
    pub fn top_left(&self) -> Vector {
        Vector { x: self.body.left(), y: self.body.top() }
    }

    /// The row and column range of each horizontal run of intact cells.
    pub fn cell_runs(&self) -> impl Iterator<Item = (u32, Range<u32>)> {
        (0..).zip(self.rows).flat_map(|(row, mut cells)| {
            std::iter::from_fn(move || {
                let start = cells.trailing_zeros();
                let end = start + cells.checked_shr(start)?.trailing_ones();
                cells &= u64::MAX << end;
                Some((row, start..end))
            })
        })
    }

    /// The column and row of the first intact cell that `projectile` overlaps, in its direction of
    /// travel.
    fn find_hit_cell(&self, projectile: &Body) -> Option<[i32; 2]> {
        let (columns, rows) = self.find_overlapped_cells(projectile)?;
        let mut hit_cells = rows.filter_map(|row| {
            let cells = self.rows[row as usize] & columns;
            (cells != 0).then(|| [(cells.trailing_zeros() + cells.ilog2()) as i32 / 2, row])
        });
        if projectile.velocity.y < 0 { hit_cells.next_back() } else { hit_cells.next() }
    }

    /// If `projectile` overlaps an intact cell, clears a crater there and returns its position.
    pub(super) fn apply_hit(&mut self, projectile: &Body, rng: &mut Rng) -> Option<Vector> {
        let [x, y] = self.find_hit_cell(projectile)?;
        for (row, cells) in (0..).zip(&mut self.rows) {
            for column in 0..Self::COLUMNS as i32 {
                let distance_squared = (column - x).pow(2) + (row - y).pow(2);
                if distance_squared <= CRATER_RADII_SQUARED[0]
                    || (distance_squared <= CRATER_RADII_SQUARED[1] && rng.next_below(2) == 0)
                {
                    *cells &= !(1 << column);
                }
            }
        }
        Some(self.top_left() + Vector { x: x * CELL, y: y * CELL })
    }

    /// Removes every cell that `alien` covers.
    pub(super) fn erase_overlap(&mut self, alien: &Body) {
        if let Some((columns, rows)) = self.find_overlapped_cells(alien) {
            rows.for_each(|row| self.rows[row as usize] &= !columns);
        }
    }

    pub(super) fn top(&self) -> i32 {
        self.body.top()
    }

    fn find_overlapped_cells(&self, body: &Body) -> Option<(u64, Range<i32>)> {
        let cells = |from: i32, to: i32, length: i32| {
            from.max(0) / CELL..(to.min(length) + CELL - 1) / CELL
        };
        let Vector { x, y } = self.top_left();
        body.overlaps(&self.body).then(|| {
            let columns = cells(body.left() - x, body.right() - x, SIZE.x);
            (create_mask(columns), cells(body.top() - y, body.bottom() - y, SIZE.y))
        })
    }
}

fn create_mask(columns: Range<i32>) -> u64 {
    (1 << columns.end) - (1 << columns.start)
}
