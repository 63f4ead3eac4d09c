//! The public renderer: it runs the passes on a frame, and gives the result to the GL back end.
//!
//! It makes no GL call itself. Its `unsafe` only forwards the caller's guarantee that the context is
//! current.
#![allow(unsafe_code)]

mod clock;
mod constructors;
mod draw;
mod leak_check;
mod prepare;
mod stats;

use clock::Clock;
use leak_check::LeakCheck;
pub use stats::Stats;

#[cfg(doc)]
use crate::Error;
use crate::gl::Device;
use crate::passes::Passes;
use crate::{Atlas, AtlasLimits, Effect, Frame, HostTexture, Material, Result};

/// Draws frames into whatever framebuffer is bound, in one call each, on OpenGL 3.3, OpenGL ES 3.0
/// or WebGL 2.
///
/// In a browser it is created by `Renderer::from_webgl2`, from the page's `WebGl2RenderingContext`.
///
/// It works whatever state the host has left, and restores all that it changes. It holds one
/// atlas at a time: drawing from another uploads that one whole.
///
/// Dropping a renderer makes no GL call, so it may outlive its context. To free its objects in a
/// context that lives on, call [`destroy`](Self::destroy): a debug build warns on standard error
/// about the first renderer that is dropped without it. After a lost context, create a new one.
///
/// ```no_run
/// # use onedraw::{Atlas, Batch, Color, Renderer, View};
/// # fn get_proc_address(_: &std::ffi::CStr) -> *const std::ffi::c_void { std::ptr::null() }
/// let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
/// // SAFETY: the host's context is current, here and below.
/// let mut renderer = unsafe { Renderer::from_loader(get_proc_address) }?;
///
/// let mut frame = batch.begin(&mut atlas, View::new([1280, 720]));
/// frame.circle([640.0, 360.0], 100.0, Color::WHITE);
/// let stats = unsafe { renderer.draw(&frame) }?;
/// assert_eq!(stats.draw_calls, 1);
/// # Ok::<(), onedraw::Error>(())
/// ```
pub struct Renderer {
    device: Device,
    passes: Passes,
    offscreen_passes: Passes,
    clock: Clock,
    leak_check: LeakCheck,
}

impl Renderer {
    fn from_device(device: Device) -> Self {
        Self {
            device,
            passes: Passes::default(),
            offscreen_passes: Passes::untuned(),
            clock: Clock::start(),
            leak_check: LeakCheck::default(),
        }
    }

    /// For a renderer whose objects are freed with its context, so that it needs no `destroy`.
    #[cfg(feature = "engine")]
    pub(crate) fn disarm_leak_check(&mut self) {
        self.leak_check.disarm();
    }

    /// The largest atlas that this context can draw from.
    ///
    /// A page takes four bytes a pixel as soon as it is opened, so most programs want smaller ones.
    pub fn limits(&self) -> AtlasLimits {
        self.device.atlas_limits()
    }

    /// Whether the host's GL state is saved before each call and restored after it, as it is by
    /// default. A host that sets all the state it needs can skip those queries.
    pub fn set_restores_state(&mut self, restores_state: bool) {
        self.device.restores_state = restores_state;
    }

    /// Declares whether this renderer is the only code that changes the context's state. While it is,
    /// its state stays set between draws, and a frame makes no GL query.
    ///
    /// Passing `true` saves the host's state and reads the properties of the bound framebuffer, so pass
    /// it again after binding another. Passing `false` restores the state. In between, the host may
    /// clear the colour buffer, but not the depth buffer, since depth writes are off.
    ///
    /// # Safety
    /// The renderer's context must be current on this thread. While the renderer owns it, other code
    /// must not change the pixel unpack state or any binding but the framebuffer's, and must not delete
    /// an object that was bound.
    pub unsafe fn set_owns_context(&mut self, owns_context: bool) {
        // SAFETY: the caller guarantees both conditions.
        unsafe { self.device.set_owns_context(owns_context) }
    }

    /// Forces occlusion culling on or off: sprites that later ones cover completely are left out. The
    /// image is the same.
    ///
    /// By default the renderer decides. Culling takes many times the CPU time of recording, so it pays
    /// only where filling pixels is the limit. In a frame with 4,000 quads or more and much overdraw,
    /// the renderer tries it for nine frames, and keeps it if frames then follow each other faster.
    ///
    /// The opaque texels of axis-aligned, unfiltered sprites at an integer scale occlude, as do fills.
    /// It does nothing under an effect, multisampling, a projected view or a depth test.
    #[doc(alias = "occlusion")]
    pub fn set_skips_hidden(&mut self, skips_hidden: bool) {
        self.passes.culls_occluded = Some(skips_hidden);
    }

    /// Forces point rendering on or off: each sprite is one point primitive in place of two triangles.
    /// The image is the same. By default the renderer decides by a trial, as for
    /// [occlusion culling](Self::set_skips_hidden), and the same exceptions apply.
    ///
    /// It applies to a frame that has only unclipped, axis-aligned, unfiltered sprites at an integer
    /// scale, of at most 16 pixels a side.
    pub fn set_draws_points(&mut self, draws_points: bool) {
        self.passes.draws_points = Some(draws_points);
    }

    /// Sets the texture that sprites from [`Atlas::add_host_texture`] show from now on.
    pub fn set_host_texture(&mut self, texture: Option<HostTexture>) {
        self.device.host_texture = texture;
    }

    /// Uploads the frame and what has changed in its atlas, and draws it in one call, after one
    /// for each [pass](Frame::draw_to).
    ///
    /// # Errors
    /// [`Error::GlLimit`] if the atlas, the frame or its view is too large for the context,
    /// [`Error::GlOutOfMemory`], [`Error::PixelsNotHeld`], [`Error::NoHostTexture`],
    /// [`Error::Shader`], [`Error::Uniform`], [`Error::GlObject`] or [`Error::ContextLost`]. Nothing
    /// is drawn to the bound framebuffer then, and the host's state is still restored.
    ///
    /// # Performance
    /// The first frame to use a new mix of features (filtering, shapes, flashes, clips, the
    /// host's texture) compiles a shader for it, which takes some milliseconds.
    /// [`prepare_shaders`](Self::prepare_shaders) moves that to load time.
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn draw(&mut self, frame: &Frame<'_>) -> Result<Stats> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.draw_frame(frame, None) }
    }

    /// [`draw`](Self::draw), with every pixel passed through `effect`, in place of any that the frame
    /// [has](Frame::set_effect).
    ///
    /// # Errors
    /// Those of [`draw`](Self::draw).
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn draw_with(&mut self, frame: &Frame<'_>, effect: &Effect) -> Result<Stats> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.draw_frame(frame, Some(&effect.0)) }
    }

    /// Compiles an effect and checks its uniforms now, to detect an error before it is drawn.
    ///
    /// # Errors
    /// [`Error::Shader`] or [`Error::Uniform`].
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn check(&mut self, effect: &Effect) -> Result<()> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.device.check_user_code(&[], Some(&effect.0)) }
    }

    /// Compiles a material now, to detect an error before it is drawn.
    ///
    /// # Errors
    /// [`Error::Shader`].
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn check_material(&mut self, material: &Material) -> Result<()> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.device.check_user_code(std::slice::from_ref(material.code()), None) }
    }

    /// Uploads what has changed in the atlas now, as a loading screen would, and returns the bytes.
    ///
    /// # Errors
    /// [`Error::GlLimit`], [`Error::GlOutOfMemory`], [`Error::PixelsNotHeld`] or
    /// [`Error::GlObject`].
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn upload(&mut self, atlas: &Atlas) -> Result<usize> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.device.upload(atlas.delta_since(self.device.atlas_version())) }
    }

    /// Uploads the atlas, then frees its copy of the pixels.
    ///
    /// From then on only renderers that are up to date with it can draw from it, and only until
    /// they lose their context or draw from another atlas. It still takes new sprites, as far as
    /// the pages that this renderer has allocated.
    ///
    /// # Errors
    /// As for [`upload`](Self::upload), with nothing freed.
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn release_pixels(&mut self, atlas: &mut Atlas) -> Result<()> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { self.upload(atlas) }?;
        atlas.release_pixels(self.device.page_capacity());
        Ok(())
    }

    /// Frees the renderer's GL objects.
    ///
    /// # Safety
    /// The renderer's context must be current on this thread.
    pub unsafe fn destroy(mut self) {
        // SAFETY: the caller guarantees that the context is current, and nothing is used after this.
        unsafe { self.device.delete() };
        self.leak_check.disarm();
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("capabilities", &self.device).finish_non_exhaustive()
    }
}
