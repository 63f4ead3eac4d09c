//! Shapes that the fragment shader evaluates as signed distance functions, and the tiles of paths.

use bytemuck::{Pod, Zeroable};

use super::{FlipFlags, SourceRect, SourceRef, Style};

/// The side of a path's tiles, in pixels. Tiles are aligned to multiples of it.
pub(crate) const PATH_TILE_SIZE: u32 = 16;
/// The fixed-point steps along a tile's side.
pub(crate) const PATH_TILE_STEPS: u32 = 1 << 15;

/// The flip bits of a rounded rectangle's or a line's [`Style`], which has no image to flip.
impl FlipFlags {
    pub const SHAPE_IS_ALIASED: Self = Self::X;
    pub const LINE_HAS_ROUND_CAPS: Self = Self::Y;
}

bitflags::bitflags! {
    /// How the coverage of a shape or of a path's tile is computed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
    #[repr(transparent)]
    pub(crate) struct CoverageFlags: u32 {
        /// Coverage is 0 or 1, sampled at the pixel's centre.
        const ALIASED = 1;
        const ELLIPSE = 1 << 1;
        const EVEN_ODD = 1 << 2;
    }
}

/// Aux data: a shape that is centred on the origin. GLSL twin: `od_Shape`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeData {
    pub half_size: [f32; 2],
    /// Of a rectangle's corners. At most the lesser half size.
    pub radius: f32,
    pub flags: CoverageFlags,
    /// Of the outline, or 0 for a filled shape.
    pub thickness: f32,
    /// How far the transition extends on each side of the edge.
    pub blur: f32,
    pub padding: [u32; 2],
}

/// Aux data: the source of a [`QuadKind::STYLED_SHAPE`](super::QuadKind::STYLED_SHAPE).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeSource {
    pub rect: SourceRect,
    pub shape: ShapeData,
}

/// A [`QuadInstance`](super::QuadInstance) of [`QuadKind::PATH_TILE`](super::QuadKind::PATH_TILE).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PathTileInstance {
    /// Whole pixels on the canvas: the scope's transform does not apply. Only a tile without lines
    /// may be wider than [`PATH_TILE_SIZE`].
    pub position: [f32; 2],
    pub size: [f32; 2],
    pub tint: u32,
    /// The aux index of a [`PathTile`].
    pub tile: u32,
    pub source: SourceRef,
    pub style: Style,
}

/// Aux data: the part of a path within one tile. Its [`PathLine`]s follow it, two per texel. GLSL
/// twin: `od_compute_tile_coverage`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PathTile {
    /// The range of aux indices that holds the lines.
    pub lines_start: u32,
    pub lines_end: u32,
    /// The winding number at the tile's top left corner.
    pub backdrop: i32,
    /// [`CoverageFlags`].
    pub flags: u16,
    /// The alpha of a fill that abuts another, from 0 to 255, or else 0. Its edge coverage is then
    /// raised so that the two together hide as much of the background as either does alone.
    pub seam_alpha: u16,
}

/// A directed line within a tile, in [`PATH_TILE_STEPS`]. An x of 0 marks an end where the path
/// crosses the tile's left edge. The zeroed line has no effect.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PathLine {
    pub from: [u16; 2],
    pub to: [u16; 2],
}
