//! The benchmark code that `onedraw bench` and `benches/peers` share.

mod chart;
mod driver;
mod painter;
mod scene;
mod showcase;
mod statistics;
mod swarm;
#[cfg(feature = "engine")]
#[cfg_attr(target_family = "wasm", path = "web_target.rs")]
mod target;
mod throughput;
mod timing;

pub use chart::{Bar, Chart, Panel};
pub use driver::DriverInfo;
pub use painter::{DrawMethod, Painter};
pub use scene::{
    Actor, Figure, Hud, Image, Map, Pane, ParallaxLayer, SCENE_SIZE, Scene, SceneKind, Widget,
};
pub use statistics::{Percentiles, to_milliseconds};
#[cfg(feature = "engine")]
pub use target::Target;
pub use throughput::{Throughput, measure_throughput};
pub use timing::{GlContext, GpuTimer};

/// The untimed frames before a measurement. Shaders compile, buffers grow, tile chunks are baked,
/// and the renderer decides whether to use occlusion culling.
pub const WARM_UP_FRAMES: usize = 24;

/// Writes the name that `value` has on the command line.
///
/// # Errors
/// Those of `formatter`, or if `value` is a variant that clap skips.
pub fn format_value_name(
    value: &impl clap::ValueEnum,
    formatter: &mut std::fmt::Formatter<'_>,
) -> std::fmt::Result {
    formatter.pad(value.to_possible_value().ok_or(std::fmt::Error)?.get_name())
}
