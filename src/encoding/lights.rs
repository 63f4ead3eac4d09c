//! The lights that shade a scope's quads. The GLSL twins are in `shaders/lights.glsl`.
//!
//! A light set is, in consecutive aux data: a [`LightSetHeader`]; for each 128 lights, a bitmask of
//! them for each column of a grid and then for each row; and a [`LightData`] for each light. A tile's
//! light list is the intersection of its column's mask and its row's.
//!
//! *Light space* has the units and axes of the caller's lights, with the grid's corner as its origin.

use bytemuck::{Pod, Zeroable};

/// The number of the grid's columns, and of its rows.
pub(crate) const LIGHT_GRID_SIDE: usize = 64;

/// A *pseudo-angle* measures a direction along the perimeter of the square from (-1, -1) to (1, 1),
/// clockwise from (1, -1). This is one full turn.
pub(crate) const PSEUDO_ANGLE_TURN: u32 = 8;

/// Set above the aux index in [`ScopeShading::lights`](super::ScopeShading::lights) if the scope's
/// quads receive no shadows.
pub(crate) const IGNORES_SHADOWS: u32 = super::MAX_TEXELS as u32;

/// Aux data: the start of a light set.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightSetHeader {
    /// The columns of the matrix from the canvas to light space.
    pub axes: [[f32; 2]; 2],
    pub translation: [f32; 2],
    pub tiles_per_unit: [f32; 2],
    pub ambient: [f32; 3],
    /// The number of lights, divided by 128 and rounded up.
    pub mask_texel_count: u32,
    /// Half the angle over which shadows are filtered, in radians.
    pub filter_radius: f32,
    pub depth_bias: f32,
    pub padding: [u32; 2],
}

/// Aux data: one light.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LightData {
    pub position: [f32; 2],
    pub inverse_radius: f32,
    pub inverse_height: f32,
    pub color: [f32; 3],
    /// The aux index of the shadow map's first [`ShadowSpan`].
    pub shadow_map: u32,
    /// For a unit vector `v` from the light, `dot(v, cone_axis) + cone_offset` is 0 at the cone's
    /// edge, and 1 where it has full brightness.
    pub cone_axis: [f32; 2],
    pub cone_offset: f32,
    /// Zero if nothing casts a shadow.
    pub span_count: u32,
}

/// Aux data: a range of pseudo-angles in which one segment, or none, is nearest to a light. A 1D
/// shadow map is the spans of one turn, in order.
///
/// Depth is the Chebyshev distance. Along a segment, its reciprocal is linear in the pseudo-angle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShadowSpan {
    pub end: f32,
    /// At `end`. Zero where there is no segment.
    pub inverse_depth: f32,
    pub slope: f32,
    /// A lookup table that shares the spans' texels. With the turn divided into as many buckets as
    /// there are spans, this is the first span that reaches into the bucket of this span's index.
    pub bucket_start: u32,
}
