//! Quads with explicit vertices, for shapes and for the pieces of split sprites.

use bytemuck::{Pod, Zeroable};

use super::{SourceRef, Style};

/// A [`QuadInstance`](super::QuadInstance) of [`QuadKind::VERTICES`](super::QuadKind::VERTICES).
/// GLSL twin: `od_fetch_vertex`.
///
/// Vertices are in triangle-strip order: 0, 1, 2 and then 2, 1, 3.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct VertexQuadInstance {
    /// RGBA8 with straight alpha, one for each vertex.
    pub colors: [u32; 4],
    /// The position of the source within the image being drawn, which an effect can read.
    pub texel_offset: [u16; 2],
    /// The aux index of four [`QuadVertex`] values.
    pub first_vertex: u32,
    pub source: SourceRef,
    pub style: Style,
}

/// Aux data: one corner of a [`VertexQuadInstance`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct QuadVertex {
    /// Relative to the scope's origin.
    pub position: [f32; 2],
    /// In texels from the source's top left.
    pub texel: [f32; 2],
}
