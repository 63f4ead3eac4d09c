//! The contents of one cell.

use crate::Flip;
use crate::encoding::FlipFlags;

// From the lowest bit: the flip, the rotation in sixths of a turn, and the index plus one.
const FLIP_MASK: u32 = FlipFlags::all().bits();
const ROTATION_SHIFT: u32 = 3;
const ROTATION_MASK: u32 = 0b111 << ROTATION_SHIFT;
const INDEX_SHIFT: u32 = 6;

/// What is in a cell: nothing, or one of a [`TileMap`](super::TileMap)'s tiles, perhaps flipped.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(u32);

impl Tile {
    pub(super) const FLIP_BITS: u32 = FLIP_MASK.count_ones();

    /// An empty cell.
    pub const EMPTY: Self = Self(0);

    /// The map's tile with this index.
    #[inline]
    pub const fn new(index: u32) -> Self {
        // Saturating keeps an out-of-range index from wrapping around to a valid tile.
        Self(
            index.saturating_add(1).saturating_mul(1 << INDEX_SHIFT) & !(FLIP_MASK | ROTATION_MASK),
        )
    }

    /// This tile with `flip` replacing any it had.
    #[inline]
    #[must_use]
    pub const fn flipped(self, flip: Flip) -> Self {
        self.with_bits(FLIP_MASK, flip.to_flags().bits())
    }

    /// This tile rotated clockwise about its centre by steps of 60 degrees, after any flip. Only a
    /// hexagonal grid draws it so.
    #[inline]
    #[must_use]
    #[doc(alias = "rotated")]
    pub const fn turned(self, sixths: u32) -> Self {
        self.with_bits(ROTATION_MASK, (sixths % 6) << ROTATION_SHIFT)
    }

    /// The tile's index, or `None` for an empty cell.
    #[inline]
    pub const fn index(self) -> Option<u32> {
        (self.0 >> INDEX_SHIFT).checked_sub(1)
    }

    /// How the tile is mirrored.
    #[inline]
    pub const fn flip(self) -> Flip {
        Flip::from_flags(FlipFlags::from_bits_truncate(self.0))
    }

    /// How far the tile is rotated, in steps of 60 degrees.
    #[inline]
    pub const fn turns(self) -> u32 {
        (self.0 & ROTATION_MASK) >> ROTATION_SHIFT
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    pub(super) const fn to_bits(self) -> u32 {
        self.0
    }

    /// An index into a table that has every flip of no tile, and then of each tile from `first_index`.
    #[inline]
    pub(super) const fn to_table_key(self, first_index: u32) -> u32 {
        (self.0 >> INDEX_SHIFT).saturating_sub(first_index) << Self::FLIP_BITS | self.0 & FLIP_MASK
    }

    #[inline]
    const fn with_bits(self, mask: u32, bits: u32) -> Self {
        if self.0 == 0 { self } else { Self(self.0 & !mask | bits) }
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.index() {
            None => f.write_str("Tile::EMPTY"),
            Some(index) => write!(f, "Tile({index}, {:?}, {} turns)", self.flip(), self.turns()),
        }
    }
}
