//! A texture of the host's, drawn as sprites.

use super::RawTexture;

/// A `GL_TEXTURE_2D` that the host owns, such as a render target or a video frame.
///
/// Its sprite comes from [`Atlas::add_host_texture`](crate::Atlas::add_host_texture). Only its base
/// level is read. Its own filters and wrapping are neither used nor changed.
///
/// ```
/// # use onedraw::{HostTexture, glow};
/// # let name_from_gl_gen_textures = 7;
/// let name = std::num::NonZeroU32::new(name_from_gl_gen_textures).unwrap();
/// let video = HostTexture::uploaded(glow::NativeTexture(name));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(all(target_arch = "wasm32", target_os = "unknown")), derive(Copy))]
pub struct HostTexture {
    pub(super) texture: RawTexture,
    pub(super) has_straight_alpha: bool,
    pub(super) is_bottom_row_first: bool,
    pub(super) is_srgb: bool,
}

impl HostTexture {
    /// A texture that was filled from an image: top row first, straight alpha.
    pub fn uploaded(texture: RawTexture) -> Self {
        Self { texture, has_straight_alpha: true, is_bottom_row_first: false, is_srgb: false }
    }

    /// A texture that was drawn to as a window is: bottom row first, premultiplied alpha.
    pub fn rendered(texture: RawTexture) -> Self {
        Self { texture, has_straight_alpha: false, is_bottom_row_first: true, is_srgb: false }
    }

    /// Declares whether its colours are already multiplied by alpha.
    #[must_use]
    pub fn premultiplied(self, premultiplied: bool) -> Self {
        Self { has_straight_alpha: !premultiplied, ..self }
    }

    /// Declares that sampling it returns linear light, as an sRGB format does, which must be encoded again.
    /// If it is premultiplied, that is assumed to have been done in linear light.
    #[must_use]
    pub fn srgb(self) -> Self {
        Self { is_srgb: true, ..self }
    }
}
