//! The transform, clip and parameters that a run of quads shares.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::SourceRef;
use crate::math::Vec2;

/// Aux data: one scope. GLSL twin: `od_Scope`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ScopeData {
    /// The columns of the matrix from scope coordinates to the canvas.
    pub axes: [[f32; 2]; 2],
    pub translation: [f32; 2],
    pub z: f32,
    pub links: ScopeLinks,
    /// The least and the greatest corner of the axis-aligned clip, on the canvas.
    pub clip_rect: [[f32; 2]; 2],
    pub effect_params: [f32; 4],
}

/// Further aux data that a scope has.
///
/// | Bits | Field |
/// |---|---|
/// | 0-23 | The aux index of the innermost [`ClipNode`](super::ClipNode), or 0 for none |
/// | 24 | Whether a [`TexelGrid`] follows the scope |
/// | 25 | Whether a [`ScopeShading`] follows both |
/// | 26-31 | Unused |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ScopeLinks(u32);

impl ScopeLinks {
    pub const NONE: Self = Self(0);
    pub(super) const CLIP_MASK: u32 = SourceRef::INDEX_MASK;
    pub(super) const HAS_TEXEL_GRID: u32 = Self::CLIP_MASK + 1;
    pub(super) const HAS_SHADING: u32 = Self::HAS_TEXEL_GRID << 1;

    #[inline]
    pub const fn new(clip_chain: u32, has_texel_grid: bool) -> Self {
        Self(clip_chain & Self::CLIP_MASK | if has_texel_grid { Self::HAS_TEXEL_GRID } else { 0 })
    }

    #[inline]
    pub const fn with_shading(self, has_shading: bool) -> Self {
        Self(self.0 & !Self::HAS_SHADING | if has_shading { Self::HAS_SHADING } else { 0 })
    }

    #[inline]
    pub const fn has_shading(self) -> bool {
        self.0 & Self::HAS_SHADING != 0
    }
}

/// Aux data: how the quads of a scope are shaded and animated. A scope without one has
/// [`NONE`](Self::NONE). GLSL twin: `od_ScopeShading`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ScopeShading {
    /// The aux index of the material's data, or 0 for none.
    pub material: u32,
    /// The aux index of the light set, or 0 for unlit quads.
    pub lights: u32,
    /// The time at which animated instances are evaluated.
    pub time: [u32; 2],
}

impl ScopeShading {
    pub const NONE: Self = Self { material: 0, lights: 0, time: [0; 2] };
}

/// Aux data: an exact map from canvas pixels to a scope's coordinates, in fixed point. The centre of
/// pixel `p` is at `p * step + offset`, modulo 2<sup>32</sup>. GLSL twin: `od_TexelGrid`.
///
/// Both stages evaluate it in integer arithmetic, so a pixel shows the same texel whichever quad
/// covers it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TexelGrid {
    step: [u32; 2],
    offset: [u32; 2],
}

impl TexelGrid {
    /// The remaining ten bits hold a signed position within a baked chunk.
    pub const FRACTION_BITS: u32 = 22;
    /// The pixels per texel for which `step` is neither too large nor too coarse.
    pub const SCALES: RangeInclusive<f64> = 1.0 / 64.0..=16.0;

    /// A [`PixelMapping`] for each axis, modulo 2<sup>32</sup>.
    pub fn new(scale: Vec2<f64>, translation: Vec2<f64>, view_size: Vec2<f64>) -> Self {
        let axes =
            [0, 1].map(|axis| PixelMapping::new(scale[axis], translation[axis], view_size[axis]));
        Self {
            step: axes.map(|axis| axis.step as u32),
            offset: axes.map(|axis| axis.offset as u32),
        }
    }
}

/// One axis of a [`TexelGrid`], without overflow.
#[derive(Clone, Copy)]
pub(crate) struct PixelMapping {
    pub step: i128,
    pub offset: i128,
}

impl PixelMapping {
    /// A pixel is sampled this fraction of a pixel past its centre, like one of an edge-biased quad.
    const BIAS_DIVISOR: i128 = 128;

    /// The inverse of `scale * point + translation`. The rounding error of `step` accumulates from the
    /// middle of a view of `view_length`.
    pub fn new(scale: f64, translation: f64, view_length: f64) -> Self {
        let to_fixed =
            |value: f64| (value * f64::from(1 << TexelGrid::FRACTION_BITS)).round() as i128;
        let (anchor, step) = ((view_length / 2.0).floor(), to_fixed(scale.recip()));
        let at_anchor = to_fixed((anchor + 0.5 - translation) / scale);
        Self {
            step,
            offset: at_anchor.wrapping_add(step / Self::BIAS_DIVISOR - anchor as i128 * step),
        }
    }
}
