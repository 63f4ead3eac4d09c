//! The renderer.

use std::ffi::{CStr, c_char, c_void};
use std::num::NonZeroU32;

use super::arguments::{Out, require};
use super::context::{Context, od_atlas_limits, od_context};
use super::error::{Error, Result, od_result};
use super::handle::{od_effect, od_material, od_renderer};
use crate::{HostTexture, Renderer, Stats};

/// The address of a GL function.
pub type od_gl_function = Option<unsafe extern "C" fn()>;

/// Returns the GL function `name`, or `NULL`. `glfwGetProcAddress`, `eglGetProcAddress` and SDL 3's
/// `SDL_GL_GetProcAddress` have this type.
pub type od_gl_loader = Option<unsafe extern "C" fn(name: *const c_char) -> od_gl_function>;

/// The counts for one `od_render`.
#[repr(C)]
pub struct od_stats {
    /// One, or none for an empty frame, and one more for each pass into a render target.
    pub draw_calls: u32,
    /// Quads drawn: one for each sprite, tile, glyph or part of a shape.
    pub quads: usize,
    /// Quads outside the view or a clip.
    pub culled: usize,
    /// Quads that occlusion culling removed.
    pub hidden: usize,
    /// Draws and pushes that failed, so that one test covers a whole frame.
    pub rejected: usize,
    pub bytes_uploaded: usize,
    /// The part of `bytes_uploaded` that was atlas pixels.
    pub atlas_bytes_uploaded: usize,
    pub page_count: usize,
    /// How full the pages are on average, from 0 to 1.
    pub page_fill: f32,
}

impl From<Stats> for od_stats {
    fn from(stats: Stats) -> Self {
        Self {
            draw_calls: stats.draw_calls,
            quads: stats.sprites,
            culled: stats.culled,
            hidden: stats.hidden,
            rejected: stats.rejected,
            bytes_uploaded: stats.bytes_uploaded,
            atlas_bytes_uploaded: stats.atlas_bytes_uploaded,
            page_count: stats.pages,
            page_fill: stats.page_fill,
        }
    }
}

/// A `GL_TEXTURE_2D` that the host owns. Only its base level is read.
#[repr(C)]
pub struct od_host_texture {
    /// The name from `glGenTextures`.
    pub texture: u32,
    /// Set it for a texture that was drawn to as a window is. By default the top row is first.
    pub is_bottom_row_first: bool,
    pub is_premultiplied: bool,
    /// Whether sampling it returns linear light, as an sRGB format does.
    pub is_srgb: bool,
}

impl od_host_texture {
    fn read(&self) -> Result<HostTexture> {
        let name = NonZeroU32::new(self.texture).ok_or(Error::InvalidArgument("`texture` is 0"))?;
        let texture = match self.is_bottom_row_first {
            true => HostTexture::rendered(glow::NativeTexture(name)),
            false => HostTexture::uploaded(glow::NativeTexture(name)),
        };
        let texture = texture.premultiplied(self.is_premultiplied);
        Ok(if self.is_srgb { texture.srgb() } else { texture })
    }
}

impl od_context {
    fn configure_renderer(
        self,
        renderer: od_renderer,
        set: impl FnOnce(&mut Renderer),
    ) -> od_result {
        self.run(|context| context.objects.renderers.get_mut(renderer).map(set))
    }
}

/// Creates a renderer in the current GL context, which is at least OpenGL 3.3 or OpenGL ES 3.0. It
/// changes no GL state. That GL context must be current in each call that is marked "Calls GL".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_create_renderer(
    context: od_context,
    loader: od_gl_loader,
    out: Out<od_renderer>,
) -> od_result {
    context.output(out, |context| {
        let loader = require(loader, "loader")?;
        // SAFETY: the contract makes `loader` return null or a function of the current GL context.
        let renderer = unsafe {
            Renderer::from_loader(|name: &CStr| {
                loader(name.as_ptr()).map_or(std::ptr::null(), |function| function as *const c_void)
            })
        }?;
        context.objects.renderers.insert(renderer)
    })
}

/// Frees a renderer and its GL objects. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_destroy_renderer(
    context: od_context,
    renderer: od_renderer,
) -> od_result {
    context.run(|context| {
        if let Some(renderer) = context.objects.renderers.remove(renderer)? {
            // SAFETY: the contract makes its GL context current.
            unsafe { renderer.destroy() };
        }
        Ok(())
    })
}

/// Frees a renderer whose GL context is lost or destroyed. A new renderer draws the same sprites.
#[unsafe(no_mangle)]
pub extern "C" fn od_abandon_renderer(context: od_context, renderer: od_renderer) -> od_result {
    context.run(|context| context.objects.renderers.destroy(renderer))
}

/// Ends the frame if it is open, and draws it into the bound framebuffer in one draw call. It
/// restores the GL state that it changes. A frame can be drawn again until a sprite is removed.
/// `stats` may be `NULL`. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_render(
    context: od_context,
    renderer: od_renderer,
    stats: Out<od_stats>,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        let renderer = objects.renderers.get_mut(renderer)?;
        let frame = recorder.finish_frame()?;
        // SAFETY: the contract makes its GL context current.
        stats.write_if_present(unsafe { renderer.draw(&frame) }?.into());
        Ok(())
    })
}

/// As `od_render`, but only compiles shaders, so that no later frame stalls. Record one of each
/// material, effect and kind of light first. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_prepare_shaders(
    context: od_context,
    renderer: od_renderer,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        let renderer = objects.renderers.get_mut(renderer)?;
        let frame = recorder.finish_frame()?;
        // SAFETY: the contract makes its GL context current.
        Ok(unsafe { renderer.prepare_shaders(&frame) }?)
    })
}

/// Compiles a material now. The message of an error has the driver's log. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_check_material(
    context: od_context,
    renderer: od_renderer,
    material: od_material,
) -> od_result {
    context.run(|Context { objects, .. }| {
        let renderer = objects.renderers.get_mut(renderer)?;
        // SAFETY: the contract makes its GL context current.
        Ok(unsafe { renderer.check_material(objects.materials.get(material)?) }?)
    })
}

/// Compiles an effect and checks its uniforms now. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_check_effect(
    context: od_context,
    renderer: od_renderer,
    effect: od_effect,
) -> od_result {
    context.run(|Context { objects, .. }| {
        let renderer = objects.renderers.get_mut(renderer)?;
        // SAFETY: the contract makes its GL context current.
        Ok(unsafe { renderer.check(objects.effects.get(effect)?) }?)
    })
}

/// Uploads what has changed in the atlas now, as a loading screen would. `byte_count` may be `NULL`.
/// Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_upload_atlas(
    context: od_context,
    renderer: od_renderer,
    byte_count: Out<usize>,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        let renderer = objects.renderers.get_mut(renderer)?;
        // SAFETY: the contract makes its GL context current.
        byte_count.write_if_present(unsafe { renderer.upload(recorder.atlas()) }?);
        Ok(())
    })
}

/// Uploads the atlas, then frees its copy of the pixels. A new renderer cannot draw from it
/// afterwards. Call it outside a frame. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_release_pixels(
    context: od_context,
    renderer: od_renderer,
) -> od_result {
    context.run(|Context { recorder, objects, .. }| {
        let renderer = objects.renderers.get_mut(renderer)?;
        // SAFETY: the contract makes its GL context current.
        Ok(unsafe { renderer.release_pixels(recorder.borrow_idle_atlas()?) }?)
    })
}

/// Gets the largest atlas that the renderer's GL context can draw from.
#[unsafe(no_mangle)]
pub extern "C" fn od_get_renderer_limits(
    context: od_context,
    renderer: od_renderer,
    out: Out<od_atlas_limits>,
) -> od_result {
    context.output(out, |context| Ok(context.objects.renderers.get(renderer)?.limits().into()))
}

/// Sets the texture that sprites from `od_add_host_texture` show, or none if `texture` is `NULL`.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_host_texture(
    context: od_context,
    renderer: od_renderer,
    texture: Option<&od_host_texture>,
) -> od_result {
    context.run(|context| {
        let texture = texture.map(od_host_texture::read).transpose()?;
        context.objects.renderers.get_mut(renderer)?.set_host_texture(texture);
        Ok(())
    })
}

/// Sets whether the host's GL state is saved and restored around each call, as it is by default.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_restores_state(
    context: od_context,
    renderer: od_renderer,
    restores_state: bool,
) -> od_result {
    context.configure_renderer(renderer, |renderer| renderer.set_restores_state(restores_state))
}

/// Declares that only this renderer changes the GL state, so that a frame makes no GL query. The
/// host may then only clear the colour buffer and bind framebuffers, and must pass `true` again after
/// binding one. Passing `false` restores the host's state. Calls GL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn od_set_owns_gl_context(
    context: od_context,
    renderer: od_renderer,
    owns_gl_context: bool,
) -> od_result {
    // SAFETY: the contract makes its GL context current, and the host keeps the rule above.
    context.configure_renderer(renderer, |renderer| unsafe {
        renderer.set_owns_context(owns_gl_context)
    })
}

/// Forces occlusion culling on or off. The image is the same. By default the renderer decides.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_occlusion_culling(
    context: od_context,
    renderer: od_renderer,
    is_enabled: bool,
) -> od_result {
    context.configure_renderer(renderer, |renderer| renderer.set_skips_hidden(is_enabled))
}

/// Forces drawing small sprites as points on or off. The image is the same. By default the renderer
/// decides.
#[unsafe(no_mangle)]
pub extern "C" fn od_set_point_rendering(
    context: od_context,
    renderer: od_renderer,
    is_enabled: bool,
) -> od_result {
    context.configure_renderer(renderer, |renderer| renderer.set_draws_points(is_enabled))
}
