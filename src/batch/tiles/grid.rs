//! The geometry of orthogonal, isometric, staggered and hexagonal grids.
//!
//! Every grid puts its cells on a rectangular *lattice* of columns `u` and lines `v`, and paints them
//! line by line. Orthogonal cells occupy every lattice point. The others occupy every second point,
//! in a checkerboard pattern.

use std::ops::Range;

use super::CellRange;
use crate::Result;
use crate::atlas::checked_size;
use crate::math::{Bounds, Vec2};

/// Lattice coordinates are clamped to this, which no cell reaches, so that their sums cannot overflow.
const MAX_COORDINATE: f64 = (1_u64 << 52) as f64;

/// The order in which an orthogonal grid's rows are painted, which shows where tiles overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PaintOrder {
    /// Each row rightwards, from the top row down.
    #[default]
    RightDown,
    /// Each row rightwards, from the bottom row up.
    RightUp,
    /// Each row leftwards, from the top row down.
    LeftDown,
    /// Each row leftwards, from the bottom row up.
    LeftUp,
}

/// Which rows are offset by half a cell to the right, or which columns half a cell down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    #[default]
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl Stagger {
    /// The axis along which the offset alternates: 0 for x.
    fn axis(self) -> usize {
        matches!(self, Self::OddRows | Self::EvenRows).into()
    }

    fn parity(self) -> i64 {
        matches!(self, Self::EvenRows | Self::EvenColumns).into()
    }
}

/// The shape of a grid's cells, and how they are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Rectangles.
    Orthogonal(PaintOrder),
    /// Diamonds. Cell 0,0 is at the top; columns count down to the right and rows down to the left.
    Isometric {
        /// The map's height, which places it: the first cell of its last row touches x = 0.
        rows: u32,
    },
    /// Diamonds in zigzag rows or columns, so that the map is a rectangle.
    Staggered(Stagger),
    /// Hexagons.
    Hexagonal {
        /// Staggered rows have pointed tops, and staggered columns flat ones.
        stagger: Stagger,
        /// The length in pixels of the two edges that are vertical, or horizontal.
        side: u32,
    },
    /// Parallelograms: an orthogonal grid that is sheared. Tile images are not.
    Oblique {
        /// The order in which cells are painted.
        order: PaintOrder,
        /// How far each row is right of the previous one, and each column below, in pixels.
        skew: [i32; 2],
    },
}

/// The size and arrangement of a map's cells. It converts between cells and positions.
///
/// ```
/// # use onedraw::{Orientation, TileGrid};
/// let grid = TileGrid::new([64, 32], Orientation::Isometric { rows: 10 })?;
/// assert_eq!(grid.center_of([0, 0]), [320.0, 16.0]);
/// assert_eq!(grid.cell_at([350.0, 30.0]), [1, 0]);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileGrid {
    cell_size: [u32; 2],
    orientation: Orientation,
    /// The size of a cell's bounding box. Staggered grids round it down to even sides, as Tiled does.
    pub(super) cell_box: Vec2<f64>,
    /// From one lattice point to the next.
    pub(super) step: Vec2<f64>,
}

impl TileGrid {
    /// A grid whose cells have this width and height.
    ///
    /// # Errors
    /// [`Error::BadSize`](crate::Error::BadSize) if a cell has no width or no height.
    pub fn new(cell_size: [u32; 2], orientation: Orientation) -> Result<Self> {
        let size = Vec2::from(checked_size(cell_size)?).cast::<f64>();
        let even_size = Vec2::from(cell_size).map(|side| f64::from(side.max(2) & !1));
        let (cell_box, step) = match orientation {
            Orientation::Orthogonal(_) | Orientation::Oblique { .. } => (size, size),
            Orientation::Isometric { .. } => (size, size / 2.0),
            Orientation::Staggered(_) => (even_size, even_size / 2.0),
            Orientation::Hexagonal { stagger, side } => {
                let (mut step, axis, side) = (even_size / 2.0, stagger.axis(), f64::from(side));
                step[axis] = side + ((even_size[axis] - side) / 2.0).trunc();
                (even_size, step)
            }
        };
        Ok(Self { cell_size, orientation, cell_box, step })
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> [u32; 2] {
        self.cell_size
    }

    /// The shape of the cells.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The centre of the cell at a column and row.
    pub fn center_of(&self, cell: [i32; 2]) -> [f64; 2] {
        self.apply_shear(self.lattice_to_center(self.cell_to_lattice(Vec2::from(cell).cast())))
            .into()
    }

    /// The column and row of the cell that contains a point.
    pub fn cell_at(&self, point: impl Into<[f64; 2]>) -> [i32; 2] {
        let point = self.remove_shear(point.into().into());
        // A weighted Manhattan distance, which is constant along the diagonal edges of a diamond or
        // a hexagon.
        let distance = |&candidate: &Vec2<i64>| {
            let offset =
                (point - self.lattice_to_center(candidate)).abs() / (self.cell_box - self.step);
            offset.x + offset.y
        };
        let lattice =
            floor_to_lattice((point - self.lattice_to_corner(Vec2::splat(0))) / self.step);
        let nearest = match self.orientation {
            Orientation::Orthogonal(_) | Orientation::Oblique { .. } => None,
            _ => [[0, 0], [1, 0], [0, 1], [1, 1]]
                .into_iter()
                .map(|offset| lattice - Vec2::from(offset))
                .filter(|candidate| (candidate.x - self.first_u_on_line(candidate.y)) % 2 == 0)
                .min_by(|a, b| distance(a).total_cmp(&distance(b))),
        };
        let cell = self.lattice_to_cell(nearest.unwrap_or(lattice));
        cell.map(|index| index.clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
    }

    /// The top left and bottom right of the bounding box of some columns and rows.
    pub fn bounds_of(&self, span: [Range<i64>; 2]) -> [[f64; 2]; 2] {
        let CellRange { start, end } = self.cell_to_lattice_range(span.into());
        let (min, max) =
            (self.lattice_to_corner(start), self.lattice_to_corner(end - 1) + self.cell_box);
        let Bounds { min, max } = self.shear_bounds(Bounds { min, max });
        [min.into(), max.into()]
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal { .. })
    }

    /// The top left of the bounding box of the cell at a lattice point.
    pub(super) fn lattice_to_corner(&self, point: Vec2<i64>) -> Vec2<f64> {
        let u_offset = match self.orientation {
            Orientation::Isometric { rows } => i64::from(rows) - 1,
            _ => 0,
        };
        (point + Vec2::new(u_offset, 0)).cast::<f64>() * self.step
    }

    /// The y by which the tile at a lattice point is sorted. What stands in a neighbouring cell is in
    /// front of a diamond or a hexagon exactly if it is below the centre.
    pub(super) fn get_sort_y(&self, point: Vec2<i64>) -> f64 {
        match self.orientation {
            Orientation::Orthogonal(_) | Orientation::Oblique { .. } => {
                self.lattice_to_corner(point).y + self.cell_box.y
            }
            _ => self.lattice_to_center(point).y,
        }
    }

    /// The lattice points whose cells' bounding boxes overlap `bounds`.
    pub(super) fn bounds_to_lattice(&self, bounds: Bounds) -> CellRange {
        let origin = self.lattice_to_corner(Vec2::splat(0));
        CellRange {
            start: floor_to_lattice((bounds.min - self.cell_box - origin) / self.step) + 1,
            end: -floor_to_lattice(-(bounds.max - origin) / self.step),
        }
    }

    /// A range of lattice points that contains all `cells`.
    pub(super) fn cell_to_lattice_range(&self, cells: CellRange) -> CellRange {
        map_range(cells, |cell| self.cell_to_lattice(cell))
    }

    /// A range of cells that contains all lattice `points`.
    pub(super) fn lattice_to_cell_range(&self, points: CellRange) -> CellRange {
        map_range(points, |point| self.lattice_to_cell(point))
    }

    /// The least `u` that is not negative and has a cell on line `v`.
    pub(super) fn first_u_on_line(&self, v: i64) -> i64 {
        match self.orientation {
            Orientation::Orthogonal(_) | Orientation::Oblique { .. } => 0,
            _ => (v + self.stagger().map_or(0, Stagger::parity)) & 1,
        }
    }

    /// From one cell to the next on its line: the change in `u`, and in column and row.
    pub(super) fn stride(&self) -> (i64, Vec2<i64>) {
        match (self.orientation, self.stagger().map(Stagger::axis)) {
            (Orientation::Orthogonal(_) | Orientation::Oblique { .. }, _) => (1, Vec2::new(1, 0)),
            (_, None) => (2, Vec2::new(1, -1)),
            (_, Some(0)) => (2, Vec2::new(2, 0)),
            (_, Some(_)) => (2, Vec2::new(1, 0)),
        }
    }

    pub(super) fn lattice_to_cell(&self, Vec2 { x: u, y: v }: Vec2<i64>) -> Vec2<i64> {
        match (self.orientation, self.stagger().map(Stagger::axis)) {
            (Orientation::Orthogonal(_) | Orientation::Oblique { .. }, _) => Vec2::new(u, v),
            (_, None) => Vec2::new((v + u) >> 1, (v - u) >> 1),
            (_, Some(0)) => Vec2::new(u, v >> 1),
            (_, Some(_)) => Vec2::new(u >> 1, v),
        }
    }

    fn cell_to_lattice(&self, mut cell: Vec2<i64>) -> Vec2<i64> {
        if let Some(stagger) = self.stagger() {
            let (axis, other_axis) = (stagger.axis(), 1 - stagger.axis());
            cell[other_axis] = 2 * cell[other_axis] + ((cell[axis] + stagger.parity()) & 1);
        } else if let Orientation::Isometric { .. } = self.orientation {
            cell = Vec2::new(cell.x - cell.y, cell.x + cell.y);
        }
        cell
    }

    fn lattice_to_center(&self, point: Vec2<i64>) -> Vec2<f64> {
        self.lattice_to_corner(point) + self.cell_box / 2.0
    }

    fn stagger(&self) -> Option<Stagger> {
        match self.orientation {
            Orientation::Staggered(stagger) | Orientation::Hexagonal { stagger, .. } => {
                Some(stagger)
            }
            _ => None,
        }
    }
}

pub(super) fn floor_to_lattice(steps: Vec2<f64>) -> Vec2<i64> {
    steps.map(|value| value.floor().clamp(-MAX_COORDINATE, MAX_COORDINATE) as i64)
}

/// The bounding range of the image of `range` under `function`. Along a staggered edge the extreme
/// may be next to a corner, so those points are evaluated too.
fn map_range(range: CellRange, function: impl Fn(Vec2<i64>) -> Vec2<i64>) -> CellRange {
    let last = (range.end - 1).max(range.start);
    let samples = [range.start, (range.start + 1).min(last), last];
    let points = samples.into_iter().flat_map(|a| samples.map(|b| Vec2::new(a.x, b.y)));
    let images = points.map(|point| CellRange::new(function(point), Vec2::splat(1)));
    images.fold(CellRange::default(), CellRange::union)
}
