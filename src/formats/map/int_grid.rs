//! The integer cells of an LDtk IntGrid layer.

use crate::{Color, Result, Tile, TileLayer};

/// One integer per cell of a layer, where 0 is empty. Its values are never drawn.
#[derive(Clone, Debug)]
pub struct IntGrid {
    /// The values that the project defines.
    pub values: Vec<IntGridValue>,
    /// Value `n` is the tile with index `n - 1`.
    pub(super) cells: TileLayer,
}

/// The definition of one value of an [`IntGrid`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IntGridValue {
    /// The value, from 1.
    pub value: u32,
    /// Its identifier, or an empty string.
    pub name: String,
    /// Its colour in the editor.
    pub color: Color,
}

impl IntGrid {
    /// Columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.cells.size()
    }

    /// The value at a column and row, or 0 outside the grid.
    pub fn get(&self, cell: [i32; 2]) -> u32 {
        Self::decode(self.cells.at(cell))
    }

    /// Changes one cell. Auto-layer rules are not run, so no tile changes.
    ///
    /// # Errors
    /// [`Error::CellOutside`](crate::Error::CellOutside).
    pub fn set(&mut self, cell: [i32; 2], value: u32) -> Result<()> {
        self.cells.put(cell, Self::encode(value))
    }

    /// The value whose identifier is `name`.
    pub fn find_value(&self, name: &str) -> Option<u32> {
        self.values.iter().find(|value| value.name == name).map(|value| value.value)
    }

    pub(super) fn encode(value: u32) -> Tile {
        value.checked_sub(1).map_or(Tile::EMPTY, Tile::new)
    }

    pub(super) fn decode(tile: Tile) -> u32 {
        tile.index().map_or(0, |index| index + 1)
    }
}
