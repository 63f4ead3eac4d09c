//! The windowed main loop, on winit's event loop.

mod hotkeys;
mod pacer;

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use self::hotkeys::Hotkey;
use self::pacer::Pacer;
use super::platform::Host;
use super::runner::Runner;
use super::timestep::FixedTimestep;
use super::{Canvas, Error, Mode, Pads, Result, Summary, WindowRequest};

/// How often a hidden window checks for a signal and for being restored. Neither wakes the loop.
const IDLE_POLL_INTERVAL: Duration = Duration::from_millis(250);

pub(super) fn run_event_loop(runner: &mut Runner<'_>) -> Result<Summary> {
    let event_loop = Host::create_event_loop().map_err(Error::from_window_error)?;
    let mut handler = EventHandler {
        host: Host::open(runner.settings),
        pads: Pads::open(runner.settings.notify),
        runner,
        canvas: None,
        timestep: FixedTimestep::default(),
        pacer: Pacer::new(Instant::now()),
        result: None,
    };
    event_loop.run_app(&mut handler).map_err(Error::from_window_error)?;
    let disconnected = || Err(Error::from_window_error("the display connection was lost"));
    handler.result.unwrap_or_else(disconnected)
}

struct EventHandler<'runner, 'app> {
    runner: &'runner mut Runner<'app>,
    /// `None` before `resumed` and after the last frame.
    canvas: Option<Canvas>,
    host: Host,
    pads: Pads,
    timestep: FixedTimestep,
    pacer: Pacer,
    result: Option<Result<Summary>>,
}

impl EventHandler<'_, '_> {
    fn window(&self) -> Option<&Window> {
        self.canvas.as_ref()?.window()
    }

    fn run_frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(canvas) = &mut self.canvas else { return };
        match self.host.prepare_frame(canvas, &mut self.runner.input) {
            Ok(true) => {}
            Ok(false) => return,
            Err(error) => return self.exit_loop(event_loop, Err(error)),
        }
        self.pads.poll(&mut self.runner.input);
        let step = self.timestep.advance(self.pacer.begin_frame(Instant::now()));
        if self.runner.settings.mode == Mode::Window && !Host::PACES_FRAMES {
            self.pacer.poll_refresh_rate(|| {
                canvas.window()?.current_monitor()?.refresh_rate_millihertz()
            });
        }
        match self.runner.run_frame(canvas, step) {
            Ok(Continue(())) => {}
            Ok(Break(summary)) => self.exit_loop(event_loop, Ok(summary)),
            Err(_) if self.host.is_context_lost(canvas) => {}
            Err(error) => self.exit_loop(event_loop, Err(error)),
        }
    }

    fn handle_hotkey(&mut self, hotkey: Hotkey) {
        match (hotkey, &self.canvas) {
            (Hotkey::ToggleStats, _) => self.runner.overlay.toggle_stats(),
            (Hotkey::Screenshot, _) => self.runner.is_screenshot_requested = true,
            (Hotkey::ToggleFullscreen, Some(canvas)) => {
                let request = WindowRequest::Fullscreen(!self.runner.input.is_fullscreen());
                self.runner.apply_request(canvas, &request);
            }
            (Hotkey::ToggleFullscreen, None) | (Hotkey::Ignored, _) => {}
        }
    }

    fn exit_loop(&mut self, event_loop: &ActiveEventLoop, result: Result<Summary>) {
        self.canvas = None;
        self.result = Some(result);
        event_loop.exit();
    }
}

impl ApplicationHandler for EventHandler<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        // A browser also resumes a page that returns from its back/forward cache.
        if self.canvas.is_some() {
            return;
        }
        match self.host.create_canvas(event_loop, self.runner.settings) {
            Ok(canvas) => self.canvas = Some(canvas),
            Err(error) => self.exit_loop(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(hotkey) = Hotkey::from_event(&event, self.runner.input.modifiers()) {
            return self.handle_hotkey(hotkey);
        }
        self.runner.input.handle(&event);
        self.pacer.handle_event(&event);
        if let Some(canvas) = &mut self.canvas {
            self.host.handle_event(&event, canvas, &mut self.runner.input);
        }
        match event {
            WindowEvent::RedrawRequested => self.run_frame(event_loop),
            WindowEvent::CloseRequested => self.runner.request_quit(),
            // The window may be about to hide. One more tick lets a game pause and stop its sound.
            WindowEvent::Focused(false) if !self.runner.input.has_focus() => {
                self.runner.run_ticks(1);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.runner.is_quitting() {
            // A hidden window receives no `RedrawRequested`, so the last frame runs here.
            self.run_frame(event_loop);
        }
        let Some(window) = self.window() else { return };
        // X11 has no event for this. The query is a round trip, so a focused window skips it.
        let is_minimised = || !window.has_focus() && window.is_minimized() == Some(true);
        let now = Instant::now();
        event_loop.set_control_flow(ControlFlow::WaitUntil(match self.pacer.next_frame_time() {
            Some(due) if due > now => due,
            due => {
                if due.is_some() && !is_minimised() {
                    window.request_redraw();
                }
                now + IDLE_POLL_INTERVAL
            }
        }));
    }

    /// After Cmd+Q on macOS, and when a page is closed, this is the only callback and the last code to
    /// run.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.runner.shut_down();
        self.host.end_run(|| {
            let loop_result = self.result.take().unwrap_or_else(|| Ok(self.runner.get_summary()));
            self.runner.finish(loop_result)
        });
        // The context must be destroyed before the display connection closes.
        self.canvas = None;
    }
}
