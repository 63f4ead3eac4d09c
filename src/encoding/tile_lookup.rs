//! A tile layer that is one quad, in which the fragment shader looks up each pixel's tile.

use bytemuck::{Pod, Zeroable};

use super::SourceRect;

/// Aux data: the source of a [`QuadKind::TILE_LOOKUP`](super::QuadKind::TILE_LOOKUP). GLSL twin:
/// `od_look_up_tile`.
///
/// A table of [`LookupTile`]s follows it, and then the cells, row by row. A cell has its
/// [`FlipFlags`](super::FlipFlags) in the lowest three bits, and its index in the table above them.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TileLookupSource {
    /// Its size is the quad's, so that `od_texel` counts pixels.
    pub rect: SourceRect,
    /// As in a [`TexelGrid`](super::TexelGrid), from the quad's first pixel to the first cell's
    /// texels. Each is at most the size of a cell: whole cells are left out of a longer step.
    pub step: [u32; 2],
    pub offset: [u32; 2],
    pub cell_size: [u16; 2],
    pub column_count: u32,
    /// 4 for cells of 16 bits, or 5 for cells of 32.
    pub cell_bits_log2: u32,
    /// The texels from the start of this struct to the cells.
    pub cells_offset: u32,
    pub texels_per_pixel: [f32; 2],
    /// 1 for an axis along which there is one cell for each pixel, because cells are smaller than
    /// pixels and the others were left out.
    pub is_decimated: [u16; 2],
    /// Non-zero if the sharp filter applies.
    pub is_smoothed: u32,
}

/// One entry of a [`TileLookupSource`]'s table. All zeros is no tile.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LookupTile {
    pub slot: u32,
    /// The sprite's size with its padding, and where its piece is within that.
    pub size: [u16; 2],
    pub offset: [u16; 2],
    pub padding: u32,
}
