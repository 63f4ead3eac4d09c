//! Oblique grids, which are an orthogonal lattice under a shear.

use std::time::Duration;

use super::lattice::CellRun;
use super::{Orientation, Tile, TileGrid, TileLayer, TileMap};
use crate::batch::sort::SortKeys;
use crate::math::{Bounds, Vec2};
use crate::{Color, Frame, Transform};

impl TileGrid {
    /// Maps positions on the orthogonal lattice to the world. `None` unless the grid is oblique.
    pub(crate) fn get_shear(&self) -> Option<Transform> {
        let Orientation::Oblique { skew, .. } = self.orientation() else { return None };
        let slopes = Vec2::from(skew).cast::<f64>() / self.cell_box.yx();
        Some(Transform::from_columns([[1.0, slopes.y], [slopes.x, 1.0], [0.0; 2]]))
    }

    pub(super) fn apply_shear(&self, point: Vec2<f64>) -> Vec2<f64> {
        self.get_shear().map_or(point, |shear| shear.apply_to_point(point))
    }

    pub(super) fn remove_shear(&self, point: Vec2<f64>) -> Vec2<f64> {
        self.get_inverse_shear().map_or(point, |inverse| inverse.apply_to_point(point))
    }

    pub(super) fn shear_bounds(&self, bounds: Bounds) -> Bounds {
        self.get_shear().map_or(bounds, |shear| shear.apply_to_bounds(bounds))
    }

    pub(super) fn unshear_bounds(&self, bounds: Bounds) -> Bounds {
        let Some(inverse) = self.get_inverse_shear().filter(|_| !bounds.is_empty()) else {
            return bounds;
        };
        Some(inverse.apply_to_bounds(bounds))
            .filter(|bounds| !bounds.is_empty())
            .unwrap_or(Bounds::UNBOUNDED)
    }

    /// A box on the lattice that touches each cell whose tile-sized box overlaps `visible`. That box
    /// has its bottom left at the cell's.
    pub(super) fn unshear_visible(&self, visible: Bounds) -> Bounds {
        if self.get_shear().is_none() || visible.is_empty() {
            return visible;
        }
        let Bounds { min, max } = self.unshear_bounds(Bounds {
            min: visible.min - self.cell_box,
            max: visible.max + self.cell_box,
        });
        Bounds { min: min - 1.0, max: max + 1.0 }
    }

    fn get_inverse_shear(&self) -> Option<Transform> {
        self.get_shear()?.inverse()
    }
}

impl Frame<'_> {
    /// Records each row of `runs` leftwards if `direction` is negative.
    pub(super) fn record_oblique_runs(
        &mut self,
        (map, layer): (&TileMap, &TileLayer),
        (runs, direction): (&[CellRun], i64),
        tint: Color,
        now: Duration,
        sort_keys: Option<SortKeys>,
    ) {
        let grid = &map.grid;
        let get_bottom_left =
            |point: Vec2<i64>| grid.apply_shear(grid.lattice_to_corner(point + Vec2::new(0, 1)));
        let origin = runs.first().map_or(Vec2::splat(0.0), |run| get_bottom_left(run.first_point));
        self.with_transform(Transform::from_translation(origin), |frame| {
            for run in runs {
                for step in 0..run.cell_count {
                    let step = if direction < 0 { run.cell_count - 1 - step } else { step };
                    let tile = Tile::from_bits(layer.cells[run.first_index + step]);
                    let Some((sprite, fit)) = frame.resolve_tile(map, tile, now) else { continue };
                    let position = get_bottom_left(run.first_point + Vec2::new(step as i64, 0));
                    if let Some(keys) = sort_keys {
                        keys.start_group(frame, position.y);
                    }
                    let layout = fit.compute_layout(sprite.extent(), tile, false);
                    frame.sprite(sprite, layout.to_place((position - origin).cast()).tint(tint));
                }
            }
        });
    }
}
