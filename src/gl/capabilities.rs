//! The version, features and limits of a context.

use glow::HasContext;

use crate::encoding::{
    DATA_TEXTURE_WIDTH, MAX_TEXELS, MIN_SUBPIXEL_BITS, QuadInstance, texel_count,
};
use crate::{Error, Result};

/// A version that no context has.
const NEVER: (u32, u32) = (u32::MAX, 0);

/// The least `GL_MAX_ELEMENT_INDEX` that the specifications allow.
const GUARANTEED_MAX_INDEX: u32 = (1 << 24) - 1;

/// A finer grid would leave no margin for rounding errors.
const MAX_SUBPIXEL_BITS: i32 = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Capabilities {
    pub is_desktop: bool,
    /// The alpha test and stippling still apply there.
    pub is_compatibility_profile: bool,
    pub has_sample_mask: bool,
    pub has_clip_distances: bool,
    /// The host can disable the encoding of sRGB targets.
    pub has_srgb_control: bool,
    /// There are several viewports, each with fractional edges and a scissor test of its own.
    pub has_viewport_array: bool,
    /// Blending and the colour mask can be set for each draw buffer.
    pub has_indexed_enable: bool,
    /// Blend functions can be set for each draw buffer.
    pub has_indexed_blend: bool,
    pub has_clip_control: bool,
    pub has_dual_source: bool,
    /// `glTexStorage`, and the query of how many levels it made.
    pub has_texture_storage: bool,
    /// The steps per pixel to which corners are snapped. The rasteriser resolves half a step, which
    /// is the edge bias.
    pub subpixel_count: u32,
    /// Desktop GL with persistent mapping, and buffer textures as large as a data texture.
    pub has_buffer_storage: bool,
    /// Zero in a compatibility profile, where points depend on further state.
    pub max_point_side: f32,
    pub max_index: u32,
    pub max_texture_size: u32,
    pub max_layers: u32,
    pub max_viewport: [i32; 2],
}

impl Capabilities {
    pub unsafe fn query(gl: &glow::Context) -> Result<Self> {
        let is_desktop = !gl.version().is_embedded;
        let at_least = |desktop: (u32, u32), embedded: (u32, u32)| {
            (gl.version().major, gl.version().minor) >= if is_desktop { desktop } else { embedded }
        };
        let has_extension = |extension| gl.supported_extensions().contains(extension);
        // SAFETY: the context is current, and each buffer has space for every value of its parameter.
        unsafe {
            if !at_least((3, 3), (3, 0)) {
                return Err(Error::GlTooOld { found: gl.get_parameter_string(glow::VERSION) });
            }
            let subpixel_bits = gl.get_parameter_i32(glow::SUBPIXEL_BITS);
            let mut max_viewport = [0; 2];
            gl.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut max_viewport);
            let mut point_size_range = [0.0; 2];
            let parameter =
                if is_desktop { glow::POINT_SIZE_RANGE } else { glow::ALIASED_POINT_SIZE_RANGE };
            gl.get_parameter_f32_slice(parameter, &mut point_size_range);
            let is_compatibility_profile = is_desktop
                && gl.get_parameter_i32(glow::CONTEXT_PROFILE_MASK) as u32
                    & glow::CONTEXT_COMPATIBILITY_PROFILE_BIT
                    != 0;
            Ok(Self {
                is_desktop,
                is_compatibility_profile,
                has_sample_mask: at_least((3, 2), (3, 1)),
                has_clip_distances: is_desktop || has_extension("GL_EXT_clip_cull_distance"),
                has_srgb_control: is_desktop || has_extension("GL_EXT_sRGB_write_control"),
                has_viewport_array: at_least((4, 1), NEVER)
                    || has_extension("GL_ARB_viewport_array"),
                has_indexed_enable: at_least((3, 0), (3, 2)),
                has_indexed_blend: at_least((4, 0), (3, 2)),
                has_clip_control: at_least((4, 5), NEVER)
                    || has_extension("GL_ARB_clip_control")
                    || has_extension("GL_EXT_clip_control"),
                has_dual_source: is_desktop || has_extension("GL_EXT_blend_func_extended"),
                has_texture_storage: at_least((4, 3), (3, 0)),
                subpixel_count: 1
                    << (subpixel_bits.clamp(MIN_SUBPIXEL_BITS, MAX_SUBPIXEL_BITS) - 1),
                has_buffer_storage: (at_least((4, 4), NEVER)
                    || has_extension("GL_ARB_buffer_storage"))
                    && gl.get_parameter_i32(glow::MAX_TEXTURE_BUFFER_SIZE) as usize >= MAX_TEXELS,
                max_point_side: if is_compatibility_profile { 0.0 } else { point_size_range[1] },
                max_index: if at_least((4, 3), (3, 0)) {
                    (gl.get_parameter_i64(glow::MAX_ELEMENT_INDEX) as u32).max(GUARANTEED_MAX_INDEX)
                } else {
                    u32::MAX
                },
                max_texture_size: gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32,
                max_layers: gl.get_parameter_i32(glow::MAX_ARRAY_TEXTURE_LAYERS) as u32,
                max_viewport,
            })
        }
    }

    /// The most texels in a data texture.
    pub fn max_data_texels(&self) -> usize {
        MAX_TEXELS.min(DATA_TEXTURE_WIDTH * self.max_texture_size as usize)
    }

    pub fn check_data_texels(&self, texel_count: usize) -> Result<()> {
        super::check_limit("data texels (2 per quad)", texel_count, self.max_data_texels())
    }

    /// The most quads in a frame. Static batches count each time that they are drawn.
    pub fn max_quads(&self) -> usize {
        ((self.max_index - 3) as usize / 4 + 1).min(MAX_TEXELS / texel_count::<QuadInstance>())
    }

    /// GL silently clamps a viewport that is too large, which would distort the image.
    pub fn check_viewport(&self, [_, _, size @ ..]: [i32; 4]) -> Result<()> {
        std::iter::zip(size, self.max_viewport).try_for_each(|(side, limit)| {
            super::check_limit("pixels per side of a view", side as usize, limit as usize)
        })
    }
}
