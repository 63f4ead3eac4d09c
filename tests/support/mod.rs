//! Shared by the GL tests: an instrumented renderer on a real context, and image comparison.

#![allow(unsafe_code)]
#![allow(dead_code, unused_imports, reason = "each test binary uses a subset")]

pub mod child;
mod fixture;
mod image;
pub mod spy;
mod target;

pub use fixture::{APIS, RenderFixture};
pub use image::TestImage;
pub use target::{Format, Target};
