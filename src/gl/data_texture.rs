//! An integer texture that the vertex shader reads as a flat array of texels. It is a texture
//! because ES 3.0 has no other large storage that a shader can index.

use bytemuck::Pod;
use glow::{HasContext, PixelUnpackData};

use super::capabilities::Capabilities;
use super::storage::{Texture, TextureFormat, capacities_to_try};
use crate::encoding::{DATA_TEXTURE_WIDTH as WIDTH, Texel};
use crate::shrink::ShrinkPolicy;
use crate::{Error, Result};

const FORMAT: TextureFormat = TextureFormat {
    target: glow::TEXTURE_2D,
    filter: glow::NEAREST,
    internal_format: glow::RGBA32UI,
    pixel_format: glow::RGBA_INTEGER,
    pixel_type: glow::UNSIGNED_INT,
};

#[derive(Default)]
pub(super) struct DataTexture {
    texture: Texture,
    /// In texels.
    capacity: usize,
    shrink_policy: ShrinkPolicy,
}

impl DataTexture {
    /// Binds the texture to the active unit, with capacity for `texel_count` texels. Returns whether
    /// it was reallocated, which discards its contents. An error changes nothing.
    pub unsafe fn reserve_and_bind(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        texel_count: usize,
    ) -> Result<bool> {
        let max_texel_count = capabilities.max_data_texels();
        capabilities.check_data_texels(texel_count)?;
        let must_grow = texel_count > self.capacity;
        let new_capacity =
            self.shrink_policy.find_new_capacity(texel_count, self.capacity, size_of::<Texel>());
        // SAFETY: the context is current, and each size is within its limit.
        unsafe {
            self.texture.bind(gl, &FORMAT);
            let Some(min_count) = new_capacity else {
                return Ok(false);
            };
            for row_count in capacities_to_try(min_count.div_ceil(WIDTH), max_texel_count / WIDTH) {
                if self.texture.reallocate(gl, capabilities, &FORMAT, [WIDTH, row_count, 1])? {
                    self.capacity = row_count * WIDTH;
                    return Ok(true);
                }
            }
        }
        let bytes = (texel_count.next_multiple_of(WIDTH) * size_of::<Texel>()) as u64;
        if must_grow {
            Err(Error::GlOutOfMemory { what: "the frame's records", bytes })
        } else {
            Ok(false)
        }
    }

    /// Writes `values` from texel `offset` on, in at most three calls, and returns their size in
    /// bytes. This texture must be bound, with capacity for them.
    pub unsafe fn write<T: Pod>(
        &self,
        gl: &glow::Context,
        mut offset: usize,
        values: &[T],
    ) -> usize {
        let mut texels: &[Texel] = bytemuck::cast_slice(values);
        while !texels.is_empty() {
            let (x, y) = (offset % WIDTH, offset / WIDTH);
            let width = texels.len().min(WIDTH - x);
            let height = if width == WIDTH { texels.len() / WIDTH } else { 1 };
            let block;
            (block, texels) = texels.split_at(width * height);
            // SAFETY: the context is current and unpacks tight rows, and the block fills the rectangle.
            unsafe {
                gl.tex_sub_image_2d(
                    FORMAT.target,
                    0,
                    x as i32,
                    y as i32,
                    width as i32,
                    height as i32,
                    FORMAT.pixel_format,
                    FORMAT.pixel_type,
                    PixelUnpackData::Slice(Some(bytemuck::cast_slice(block))),
                );
            }
            offset += block.len();
        }
        size_of_val(values)
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current.
        unsafe { self.texture.delete(gl) }
    }
}
