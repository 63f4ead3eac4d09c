//! Dividing a sheet into equal cells.

use super::Region;
use crate::{Error, Result};

/// How a sheet is divided into cells, which are numbered row by row from the top left.
///
/// ```
/// # use onedraw::{Grid, Region};
/// let grid = Grid::cell_size(16, 16).margin(1).spacing(2);
/// let cells: Vec<Region> = grid.regions([36, 18])?.collect();
/// assert_eq!(cells, [Region::new(1, 1, 16, 16), Region::new(19, 1, 16, 16)]);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    layout: CellLayout,
    margin: u32,
    spacing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CellLayout {
    Count([u32; 2]),
    Size([u32; 2]),
}

impl Grid {
    /// A number of columns and rows, which must divide the sheet evenly.
    pub const fn cells(columns: u32, rows: u32) -> Self {
        Self { layout: CellLayout::Count([columns, rows]), margin: 0, spacing: 0 }
    }

    /// As many cells of this size as fit. Pixels left over at the right and bottom are ignored.
    pub const fn cell_size(width: u32, height: u32) -> Self {
        Self { layout: CellLayout::Size([width, height]), margin: 0, spacing: 0 }
    }

    /// The pixels between the sheet's edge and its outermost cells.
    #[must_use]
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// The pixels between neighbouring cells.
    #[must_use]
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// The cells of a sheet of this size.
    ///
    /// # Errors
    /// [`Error::GridMismatch`] if no cell fits, or if columns and rows do not divide the sheet.
    pub fn regions(self, sheet: [u32; 2]) -> Result<impl ExactSizeIterator<Item = Region>> {
        let divide =
            |axis| self.divide_axis(axis, sheet[axis]).ok_or(Error::GridMismatch { sheet });
        let ((columns, width), (rows, height)) = (divide(0)?, divide(1)?);
        let start = move |index: usize, side: u32| {
            self.margin + index as u32 * side.saturating_add(self.spacing)
        };
        Ok((0..columns * rows).map(move |cell| {
            Region::new(start(cell % columns, width), start(cell / columns, height), width, height)
        }))
    }

    /// The number of cells along `axis` of a sheet of that `length`, and their side.
    fn divide_axis(self, axis: usize, length: u32) -> Option<(usize, u32)> {
        let (margin, spacing) = (i64::from(self.margin), i64::from(self.spacing));
        // With one more gap after the last cell, every cell takes the same pitch.
        let available = i64::from(length) - margin + spacing;
        let (count, side) = match self.layout {
            CellLayout::Count(counts) => {
                let count = i64::from(counts[axis]);
                let pitch = (available - margin).checked_div(count)?;
                (pitch * count == available - margin).then_some((count, pitch - spacing))?
            }
            CellLayout::Size(size) => {
                let side = i64::from(size[axis]);
                (available.checked_div(side + spacing)?, side)
            }
        };
        (count > 0 && side > 0).then_some((count as usize, side as u32))
    }
}
