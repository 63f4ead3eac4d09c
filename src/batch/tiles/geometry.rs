//! Where cells and tile images are, for the collision queries of loaded maps.

use super::TileObject;
use super::layer::Block;
use super::{CellRange, Orientation, Stagger, Tile, TileFit, TileGrid, TileLayer, TileMap};
use crate::Transform;
use crate::math::{Bounds, Vec2};

impl TileGrid {
    /// The bounding box of a cell, relative to its centre.
    pub(crate) fn get_cell_bounds(&self) -> Bounds {
        self.shear_bounds(Bounds { min: -self.cell_box / 2.0, max: self.cell_box / 2.0 })
    }

    /// The corners of a cell, relative to its centre.
    pub(crate) fn get_cell_corners(&self) -> Vec<[f64; 2]> {
        // A diamond is a hexagon whose two axis-aligned sides have no length.
        let (half_size, half_side) = (self.cell_box / 2.0, self.step - self.cell_box / 2.0);
        let half = match self.orientation() {
            Orientation::Orthogonal(_) | Orientation::Oblique { .. } => {
                return Bounds { min: -half_size, max: half_size }
                    .corners()
                    .map(|corner| self.apply_shear(corner).into())
                    .into();
            }
            Orientation::Hexagonal {
                stagger: Stagger::OddColumns | Stagger::EvenColumns, ..
            } => [[-half_side.x, -half_size.y], [half_side.x, -half_size.y], [half_size.x, 0.0]],
            _ => [[half_size.x, -half_side.y], [half_size.x, half_side.y], [0.0, half_size.y]],
        };
        let mut corners = [half, half.map(|corner| corner.map(|value| -value))].concat();
        corners.dedup();
        corners
    }

    /// A range that contains every cell whose centre is in `bounds`.
    pub(crate) fn find_cells_centered_in(&self, bounds: Bounds) -> CellRange {
        let bounds = self.unshear_bounds(bounds);
        let origin = self.lattice_to_corner(Vec2::splat(0)) + self.cell_box / 2.0;
        let [min, max] = [bounds.min, bounds.max].map(|corner| (corner - origin) / self.step);
        let [start, last] = [min.ceil(), max.floor()].map(super::grid::floor_to_lattice);
        let points = CellRange { start, end: last + 1 };
        if points.is_empty() { points } else { self.lattice_to_cell_range(points) }
    }
}

impl TileLayer {
    /// Calls `visit` for each cell in `range` that is not empty.
    pub(crate) fn for_each_tile_in(&self, range: CellRange, mut visit: impl FnMut([i32; 2], Tile)) {
        if range.is_empty() {
            return;
        }
        let dense = Block { cells: self.span().into(), first_index: 0 };
        let dense = (!self.is_endless()).then_some(dense);
        for Block { cells, first_index } in dense.into_iter().chain(self.chunks_overlapping(range))
        {
            let (start, end) = (cells.start.max(range.start), cells.end.min(range.end));
            let overlap = CellRange { start, end };
            for cell in overlap.cells().take(if overlap.is_empty() { 0 } else { usize::MAX }) {
                let offset = cell - cells.start;
                let index = first_index + (offset.y * cells.size().x as i64 + offset.x) as usize;
                if self.cells[index] != 0 {
                    visit(cell.cast().into(), Tile::from_bits(self.cells[index]));
                }
            }
        }
    }
}

impl TileMap {
    /// Maps the pixels of `tile`'s image to positions relative to the centre of its cell.
    pub(crate) fn get_cell_transform(&self, tile: Tile, image_size: Vec2<f32>) -> Transform {
        let layout = self.get_fit(tile).compute_layout(image_size, tile, self.grid.is_hexagonal());
        let bottom_left = self.grid.apply_shear(self.grid.cell_box * Vec2::new(-0.5, 0.5));
        Transform::from_translation(bottom_left) * layout.to_transform(image_size)
    }

    /// Maps the pixels of `object`'s image to world positions.
    pub(crate) fn get_object_transform(
        &self,
        object: &TileObject,
        image_size: Vec2<f32>,
    ) -> Transform {
        let layout = object.compute_layout(self, image_size, &self.get_fit(object.tile));
        Transform::from_translation(object.position.into()) * layout.to_transform(image_size)
    }

    fn get_fit(&self, tile: Tile) -> TileFit {
        tile.index().and_then(|index| self.fits.get(index as usize)).copied().unwrap_or_default()
    }
}
