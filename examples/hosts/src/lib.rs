//! Code that the hosts share, chiefly the HUD that each draws over its own scene.

mod hud;
#[cfg(target_arch = "wasm32")]
mod overlay;
#[cfg(target_arch = "wasm32")]
mod showcase;
#[cfg(not(target_arch = "wasm32"))]
pub mod site;

pub use hud::{HEART, Hud, add_ascii_sprite};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Every host's window or canvas starts at this size.
pub const SIZE: [u32; 2] = [480, 320];

/// With `--bare`, a host draws without onedraw. The tests use that as the reference image.
pub fn is_bare() -> bool {
    std::env::args().any(|argument| argument == "--bare")
}
