//! The collision grid, and swept box tests against it.

use std::ops::{Range, RangeInclusive};

use super::TILE;
use crate::rules::{Body, PIXEL, Vector};

/// A cell's collision behaviour. Where layers overlap, the later variant takes precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellKind {
    /// No collision.
    Air,
    /// Lifts the player.
    Updraft,
    /// Blocks only downward movement.
    OneWay,
    /// Damages in the lower part of the cell.
    Spikes,
    /// Damages in the upper part.
    HangingSpikes,
    /// Damages in the left part.
    LeftSpikes,
    /// Damages in the right part.
    RightSpikes,
    /// Kills, even with a shield.
    Lava,
    /// Blocks movement from every side.
    Solid,
    /// Solid, with little friction on top and no grip for a wall jump.
    Ice,
    /// Solid, and carries the player on top of it to the left.
    LeftConveyor,
    /// Solid, and carries the player on top of it to the right.
    RightConveyor,
}

impl CellKind {
    /// Whether the cell blocks movement from every side.
    pub fn is_solid(self) -> bool {
        self >= Self::Solid
    }

    /// The centre and size, in pixels, of the damaging box. It is slightly smaller than the sprite.
    fn hazard_box(self) -> Option<[i32; 4]> {
        match self {
            Self::Spikes => Some([20, 33, 26, 14]),
            Self::HangingSpikes => Some([20, 7, 26, 14]),
            Self::LeftSpikes => Some([7, 20, 14, 26]),
            Self::RightSpikes => Some([33, 20, 14, 26]),
            Self::Lava => Some([20, 30, 40, 20]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub kind: CellKind,
    /// Enemies treat the cell as a wall.
    pub has_turn_marker: bool,
}

impl Cell {
    const AIR: Self = Self { kind: CellKind::Air, has_turn_marker: false };
    const WALL: Self = Self { kind: CellKind::Solid, has_turn_marker: false };

    pub fn is_solid(self) -> bool {
        self.kind.is_solid()
    }

    pub fn is_walkable(self) -> bool {
        self.is_solid() || self.kind == CellKind::OneWay
    }
}

/// A level's cells. Outside the grid, the sides are solid, the bottom is open, and the top row's
/// solid cells extend upwards.
#[derive(Clone, Debug)]
pub struct Terrain {
    columns: Range<i32>,
    rows: Range<i32>,
    cells: Vec<Cell>,
}

impl Terrain {
    pub(super) fn empty([columns, rows]: [Range<i32>; 2]) -> Self {
        Self { cells: vec![Cell::AIR; columns.len() * rows.len()], columns, rows }
    }

    /// The column range and the row range.
    pub fn bounds(&self) -> [Range<i32>; 2] {
        [self.columns.clone(), self.rows.clone()]
    }

    /// The column and row of the cell that contains `point`.
    pub fn cell_at(point: Vector) -> [i32; 2] {
        [point.x, point.y].map(|length| length.div_euclid(TILE))
    }

    /// The kind of `cell`, which may be outside the grid.
    pub fn cell_kind(&self, cell: [i32; 2]) -> CellKind {
        self.cell(cell).kind
    }

    /// Whether `body` overlaps a solid cell.
    pub(super) fn overlaps_solid(&self, body: &Body) -> bool {
        overlapped_cells(body).any(|cell| self.cell(cell).is_solid())
    }

    /// Whether no solid cell lies between two nearby points, sampled every half tile.
    pub(super) fn has_line_of_sight(&self, from: Vector, to: Vector) -> bool {
        let offset = to - from;
        let step_count = offset.x.abs().max(offset.y.abs()) / (TILE / 2) + 1;
        (1..step_count)
            .all(|step| !self.cell(Self::cell_at(from + offset * step / step_count)).is_solid())
    }

    /// Whether a wall that allows a wall jump is at most `reach` from `body`, to the left if
    /// `reach` is negative. The implicit walls outside the grid do not allow one.
    pub(super) fn has_grip(&self, body: &Body, reach: i32) -> bool {
        let x = if reach < 0 { body.left() + reach } else { body.right() - 1 + reach };
        let index = self.index(Self::cell_at(Vector { x, ..body.centre }));
        index.is_some_and(|index| {
            self.cells[index].is_solid() && self.cells[index].kind != CellKind::Ice
        })
    }

    /// The kind of the cell under `body`'s centre or, at a ledge, under its edge.
    pub(super) fn find_ground(&self, body: &Body) -> Option<CellKind> {
        let cells = [body.centre.x, body.left(), body.right() - 1]
            .map(|x| self.cell(Self::cell_at(Vector { x, y: body.bottom() })));
        cells.into_iter().find(|cell| cell.is_walkable()).map(|cell| cell.kind)
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(super) fn cell_mut(&mut self, cell: [i32; 2]) -> Option<&mut Cell> {
        self.index(cell).map(|index| &mut self.cells[index])
    }

    /// Whether `body` is entirely below the grid.
    pub(super) fn is_below_level(&self, body: &Body) -> bool {
        body.top() > self.rows.end * TILE
    }

    /// The hazard with the highest precedence that `body` overlaps.
    pub(super) fn find_hazard(&self, body: &Body) -> Option<CellKind> {
        let hazards = overlapped_cells(body).filter_map(|cell @ [column, row]| {
            let kind = self.cell_kind(cell);
            let [x, y, width, height] = kind.hazard_box()?;
            let centre = Vector { x: column * TILE + x * PIXEL, y: row * TILE + y * PIXEL };
            Body::stationary(centre, Vector::from_pixels(width, height))
                .overlaps(body)
                .then_some(kind)
        });
        hazards.max()
    }

    /// The part of the horizontal `step` that `body` can move before a cell for which `is_blocking`
    /// is true.
    pub(super) fn sweep_x(&self, body: &Body, step: i32, is_blocking: fn(Cell) -> bool) -> i32 {
        sweep_interval([body.left(), body.right()], step, |column| {
            covered_range(body.top(), body.bottom())
                .any(|row| is_blocking(self.cell([column, row])))
        })
    }

    /// The part of the vertical `step` that `body` can move. `blocks_fall` applies to downward
    /// movement. Only solid cells block upward movement.
    pub(super) fn sweep_y(&self, body: &Body, step: i32, blocks_fall: fn(Cell) -> bool) -> i32 {
        let is_blocking = if step > 0 { blocks_fall } else { Cell::is_solid };
        sweep_interval([body.top(), body.bottom()], step, |row| {
            covered_range(body.left(), body.right())
                .any(|column| is_blocking(self.cell([column, row])))
        })
    }

    pub(super) fn cell(&self, [column, row]: [i32; 2]) -> Cell {
        match self.index([column, row.max(self.rows.start)]).map(|index| self.cells[index]) {
            Some(cell) if row >= self.rows.start || cell.is_solid() => cell,
            _ if self.columns.contains(&column) => Cell::AIR,
            _ => Cell::WALL,
        }
    }

    fn index(&self, [column, row]: [i32; 2]) -> Option<usize> {
        (self.columns.contains(&column) && self.rows.contains(&row)).then(|| {
            (column - self.columns.start) as usize * self.rows.len()
                + (row - self.rows.start) as usize
        })
    }
}

/// The cell indices that the half-open interval `from..to` covers. A cell that is only touched is
/// excluded, so a sliding box does not catch on the seams between cells.
fn covered_range(from: i32, to: i32) -> RangeInclusive<i32> {
    from.div_euclid(TILE)..=(to - 1).div_euclid(TILE)
}

fn overlapped_cells(body: &Body) -> impl Iterator<Item = [i32; 2]> {
    let rows = covered_range(body.top(), body.bottom());
    covered_range(body.left(), body.right())
        .flat_map(move |column| rows.clone().map(move |row| [column, row]))
}

/// Sweeps the interval `from..to` by `step`, testing every newly entered row or column, so there is
/// no tunnelling at any speed.
fn sweep_interval([from, to]: [i32; 2], step: i32, is_blocked: impl Fn(i32) -> bool) -> i32 {
    let (current, moved) = (covered_range(from, to), covered_range(from + step, to + step));
    if step > 0 {
        let blocked_line = (current.end() + 1..=*moved.end()).find(|&line| is_blocked(line));
        blocked_line.map_or(step, |line| line * TILE - to)
    } else {
        let blocked_line = (*moved.start()..*current.start()).rfind(|&line| is_blocked(line));
        blocked_line.map_or(step, |line| (line + 1) * TILE - from)
    }
}
