//! EGL devices, and contexts on them that need no display.

use std::num::NonZeroU32;

use anyhow::{Context, Result};
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::{config::Config, device::Device, display::Display, surface::Surface};
use glutin::config::{Api, ColorBufferType, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::prelude::*;
use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};
use onedraw::benchmark::SCENE_SIZE;

/// The library that exports `eglGetProcAddress`.
pub const LIBRARY_NAME: &str = "libEGL.so.1";

/// A current OpenGL 3.3 core context. Its default framebuffer is a pbuffer of the scene's size.
pub struct PbufferContext {
    _surface: Surface<PbufferSurface>,
    _context: PossiblyCurrentContext,
}

impl PbufferContext {
    pub fn new(device_index: usize, stencil_bits: u8) -> Result<Self> {
        let device = Device::query_devices()?.nth(device_index);
        let device = device.with_context(|| format!("there is no EGL device {device_index}"))?;
        let template = ConfigTemplateBuilder::new()
            .with_api(Api::OPENGL)
            .with_surface_type(ConfigSurfaceTypes::PBUFFER)
            .with_depth_size(0)
            .with_stencil_size(stencil_bits);
        let rgb8 = ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
        let rank = |config: &Config| {
            let is_other_format = config.color_buffer_type() != Some(rgb8);
            (is_other_format, config.num_samples(), config.depth_size(), config.stencil_size())
        };
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core);
        let [width, height] = SCENE_SIZE.map(NonZeroU32::try_from);
        let pbuffer = SurfaceAttributesBuilder::<PbufferSurface>::new().build(width?, height?);
        // SAFETY: no native display or window is passed, so no handle can dangle.
        unsafe {
            let display = Display::with_device(&device, None)?;
            let config = display.find_configs(template.build())?.min_by_key(rank);
            let config = config.context("the EGL device has no pbuffer config for OpenGL")?;
            let surface = display.create_pbuffer_surface(&config, &pbuffer)?;
            let context = display.create_context(&config, &attributes.build(None))?;
            Ok(Self { _context: context.make_current(&surface)?, _surface: surface })
        }
    }
}

/// Returns the index of the first usable GPU. EGL also lists devices that the user cannot open.
pub fn find_hardware_device() -> Option<usize> {
    let mut devices = Device::query_devices().ok()?.enumerate();
    devices.position(|(index, device)| {
        !is_mesa_software(&device) && PbufferContext::new(index, 0).is_ok()
    })
}

/// Returns the index of Mesa's software device.
pub fn find_software_device() -> Option<usize> {
    Device::query_devices().ok()?.position(|device| is_mesa_software(&device))
}

fn is_mesa_software(device: &Device) -> bool {
    device.extensions().contains("EGL_MESA_device_software")
}
