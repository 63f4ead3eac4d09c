//! The chain of clips and masks whose coverages multiply a scope's fragments.

use bytemuck::{Pod, Zeroable};

/// Aux data: one node in a linked list of the clips that are not axis-aligned rectangles. GLSL twin:
/// `od_ClipNode`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ClipNode {
    /// The columns of the matrix from the canvas to the clip's own coordinates.
    pub axes: [[f32; 2]; 2],
    pub translation: [f32; 2],
    pub flags: ClipFlags,
    /// The aux index of the enclosing node, or 0 for none.
    pub next: u32,
}

bitflags::bitflags! {
    /// What a [`ClipNode`] keeps. Without any flag, that is the unit square.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub(crate) struct ClipFlags: u32 {
        /// A [`ShapeData`](super::ShapeData) follows.
        const SHAPE = 1;
        /// An [`ImageMask`] follows.
        const IMAGE = 1 << 1;
        /// A [`PathMask`] follows.
        const PATH = 1 << 2;
        /// The coverage is complemented.
        const INVERTED = 1 << 3;
        /// The shape is evaluated at the pixel's exact centre, without the edge bias.
        const UNBIASED = 1 << 4;
    }
}

/// Aux data: a sprite whose alpha is the coverage. The node's coordinates are its texels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ImageMask {
    pub slot: u32,
    pub padding: [u32; 3],
    pub size: [f32; 2],
    pub opacity: f32,
    pub trailing_padding: u32,
}

/// Aux data: a grid of a path's tiles. The node's coordinates, divided by w, are pixels from the
/// grid's top left.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PathMask {
    /// Columns and rows.
    pub size: [u32; 2],
    /// The aux index of a table with one `u32` per tile, in row-major order: the aux index of a
    /// [`PathTile`](super::PathTile), or 0 for an empty tile.
    pub table: u32,
    pub padding: u32,
    /// w as a function of the canvas: the factors of x and y, and a constant.
    pub w_coefficients: [f32; 3],
    pub trailing_padding: u32,
}
