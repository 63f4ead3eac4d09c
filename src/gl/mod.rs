//! The OpenGL back end. A [`Device`] applies an `AtlasDelta` and executes a `DrawList`, and knows
//! nothing of how either was made.
//!
//! Every `unsafe fn` here has the same precondition: the device's context is current.
#![allow(unsafe_code)]

mod blend;
mod capabilities;
mod data_texture;
mod device;
mod framebuffer;
mod host_state;
mod host_texture;
mod index_buffer;
mod mapped_ring;
mod page_array;
#[cfg_attr(all(target_arch = "wasm32", target_os = "unknown"), path = "web.rs")]
#[cfg_attr(not(all(target_arch = "wasm32", target_os = "unknown")), path = "native.rs")]
mod platform;
mod program;
mod program_cache;
mod retained;
mod shader_source;
mod state;
mod storage;
mod stream;
mod targets;
mod texture_ring;

pub(crate) use device::Device;
pub(crate) use framebuffer::Property;
pub use host_texture::HostTexture;
pub use platform::RawTexture;

use crate::{Error, Result};

/// A texture unit that a draw uses.
#[derive(Clone, Copy)]
struct TextureUnit {
    index: u32,
    target: u32,
    /// The parameter that queries what is bound to `target`.
    binding: u32,
}

impl TextureUnit {
    const PAGES: Self =
        Self { index: 0, target: glow::TEXTURE_2D_ARRAY, binding: glow::TEXTURE_BINDING_2D_ARRAY };
    const RETAINED: Self =
        Self { index: 1, target: glow::TEXTURE_2D, binding: glow::TEXTURE_BINDING_2D };
    const STREAM: Self = Self { index: 2, ..Self::RETAINED };
    const HOST_TEXTURE: Self = Self { index: 3, ..Self::RETAINED };
    const STREAM_BUFFER: Self = Self {
        target: glow::TEXTURE_BUFFER,
        binding: glow::TEXTURE_BINDING_BUFFER,
        ..Self::STREAM
    };
    const MAX_COUNT: usize = 4;

    /// The units that a call uses.
    fn list(capabilities: &capabilities::Capabilities, uses_host_texture: bool) -> &'static [Self] {
        let all: &[Self; Self::MAX_COUNT] = match capabilities.has_buffer_storage {
            true => &[Self::PAGES, Self::RETAINED, Self::STREAM_BUFFER, Self::HOST_TEXTURE],
            false => &[Self::PAGES, Self::RETAINED, Self::STREAM, Self::HOST_TEXTURE],
        };
        &all[..Self::MAX_COUNT - usize::from(!uses_host_texture)]
    }

    unsafe fn activate(self, gl: &glow::Context) {
        // SAFETY: the context is current, and every context has this many units.
        unsafe { glow::HasContext::active_texture(gl, glow::TEXTURE0 + self.index) }
    }
}

/// Fails with [`Error::GlLimit`] if `needed` exceeds `limit`. `what` is a plural noun.
fn check_limit(what: &'static str, needed: usize, limit: usize) -> Result<()> {
    if needed <= limit { Ok(()) } else { Err(Error::GlLimit { what, needed, limit }) }
}
