//! Distributes a layer's tiles, which LDtk lists in paint order, over grids and tile objects.

use super::schema::{self, LayerDefinition};
use crate::formats::Cause;
use crate::formats::map::{Object, Shape};
use crate::math::Vec2;
use crate::{Flip, Tile, TileLayer};

/// The most grids that one layer takes. Deeper tiles become objects.
const MAX_STACK_DEPTH: u8 = 8;
/// The depth of a cell that an object covers. Every later tile there must be an object too.
const COVERED: u8 = u8::MAX;

/// Grids from the bottom up, and then objects above them all.
pub(super) struct TileStacker<'a> {
    layer: &'a schema::Layer,
    /// The point of a cell at which a tile has the same point, as fractions of their sizes.
    pivot: Vec2<f64>,
    tile_size: f64,
    /// The number of tiles in each cell so far.
    depths: Vec<u8>,
    /// Whether tiles have the size of cells. Otherwise all are objects.
    fits_grid: bool,
    pub grids: Vec<TileLayer>,
    pub objects: Vec<Object>,
}

impl<'a> TileStacker<'a> {
    pub fn new(
        layer: &'a schema::Layer,
        definition: &LayerDefinition,
        tile_size: u32,
    ) -> Result<Self, Cause> {
        let grid = TileLayer::new([layer.column_count, layer.row_count])?;
        Ok(Self {
            layer,
            pivot: Vec2::new(definition.tile_pivot_x, definition.tile_pivot_y),
            tile_size: tile_size.into(),
            depths: vec![0; layer.column_count as usize * layer.row_count as usize],
            fits_grid: tile_size == layer.grid_size,
            grids: vec![grid],
            objects: Vec::new(),
        })
    }

    pub fn add_tile(&mut self, instance: &schema::Tile, tile: Tile) -> Result<(), Cause> {
        let is_flipped = Vec2::new(instance.flip_bits & 1 != 0, instance.flip_bits & 2 != 0);
        let tile = tile.flipped(Flip::X.when(is_flipped.x) | Flip::Y.when(is_flipped.y));
        let (grid_size, size) = (f64::from(self.layer.grid_size), self.grids[0].size());
        // The editor mirrors a tile of another size about the centre of its cell.
        let pivot = Vec2::select(is_flipped, Vec2::splat(1.0) - self.pivot, self.pivot);
        let position = Vec2::from(instance.position) + pivot * (grid_size - self.tile_size);
        let opacity = instance.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        let [start, end] =
            [(position / grid_size).floor(), ((position + self.tile_size) / grid_size).ceil()]
                .map(|corner| corner.cast::<u32>().min(size.into()));
        let get_index = |column: u32, row: u32| row as usize * size[0] as usize + column as usize;

        let is_aligned = start.cast::<f64>() * grid_size == position && start.all_lt(end);
        if is_aligned && opacity == 1.0 && self.fits_grid {
            let depth = &mut self.depths[get_index(start.x, start.y)];
            if *depth < MAX_STACK_DEPTH {
                if usize::from(*depth) == self.grids.len() {
                    self.grids.push(TileLayer::new(size)?);
                }
                *depth += 1;
                return Ok(self.grids[usize::from(*depth - 1)].set(start.into(), tile)?);
            }
        }
        for row in (start.y..end.y).take_while(|_| self.fits_grid) {
            self.depths[get_index(start.x, row)..get_index(end.x, row)].fill(COVERED);
        }
        let (position, size, shape) = (position.into(), [self.tile_size; 2], Shape::Tile(tile));
        self.objects.push(Object { position, size, opacity, shape, ..Object::default() });
        Ok(())
    }
}
