//! Tiles and grids.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};

use super::arguments::{Out, Unchecked, convert_enum, require};
use super::error::{Result, od_result, report};
use super::value::{od_dvec2, od_size};
use crate::{Flip, Orientation, PaintOrder, Stagger, Tile, TileGrid};

/// The contents of a cell: 0 for none, or a tile number from 1, with any `OD_TILE_` flags. In a loaded
/// map the number is Tiled's global tile id.
pub type od_tile = u32;

/// Selects the tile number of an `od_tile`.
pub const OD_TILE_NUMBER_MASK: od_tile = ((1 as od_tile) << 26) - 1;
/// Multiplied by 0 to 5, rotates a tile on a hexagonal grid clockwise by that many times 60 degrees.
pub const OD_TILE_ROTATE_60: od_tile = (1 as od_tile) << 26;
/// Transposes a tile, before the other flips.
pub const OD_TILE_FLIP_DIAGONAL: od_tile = (1 as od_tile) << 29;
/// Swaps a tile's top and bottom.
pub const OD_TILE_FLIP_Y: od_tile = (1 as od_tile) << 30;
/// Swaps a tile's left and right.
pub const OD_TILE_FLIP_X: od_tile = (1 as od_tile) << 31;

const FLIP_BITS: [(u32, Flip); 3] =
    [(OD_TILE_FLIP_X, Flip::X), (OD_TILE_FLIP_Y, Flip::Y), (OD_TILE_FLIP_DIAGONAL, Flip::DIAGONAL)];

#[inline]
pub fn decode_tile(tile: od_tile) -> Tile {
    let flip =
        FLIP_BITS.iter().fold(Flip::NONE, |all, &(bit, flip)| all | flip.when(tile & bit != 0));
    let turns = tile % OD_TILE_FLIP_DIAGONAL / OD_TILE_ROTATE_60;
    let index = (tile & OD_TILE_NUMBER_MASK).checked_sub(1);
    index.map_or(Tile::EMPTY, |index| Tile::new(index).flipped(flip).turned(turns))
}

pub fn encode_tile(tile: Tile) -> od_tile {
    let flips = FLIP_BITS.iter().filter(|(_, flip)| tile.flip().contains(*flip));
    let flags = flips.fold(tile.turns() * OD_TILE_ROTATE_60, |all, (bit, _)| all | bit);
    tile.index().map_or(0, |index| (index + 1) | flags)
}

/// The position of a cell.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct od_cell {
    pub column: i32,
    pub row: i32,
}

impl From<od_cell> for [i32; 2] {
    fn from(cell: od_cell) -> Self {
        [cell.column, cell.row]
    }
}

/// The shape of a grid's cells, as in Tiled.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

/// The order in which cells are painted: the direction within a row, then that of the rows.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_paint_order {
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

/// Which rows or columns are offset by half a cell.
#[repr(u8)]
#[derive(Clone, Copy, CheckedBitPattern, NoUninit)]
pub enum od_stagger {
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

convert_enum!(od_paint_order => PaintOrder: RightDown, RightUp, LeftDown, LeftUp);
convert_enum!(PaintOrder => od_paint_order: RightDown, RightUp, LeftDown, LeftUp);
convert_enum!(od_stagger => Stagger: OddRows, EvenRows, OddColumns, EvenColumns);
convert_enum!(Stagger => od_stagger: OddRows, EvenRows, OddColumns, EvenColumns);

/// The size and arrangement of cells.
#[repr(C)]
#[derive(Clone, Copy, Zeroable)]
pub struct od_tile_grid {
    pub cell_size: od_size,
    pub orientation: Unchecked<od_orientation>,
    /// For an orthogonal or oblique grid.
    pub paint_order: Unchecked<od_paint_order>,
    /// For a staggered or hexagonal grid.
    pub stagger: Unchecked<od_stagger>,
    /// For an isometric grid: the map's height. The first cell of its last row touches x = 0.
    pub row_count: u32,
    /// For a hexagonal grid: the length of the two axis-aligned edges.
    pub hexagon_side: u32,
    /// For an oblique grid: how far each row is right of the previous one, and each column below.
    pub skew_x: i32,
    pub skew_y: i32,
}

impl od_tile_grid {
    pub fn read(&self) -> Result<TileGrid> {
        let order = self.paint_order.read("paint_order")?.into();
        let stagger = self.stagger.read("stagger")?.into();
        let orientation = match self.orientation.read("orientation")? {
            od_orientation::Orthogonal => Orientation::Orthogonal(order),
            od_orientation::Isometric => Orientation::Isometric { rows: self.row_count },
            od_orientation::Staggered => Orientation::Staggered(stagger),
            od_orientation::Hexagonal => {
                Orientation::Hexagonal { stagger, side: self.hexagon_side }
            }
            od_orientation::Oblique => {
                Orientation::Oblique { order, skew: [self.skew_x, self.skew_y] }
            }
        };
        Ok(TileGrid::new(self.cell_size.into(), orientation)?)
    }
}

impl From<&TileGrid> for od_tile_grid {
    fn from(source: &TileGrid) -> Self {
        let mut grid = Self { cell_size: source.cell_size().into(), ..Self::zeroed() };
        grid.orientation = Unchecked::new(match source.orientation() {
            Orientation::Orthogonal(order) => {
                grid.paint_order = Unchecked::new(order.into());
                od_orientation::Orthogonal
            }
            Orientation::Isometric { rows } => {
                grid.row_count = rows;
                od_orientation::Isometric
            }
            Orientation::Staggered(stagger) => {
                grid.stagger = Unchecked::new(stagger.into());
                od_orientation::Staggered
            }
            Orientation::Hexagonal { stagger, side } => {
                (grid.stagger, grid.hexagon_side) = (Unchecked::new(stagger.into()), side);
                od_orientation::Hexagonal
            }
            Orientation::Oblique { order, skew } => {
                (grid.paint_order, [grid.skew_x, grid.skew_y]) =
                    (Unchecked::new(order.into()), skew);
                od_orientation::Oblique
            }
        });
        grid
    }
}

/// Gets the cell that contains `point`.
#[unsafe(no_mangle)]
pub extern "C" fn od_find_cell(
    grid: Option<&od_tile_grid>,
    point: od_dvec2,
    out: Out<od_cell>,
) -> od_result {
    report(|| {
        let [column, row] = require(grid, "grid")?.read()?.cell_at(point);
        out.fill(|| Ok(od_cell { column, row }))
    })
}

/// Gets the centre of a cell.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_cell_center(
    grid: Option<&od_tile_grid>,
    cell: od_cell,
    out: Out<od_dvec2>,
) -> od_result {
    report(|| out.fill(|| Ok(require(grid, "grid")?.read()?.center_of(cell.into()).into())))
}
