//! A small engine: a window, a fixed-step loop, scenes, input, sound and particles.
//! **Requires the `engine` feature.**
//!
//! The simplest game is one [`Scene`] and a call to [`play`]. A [`Stage`] adds state that scenes
//! share, and a [`Driver`] tests a stage without a window. A tool that needs only the main loop
//! implements [`App`] and calls [`run`]. One that needs no loop draws on a [`Canvas`].
//!
//! ```
//! use onedraw::engine::{self, Context, DrawContext, Key, Mode, Scene, Settings};
//! use onedraw::{Color, Frame};
//!
//! #[derive(Default)]
//! struct Slider {
//!     x: f32,
//! }
//!
//! impl Scene for Slider {
//!     fn update(&mut self, cx: &mut Context) -> engine::Result<()> {
//!         if cx.input.held(Key::ArrowRight) {
//!             self.x += 2.0;
//!         }
//!         Ok(())
//!     }
//!
//!     fn draw(&mut self, frame: &mut Frame, _: &DrawContext) {
//!         frame.fill([self.x, 100.0, 32.0, 32.0], Color::WHITE);
//!     }
//! }
//!
//! // `Settings::default()` opens a window instead.
//! let frames = Some(10.try_into()?);
//! let settings = Settings { mode: Mode::Headless, frames, ..Settings::default() };
//! let summary = engine::play(Slider::default(), &settings)?;
//! assert_eq!(summary.draw_calls, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod assets;
mod audio;
mod canvas;
mod error;
mod file_watcher;
mod font;
mod input;
mod notice;
mod overlay;
mod particles;
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod platform;
mod runner;
mod scene;
mod settings;
mod timestep;
mod window;
mod window_request;

pub use app::{App, FrameCost, Summary};
pub use assets::Assets;
pub use audio::{Audio, Music, Play, Sound};
pub use canvas::{Api, Canvas};
pub use error::{Error, Result};
pub use file_watcher::FileWatcher;
pub use font::PixelFont;
pub use input::{
    Actions, Button, Event, Input, Key, MouseButton, Pad, PadButton, PadEvent, PadId, Stick,
    UnknownButton,
};
pub use notice::Notice;
pub use particles::{Emitter, Particles};
pub use platform::Pads;
#[cfg(all(target_family = "wasm", feature = "benchmark"))]
pub(crate) use platform::Page;
pub use scene::{Context, DrawContext, Driver, Scene, Stage};
pub use settings::{Mode, Settings};
pub use timestep::{Moment, TICKS_PER_SECOND};
pub use window_request::WindowRequest;

use runner::Runner;

/// Runs a game that starts with `scene` and loads its files from the directory `assets`.
///
/// # Errors
/// As for [`Stage::run`].
pub fn play(scene: impl Scene + 'static, settings: &Settings) -> Result<Summary> {
    Stage::new(Assets::default(), (), scene).run(settings)
}

/// Runs `app` until it quits, its window is closed, the frame limit is reached, or the process
/// receives SIGINT, SIGTERM or SIGHUP. [`App::shut_down`] is then called. A SIGINT or SIGTERM after
/// the first signal terminates the process immediately.
///
/// F3 toggles the statistics overlay, F11 and Alt+Enter toggle fullscreen, and F12 saves a
/// screenshot. The app does not receive those key presses.
///
/// While the window is hidden, the app is neither updated nor drawn.
///
/// In a browser the window is the whole page, and the call returns only from a headless run. The page
/// shows the result instead, and closing it calls [`App::shut_down`].
///
/// # Errors
/// If there is no display or no suitable OpenGL, a frame cannot be drawn, or the screenshot
/// cannot be saved. A process can run a window only once.
///
/// # Panics
/// If a window is requested off the main thread, except on Linux.
pub fn run(app: &mut impl App, settings: &Settings) -> Result<Summary> {
    let mut runner = Runner::new(app, settings)?;
    let loop_result = match settings.mode {
        Mode::Headless => runner.run_headless(),
        Mode::Window | Mode::Uncapped => window::run_event_loop(&mut runner),
    };
    runner.finish(loop_result)
}

/// Compiles and runs the manual's snippets.
#[cfg(doctest)]
#[doc = include_str!("../../docs/engine.md")]
struct Manual;
