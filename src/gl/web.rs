//! In a browser: creating a device, and saving and restoring the host's bindings.
//!
//! glow knows only the WebGL objects that it created, and panics on any other. So the host's objects
//! go through web-sys directly.

use std::ops::Deref;

use web_sys::js_sys::{Function, Object, Reflect};
use web_sys::wasm_bindgen::JsCast;
use web_sys::{
    WebGl2RenderingContext, WebGlBuffer, WebGlFramebuffer, WebGlProgram, WebGlSampler,
    WebGlTexture, WebGlVertexArrayObject,
};

use super::capabilities::Capabilities;
use super::{Device, TextureUnit};
use crate::{Error, Result};

/// WebGL's own unpack parameters. With either set, an upload to an array texture fails.
const CONVERSIONS: [u32; 2] = [
    WebGl2RenderingContext::UNPACK_FLIP_Y_WEBGL,
    WebGl2RenderingContext::UNPACK_PREMULTIPLY_ALPHA_WEBGL,
];

pub(super) struct Context {
    glow: glow::Context,
    raw: WebGl2RenderingContext,
    provoking_vertex: Option<ProvokingVertex>,
}

impl Deref for Context {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.glow
    }
}

/// How the host names a texture: `web_sys::WebGlTexture`, or `glow::Texture` outside a browser.
pub type RawTexture = WebGlTexture;

/// The `WEBGL_provoking_vertex` extension, which web-sys has no binding for.
///
/// A browser offers it where GL's last-vertex convention for flat varyings must be emulated, which is
/// very slow on Metal. The shaders give all vertices of a quad the same flat values, so either
/// convention draws the same image.
struct ProvokingVertex {
    extension: Object,
    setter: Function,
}

impl ProvokingVertex {
    const PARAMETER: u32 = 0x8e4f;
    const FIRST_VERTEX: u32 = 0x8e4d;

    fn enable(context: &WebGl2RenderingContext) -> Option<Self> {
        let extension = context.get_extension("WEBGL_provoking_vertex").ok()??;
        let setter = Reflect::get(&extension, &"provokingVertexWEBGL".into()).ok()?;
        Some(Self { extension, setter: setter.unchecked_into() })
    }

    fn set(&self, convention: u32) {
        // WebGL reports failures through `getError`, and never throws here.
        let _ = self.setter.call1(&self.extension, &convention.into());
    }
}

impl Device {
    pub fn from_webgl2(context: &WebGl2RenderingContext) -> Result<Self> {
        // glow panics if there is no version string.
        if context.is_context_lost() {
            return Err(Error::ContextLost);
        }
        let glow = glow::Context::from_webgl2_context(context.clone());
        let enable = |extension| matches!(context.get_extension(extension), Ok(Some(_)));
        // SAFETY: WebGL has no context to make current, and validates every call.
        unsafe {
            let capabilities = Capabilities {
                has_clip_control: enable("EXT_clip_control"),
                has_dual_source: enable("WEBGL_blend_func_extended"),
                has_clip_distances: enable("WEBGL_clip_cull_distance"),
                ..Capabilities::query(&glow)?
            };
            let provoking_vertex = ProvokingVertex::enable(context);
            Self::from_context(
                Context { glow, raw: context.clone(), provoking_vertex },
                capabilities,
            )
        }
    }
}

pub(super) fn is_context_lost(gl: &Context) -> bool {
    gl.raw.is_context_lost()
}

/// Makes uploads read client memory unconverted, and selects the first provoking vertex.
pub(super) unsafe fn set_platform_state(gl: &Context) {
    gl.raw.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
    for conversion in CONVERSIONS {
        gl.raw.pixel_storei(conversion, 0);
    }
    if let Some(extension) = &gl.provoking_vertex {
        extension.set(ProvokingVertex::FIRST_VERTEX);
    }
}

pub(super) unsafe fn bind_raw_texture(gl: &Context, texture: &RawTexture) {
    gl.raw.bind_texture(glow::TEXTURE_2D, Some(texture));
}

/// The host's bound objects, and the state that only WebGL has.
pub(super) struct Bindings {
    program: Option<WebGlProgram>,
    vertex_array: Option<WebGlVertexArrayObject>,
    unpack_buffer: Option<WebGlBuffer>,
    conversions: [bool; CONVERSIONS.len()],
    provoking_vertex: Option<u32>,
    active_unit: u32,
    units: [(Option<WebGlTexture>, Option<WebGlSampler>); TextureUnit::MAX_COUNT],
}

impl Bindings {
    /// It changes the active texture unit.
    pub unsafe fn query(
        Context { raw: gl, provoking_vertex, .. }: &Context,
        units: &[TextureUnit],
    ) -> Self {
        let query = |parameter| gl.get_parameter(parameter).unwrap_or_default();
        let query_enum = |parameter| query(parameter).as_f64().map_or(0, |value| value as u32);
        // A program that the host deleted while using it is gone once another has been used.
        // `isProgram` could tell afterwards, but in Chromium it would wait for the draw's commands.
        let is_live = |program: &_| gl.get_program_parameter(program, glow::DELETE_STATUS) == false;
        let mut bindings = Self {
            program: query_binding(gl, glow::CURRENT_PROGRAM).filter(is_live),
            vertex_array: query_binding(gl, glow::VERTEX_ARRAY_BINDING),
            unpack_buffer: query_binding(gl, glow::PIXEL_UNPACK_BUFFER_BINDING),
            conversions: CONVERSIONS.map(|conversion| query(conversion).is_truthy()),
            provoking_vertex: provoking_vertex
                .as_ref()
                .map(|_| query_enum(ProvokingVertex::PARAMETER)),
            active_unit: query_enum(glow::ACTIVE_TEXTURE),
            units: Default::default(),
        };
        for (unit, saved) in units.iter().zip(&mut bindings.units) {
            gl.active_texture(glow::TEXTURE0 + unit.index);
            *saved = (query_binding(gl, unit.binding), query_binding(gl, glow::SAMPLER_BINDING));
        }
        bindings
    }

    pub unsafe fn restore(
        &self,
        Context { raw: gl, provoking_vertex, .. }: &Context,
        units: &[TextureUnit],
    ) {
        gl.use_program(self.program.as_ref());
        gl.bind_vertex_array(self.vertex_array.as_ref());
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, self.unpack_buffer.as_ref());
        for (conversion, is_enabled) in CONVERSIONS.into_iter().zip(self.conversions) {
            gl.pixel_storei(conversion, is_enabled.into());
        }
        if let Some((extension, convention)) = provoking_vertex.as_ref().zip(self.provoking_vertex)
        {
            extension.set(convention);
        }
        for (unit, (texture, sampler)) in units.iter().zip(&self.units) {
            gl.active_texture(glow::TEXTURE0 + unit.index);
            gl.bind_texture(unit.target, texture.as_ref());
            gl.bind_sampler(unit.index, sampler.as_ref());
        }
        gl.active_texture(self.active_unit);
    }
}

/// The host's draw and read framebuffers.
#[derive(Clone)]
pub(super) struct Framebuffers([Option<WebGlFramebuffer>; 2]);

impl Framebuffers {
    pub unsafe fn query(gl: &Context) -> Self {
        let bindings = [glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING];
        Self(bindings.map(|binding| query_binding(&gl.raw, binding)))
    }

    pub unsafe fn restore(&self, gl: &Context) {
        gl.raw.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.0[0].as_ref());
        gl.raw.bind_framebuffer(glow::READ_FRAMEBUFFER, self.0[1].as_ref());
    }
}

/// The cast is unchecked because an object from another frame of the page fails `instanceof`.
fn query_binding<T: JsCast>(gl: &WebGl2RenderingContext, binding: u32) -> Option<T> {
    gl.get_parameter(binding).ok().filter(|value| !value.is_null()).map(JsCast::unchecked_into)
}
