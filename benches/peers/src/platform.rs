//! Where the libraries draw, and how GL functions are loaded there.

use std::ffi::{c_char, c_void};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::egl;

/// The signature of `glXGetProcAddressARB` and `eglGetProcAddress`.
pub type GetProcAddress = unsafe extern "C" fn(*const c_char) -> *const c_void;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Platform {
    /// Each library opens its own X11 window, with a GLX context.
    Window,
    /// Each library draws to a pbuffer on an EGL device.
    Egl { device_index: usize },
}

impl Platform {
    /// Selects windows if there is a display. Otherwise, or with `is_headless`, it selects a GPU,
    /// and failing that Mesa's software device.
    pub fn select(is_headless: bool) -> Result<Self> {
        if !is_headless && std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) {
            return Ok(Self::Window);
        }
        let device_index = egl::find_hardware_device().or_else(egl::find_software_device);
        Ok(Self::Egl { device_index: device_index.context("no EGL device is usable")? })
    }

    /// Loads the GL library at run time, so that the executable needs only the one that it uses.
    pub fn load_get_proc_address(self) -> Result<GetProcAddress> {
        let (library_name, symbol) = match self {
            Self::Window => ("libGL.so.1", "glXGetProcAddressARB"),
            Self::Egl { .. } => (egl::LIBRARY_NAME, "eglGetProcAddress"),
        };
        // SAFETY: the symbol has this signature, and its library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(library_name)?));
            Ok(*library.get::<GetProcAddress>(symbol)?)
        }
    }
}
