//! A worker process: one library draws one scene, under the same loop and clock as every other.
//!
//! The protocol is one JSON value per line. After warming up, the worker writes its `GL_RENDERER`
//! string. It then answers each [`Measure`] on standard input with a [`Round`], until end of file.

use std::ffi::{CString, c_void};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::ValueEnum;
use onedraw::benchmark::{self, GlContext, SCENE_SIZE, Scene, SceneKind, WARM_UP_FRAMES};
use onedraw::glow::{self, HasContext};
use serde::{Deserialize, Serialize};

use crate::libraries::Library;
use crate::measure::Measure;
use crate::platform::{GetProcAddress, Platform};

#[derive(Clone, Serialize, Deserialize)]
pub struct WorkerConfig {
    pub library: Library,
    pub platform: Platform,
    pub scene_name: String,
    pub seed: u64,
    pub count: Option<usize>,
    /// The number of leading warm-up frames in which the scene advances but is not drawn.
    pub skipped_frames: usize,
    /// Where to save the first frame after the warm-up, as raw RGBA.
    pub image_path: Option<PathBuf>,
}

/// One library's samples of one measure in one round.
#[derive(Serialize, Deserialize)]
pub struct Round {
    pub frame_times: Vec<Duration>,
    /// The time per frame over the whole round, for [`Measure::Throughput`].
    pub throughput: Option<Duration>,
    /// The whole process's, including the driver.
    pub peak_memory_kib: u64,
}

pub fn run(config: WorkerConfig) -> Result<()> {
    let kind = SceneKind::from_str(&config.scene_name, false).map_err(anyhow::Error::msg)?;
    let scene = Scene::new(kind, config.seed, config.count);
    let get_proc_address = config.platform.load_get_proc_address()?;
    config.library.run(Harness { scene, get_proc_address, config })
}

/// Owns the scene, and times the frames that a library draws of it.
pub struct Harness {
    pub scene: Scene,
    pub get_proc_address: GetProcAddress,
    config: WorkerConfig,
}

/// The library's context.
struct CurrentContext(glow::Context);

// SAFETY: only `Harness::run` creates one, and its caller keeps the context current.
unsafe impl GlContext for CurrentContext {
    fn gl(&self) -> &glow::Context {
        &self.0
    }
}

impl Harness {
    pub fn platform(&self) -> Platform {
        self.config.platform
    }

    /// Returns the address of the GL function `name`.
    pub fn load_function(&self, name: &str) -> *const c_void {
        let name = CString::new(name).expect("a GL function name has no NUL");
        // SAFETY: `name` is NUL-terminated.
        unsafe { (self.get_proc_address)(name.as_ptr()) }
    }

    /// Serves the protocol. `draw` clears, draws the scene and submits everything to GL. No frame
    /// is presented.
    ///
    /// # Safety
    /// The library's context must stay current, with the default pixel pack state.
    pub unsafe fn run(&mut self, mut draw: impl FnMut(&Scene) -> Result<()>) -> Result<()> {
        // SAFETY: the context is current.
        let gl = unsafe { glow::Context::from_loader_function(|name| self.load_function(name)) };
        let mut context = CurrentContext(gl);
        (0..self.config.skipped_frames).for_each(|_| self.scene.advance());
        for _ in self.config.skipped_frames..=WARM_UP_FRAMES {
            self.time_frame(&context, &mut draw)?;
        }
        if let Some(path) = &self.config.image_path {
            std::fs::write(path, read_pixels(&context))?;
        }
        println!("{}", serde_json::to_string(&context.get_driver_info().renderer)?);
        for line in std::io::stdin().lines() {
            let round = self.run_round(serde_json::from_str(&line?)?, &mut context, &mut draw)?;
            println!("{}", serde_json::to_string(&round)?);
        }
        Ok(())
    }

    fn run_round(
        &mut self,
        measure: Measure,
        context: &mut CurrentContext,
        draw: &mut impl FnMut(&Scene) -> Result<()>,
    ) -> Result<Round> {
        // Other workers have run since the previous round, so this frame refills the caches.
        self.time_frame(context, draw)?;
        let is_done = |frame_count, elapsed| measure.is_round_complete(frame_count, elapsed);
        let (frame_times, throughput) = if measure == Measure::Throughput {
            let draw = |_: &mut _, scene: &_| draw(scene);
            let result = benchmark::measure_throughput(context, &mut self.scene, is_done, draw)?;
            (result.intervals, Some(result.frame_time))
        } else {
            let (start, mut frame_times) = (Instant::now(), Vec::new());
            while !is_done(frame_times.len(), start.elapsed()) {
                frame_times.push(self.time_frame(context, draw)?);
            }
            (frame_times, None)
        };
        Ok(Round { frame_times, throughput, peak_memory_kib: read_peak_memory_kib()? })
    }

    /// Advances the scene, then times `draw` between two calls to `glFinish`.
    fn time_frame(
        &mut self,
        context: &CurrentContext,
        draw: &mut impl FnMut(&Scene) -> Result<()>,
    ) -> Result<Duration> {
        self.scene.advance();
        context.wait_until_idle();
        let start = Instant::now();
        draw(&self.scene)?;
        context.wait_until_idle();
        Ok(start.elapsed())
    }
}

fn read_pixels(context: &CurrentContext) -> Vec<u8> {
    let [width, height] = SCENE_SIZE.map(u32::cast_signed);
    let mut rgba = vec![0; (width * height * 4) as usize];
    let destination = glow::PixelPackData::Slice(Some(&mut rgba));
    // SAFETY: the context is current, and `rgba` fits the image under the default pack state.
    unsafe {
        context.gl().read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, destination)
    };
    rgba
}

fn read_peak_memory_kib() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    // Sandboxed kernels such as gVisor report only the current resident size.
    let find_field = |name| status.lines().find_map(|line| line.strip_prefix(name));
    let value = find_field("VmHWM:").or_else(|| find_field("VmRSS:"));
    let value = value.context("/proc/self/status has neither VmHWM nor VmRSS")?;
    Ok(value.trim_end_matches("kB").trim().parse()?)
}
