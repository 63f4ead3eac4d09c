//! The constructors, which differ by platform.

use super::Renderer;
use crate::Result;
use crate::gl::Device;

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
impl Renderer {
    /// A renderer on a glow context, owned or shared. It changes no GL state.
    ///
    /// # Errors
    /// [`Error::GlTooOld`](crate::Error::GlTooOld), or [`Error::GlObject`](crate::Error::GlObject) if
    /// the context is lost.
    ///
    /// # Safety
    /// The context must be current on this thread.
    pub unsafe fn new(gl: impl Into<std::sync::Arc<glow::Context>>) -> Result<Self> {
        // SAFETY: the caller guarantees that the context is current.
        unsafe { Device::new(gl.into()) }.map(Self::from_device)
    }

    /// A renderer that finds GL's functions through `loader`, for hosts on another version of
    /// glow, on the `gl` crate, or on SDL or GLFW.
    ///
    /// # Errors
    /// [`Error::NoContext`](crate::Error::NoContext), and those of [`new`](Self::new).
    ///
    /// # Safety
    /// `loader` must return null, or the named function of the context that is current.
    pub unsafe fn from_loader(
        loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self> {
        // SAFETY: the caller guarantees what `loader` returns.
        unsafe { Device::from_loader(loader) }.map(Self::from_device)
    }
}

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
impl Renderer {
    /// A renderer on a page's context, which other code may also draw with.
    ///
    /// It changes no GL state, but it does enable WebGL extensions. A WebGL context is always
    /// current, so the safety condition of the other methods always holds.
    ///
    /// # Errors
    /// [`Error::ContextLost`](crate::Error::ContextLost), or
    /// [`Error::GlTooOld`](crate::Error::GlTooOld) if JavaScript passed a WebGL 1 context.
    pub fn from_webgl2(context: &web_sys::WebGl2RenderingContext) -> Result<Self> {
        Device::from_webgl2(context).map(Self::from_device)
    }
}
