//! The tiles of one chunk, and compositing them into its image.

use std::ops::Range;

use super::BAKED_CHUNK_SIDE;
use crate::atlas::texel::{Rgba, blend_row_over, is_opaque};
use crate::batch::tiles::{BAKED_CELL_SIDES, TileStack};
use crate::encoding::FlipFlags;
use crate::math::Vec2;
use crate::{Atlas, Flip, Region, Tile};

/// A chunk is baked if that replaces at least this many tiles, in total and per quad that it takes.
const MIN_TILE_COUNT: usize = 32;
const MIN_TILES_PER_QUAD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellKind {
    Empty,
    Bakeable,
    /// It has a tile that must be drawn on its own, such as an animated one.
    Unbakeable,
}

/// The atlas slot and flip of a bakeable tile. Zero is no tile, since slot 0 is the white texel.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct TileKey(u32);

impl TileKey {
    const NONE: Self = Self(0);
    const SLOT_SHIFT: u32 = FlipFlags::all().bits().count_ones();

    /// `None` unless the tile is a static, unfiltered, single-piece sprite that exactly fills its cell
    /// and has no normal map.
    #[inline]
    fn new(atlas: &Atlas, stack: TileStack<'_>, tile: Tile) -> Option<Self> {
        let sprite = stack.get_static_sprite(tile)?;
        let fills_cell =
            tile.flip().orient(sprite.extent()) == Vec2::from(stack.map.cell_size()).cast();
        (fills_cell
            && sprite.flags().is_empty()
            && atlas.contains(sprite)
            && !atlas.has_normal_map(sprite))
        .then_some(Self(sprite.slot() << Self::SLOT_SHIFT | tile.flip().to_flags().bits()))
    }

    pub fn slot(self) -> u32 {
        self.0 >> Self::SLOT_SHIFT
    }

    pub fn flip(self) -> Flip {
        Flip::from_flags(FlipFlags::from_bits_truncate(self.0))
    }
}

/// A snapshot of a chunk's cells. Cell coordinates count from the chunk's first cell.
#[derive(Default, PartialEq)]
pub(super) struct ChunkContents {
    pub cell_size: Vec2<u32>,
    column_count: u32,
    layer_count: usize,
    /// For each cell, row by row, the key of each layer. An unbakeable cell has none.
    tile_keys: Vec<TileKey>,
    /// The cells that are not empty, as rectangles of one kind. A hole in the baked image thus has
    /// exactly the edges of the tile that fills it, and costs no fill.
    pub parts: Vec<(Region, CellKind)>,
    /// The bounding rectangle of `parts`.
    pub occupied: Region,
}

impl ChunkContents {
    pub fn reserve(&mut self, cell_count: usize, key_count: usize) {
        self.tile_keys.reserve(key_count.saturating_sub(self.tile_keys.len()));
        self.parts.reserve(cell_count.saturating_sub(self.parts.len()));
    }

    /// Replaces the snapshot with `cells` of `stack`. `kinds` is scratch space.
    pub fn scan(
        &mut self,
        atlas: &Atlas,
        stack: TileStack<'_>,
        cells: Region,
        kinds: &mut Vec<CellKind>,
    ) {
        let (cell_count, layer_count) = (cells.area() as usize, stack.layers.len());
        (self.cell_size, self.column_count) = (stack.map.cell_size().into(), cells.width);
        self.layer_count = layer_count;
        kinds.clear();
        kinds.resize(cell_count, CellKind::Empty);
        self.tile_keys.clear();
        self.tile_keys.resize(cell_count * layer_count, TileKey::NONE);
        for (layer_index, layer) in stack.layers.iter().enumerate() {
            let Some(in_layer) = cells.intersection(Region::whole(layer.size())) else { continue };
            for row in 0..in_layer.height {
                let tiles = &layer.get_row(in_layer.y + row)
                    [in_layer.x as usize..in_layer.right() as usize];
                for (&bits, cell) in tiles.iter().zip((row * cells.width) as usize..) {
                    let tile = Tile::from_bits(bits);
                    if tile == Tile::EMPTY || kinds[cell] == CellKind::Unbakeable {
                        continue;
                    }
                    let key = TileKey::new(atlas, stack, tile);
                    let keys = &mut self.tile_keys[cell * layer_count..][..layer_count];
                    match key {
                        Some(key) => keys[layer_index] = key,
                        None => keys.fill(TileKey::NONE),
                    }
                    kinds[cell] = key.map_or(CellKind::Unbakeable, |_| CellKind::Bakeable);
                }
            }
        }
        self.merge_parts(kinds);
        self.occupied =
            self.parts.iter().map(|part| part.0).reduce(Region::union).unwrap_or_default();
    }

    /// Greedy meshing: each part is made as wide as possible, and then as tall.
    fn merge_parts(&mut self, kinds: &mut [CellKind]) {
        let column_count = self.column_count as usize;
        self.parts.clear();
        for start in 0..kinds.len() {
            let kind = kinds[start];
            if kind == CellKind::Empty {
                continue;
            }
            let (x, y) = (start % column_count, start / column_count);
            let width = kinds[start..][..column_count - x]
                .iter()
                .take_while(|&&other| other == kind)
                .count();
            let rows = kinds[start..].chunks_mut(column_count).map(|row| &mut row[..width]);
            let rows = rows.take_while(|row| row.iter().all(|&other| other == kind));
            let height = rows.map(|row| row.fill(CellKind::Empty)).count();
            self.parts.push(([x, y, width, height].map(|count| count as u32).into(), kind));
        }
    }

    pub fn cell_count(&self) -> usize {
        self.tile_keys.len() / self.layer_count
    }

    pub fn is_worth_baking(&self) -> bool {
        let tile_count = self.tile_keys.iter().filter(|&&key| key != TileKey::NONE).count();
        let quad_count = self.parts.iter().filter(|part| part.1 == CellKind::Bakeable).count();
        tile_count >= MIN_TILE_COUNT.max(MIN_TILES_PER_QUAD * quad_count)
    }

    /// Whether the slot of any tile has changed after the atlas's `revision`.
    pub fn has_changed_since(&self, atlas: &Atlas, revision: u64) -> bool {
        let mut keys = self.tile_keys.iter().filter(|&&key| key != TileKey::NONE);
        keys.any(|key| atlas.slot_revision(key.slot()) > revision)
    }

    /// Each cell of `part`, with its tiles from the bottom up.
    pub fn cells_in(
        &self,
        part: Region,
    ) -> impl Iterator<Item = (Vec2<u32>, impl Iterator<Item = TileKey>)> {
        let cells = (part.y..part.bottom())
            .flat_map(move |y| (part.x..part.right()).map(move |x| Vec2::new(x, y)));
        cells.map(|cell| (cell, self.get_tiles((cell.y * self.column_count + cell.x) as usize)))
    }

    /// Composites those of `cells`, which count row by row, that are bakeable into `image`. The texels
    /// of other cells are never sampled.
    pub fn paint(&self, cells: Range<usize>, image: &mut [Rgba], atlas: &Atlas) {
        let Vec2 { x: width, y: height } = self.cell_size;
        let mut flipped_row = [[0; 4]; *BAKED_CELL_SIDES.end() as usize];
        for index in cells {
            let cell =
                Vec2::new(index as u32 % self.column_count, index as u32 / self.column_count);
            let start = (cell.y * height * BAKED_CHUNK_SIDE + cell.x * width) as usize;
            let hides = |tile: TileKey| {
                atlas.piece(tile.slot()).is_some_and(|piece| is_opaque(&piece.texels))
            };
            let upper_tiles = self.get_tiles(index).enumerate().skip(1);
            let hidden_count =
                upper_tiles.filter(|&(_, tile)| hides(tile)).last().map_or(0, |top| top.0);
            for (depth, tile) in self.get_tiles(index).skip(hidden_count).enumerate() {
                let Some(piece) = atlas.piece(tile.slot()) else { continue };
                let (flip, source_size) = (tile.flip(), tile.flip().orient(self.cell_size));
                for (target, y) in
                    image[start..].chunks_mut(BAKED_CHUNK_SIDE as usize).zip(0..height)
                {
                    let row = if flip == Flip::NONE {
                        &piece.texels[(y * width) as usize..][..width as usize]
                    } else {
                        for (texel, x) in flipped_row.iter_mut().zip(0..width) {
                            *texel = piece.texels[flip.source_index(Vec2::new(x, y), source_size)];
                        }
                        &flipped_row[..width as usize]
                    };
                    if depth == 0 {
                        target[..row.len()].copy_from_slice(row);
                    } else {
                        blend_row_over(row, target);
                    }
                }
            }
        }
    }

    fn get_tiles(&self, cell_index: usize) -> impl Iterator<Item = TileKey> {
        let keys = &self.tile_keys[cell_index * self.layer_count..][..self.layer_count];
        keys.iter().copied().filter(|&key| key != TileKey::NONE)
    }
}
