//! Measures each scene within a time budget: warm-up, frame times, throughput and the 60 fps search.

use std::io::Write;
use std::time::Duration;

use clap::ValueEnum;
use onedraw::benchmark::{GlContext, GpuTimer, Percentiles, SceneKind, WARM_UP_FRAMES};
use onedraw::terminal::stderr;
use web_time::Instant;

use super::args::Options;
use super::cpu_model::get_cpu_model;
use super::report::{Report, SceneResult};
use super::search::CapacitySearch;
use super::session::Session;
use super::workload::{FrameTiming, Workload};
use crate::error::Result;

/// The command ends within 30 s. The margin is for start-up and for frames that overrun a deadline.
const TOTAL_BUDGET: Duration = Duration::from_secs(26);
const MAX_SCENE_BUDGET: Duration = Duration::from_secs(6);
/// Each of these phases may use this fraction of the time that remains for its scene. The 60 fps
/// search has the rest.
const WARM_UP_FRACTION: f64 = 0.4;
const FRAME_TIME_FRACTION: f64 = 0.3;
const THROUGHPUT_FRACTION: f64 = 0.15;
/// Input is not polled while throughput is measured, so this bounds the latency of Esc.
const MAX_THROUGHPUT_DURATION: Duration = Duration::from_millis(500);
/// Each probe of the search first lets the renderer's buffers grow.
const PROBE_WARM_UP_FRAMES: usize = 4;
const PROBE_WARM_UP_DURATION: Duration = Duration::from_millis(30);
const PROBE_DURATION: Duration = Duration::from_millis(100);

pub async fn measure_scenes(session: &mut Session, options: &Options) -> Result<Report> {
    let kinds = options.scene.as_ref().map_or(SceneKind::value_variants(), std::slice::from_ref);
    let mut report = Report {
        cpu_model: get_cpu_model(),
        driver: session.target.canvas.get_driver_info(),
        has_window: session.target.has_window(),
        planned_scene_count: kinds.len(),
        scenes: Vec::new(),
    };
    let deadline = options.frames.is_none().then(|| Instant::now() + TOTAL_BUDGET);
    for (index, &kind) in kinds.iter().enumerate() {
        let now = Instant::now();
        if session.is_stop_requested() || deadline.is_some_and(|deadline| now >= deadline) {
            break;
        }
        let progress = format!("[{}/{}] {kind}", index + 1, kinds.len());
        // A closed standard error must not end the run.
        let _ = writeln!(stderr(), "{progress}");
        let remaining_scene_count = (kinds.len() - index) as u32;
        let mut run = SceneRun {
            workload: Workload::load(kind, options, &session.target)?,
            session,
            progress,
            deadline: deadline.map(|deadline| {
                now + ((deadline - now) / remaining_scene_count).min(MAX_SCENE_BUDGET)
            }),
        };
        // llvmpipe's timer queries cover only a part of its rasterisation.
        let use_gpu_timer = !report.driver.is_software();
        report.scenes.push(run.measure(options, use_gpu_timer).await?);
    }
    Ok(report)
}

struct SceneRun<'a> {
    session: &'a mut Session,
    workload: Workload,
    progress: String,
    /// `None` with `--frames`.
    deadline: Option<Instant>,
}

impl SceneRun<'_> {
    async fn measure(&mut self, options: &Options, use_gpu_timer: bool) -> Result<SceneResult> {
        let mut is_warm_up_truncated = false;
        if options.frames.is_none() {
            let duration = self.begin_phase("warming up", WARM_UP_FRACTION);
            is_warm_up_truncated =
                self.run_frames(WARM_UP_FRAMES, duration, None).await?.len() < WARM_UP_FRAMES;
        }
        let max_frames = options.frames.map_or(usize::MAX, usize::from);
        let mut result = self.measure_frame_times(max_frames, use_gpu_timer).await?;
        result.is_warm_up_truncated = is_warm_up_truncated;
        self.session.capture_screenshot(&mut self.workload)?;
        if self.has_time_left() {
            let duration = self.begin_phase("measuring throughput", THROUGHPUT_FRACTION);
            let frame_time = self.workload.measure_throughput(
                &mut self.session.target.canvas,
                duration.min(MAX_THROUGHPUT_DURATION),
                max_frames,
            )?;
            (result.throughput, result.stats) = (Some(frame_time), self.workload.stats);
            if options.frames.is_none() && options.count.is_none() {
                result.sprites_at_60_fps = self.search_capacity(frame_time).await?;
            }
        }
        Ok(result)
    }

    async fn measure_frame_times(
        &mut self,
        max_frames: usize,
        use_gpu_timer: bool,
    ) -> Result<SceneResult> {
        let duration = self.begin_phase("timing frames", FRAME_TIME_FRACTION);
        let mut gpu_timer = GpuTimer::new(&self.session.target.canvas).filter(|_| use_gpu_timer);
        self.session.target.canvas.finish();
        let start = Instant::now();
        let timings = self.run_frames(max_frames, duration, gpu_timer.as_mut()).await?;
        let canvas = &self.session.target.canvas;
        canvas.finish();
        let fps = timings.len() as f64 / start.elapsed().as_secs_f64();
        let summarise = |select: fn(&FrameTiming) -> Duration| {
            Percentiles::from_samples(timings.iter().map(select)).expect("one frame always runs")
        };
        Ok(SceneResult {
            kind: self.workload.kind(),
            method: self.workload.method(),
            size: canvas.size(),
            frame_count: timings.len(),
            stats: self.workload.stats,
            fps,
            record: summarise(|timing| timing.record),
            submit: summarise(|timing| timing.submit),
            work: summarise(|timing| timing.record + timing.submit),
            frame: summarise(|timing| timing.record + timing.submit + timing.present),
            gpu: gpu_timer.and_then(|timer| Percentiles::from_samples(timer.finish(canvas))),
            is_warm_up_truncated: false,
            throughput: None,
            sprites_at_60_fps: None,
        })
    }

    /// `frame_time` is the throughput at the current sprite count.
    async fn search_capacity(&mut self, frame_time: Duration) -> Result<Option<usize>> {
        let mut search = CapacitySearch::default();
        search.add_probe(self.workload.sprite_count(), frame_time);
        while let Some(count) = search.get_next_count().filter(|_| self.has_time_left()) {
            self.set_status(&format!("searching for 60 fps: {count} sprites"));
            self.workload.set_sprite_count(count)?;
            self.run_frames(PROBE_WARM_UP_FRAMES, PROBE_WARM_UP_DURATION, None).await?;
            let canvas = &mut self.session.target.canvas;
            let frame_time =
                self.workload.measure_throughput(canvas, PROBE_DURATION, usize::MAX)?;
            search.add_probe(count, frame_time);
        }
        Ok(search.get_capacity())
    }

    /// Runs at least one frame, and stops after `max_frames`, after `duration` or on request.
    async fn run_frames(
        &mut self,
        max_frames: usize,
        duration: Duration,
        mut gpu_timer: Option<&mut GpuTimer>,
    ) -> Result<Vec<FrameTiming>> {
        let (start, mut timings) = (Instant::now(), Vec::new());
        loop {
            let target = &mut self.session.target;
            timings.push(self.workload.run_frame(target, gpu_timer.as_deref_mut())?);
            self.session.poll_input().await;
            let is_stopped = self.session.is_stop_requested();
            if is_stopped || timings.len() >= max_frames || start.elapsed() >= duration {
                return Ok(timings);
            }
        }
    }

    /// Shows `name` in the status bar, and returns `fraction` of the scene's remaining time.
    fn begin_phase(&mut self, name: &str, fraction: f64) -> Duration {
        self.set_status(name);
        self.deadline
            .map_or(Duration::MAX, |deadline| (deadline - Instant::now()).mul_f64(fraction))
    }

    fn set_status(&mut self, activity: &str) {
        self.workload.status = format!("{}   {activity}   Esc: stop", self.progress);
    }

    fn has_time_left(&self) -> bool {
        !self.session.is_stop_requested()
            && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }
}
