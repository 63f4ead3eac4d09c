//! The configuration of a run.

use std::num::NonZeroU64;
use std::path::PathBuf;

use super::{Api, Notice};
use crate::formats::Image;

/// The render target and frame pacing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// A window at the monitor's refresh rate, paced by vsync, or by sleeping where vsync does not
    /// throttle.
    #[default]
    Window,
    /// A window with no vsync and no frame cap. Ticks still follow real time.
    Uncapped,
    /// An offscreen framebuffer and simulated time: each frame runs exactly one tick.
    Headless,
}

/// The configuration for [`run`](super::run).
#[derive(Clone, Debug)]
pub struct Settings {
    /// The window's title.
    pub title: String,
    /// The window's initial size in logical pixels, or the headless canvas's size in physical
    /// pixels.
    pub size: [u32; 2],
    /// Scales `size` to the monitor at the same aspect ratio: up in steps of 0.5, or down to fit.
    /// Applies only to [`Mode::Window`].
    pub fit_monitor: bool,
    /// Starts in fullscreen.
    pub fullscreen: bool,
    /// The window's icon, on X11 and Windows. Wayland takes icons only from desktop files.
    pub icon: Option<Image>,
    /// The render target and frame pacing.
    pub mode: Mode,
    /// The graphics API to request.
    pub api: Api,
    /// Stops after this many frames.
    pub frames: Option<NonZeroU64>,
    /// Saves the last frame here as a PNG.
    pub screenshot: Option<PathBuf>,
    /// The directory for F12 screenshots, created if necessary. The default is the working
    /// directory.
    #[doc(alias = "screenshot_directory")]
    pub screenshot_folder: PathBuf,
    /// The callback for each [`Notice`]. It may be called on any thread. The default is
    /// [`Notice::print`].
    pub notify: fn(&Notice),
}

impl Default for Settings {
    /// A 4:3 window, scaled to the monitor, with no frame limit.
    fn default() -> Self {
        Self {
            title: "onedraw".to_owned(),
            size: [800, 600],
            fit_monitor: true,
            fullscreen: false,
            icon: None,
            mode: Mode::default(),
            api: Api::default(),
            frames: None,
            screenshot: None,
            screenshot_folder: PathBuf::new(),
            notify: Notice::print,
        }
    }
}
