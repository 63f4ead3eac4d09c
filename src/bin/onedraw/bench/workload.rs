//! A loaded scene, and the timing of its frames.

use std::time::Duration;

use onedraw::benchmark::{
    self, DrawMethod, GpuTimer, Painter, SCENE_SIZE, Scene, SceneKind, Target,
};
use onedraw::engine::{self, Canvas};
use onedraw::{BitmapFont, Color, Frame, Stats, TextStyle};
use web_time::Instant;

use super::args::Options;
use crate::assets;
use crate::error::Result;

const STATUS_MARGIN: f32 = 12.0;
const STATUS_TEXT_SIZE: f32 = 20.0;

pub struct Workload {
    kind: SceneKind,
    scene: Scene,
    painter: Painter,
    /// The status bar's font. It is `None` if there is no window.
    font: Option<BitmapFont>,
    /// The text of the status bar.
    pub status: String,
    /// The renderer's counters for the latest frame. `sprites` excludes the status bar.
    pub stats: Stats,
}

#[derive(Clone, Copy)]
pub struct FrameTiming {
    /// `Batch::begin` and the draw calls on `Frame`, with no GL.
    pub record: Duration,
    /// The clear and `Renderer::draw`, including the driver's work on the calling thread.
    pub submit: Duration,
    /// The buffer swap or, when headless, `glFinish`.
    pub present: Duration,
}

impl Workload {
    pub fn load(kind: SceneKind, options: &Options, target: &Target) -> Result<Self> {
        let scene = options.create_scene(kind);
        let mut painter = Painter::new(&scene, options.calls)?;
        let font =
            target.has_window().then(|| assets::load_font(&mut painter.atlas)).transpose()?;
        Ok(Self { kind, scene, painter, font, status: String::new(), stats: Stats::default() })
    }

    pub fn kind(&self) -> SceneKind {
        self.kind
    }

    pub fn method(&self) -> DrawMethod {
        self.painter.method()
    }

    pub fn sprite_count(&self) -> usize {
        self.scene.actors.len()
    }

    pub fn set_sprite_count(&mut self, count: usize) -> Result<()> {
        self.scene.set_actor_count(count);
        Ok(self.painter.rebuild_group(&self.scene)?)
    }

    /// Advances the scene, which is not timed, then draws and presents it.
    pub fn run_frame(
        &mut self,
        target: &mut Target,
        gpu_timer: Option<&mut GpuTimer>,
    ) -> Result<FrameTiming> {
        self.scene.advance();
        let timing = self.draw(&mut target.canvas, gpu_timer)?;
        let start = Instant::now();
        target.present()?;
        Ok(FrameTiming { present: start.elapsed(), ..timing })
    }

    /// Draws the scene and the status bar, without presenting them.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        gpu_timer: Option<&mut GpuTimer>,
    ) -> Result<FrameTiming> {
        let start = Instant::now();
        let mut frame = self.painter.record(&self.scene, Painter::create_view(canvas.size()));
        let (record, scene_quad_count) = (start.elapsed(), frame.len());
        if let Some(font) = &self.font {
            draw_status_bar(&mut frame, font, &self.status);
        }
        let submit_timed = |canvas: &mut Canvas| {
            let start = Instant::now();
            submit_frame(canvas, &frame).map(|stats| (stats, start.elapsed()))
        };
        let submit;
        (self.stats, submit) = match gpu_timer {
            Some(timer) => timer.time(canvas, submit_timed)??,
            None => submit_timed(canvas)?,
        };
        self.stats.sprites = self.stats.sprites.saturating_sub(frame.len() - scene_quad_count);
        Ok(FrameTiming { record, submit, present: Duration::ZERO })
    }

    /// Returns the time per frame with several frames in flight, over `duration` or `max_frames`,
    /// whichever ends first. These frames have no status bar, and are not presented.
    pub fn measure_throughput(
        &mut self,
        canvas: &mut Canvas,
        duration: Duration,
        max_frames: usize,
    ) -> Result<Duration> {
        let view = Painter::create_view(canvas.size());
        let throughput = benchmark::measure_throughput(
            canvas,
            &mut self.scene,
            |frame_count, elapsed| frame_count >= max_frames || elapsed >= duration,
            |canvas, scene| {
                let frame = self.painter.record(scene, view);
                submit_frame(canvas, &frame).map(|stats| self.stats = stats)
            },
        )?;
        Ok(throughput.frame_time)
    }
}

fn submit_frame(canvas: &mut Canvas, frame: &Frame<'_>) -> engine::Result<Stats> {
    canvas.clear(Color::BLACK);
    canvas.draw(frame)
}

fn draw_status_bar(frame: &mut Frame<'_>, font: &BitmapFont, text: &str) {
    let style = TextStyle::at([STATUS_MARGIN; 2]).size(STATUS_TEXT_SIZE);
    let height = style.measure(font, text)[1] + 2.0 * STATUS_MARGIN;
    frame.fill([0.0, 0.0, SCENE_SIZE[0] as f32, height], Color::rgba(6, 5, 18, 230));
    frame.text(font, text, style);
}
