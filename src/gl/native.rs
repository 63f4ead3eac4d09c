//! Outside a browser: creating a device, and saving and restoring the host's bindings.

use std::ffi::{CStr, c_void};
use std::sync::Arc;

use glow::HasContext;

use super::capabilities::Capabilities;
use super::{Device, TextureUnit};
use crate::{Error, Result};

pub(super) type Context = Arc<glow::Context>;

/// How the host names a texture: `glow::Texture`, or `web_sys::WebGlTexture` in a browser.
pub type RawTexture = glow::Texture;

impl Device {
    pub unsafe fn new(gl: Context) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let capabilities = Capabilities::query(&gl)?;
            Self::from_context(gl, capabilities)
        }
    }

    /// `loader` must return null, or the named function of the current context.
    pub unsafe fn from_loader(mut loader: impl FnMut(&CStr) -> *const c_void) -> Result<Self> {
        type GetString = unsafe extern "system" fn(u32) -> *const u8;
        // SAFETY: the address is null or that of `glGetString`, which has this signature.
        unsafe {
            // glow panics if there is no version string.
            let get_string: Option<GetString> = std::mem::transmute(loader(c"glGetString"));
            if get_string.is_none_or(|get_string| get_string(glow::VERSION).is_null()) {
                return Err(Error::NoContext);
            }
            Self::new(glow::Context::from_loader_function_cstr(loader).into())
        }
    }
}

/// Only the window system detects a lost context, and it reports that to the host.
pub(super) fn is_context_lost(_: &Context) -> bool {
    false
}

/// Makes uploads read client memory.
pub(super) unsafe fn set_platform_state(gl: &Context) {
    // SAFETY: the context is current.
    unsafe { gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None) }
}

pub(super) unsafe fn bind_raw_texture(gl: &Context, texture: &RawTexture) {
    // SAFETY: the context is current, and GL validates the name.
    unsafe { gl.bind_texture(glow::TEXTURE_2D, Some(*texture)) }
}

/// The host's bound objects.
pub(super) struct Bindings {
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    unpack_buffer: Option<glow::Buffer>,
    active_unit: u32,
    units: [(Option<glow::Texture>, Option<glow::Sampler>); TextureUnit::MAX_COUNT],
}

impl Bindings {
    /// It changes the active texture unit.
    pub unsafe fn query(gl: &Context, units: &[TextureUnit]) -> Self {
        // SAFETY: the context is current, and each of these parameters has one value.
        unsafe {
            let mut bindings = Self {
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                unpack_buffer: gl.get_parameter_buffer(glow::PIXEL_UNPACK_BUFFER_BINDING),
                active_unit: gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32,
                units: Default::default(),
            };
            for (unit, saved) in units.iter().zip(&mut bindings.units) {
                unit.activate(gl);
                *saved = (
                    gl.get_parameter_texture(unit.binding),
                    gl.get_parameter_sampler(glow::SAMPLER_BINDING),
                );
            }
            bindings
        }
    }

    pub unsafe fn restore(&self, gl: &Context, units: &[TextureUnit]) {
        // SAFETY: the context is current, and these objects were bound in it when they were queried.
        unsafe {
            // A program that the host deleted while using it is gone once another has been used.
            gl.use_program(self.program.filter(|&program| gl.is_program(program)));
            gl.bind_vertex_array(self.vertex_array);
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, self.unpack_buffer);
            for (unit, (texture, sampler)) in units.iter().zip(self.units) {
                unit.activate(gl);
                gl.bind_texture(unit.target, texture);
                gl.bind_sampler(unit.index, sampler);
            }
            gl.active_texture(self.active_unit);
        }
    }
}

/// The host's draw and read framebuffers.
#[derive(Clone)]
pub(super) struct Framebuffers([Option<glow::Framebuffer>; 2]);

impl Framebuffers {
    pub unsafe fn query(gl: &Context) -> Self {
        let bindings = [glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING];
        // SAFETY: the context is current, and each of these parameters has one value.
        Self(bindings.map(|binding| unsafe { gl.get_parameter_framebuffer(binding) }))
    }

    pub unsafe fn restore(&self, gl: &Context) {
        // SAFETY: the context is current, and these objects were bound in it when they were queried.
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.0[0]);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.0[1]);
        }
    }
}
