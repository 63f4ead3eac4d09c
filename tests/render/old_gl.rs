//! Contexts older than the minimum GL version.

#![allow(unsafe_code)]

use glutin::api::egl::{device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::*;
use onedraw::engine::Canvas;
use onedraw::{Error, Renderer};

use crate::support::{APIS, child};

#[test]
fn own_versions_below_the_minimum_are_a_typed_error() {
    if !child::is_child() {
        return child::run_on_versions(["3.2", "150", "2.0"], &["own_versions_below_the_minimum"]);
    }
    for api in APIS {
        assert!(Canvas::headless([1, 1], api).is_err());
    }
    for (api, version) in [
        (ContextApi::OpenGl(Some(Version::new(3, 2))), "3.2"),
        (ContextApi::Gles(Some(Version::new(2, 0))), "ES 2.0"),
    ] {
        // Mesa's software device comes last.
        let device = Device::query_devices().unwrap().last().unwrap();
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        let attributes = ContextAttributesBuilder::new().with_context_api(api).build(None);
        // SAFETY: no native handle is passed, and the context is current while it is used.
        let error = unsafe {
            let display = Display::with_device(&device, None).unwrap();
            let config = display.find_configs(template.build()).unwrap().next().unwrap();
            let context = display.create_context(&config, &attributes).unwrap();
            let _current = context.make_current_surfaceless().unwrap();
            Renderer::from_loader(|name| display.get_proc_address(name)).unwrap_err()
        };
        assert!(matches!(&error, Error::GlTooOld { found } if found.contains(version)), "{error}");
    }
}
