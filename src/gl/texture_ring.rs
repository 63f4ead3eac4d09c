//! Streams frames through data textures in rotation, which every context can do.
//!
//! Writing to a texture that a queued draw still reads makes a driver wait or copy the texture.

use super::capabilities::Capabilities;
use super::data_texture::DataTexture;
use crate::Result;
use crate::encoding::Texel;

/// Drivers queue up to three frames.
const TEXTURE_COUNT: usize = 4;

#[derive(Default)]
pub(super) struct TextureRing {
    textures: [DataTexture; TEXTURE_COUNT],
    current: usize,
}

impl TextureRing {
    /// Writes each of `parts` at its texel offset, and binds their texture to the active unit.
    pub unsafe fn write(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        parts: [(usize, &[Texel]); 3],
    ) -> Result<()> {
        let texel_count = parts[2].0 + parts[2].1.len();
        let next = (self.current + 1) % TEXTURE_COUNT;
        // SAFETY: the context is current, and the bound texture has capacity for all parts.
        unsafe {
            match self.textures[next].reserve_and_bind(gl, capabilities, texel_count) {
                Ok(_) => self.current = next,
                // Short of memory, it is better to reuse the previous frame's texture.
                Err(_) => drop(self.textures[self.current].reserve_and_bind(
                    gl,
                    capabilities,
                    texel_count,
                )?),
            }
            for (offset, texels) in parts {
                self.textures[self.current].write(gl, offset, texels);
            }
        }
        Ok(())
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current.
        self.textures.iter_mut().for_each(|texture| unsafe { texture.delete(gl) });
    }
}
