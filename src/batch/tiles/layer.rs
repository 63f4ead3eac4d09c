//! A grid of tiles.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::versions::CellVersions;
use super::{CellRange, Tile};
use crate::math::Vec2;
use crate::{Blend, Color, Error, Flip, Result};

const MAX_CELLS: u64 = 1 << 30;
/// The side of the square chunks in which an endless layer is stored.
const CHUNK_SIDE: i64 = TileLayer::CHUNK_SIDE as i64;

/// The row and then the column of a chunk, so that keys sort in paint order.
type ChunkKey = [i64; 2];

/// A rectangle of cells that is stored row by row.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub cells: CellRange,
    pub first_index: usize,
}

/// One layer of a [`TileMap`](super::TileMap).
#[derive(Clone)]
pub struct TileLayer {
    /// The bits of each [`Tile`]. They are integers so that an empty layer is a zeroed allocation,
    /// which takes no memory until it is written to.
    pub(super) cells: Vec<u32>,
    /// For an endless layer, the index in `cells` at which each chunk starts.
    chunks: Option<BTreeMap<ChunkKey, usize>>,
    range: CellRange,
    /// The least and greatest tile bits ever stored, which bound this layer's overhang.
    used_range: [u32; 2],
    /// The bitwise or of all tile bits ever stored.
    used_bits: u32,
    /// An endless layer does not maintain them.
    pub(super) versions: CellVersions,
    /// Where the layer's top-left corner is in the world.
    pub offset: [f64; 2],
    /// Its fraction of the camera's speed, as for [`Frame::with_parallax`](crate::Frame::with_parallax).
    pub parallax: [f32; 2],
    /// Whether it repeats indefinitely, horizontally and vertically. An endless layer never does.
    pub repeat: [bool; 2],
    /// Multiplies every tile; its alpha fades them.
    pub tint: Color,
    /// How each tile combines with what is beneath it.
    pub blend: Blend,
    /// Whether it is drawn.
    pub visible: bool,
}

impl TileLayer {
    /// An [endless](Self::endless) layer grows by chunks of this many cells a side.
    pub const CHUNK_SIDE: u32 = 16;

    /// An empty layer with `size` columns and rows.
    ///
    /// # Errors
    /// [`Error::LayerTooLarge`] above 2<sup>30</sup> cells.
    pub fn new(size: [u32; 2]) -> Result<Self> {
        Ok(Self::from_cells(size, vec![0; check_cell_count(size)?]))
    }

    /// A layer filled by calling `tile_at` for each column and row, row by row.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_fn(size: [u32; 2], mut tile_at: impl FnMut([u32; 2]) -> Tile) -> Result<Self> {
        let mut layer = Self::new(size)?;
        for (cells, row) in layer.cells.chunks_mut(size[0].max(1) as usize).zip(0..) {
            for (cell, column) in cells.iter_mut().zip(0..) {
                *cell = tile_at([column, row]).to_bits();
            }
        }
        Ok(layer.scan_used_range())
    }

    /// An empty, unbounded layer, which takes memory only where tiles are [put](Self::put).
    ///
    /// ```
    /// # use onedraw::{Tile, TileLayer};
    /// let mut layer = TileLayer::endless();
    /// layer.put([-1_000_000, 3], Tile::new(7))?;
    /// layer.put([1_000_000, 3], Tile::new(7))?;
    /// assert_eq!(layer.at([-1_000_000, 3]), Tile::new(7));
    /// assert_eq!(layer.tiles().count(), 2);
    /// # Ok::<(), onedraw::Error>(())
    /// ```
    #[doc(alias = "infinite", alias = "sparse")]
    pub fn endless() -> Self {
        Self { chunks: Some(BTreeMap::new()), ..Self::from_cells([0; 2], Vec::new()) }
    }

    /// A layer of `size` that reuses the memory of `tiles`, which go row by row.
    ///
    /// # Errors
    /// [`Error::TileCount`] unless there is one tile for each cell, and those of [`new`](Self::new).
    pub fn from_tiles(size: [u32; 2], tiles: Vec<Tile>) -> Result<Self> {
        if tiles.len() != check_cell_count(size)? {
            return Err(Error::TileCount { size, actual: tiles.len() });
        }
        Ok(Self::from_cells(size, tiles.into_iter().map(Tile::to_bits).collect()).scan_used_range())
    }

    fn from_cells(size: [u32; 2], cells: Vec<u32>) -> Self {
        Self {
            cells,
            chunks: None,
            range: CellRange::new(Vec2::splat(0), Vec2::from(size).cast()),
            used_range: [u32::MAX, 0],
            used_bits: 0,
            versions: CellVersions::new(size),
            offset: [0.0; 2],
            parallax: [1.0; 2],
            repeat: [false; 2],
            tint: Color::WHITE,
            blend: Blend::Normal,
            visible: true,
        }
    }

    fn scan_used_range(self) -> Self {
        let (used_range, used_bits) = self
            .cells
            .iter()
            .fold((self.used_range, 0), |used, &bits| (extend_range(used.0, bits), used.1 | bits));
        Self { used_range, used_bits, ..self }
    }

    /// Columns and rows. For an endless layer, those of the bounding box of its chunks.
    pub fn size(&self) -> [u32; 2] {
        self.range.size().map(|count| u32::try_from(count).unwrap_or(u32::MAX)).into()
    }

    /// The columns and the rows that may hold tiles.
    pub fn span(&self) -> [Range<i64>; 2] {
        self.range.into()
    }

    /// The tile at a column and row. Cells outside the layer are empty.
    pub fn get(&self, cell: [u32; 2]) -> Tile {
        self.read(Vec2::from(cell).cast())
    }

    /// As [`get`](Self::get), for cells that may be left of the origin or above it.
    pub fn at(&self, cell: [i32; 2]) -> Tile {
        self.read(Vec2::from(cell).cast())
    }

    /// Changes one cell.
    ///
    /// # Errors
    /// [`Error::CellOutside`], unless the layer is endless.
    pub fn set(&mut self, cell: [u32; 2], tile: Tile) -> Result<()> {
        self.write(Vec2::from(cell).cast(), tile)
    }

    /// As [`set`](Self::set), for cells that may be left of the origin or above it.
    ///
    /// # Errors
    /// [`Error::CellOutside`], unless the layer is endless.
    pub fn put(&mut self, cell: [i32; 2], tile: Tile) -> Result<()> {
        self.write(Vec2::from(cell).cast(), tile)
    }

    /// Each cell that is not empty, with its column and row.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], Tile)> {
        let dense = (!self.is_endless()).then_some(Block { cells: self.range, first_index: 0 });
        dense.into_iter().chain(self.chunks_overlapping(self.range)).flat_map(|block| {
            let cells = block.cells.cells().zip(&self.cells[block.first_index..]);
            cells
                .filter(|(_, bits)| **bits != 0)
                .map(|(cell, &bits)| (cell.into(), Tile::from_bits(bits)))
        })
    }

    /// Sets cells of an endless layer from `first` rightwards, with one lookup for each chunk.
    pub(crate) fn write_row(&mut self, first: [i64; 2], mut tiles: &[Tile]) {
        let mut cell = Vec2::from(first);
        while !tiles.is_empty() {
            let length_in_chunk = (CHUNK_SIDE - cell.x.rem_euclid(CHUNK_SIDE)) as usize;
            let (run, rest) = tiles.split_at(length_in_chunk.min(tiles.len()));
            let has_tiles = run.iter().any(|&tile| tile != Tile::EMPTY);
            if let Some(start) =
                self.find_index(cell).or_else(|| has_tiles.then(|| self.add_chunk(cell)))
            {
                (start..).zip(run).for_each(|(index, &tile)| self.store(index, tile));
            }
            (cell.x, tiles) = (cell.x + run.len() as i64, rest);
        }
    }

    pub(super) fn is_endless(&self) -> bool {
        self.chunks.is_some()
    }

    /// A range that contains the index of every tile here. `None` if it has never held one.
    pub(crate) fn used_indices(&self) -> Option<RangeInclusive<u32>> {
        let [min, max] = self.used_range.map(Tile::from_bits);
        Some(min.index()?..=max.index()?)
    }

    /// Whether it has ever held a tile with [`Flip::DIAGONAL`].
    pub(super) fn may_transpose(&self) -> bool {
        Tile::from_bits(self.used_bits).flip().contains(Flip::DIAGONAL)
    }

    /// The bits of each [`Tile`] in a row of a layer that is not endless.
    pub(crate) fn get_row(&self, row: u32) -> &[u32] {
        let column_count = self.range.end.x as usize;
        &self.cells[row as usize * column_count..][..column_count]
    }

    /// The chunks of an endless layer that overlap `cells`. Gaps between them cost nothing.
    pub(super) fn chunks_overlapping(&self, cells: CellRange) -> impl Iterator<Item = Block> {
        let range = cells.to_blocks(Vec2::splat(CHUNK_SIDE));
        let mut next_key = [range.start.y, range.start.x];
        std::iter::from_fn(move || {
            loop {
                let (&[row, column], &first_index) =
                    self.chunks.as_ref()?.range(next_key..).next()?;
                if row >= range.end.y {
                    return None;
                } else if range.along(0).contains(&column) {
                    next_key = [row, column + 1];
                    return Some(Block { cells: to_chunk_cells([row, column]), first_index });
                }
                next_key = [row + i64::from(column >= range.start.x), range.start.x];
            }
        })
    }

    fn read(&self, cell: Vec2<i64>) -> Tile {
        self.find_index(cell).map_or(Tile::EMPTY, |index| Tile::from_bits(self.cells[index]))
    }

    fn write(&mut self, cell: Vec2<i64>, tile: Tile) -> Result<()> {
        if self.is_endless() {
            self.write_row(cell.into(), &[tile]);
        } else {
            let outside = Error::CellOutside { cell: cell.into(), size: self.size() };
            self.store(self.find_index(cell).ok_or(outside)?, tile);
            self.versions.record_change(cell);
        }
        Ok(())
    }

    fn store(&mut self, index: usize, tile: Tile) {
        self.cells[index] = tile.to_bits();
        self.used_range = extend_range(self.used_range, tile.to_bits());
        self.used_bits |= tile.to_bits();
    }

    fn find_index(&self, cell: Vec2<i64>) -> Option<usize> {
        match &self.chunks {
            None => {
                self.range.contains(cell).then(|| (cell.y * self.range.end.x + cell.x) as usize)
            }
            Some(chunks) => Some(chunks.get(&to_chunk_key(cell))? + to_index_in_chunk(cell)),
        }
    }

    /// Adds the chunk that contains `cell`, and returns the cell's index.
    fn add_chunk(&mut self, cell: Vec2<i64>) -> usize {
        let (key, first_index) = (to_chunk_key(cell), self.cells.len());
        self.cells.resize(first_index + (CHUNK_SIDE * CHUNK_SIDE) as usize, 0);
        self.chunks.get_or_insert_default().insert(key, first_index);
        self.range = self.range.union(to_chunk_cells(key));
        first_index + to_index_in_chunk(cell)
    }
}

/// Layers are equal if they hold the same tiles and have the same properties.
impl PartialEq for TileLayer {
    fn eq(&self, other: &Self) -> bool {
        let properties = |layer: &Self| {
            let Self { offset, parallax, repeat, tint, blend, visible, .. } = *layer;
            (offset, parallax, repeat, tint, blend, visible, layer.span())
        };
        properties(self) == properties(other) && self.tiles().eq(other.tiles())
    }
}

impl std::fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TileLayer").field("span", &self.span()).finish_non_exhaustive()
    }
}

fn check_cell_count(size: [u32; 2]) -> Result<usize> {
    match u64::from(size[0]) * u64::from(size[1]) {
        cell_count @ ..=MAX_CELLS => Ok(cell_count as usize),
        _ => Err(Error::LayerTooLarge { size, limit: MAX_CELLS }),
    }
}

/// Extends a range of tile bits to include `bits`, unless that is an empty cell.
fn extend_range([min, max]: [u32; 2], bits: u32) -> [u32; 2] {
    [if bits == 0 { min } else { min.min(bits) }, max.max(bits)]
}

fn to_chunk_key(cell: Vec2<i64>) -> ChunkKey {
    cell.yx().map(|index| index.div_euclid(CHUNK_SIDE)).into()
}

fn to_chunk_cells(key: ChunkKey) -> CellRange {
    CellRange::new(Vec2::from(key).yx() * CHUNK_SIDE, Vec2::splat(CHUNK_SIDE))
}

fn to_index_in_chunk(cell: Vec2<i64>) -> usize {
    (cell.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + cell.x.rem_euclid(CHUNK_SIDE)) as usize
}
