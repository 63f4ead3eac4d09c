//! Allocating textures and buffers, and detecting that GL is out of memory.
//!
//! `glGetError` would detect it, but would also consume errors of the host's. So the new object is
//! queried instead.

use glow::{HasContext, PixelUnpackData};

use super::capabilities::Capabilities;
use crate::{Error, Result};

/// The capacities to try for `needed`: the next power of two, so that growth is rare, then `needed`.
pub(super) fn capacities_to_try(needed: usize, limit: usize) -> impl Iterator<Item = usize> {
    let rounded = needed.next_power_of_two().min(limit);
    std::iter::once(rounded).chain((needed < rounded).then_some(needed))
}

/// Describes a texture with no mipmaps.
pub(super) struct TextureFormat {
    pub target: u32,
    pub filter: u32,
    pub internal_format: u32,
    pub pixel_format: u32,
    pub pixel_type: u32,
}

#[derive(Default)]
pub(super) struct Texture(Option<glow::Texture>);

impl Texture {
    pub unsafe fn bind(&self, gl: &glow::Context, format: &TextureFormat) {
        // SAFETY: the context is current, and owns the texture.
        unsafe { gl.bind_texture(format.target, self.0) }
    }

    /// Makes this 2D texture the colour buffer of the bound framebuffer.
    pub unsafe fn attach(&self, gl: &glow::Context) {
        use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, TEXTURE_2D};
        // SAFETY: the context is current, and owns the texture.
        unsafe { gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, self.0, 0) }
    }

    /// Replaces this texture with an uninitialised one of `size`, and binds it. If GL is out of
    /// memory, it keeps and binds the old texture and returns `false`.
    pub unsafe fn reallocate(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        format: &TextureFormat,
        size: [usize; 3],
    ) -> Result<bool> {
        // SAFETY: the context is current, and the parameters are those of the texture just bound.
        unsafe {
            let mut other = Self(Some(gl.create_texture().map_err(Error::GlObject)?));
            other.bind(gl, format);
            for (parameter, value) in sampler_parameters(format.filter) {
                gl.tex_parameter_i32(format.target, parameter, value as i32);
            }
            gl.tex_parameter_i32(format.target, glow::TEXTURE_MAX_LEVEL, 0);
            let is_allocated =
                allocate_storage(gl, capabilities, format, size.map(|side| side as i32));
            if is_allocated {
                std::mem::swap(self, &mut other);
            }
            other.delete(gl);
            self.bind(gl, format);
            Ok(is_allocated)
        }
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        if let Some(texture) = self.0.take() {
            // SAFETY: the context is current, and owns the texture.
            unsafe { gl.delete_texture(texture) };
        }
    }
}

/// Allocates storage for the new texture that is bound, and returns whether that succeeded.
unsafe fn allocate_storage(
    gl: &glow::Context,
    capabilities: &Capabilities,
    &TextureFormat { target, internal_format, pixel_format, pixel_type, .. }: &TextureFormat,
    [width, height, layers]: [i32; 3],
) -> bool {
    let is_array = target == glow::TEXTURE_2D_ARRAY;
    // SAFETY: the context is current and has these functions, and no client memory is read.
    unsafe {
        if capabilities.has_texture_storage {
            if is_array {
                gl.tex_storage_3d(target, 1, internal_format, width, height, layers);
            } else {
                gl.tex_storage_2d(target, 1, internal_format, width, height);
            }
            // In a browser glow reads TEXTURE_IMMUTABLE_FORMAT, a boolean, as 0.
            return gl.get_tex_parameter_i32(target, glow::TEXTURE_IMMUTABLE_LEVELS) != 0;
        }
        let (format, data) = (internal_format as i32, PixelUnpackData::Slice(None));
        if is_array {
            gl.tex_image_3d(
                target,
                0,
                format,
                width,
                height,
                layers,
                0,
                pixel_format,
                pixel_type,
                data,
            );
        } else {
            gl.tex_image_2d(target, 0, format, width, height, 0, pixel_format, pixel_type, data);
        }
        gl.get_tex_level_parameter_i32(target, 0, glow::TEXTURE_WIDTH) != 0
    }
}

/// The parameters of a texture or sampler that has `filter`, clamps, and uses no mipmaps.
pub(super) fn sampler_parameters(filter: u32) -> [(u32, u32); 4] {
    [
        (glow::TEXTURE_MIN_FILTER, filter),
        (glow::TEXTURE_MAG_FILTER, filter),
        (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
        (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
    ]
}
