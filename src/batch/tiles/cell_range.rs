//! Rectangular ranges of cells.

use std::ops::Range;

use crate::math::{Bounds, Vec2};

/// The columns and rows from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellRange {
    pub start: Vec2<i64>,
    pub end: Vec2<i64>,
}

impl CellRange {
    #[inline]
    pub fn new(start: Vec2<i64>, size: Vec2<i64>) -> Self {
        Self { start, end: start + size }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.start.all_lt(self.end)
    }

    /// The number of columns and rows of a range that is not inverted.
    #[inline]
    pub fn size(self) -> Vec2<u64> {
        self.end.zip_with(self.start, i64::abs_diff)
    }

    #[inline]
    pub fn contains(self, cell: Vec2<i64>) -> bool {
        self.start.all_le(cell) & cell.all_lt(self.end)
    }

    #[inline]
    pub fn along(self, axis: usize) -> Range<i64> {
        self.start[axis]..self.end[axis]
    }

    /// The least range that contains both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, _) => other,
            _ => Self { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
    }

    /// The range of blocks of `block_size` cells that this range overlaps.
    pub fn to_blocks(self, block_size: Vec2<i64>) -> Self {
        let to_block = |cell: Vec2<i64>| cell.zip_with(block_size, i64::div_euclid);
        Self { start: to_block(self.start), end: to_block(self.end - 1) + 1 }
    }

    /// Each cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Vec2<i64>> + Clone {
        self.along(1).flat_map(move |row| self.along(0).map(move |column| Vec2::new(column, row)))
    }
}

impl From<[Range<i64>; 2]> for CellRange {
    fn from([columns, rows]: [Range<i64>; 2]) -> Self {
        Self { start: Vec2::new(columns.start, rows.start), end: Vec2::new(columns.end, rows.end) }
    }
}

impl From<CellRange> for [Range<i64>; 2] {
    fn from(range: CellRange) -> Self {
        [range.along(0), range.along(1)]
    }
}

/// The cells of an orthogonal grid that overlap some bounds.
#[derive(Clone, Copy)]
pub(crate) struct VisibleCells {
    pub range: CellRange,
    /// Whether the grid repeats along an axis, so that only the bounds limit `range`.
    pub repeats: bool,
}

impl VisibleCells {
    /// The grid has `cell_counts` cells, or repeats along an axis that has `None`.
    #[inline]
    pub fn new(bounds: Bounds, cell_size: Vec2<f64>, cell_counts: Vec2<Option<u32>>) -> Self {
        let min_start = cell_counts.map(|count| count.map_or(i64::MIN, |_| 0));
        let max_end = cell_counts.map(|count| count.map_or(i64::MAX, i64::from));
        let range = CellRange {
            start: (bounds.min / cell_size).floor().cast::<i64>().max(min_start),
            end: (bounds.max / cell_size).ceil().cast::<i64>().min(max_end),
        };
        Self { range, repeats: !cell_counts.all(|count| count.is_some()) }
    }
}
