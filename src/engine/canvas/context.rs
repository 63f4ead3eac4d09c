//! Creates GL contexts, windowed and headless.

use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;

use glow::HasContext;
use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::DisplayBuilder;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

#[cfg(windows)]
use super::hidden_window::HiddenWindow;
use super::{Api, Canvas};
use crate::Renderer;
use crate::engine::{Error, Result};

/// A GL context and its surface, if it has one.
pub(super) struct Context {
    raw: PossiblyCurrentContext,
    // Declared before `backing`, so that it is dropped before the window that it refers to.
    surface: Option<Surface<WindowSurface>>,
    backing: Backing,
}

enum Backing {
    Window {
        window: Box<Window>,
        has_vsync: bool,
    },
    #[cfg(windows)]
    Hidden {
        _window: HiddenWindow,
    },
    #[cfg(not(any(windows, target_vendor = "apple")))]
    Device,
}

impl Context {
    fn windowed(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        api: Api,
        has_vsync: bool,
    ) -> Result<(Self, [u32; 2])> {
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, create_window_template(), |configs| select_config(configs, api))
            .map_err(Error::from_window_error)?;
        let window = window.expect("the builder was given window attributes");
        let handle = window.window_handle().map_err(Error::from_window_error)?.as_raw();
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        // SAFETY: the window outlives both context and surface.
        let (raw, surface) = unsafe { create_window_context(handle, size, &config, api) }?;

        // On Wayland, a blocking swap never returns while the window is hidden.
        // `pre_present_notify` provides vsync there, by delaying the next redraw.
        let is_swap_blocking = has_vsync && !matches!(handle, RawWindowHandle::Wayland(_));
        let interval = if is_swap_blocking {
            SwapInterval::Wait(NonZeroU32::MIN)
        } else {
            SwapInterval::DontWait
        };
        // If the driver rejects the interval, the pacer still caps the frame rate.
        let _ = surface.set_swap_interval(&raw, interval);
        let backing = Backing::Window { window: Box::new(window), has_vsync };
        Ok((Self { raw, surface: Some(surface), backing }, size))
    }

    /// Windows has no EGL, and WGL needs a window to create a context.
    #[cfg(windows)]
    pub(super) fn headless(api: Api) -> Result<Self> {
        use glutin::display::{Display, DisplayApiPreference};
        use winit::raw_window_handle::WindowsDisplayHandle;

        let window = HiddenWindow::new().map_err(Error::from_window_error)?;
        let handle = window.handle();
        let template = create_window_template().compatible_with_native_window(handle).build();
        // SAFETY: the window outlives both context and surface.
        let (raw, surface) = unsafe {
            let wgl = DisplayApiPreference::Wgl(Some(handle));
            let display = Display::new(WindowsDisplayHandle::new().into(), wgl)?;
            create_window_context(
                handle,
                [1, 1],
                &select_config(display.find_configs(template)?, api),
                api,
            )?
        };
        Ok(Self { raw, surface: Some(surface), backing: Backing::Hidden { _window: window } })
    }

    #[cfg(not(any(windows, target_vendor = "apple")))]
    pub(super) fn headless(api: Api) -> Result<Self> {
        use glutin::api::egl::{device::Device, display::Display};
        use glutin::config::ConfigSurfaceTypes;
        use glutin::error::ErrorKind;

        let open_device = |device: &Device, api: Api| -> Result<Self> {
            let configs = create_2d_template().with_api(api.config_flag());
            let template = configs.with_surface_type(ConfigSurfaceTypes::empty()).build();
            // SAFETY: no native display or window is passed, so no handle can dangle.
            let context = unsafe {
                let display = Display::with_device(device, None)?;
                let config = display.find_configs(template)?.next();
                let config = config.ok_or(Error::Context(ErrorKind::BadConfig.into()))?;
                display.create_context(&config, &api.context_attributes().build(None))?
            };
            let raw = PossiblyCurrentContext::Egl(context.make_current_surfaceless()?);
            Ok(Self { raw, surface: None, backing: Backing::Device })
        };
        // EGL also lists devices that the user lacks permission to open. The software renderer is
        // last.
        let mut result = Err(Error::NoDevice);
        for device in Device::query_devices().map_err(|_| Error::NoDevice)? {
            result = result.or_else(|_| api.create_with_fallback(|api| open_device(&device, api)));
        }
        result
    }

    #[cfg(target_vendor = "apple")]
    pub(super) fn headless(_: Api) -> Result<Self> {
        Err(Error::NoDevice)
    }

    pub(super) fn make_current(&self) -> Result<()> {
        match (&self.raw, &self.surface) {
            (raw, _) if raw.is_current() => Ok(()),
            (raw, Some(surface)) => Ok(raw.make_current(surface)?),
            #[cfg(not(target_vendor = "apple"))]
            (PossiblyCurrentContext::Egl(raw), None) => Ok(raw.make_current_surfaceless()?),
            _ => Err(Error::NoDevice),
        }
    }

    pub(super) fn create_renderer(&self) -> Result<(Renderer, glow::Context)> {
        self.make_current()?;
        let loader = |name: &CStr| self.proc_address(name);
        // SAFETY: the context is current, and the loader is its display's.
        Ok(unsafe {
            (Renderer::from_loader(loader)?, glow::Context::from_loader_function_cstr(loader))
        })
    }

    /// # Safety
    /// The context must be current, and `gl` must be its functions.
    pub(super) unsafe fn get_renderer_name(&self, gl: &glow::Context) -> String {
        // SAFETY: the caller guarantees both conditions.
        unsafe { gl.get_parameter_string(glow::RENDERER) }
    }

    /// # Safety
    /// As for [`get_renderer_name`](Self::get_renderer_name).
    pub(super) unsafe fn finish(&self, gl: &glow::Context) {
        // SAFETY: the caller guarantees both conditions.
        unsafe { gl.finish() }
    }

    fn proc_address(&self, name: &CStr) -> *const c_void {
        self.raw.display().get_proc_address(name)
    }

    pub(super) fn window(&self) -> Option<&Window> {
        match &self.backing {
            Backing::Window { window, .. } => Some(window),
            #[cfg(not(target_vendor = "apple"))]
            _ => None,
        }
    }

    pub(super) fn resize(&self, [width, height]: [NonZeroU32; 2]) {
        if let Some(surface) = &self.surface {
            surface.resize(&self.raw, width, height);
        }
    }

    pub(super) fn swap_buffers(&self) -> Result<()> {
        let (Some(surface), Backing::Window { window, has_vsync }) = (&self.surface, &self.backing)
        else {
            return Ok(());
        };
        self.make_current()?;
        if *has_vsync {
            window.pre_present_notify();
        }
        Ok(surface.swap_buffers(&self.raw)?)
    }
}

impl Canvas {
    pub(in crate::engine) fn windowed(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        api: Api,
        has_vsync: bool,
    ) -> Result<Self> {
        let (context, size) = Context::windowed(event_loop, attributes, api, has_vsync)?;
        Self::new(context, size)
    }

    /// The address of a GL function, for a loader such as [`Renderer::from_loader`] takes.
    pub fn proc_address(&self, name: &CStr) -> *const c_void {
        self.gl();
        self.context.proc_address(name)
    }
}

impl Api {
    /// Calls `create` with this API and, if that fails for [`Api::Gl`], with [`Api::Gles`]. If both
    /// fail, returns the first error.
    fn create_with_fallback<T>(self, create: impl Fn(Self) -> Result<T>) -> Result<T> {
        match (create(self), self) {
            (Err(error), Self::Gl) => create(Self::Gles).map_err(|_| error),
            (result, _) => result,
        }
    }

    fn config_flag(self) -> glutin::config::Api {
        match self {
            Self::Gl => glutin::config::Api::OPENGL,
            Self::Gles => glutin::config::Api::GLES3,
        }
    }

    fn context_attributes(self) -> ContextAttributesBuilder {
        let builder = ContextAttributesBuilder::new();
        match self {
            Self::Gl => builder
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .with_profile(GlProfile::Core),
            Self::Gles => builder.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // The driver defers destroying a context while it is current.
        if self.raw.is_current() {
            let _ = self.raw.make_not_current_in_place();
        }
    }
}

/// Creates a context and a surface for the window `handle`, and makes them current.
///
/// # Safety
/// The window must outlive both context and surface.
unsafe fn create_window_context(
    handle: RawWindowHandle,
    size: [u32; 2],
    config: &Config,
    api: Api,
) -> Result<(PossiblyCurrentContext, Surface<WindowSurface>)> {
    let [width, height] = size.map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
    let surface = SurfaceAttributesBuilder::<WindowSurface>::new()
        .with_srgb(Some(false))
        .build(handle, width, height);
    let display = config.display();
    let raw = api.create_with_fallback(|api| {
        // SAFETY: the caller keeps the handle valid.
        Ok(unsafe {
            display.create_context(config, &api.context_attributes().build(Some(handle)))
        }?)
    })?;
    // SAFETY: the caller keeps the handle valid.
    let surface = unsafe { display.create_window_surface(config, &surface) }?;
    Ok((raw.make_current(&surface)?, surface))
}

fn create_2d_template() -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0)
}

/// Matches any API. glutin-winit's config picker cannot fail, so a missing API must surface later,
/// as an error from context creation.
fn create_window_template() -> ConfigTemplateBuilder {
    create_2d_template().with_alpha_size(0)
}

/// Prefers a config that also supports the ES fallback, and is opaque RGB8 with no multisampling or
/// depth buffer.
fn select_config(configs: Box<dyn Iterator<Item = Config> + '_>, api: Api) -> Config {
    let rgb8 = ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
    let rank = |config: &Config| {
        (
            !config.api().contains(api.config_flag()),
            !config.hardware_accelerated(),
            !config.api().contains(Api::Gles.config_flag()),
            config.color_buffer_type() != Some(rgb8),
            config.num_samples(),
            config.supports_transparency(),
            config.depth_size(),
        )
    };
    configs.min_by_key(rank).expect("a display with OpenGL has a config for windows")
}
