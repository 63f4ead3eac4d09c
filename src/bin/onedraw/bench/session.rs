//! The state that outlives a scene: the render target, the stop request and the screenshot.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use onedraw::benchmark::Target;
use onedraw::engine::{Input, Key, PadButton};
use onedraw::formats::Image;

use super::args::Options;
use super::workload::Workload;
use crate::error::Result;
use crate::platform;

pub struct Session {
    pub target: Target,
    is_stop_requested: Arc<AtomicBool>,
    screenshot_path: Option<PathBuf>,
    screenshot: Option<Image>,
}

impl Session {
    pub fn open(options: &Options) -> Result<Self> {
        let is_stop_requested = Arc::<AtomicBool>::default();
        platform::register_stop_signals(&is_stop_requested)?;
        Ok(Self {
            target: if options.headless { Target::headless() } else { Target::windowed() }?,
            is_stop_requested,
            screenshot_path: options.screenshot.clone(),
            screenshot: None,
        })
    }

    /// Returns the input since the previous call.
    pub async fn poll_input(&mut self) -> Input {
        platform::yield_to_host().await;
        let input = self.target.poll_input();
        let is_stop =
            |input: &Input| input.pressed(Key::Escape) || input.pressed(PadButton::Select);
        if input.as_ref().is_none_or(is_stop) {
            self.is_stop_requested.store(true, Ordering::Relaxed);
        }
        input.unwrap_or_default()
    }

    /// Whether Esc has been pressed, the window has been closed, or a signal has arrived.
    pub fn is_stop_requested(&self) -> bool {
        self.is_stop_requested.load(Ordering::Relaxed)
    }

    /// With `--screenshot`, keeps the current frame of `workload` for `save_screenshot`. The frame
    /// is drawn again, because a buffer swap leaves the back buffer undefined.
    pub fn capture_screenshot(&mut self, workload: &mut Workload) -> Result<()> {
        if self.screenshot_path.is_some() {
            workload.draw(&mut self.target.canvas, None)?;
            self.screenshot = Some(self.target.canvas.screenshot()?);
        }
        Ok(())
    }

    pub fn save_screenshot(&self) -> Result<()> {
        if let (Some(path), Some(image)) = (&self.screenshot_path, &self.screenshot) {
            image.save(path)?;
        }
        Ok(())
    }
}
