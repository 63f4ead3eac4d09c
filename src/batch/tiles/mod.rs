//! Tile maps.

mod alignment;
mod cell_range;
mod draw;
mod fit;
#[allow(dead_code, reason = "only collision queries, an optional layer, use it")]
mod geometry;
mod grid;
mod lattice;
mod layer;
mod lookup;
mod objects;
mod oblique;
mod overhang;
mod overview;
mod sorted;
mod stack;
#[cfg(test)]
mod tests;
mod tile;
mod versions;

use std::ops::RangeInclusive;

pub(crate) use alignment::BAKED_CELL_SIDES;
pub(crate) use cell_range::{CellRange, VisibleCells};
pub(super) use draw::MAX_REPEATS;
pub use fit::TileFit;
pub use grid::{Orientation, PaintOrder, Stagger, TileGrid};
pub use layer::TileLayer;
pub use objects::{TileObject, TileObjects};
use overhang::{Overhang, OverhangTable};
pub(crate) use stack::{TileBaker, TileStack};
pub use tile::Tile;

use crate::id::generate_id;
use crate::shrink::FrameVec;
use crate::{Animation, Error, Result};

/// A world of layered tiles, of any size. Drawing it costs only what is in view, and little of
/// that where tiles can be [baked](crate::Batch::set_composes_tiles).
///
/// A tile is drawn at its own size, from its cell's bottom left corner, so a tree may be taller
/// than the grid. A [`TileFit`] changes that.
///
/// ```
/// # use onedraw::{Atlas, Batch, Camera, Grid, Pixels, Tile, TileLayer, TileMap, View};
/// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// # let sheet = Pixels::new(32, 16, &[255; 2048])?;
/// # let now = std::time::Duration::ZERO;
/// let mut map = TileMap::new([16, 16], atlas.add_grid(sheet, Grid::cell_size(16, 16))?)?;
/// map.layers.push(TileLayer::from_fn([100_000, 30], |[_, row]| match row {
///     0..25 => Tile::EMPTY,
///     25 => Tile::new(0),
///     _ => Tile::new(1),
/// })?);
///
/// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
/// frame.with_camera(Camera::scrolled_to([800_000.0, 0.0]), |world| world.tiles(&map, now));
/// assert_eq!(frame.len(), 40 * 5);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    /// Painted first to last.
    pub layers: Vec<TileLayer>,
    grid: TileGrid,
    tiles: Vec<Animation>,
    /// One for each tile, stored apart because the fast path never reads them.
    fits: Vec<TileFit>,
    overhangs: OverhangTable,
    /// Equal only for maps with the same tiles.
    version: u64,
}

impl TileMap {
    /// An orthogonal map with no layers. `tiles` are sprites or animations, indexed from 0.
    ///
    /// # Errors
    /// [`Error::BadSize`] if a cell has no width or no height.
    pub fn new(
        cell_size: [u32; 2],
        tiles: impl IntoIterator<Item: Into<Animation>>,
    ) -> Result<Self> {
        let grid = TileGrid::new(cell_size, Orientation::Orthogonal(PaintOrder::RightDown))?;
        Ok(Self::on_grid(grid, tiles))
    }

    /// As [`new`](Self::new), on a grid of any orientation.
    pub fn on_grid(grid: TileGrid, tiles: impl IntoIterator<Item: Into<Animation>>) -> Self {
        let (layers, fits, overhangs) = Default::default();
        let mut map =
            Self { layers, grid, tiles: Vec::new(), fits, overhangs, version: generate_id() };
        for tile in tiles {
            map.add_tile(tile);
        }
        map
    }

    /// Adds a sprite or an animation as the next tile.
    pub fn add_tile(&mut self, animation: impl Into<Animation>) -> Tile {
        self.add_fitted_tile(animation, TileFit::default())
    }

    /// As [`add_tile`](Self::add_tile), for a tile that is moved or scaled in its cell.
    pub fn add_fitted_tile(&mut self, animation: impl Into<Animation>, fit: TileFit) -> Tile {
        let (animation, index) = (animation.into(), self.tiles.len() as u32);
        self.overhangs.push(index, Overhang::from_tile(&animation, &fit, &self.grid));
        self.tiles.push(animation);
        self.fits.push(fit);
        self.version = generate_id();
        Tile::new(index)
    }

    /// Replaces the sprite or animation of a tile in every cell that holds it, for instance to animate it.
    ///
    /// # Errors
    /// [`Error::UnknownTile`].
    pub fn set_tile(&mut self, index: u32, animation: impl Into<Animation>) -> Result<()> {
        let (animation, (_, fit)) = (animation.into(), self.get_fitted_tile(index)?);
        self.overhangs.widen(index, Overhang::from_tile(&animation, fit, &self.grid));
        self.tiles[index as usize] = animation;
        self.version = generate_id();
        Ok(())
    }

    /// The animation of a tile. A sprite is an animation of one frame.
    ///
    /// # Errors
    /// [`Error::UnknownTile`].
    #[inline]
    pub fn tile(&self, index: u32) -> Result<&Animation> {
        self.tiles.get(index as usize).ok_or(Error::UnknownTile { index, count: self.tiles.len() })
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> [u32; 2] {
        self.grid.cell_size()
    }

    /// The layout of the cells.
    pub fn grid(&self) -> &TileGrid {
        &self.grid
    }

    /// `None` unless it has all of them.
    fn get_tiles(&self, indices: RangeInclusive<u32>) -> Option<&[Animation]> {
        self.tiles.get(*indices.start() as usize..=*indices.end() as usize)
    }

    #[inline]
    fn get_fitted_tile(&self, index: u32) -> Result<(&Animation, &TileFit)> {
        Ok((self.tile(index)?, &self.fits[index as usize]))
    }
}

/// What recording tiles keeps from frame to frame.
#[derive(Default)]
pub(super) struct TileBuffers {
    runs: FrameVec<lattice::CellRun>,
    /// The bits of each [`Tile`] of one run.
    run_tiles: FrameVec<u32>,
    object_indices: FrameVec<usize>,
    sampled_columns: FrameVec<u32>,
    overviews: overview::OverviewCache,
}

impl TileBuffers {
    pub fn begin_frame(&mut self) {
        self.runs.begin_frame();
        self.run_tiles.begin_frame();
        self.object_indices.begin_frame();
        self.sampled_columns.begin_frame();
        self.overviews.begin_frame();
    }
}
