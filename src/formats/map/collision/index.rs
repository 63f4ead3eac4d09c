//! The broad phase: finds the shapes near a box.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::body::TOLERANCE;
use super::path::{Path, PathView};
use super::{Collider, Obstacle};
use crate::formats::map::draw_data::to_tile_object;
use crate::formats::map::loaded::MapState;
use crate::formats::map::{IntGrid, Object, Tileset};
use crate::math::{Bounds, Bvh, Vec2};
use crate::{Flip, Tile, TileGrid, TileLayer, Transform};

/// The collision shapes of every tile that has any, by tile index.
#[derive(Clone, Debug, Default)]
pub(in crate::formats::map) struct TileShapeTable(OnceLock<FxHashMap<u32, TileShapes>>);

#[derive(Clone, Debug)]
struct TileShapes {
    image_size: Vec2<f32>,
    /// In the pixels of the tile's image, each with its index in the tile's collision objects.
    paths: Vec<(Path, usize)>,
    /// The bounds of the paths under every flip and rotation, relative to the cell's centre.
    cell_bounds: Bounds,
}

/// What queries need to know about one layer. It is computed by the first query after an edit.
#[derive(Clone, Debug, Default)]
pub(in crate::formats::map) struct LayerIndex {
    cell_path: OnceLock<Path>,
    /// The union of [`TileShapes::cell_bounds`] over the tiles that the layer may have.
    tile_bounds: OnceLock<Bounds>,
    objects: OnceLock<ObjectIndex>,
}

impl LayerIndex {
    pub fn invalidate_cells(&mut self) {
        self.tile_bounds.take();
    }
}

#[derive(Clone, Debug)]
struct ObjectIndex {
    /// Each with the index of its object.
    paths: Vec<(Path, usize)>,
    bvh: Bvh,
    bounds: Bounds,
}

impl MapState {
    /// Calls `visit` for each shape of `collider` that overlaps `bounds`, and for some others near
    /// it.
    pub(super) fn for_each_shape<'a>(
        &'a self,
        collider: Collider,
        bounds: Bounds,
        mut visit: impl FnMut(PathView<'_>, &dyn Fn() -> Obstacle<'a>),
    ) {
        let layer_index = collider.get_layer_index();
        let Some(layer) = self.map.layers.get(layer_index) else { return };
        let offset = Vec2::from(self.map.placement_of(layer).offset);
        let bounds = bounds.translate(-offset);
        let Some((cells, grid, shape_bounds)) = self.get_collider_cells(collider) else {
            if let Collider::Shapes(_) = collider {
                let ObjectIndex { paths, bvh, .. } = self.get_object_index(layer_index);
                bvh.for_each_overlap(bounds, |index| {
                    let (path, object) = (&paths[index].0, &layer.objects()[paths[index].1]);
                    let tile = object.tile().unwrap_or_default();
                    let obstacle = Obstacle { layer_index, cell: None, tile, object: Some(object) };
                    visit(path.transform_by(Transform::from_translation(offset)), &|| obstacle);
                });
            }
            return;
        };
        let centers =
            Bounds { min: bounds.min - shape_bounds.max, max: bounds.max - shape_bounds.min };
        cells.for_each_tile_in(grid.find_cells_centered_in(centers), |cell, tile| {
            if matches!(collider, Collider::IntGrid { value, .. } if value != IntGrid::decode(tile))
            {
                return;
            }
            let tile = if layer.int_grid.is_some() {
                layer.tiles().map_or(Tile::EMPTY, |tiles| tiles.at(cell))
            } else {
                tile
            };
            let to_world = Transform::from_translation(Vec2::from(grid.center_of(cell)) + offset);
            let obstacle = Obstacle { layer_index, cell: Some(cell), tile, object: None };
            if !matches!(collider, Collider::Shapes(_)) {
                let path = &self.layers[layer_index].collision.cell_path;
                let path = path.get_or_init(|| Path::from_polygon(grid.get_cell_corners()));
                visit(path.transform_by(to_world), &|| obstacle);
            } else if let Some(shapes) = self.get_tile_shapes(tile) {
                let to_world = to_world * self.tiles.get_cell_transform(tile, shapes.image_size);
                for (path, index) in &shapes.paths {
                    let get_object = || self.map.tile_info(tile)?.collision.get(*index);
                    visit(path.transform_by(to_world), &|| Obstacle {
                        object: get_object(),
                        ..obstacle
                    });
                }
            }
        });
    }

    /// A box that contains every shape of `collider`.
    pub(super) fn get_collider_bounds(&self, collider: Collider) -> Bounds {
        let index = collider.get_layer_index();
        let Some(layer) = self.map.layers.get(index) else { return Bounds::EMPTY };
        let bounds = match self.get_collider_cells(collider) {
            Some((cells, grid, shape_bounds)) => {
                let [min, max] = grid.bounds_of(cells.span()).map(Vec2::from);
                Bounds { min: min + shape_bounds.min, max: max + shape_bounds.max }
            }
            None => self.get_object_index(index).bounds,
        };
        bounds.translate(self.map.placement_of(layer).offset.into())
    }

    /// The cells of `collider`, their grid, and the bounds of any cell's shapes about its centre.
    fn get_collider_cells(&self, collider: Collider) -> Option<(&TileLayer, &TileGrid, Bounds)> {
        let index = collider.get_layer_index();
        let layer = &self.map.layers[index];
        let (grid, values) =
            (self.map.grid_of(layer), layer.int_grid.as_ref().map(|grid| &grid.cells));
        let cells = match collider {
            Collider::Shapes(_) => layer.tiles(),
            Collider::Cells(_) => values.or(layer.tiles()),
            Collider::IntGrid { .. } => values,
        }?;
        let compute_tile_bounds = || {
            let range = cells.used_indices();
            let is_used = |index| range.as_ref().is_some_and(|range| range.contains(index));
            let used = self.get_shape_table().iter().filter(|(index, _)| is_used(*index));
            used.map(|(_, shapes)| shapes.cell_bounds).fold(Bounds::EMPTY, Bounds::union)
        };
        let bounds = match collider {
            Collider::Shapes(_) => {
                *self.layers[index].collision.tile_bounds.get_or_init(compute_tile_bounds)
            }
            _ => grid.get_cell_bounds(),
        };
        (!bounds.is_empty()).then_some((cells, grid, bounds))
    }

    fn get_object_index(&self, layer_index: usize) -> &ObjectIndex {
        self.layers[layer_index].collision.objects.get_or_init(|| {
            let objects = self.map.layers[layer_index].objects().iter().zip(0..);
            let paths = objects.flat_map(|(object, index)| {
                self.compute_object_paths(object).map(move |path| (path, index))
            });
            let paths: Vec<_> = paths.collect();
            let boxes =
                paths.iter().map(|(path, _)| compute_padded_bounds(path, Transform::IDENTITY));
            let boxes: Vec<_> = boxes.collect();
            let bounds = boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
            ObjectIndex { paths, bvh: Bvh::new(boxes), bounds }
        })
    }

    fn compute_object_paths(&self, object: &Object) -> impl Iterator<Item = Path> {
        let tile_object = to_tile_object(object, &self.map, &self.tiles);
        let shapes =
            tile_object.and_then(|object| Some((object, self.get_tile_shapes(object.tile)?)));
        let tile_paths = shapes.into_iter().flat_map(|(object, shapes)| {
            let transform = self.tiles.get_object_transform(&object, shapes.image_size);
            shapes.paths.iter().map(move |(path, _)| path.transform_by(transform).to_path())
        });
        tile_paths.chain(Path::from_object(object, self.map.get_projection()))
    }

    fn get_tile_shapes(&self, tile: Tile) -> Option<&TileShapes> {
        self.get_shape_table().get(&tile.index()?)
    }

    fn get_shape_table(&self) -> &FxHashMap<u32, TileShapes> {
        self.tile_shapes.0.get_or_init(|| {
            let tiles = self.map.tilesets.iter().flat_map(|tileset| {
                tileset.tiles.keys().filter_map(move |&id| {
                    Some((tileset.tile(id).index()?, self.compute_tile_shapes(tileset, id)?))
                })
            });
            tiles.collect()
        })
    }

    fn compute_tile_shapes(&self, tileset: &Tileset, id: u32) -> Option<TileShapes> {
        let (tile, objects) = (tileset.tile(id), &tileset.tiles[&id].collision);
        // The id ranges of tilesets may overlap.
        self.map.tileset_of(tile).filter(|(owner, _)| std::ptr::eq(*owner, tileset))?;
        let sprite = self.tiles.tile(tile.index()?).ok()?.frames().next()?.0;
        let image_size =
            tileset.tile_size(id).map_or(sprite.size().into(), |size| Vec2::from(size).cast());
        let projection = tileset.get_shape_projection(image_size.y.into());
        let paths = objects
            .iter()
            .zip(0..)
            .filter_map(|(object, index)| Some((Path::from_object(object, projection)?, index)));
        let paths: Vec<_> = paths.collect();
        let turn_count = if self.map.grid.is_hexagonal() { 6 } else { 1 };
        let mut cell_bounds = Bounds::EMPTY;
        for bits in 0..8 * turn_count {
            let flags = [Flip::X, Flip::Y, Flip::DIAGONAL].into_iter().zip(0..);
            let flip =
                flags.fold(Flip::NONE, |all, (flip, bit)| all | flip.when(bits >> bit & 1 == 1));
            let transform =
                self.tiles.get_cell_transform(tile.flipped(flip).turned(bits / 8), image_size);
            let boxes = paths.iter().map(|(path, _)| compute_padded_bounds(path, transform));
            cell_bounds = boxes.fold(cell_bounds, Bounds::union);
        }
        (!paths.is_empty()).then_some(TileShapes { image_size, paths, cell_bounds })
    }
}

/// The padding gives an axis-aligned line an area.
fn compute_padded_bounds(path: &Path, transform: Transform) -> Bounds {
    let Bounds { min, max } = path.transform_by(transform).compute_bounds();
    Bounds { min: min - TOLERANCE, max: max + TOLERANCE }
}
