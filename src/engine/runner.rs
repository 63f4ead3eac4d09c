//! Runs an app one frame at a time. The windowed and headless loops share it.

use std::mem;
use std::ops::ControlFlow;

use web_time::Instant;

use super::WindowRequest;
use super::overlay::Overlay;
use super::platform::{self, SignalGuard};
use super::timestep::Step;
use super::{App, Canvas, FrameCost, Input, Moment, Notice, Result, Settings, Summary};
use crate::Color;

pub(super) struct Runner<'a> {
    app: &'a mut dyn App,
    pub(super) settings: &'a Settings,
    pub(super) input: Input,
    /// Saves the next frame in `Settings::screenshot_folder`.
    pub(super) is_screenshot_requested: bool,
    pub(super) overlay: Overlay,
    is_quit_requested: bool,
    has_reported_rejection: bool,
    signals: SignalGuard,
    /// The result of [`App::shut_down`], once it has been called.
    shutdown_result: Option<Result<()>>,
    summary: Summary,
}

impl<'a> Runner<'a> {
    pub(super) fn new(app: &'a mut dyn App, settings: &'a Settings) -> Result<Self> {
        let mut input = Input::default();
        input.set_fullscreen(settings.fullscreen);
        // The initial state must not appear as an event.
        input.end_tick();
        Ok(Self {
            app,
            settings,
            input,
            is_screenshot_requested: false,
            overlay: Overlay::default(),
            is_quit_requested: false,
            has_reported_rejection: false,
            signals: SignalGuard::new()?,
            shutdown_result: None,
            summary: Summary::default(),
        })
    }

    /// Runs frames of one tick each on an offscreen canvas, until the last.
    pub(super) fn run_headless(&mut self) -> Result<Summary> {
        let mut canvas = Canvas::headless(self.settings.size, self.settings.api)?;
        loop {
            let step = Step { ticks: 1, fraction: 1.0 };
            if let ControlFlow::Break(summary) = self.run_frame(&mut canvas, step)? {
                return Ok(summary);
            }
        }
    }

    /// Updates, draws and presents one frame. Returns `Break` if it was the last.
    pub(super) fn run_frame(
        &mut self,
        canvas: &mut Canvas,
        step: Step,
    ) -> Result<ControlFlow<Summary>> {
        let start = Instant::now();
        if let Some(assets) = self.app.get_assets() {
            assets.reload_saved(canvas);
        }
        self.run_ticks(step.ticks);
        while let Some(request) = self.app.window_request() {
            self.apply_request(canvas, &request);
        }
        let moment = Moment { ticks: self.summary.ticks, fraction: step.fraction };
        // Only a player sees a stall, so a headless run compiles just the variants that it needs.
        let prepares_shaders = canvas.window().is_some();
        if prepares_shaders && let Some(frame) = self.app.warm_up(canvas.size()) {
            canvas.prepare_shaders(&frame)?;
        }
        canvas.clear(Color::BLACK);
        let mut frame = self.app.draw(canvas.size(), moment);
        if let Some(reason) = frame.first_rejection()
            && !mem::replace(&mut self.has_reported_rejection, true)
        {
            (self.settings.notify)(&Notice::DrawRejected(reason.clone()));
        }
        self.overlay.draw(&mut frame, !self.is_screenshot_requested);
        if prepares_shaders && self.summary.frames == 0 {
            canvas.prepare_shaders(&frame)?;
        }
        let stats = canvas.draw(&frame)?;
        let work = start.elapsed();

        self.summary.frames += 1;
        self.summary.draw_calls += u64::from(stats.draw_calls);
        let at_limit = self.settings.frames.is_some_and(|limit| self.summary.frames >= limit.get());
        let is_last = self.is_quitting() || at_limit;
        // Screenshots precede presenting, which leaves a window's back buffer undefined.
        if is_last && let Some(path) = &self.settings.screenshot {
            canvas.screenshot()?.save(path)?;
        }
        if mem::take(&mut self.is_screenshot_requested) {
            let notice = platform::save_screenshot(canvas, &self.settings.screenshot_folder);
            (self.settings.notify)(&notice);
            self.overlay.show_notice(&notice);
        }

        let start = Instant::now();
        canvas.present()?;
        let cost = FrameCost { work, wait: start.elapsed(), stats };
        self.overlay.record_cost(cost, Instant::now());
        self.app.frame_shown(cost);
        Ok(if is_last {
            ControlFlow::Break(Summary { renderer_name: canvas.renderer_name(), ..self.summary })
        } else {
            ControlFlow::Continue(())
        })
    }

    pub(super) fn run_ticks(&mut self, tick_count: u32) {
        for _ in 0..tick_count {
            if self.is_quitting() {
                break;
            }
            self.is_quit_requested = self.app.update(&self.input).is_break();
            self.input.end_tick();
            self.summary.ticks += 1;
        }
    }

    pub(super) fn apply_request(&mut self, canvas: &Canvas, request: &WindowRequest) {
        if let WindowRequest::Fullscreen(is_fullscreen) = *request {
            self.input.set_fullscreen(is_fullscreen);
        }
        if let Some(window) = canvas.window() {
            request.apply_to(window);
        }
    }

    /// Makes the next frame the last.
    pub(super) fn request_quit(&mut self) {
        self.is_quit_requested = true;
    }

    pub(super) fn is_quitting(&self) -> bool {
        self.is_quit_requested || self.signals.is_quit_requested()
    }

    /// Calls [`App::shut_down`], unless it has been called already.
    pub(super) fn shut_down(&mut self) {
        self.shutdown_result.get_or_insert_with(|| self.app.shut_down(&self.input));
    }

    /// The totals so far, without the renderer's name.
    pub(super) fn get_summary(&self) -> Summary {
        self.summary.clone()
    }

    /// Shuts the app down. An error in `loop_result` takes precedence over one from the shutdown.
    pub(super) fn finish(&mut self, loop_result: Result<Summary>) -> Result<Summary> {
        self.shut_down();
        let summary = loop_result?;
        self.shutdown_result.replace(Ok(())).transpose().map(|_| summary)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Api, Key, Mode, run};
    use crate::{Atlas, Batch, Frame, View};

    /// Records the engine's calls, and quits on Escape.
    #[derive(Default)]
    struct SpyApp {
        batch: Batch,
        atlas: Atlas,
        press_count: u32,
        moments: Vec<Moment>,
        frames_shown: u32,
        shutdown_count: u32,
    }

    impl App for SpyApp {
        fn update(&mut self, input: &Input) -> ControlFlow<()> {
            self.press_count += u32::from(input.pressed(Key::Space));
            if input.held(Key::Escape) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }

        fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
            self.moments.push(moment);
            self.batch.begin(&mut self.atlas, View::new(size))
        }

        fn frame_shown(&mut self, _: FrameCost) {
            self.frames_shown += 1;
        }

        fn shut_down(&mut self, _: &Input) -> Result<()> {
            self.shutdown_count += 1;
            Ok(())
        }
    }

    /// Presses `key`, then runs one frame for each of `tick_counts`.
    fn run_with_key(key: Key, tick_counts: &[u32]) -> (SpyApp, Option<Summary>) {
        let (mut app, settings) = (SpyApp::default(), Settings::default());
        let mut canvas = Canvas::headless([4, 4], Api::Gl).unwrap();
        let mut runner = Runner::new(&mut app, &settings).unwrap();
        runner.input.press(key);
        let summary = tick_counts.iter().find_map(|&ticks| {
            runner.run_frame(&mut canvas, Step { ticks, fraction: 0.5 }).unwrap().break_value()
        });
        (app, summary)
    }

    #[test]
    fn exactly_one_tick_sees_a_press_at_any_tick_count_per_frame() {
        for tick_counts in [[1, 1, 1], [0, 0, 1], [3, 3, 0], [0, 3, 1]] {
            assert_eq!(run_with_key(Key::Space, &tick_counts).0.press_count, 1, "{tick_counts:?}");
        }
    }

    #[test]
    fn no_tick_runs_after_update_returns_break() {
        let summary = run_with_key(Key::Escape, &[0, 3, 3]).1.unwrap();
        assert_eq!((summary.frames, summary.ticks), (2, 1));
    }

    #[test]
    fn a_headless_frame_runs_exactly_one_tick() {
        let mut app = SpyApp::default();
        let frames = 3.try_into().ok();
        let settings = Settings { mode: Mode::Headless, frames, ..Settings::default() };
        assert_eq!(run(&mut app, &settings).unwrap().frames, 3);
        assert_eq!(app.moments, [1, 2, 3].map(|ticks| Moment { ticks, fraction: 1.0 }));
        assert_eq!((app.frames_shown, app.shutdown_count), (3, 1));
    }

    #[test]
    fn shutdown_reaches_the_app_before_the_loop_returns_and_only_once() {
        let (mut app, settings) = (SpyApp::default(), Settings::default());
        Runner::new(&mut app, &settings).unwrap().shut_down();
        assert_eq!(app.shutdown_count, 1);

        let mut runner = Runner::new(&mut app, &settings).unwrap();
        runner.shut_down();
        runner.finish(Ok(Summary::default())).unwrap();
        assert_eq!(app.shutdown_count, 2);
    }
}
