//! Runs a stack of scenes.

use std::collections::VecDeque;
use std::mem;
use std::ops::ControlFlow;

use super::context::{Change, Requests};
use super::fade::Fade;
use super::stack::{self, SceneEntry};
use super::{Context, Scene};
use crate::engine::platform::{self, SignalGuard};
use crate::engine::{self, App, Assets, Audio, Error, Event, Input, Mode, Moment, PixelFont};
use crate::engine::{FrameCost, Notice, Result, Settings, Summary, WindowRequest};
use crate::{Batch, Color, Frame, View};

/// A scene manager: the scene stack, and the state, assets and audio that the scenes share.
///
/// [`run`](Self::run) plays it, and a [`Driver`](super::Driver) tests it.
#[doc(alias = "SceneManager")]
pub struct Stage<S = ()> {
    /// The state that all scenes share. It remains available after the run.
    pub state: S,
    /// Images, fonts and sounds, by name.
    pub assets: Assets,
    /// Effects and music.
    pub audio: Audio,
    stack: Vec<SceneEntry<S>>,
    requests: Requests<S>,
    fade: Fade,
    events: VecDeque<Event>,
    pub(super) window_size: [u32; 2],
    batch: Batch,
    font: PixelFont,
    /// Set until the audio device is opened, after the first frame. A run that cannot open a window
    /// therefore reports only that error.
    pending_audio_notify: Option<fn(&Notice)>,
    error: Option<Error>,
}

impl<S> Stage<S> {
    /// A game that starts with `first`, which enters when the run begins.
    pub fn new(assets: Assets, state: S, first: impl Scene<S> + 'static) -> Self {
        let (window_size, mut requests) = (first.size(), Requests::default());
        requests.changes.push_back(Change::Push(Box::new(first)));
        Self {
            state,
            assets,
            audio: Audio::default(),
            stack: Vec::new(),
            requests,
            fade: Fade::default(),
            events: VecDeque::new(),
            window_size,
            batch: Batch::default(),
            font: PixelFont::default(),
            pending_audio_notify: None,
            error: None,
        }
    }

    /// Runs until the last scene is popped or [`engine::run`] ends for another reason, such as a
    /// closed window or a signal. Every scene then leaves. A headless run opens no audio device. In a
    /// browser, only a headless run returns.
    ///
    /// # Errors
    /// The first that a scene returned, or one of [`engine::run`]'s.
    ///
    /// # Panics
    /// As for [`engine::run`].
    pub fn run(&mut self, settings: &Settings) -> Result<Summary> {
        self.pending_audio_notify = (settings.mode != Mode::Headless).then_some(settings.notify);
        self.assets.notify = settings.notify;
        let mut input = Input::default();
        input.set_fullscreen(settings.fullscreen);
        // The first scene's `enter` runs before the loop installs its own guard.
        let _signals = SignalGuard::new()?;
        let entered = self.apply_scene_changes(&input).inspect_err(platform::show_error);
        let result = entered.and_then(|()| engine::run(self, settings));
        // Discards the requests of a first scene that failed to enter.
        self.shut_down(&input).and(result)
    }

    /// The number of scenes on the stack.
    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// Whether a fade is under way.
    pub fn is_fading(&self) -> bool {
        self.fade.is_active()
    }

    /// Whether a scene will remain after the pending changes, or the final fade is still in
    /// progress.
    pub(super) fn is_running(&self) -> bool {
        let apply_to_depth = |depth: usize, change: &Change<S>| match change {
            Change::Push(_) => depth + 1,
            Change::Pop => depth.saturating_sub(1),
            Change::PopAll => 0,
        };
        self.requests.changes.iter().fold(self.depth(), apply_to_depth) > 0
            || self.fade.is_fading_out() && !self.fade.is_opaque()
    }

    pub(super) fn run_tick(&mut self, input: &Input) -> Result<()> {
        self.stack.iter_mut().for_each(|entry| entry.was_updated = false);
        self.events.extend(input.events());
        self.update_top_scene(input)?;
        let is_kept_for_next_scene = |event: &Event| {
            !matches!(event, Event::Pressed(_) | Event::Released(_) | Event::Text(_))
        };
        self.events.retain(is_kept_for_next_scene);

        let fade = mem::take(&mut self.requests.fade);
        if self.has_pending_changes() && !fade.is_zero() {
            self.fade.start_fade_out(fade);
        }
        self.fade.advance();
        // A game that is quitting keeps its scenes for the last frame.
        if (!self.fade.is_fading_out() || self.fade.is_opaque()) && self.is_running() {
            self.fade.start_fade_in();
            self.apply_scene_changes(input)?;
        }
        Ok(())
    }

    fn has_pending_changes(&self) -> bool {
        !self.requests.changes.is_empty()
    }

    fn update_top_scene(&mut self, input: &Input) -> Result<()> {
        while !self.has_pending_changes() {
            let Some(event) = self.events.pop_front() else {
                return self.with_top_scene(input, |entry, cx| {
                    (entry.ticks, entry.was_updated) = (entry.ticks + 1, true);
                    entry.scene.update(cx)
                });
            };
            self.with_top_scene(input, |entry, cx| entry.scene.event(cx, event))?;
        }
        Ok(())
    }

    /// Applies the pending changes. Changes requested by `enter`, `leave` or `resume` wait for the
    /// next tick.
    pub(super) fn apply_scene_changes(&mut self, input: &Input) -> Result<()> {
        let mut should_resume = false;
        for change in mem::take(&mut self.requests.changes) {
            should_resume = !matches!(change, Change::Push(_));
            match change {
                Change::Pop => self.pop_scene(input)?,
                Change::PopAll => self.pop_all_scenes(input)?,
                Change::Push(scene) => {
                    self.stack.push(SceneEntry::new(scene));
                    self.requests.needs_warm_up = true;
                    let entered = self.with_top_scene(input, |entry, cx| entry.scene.enter(cx));
                    // A scene that failed to enter must be neither drawn nor left.
                    entered.inspect_err(|_| drop(self.stack.pop()))?;
                }
            }
        }
        if should_resume {
            self.with_top_scene(input, |entry, cx| entry.scene.resume(cx))?;
        }
        Ok(())
    }

    fn pop_scene(&mut self, input: &Input) -> Result<()> {
        let leave_result = self.with_top_scene(input, |entry, cx| entry.scene.leave(cx));
        self.stack.pop();
        leave_result
    }

    pub(super) fn end_run(&mut self, input: &Input) -> Result<()> {
        let leave_result = self.pop_all_scenes(input);
        (self.requests, self.fade) = Default::default();
        leave_result
    }

    /// Calls `leave` on every scene, even after one fails, and returns the first error.
    fn pop_all_scenes(&mut self, input: &Input) -> Result<()> {
        let mut result = Ok(());
        while !self.stack.is_empty() {
            let leave_result = self.pop_scene(input);
            result = result.and(leave_result);
        }
        result
    }

    fn record(&mut self, size: [u32; 2], moment: Moment, is_warm_up: bool) -> Frame<'_> {
        self.window_size = size;
        let visible_entries = stack::get_visible_entries(&mut self.stack);
        let view = visible_entries.first().map_or(View::new(size), |base| base.scene.view(size));
        let mut frame = self.batch.begin(self.assets.atlas_mut(), view);
        for entry in visible_entries {
            entry.draw(
                &mut frame,
                (&self.state, &self.font),
                moment.elapsed(),
                moment.fraction,
                is_warm_up,
            );
        }
        let opacity = self.fade.get_opacity(moment);
        if opacity > 0.0 {
            let [width, height] = view.logical_size();
            frame.fill([0.0, 0.0, width, height], Color::BLACK.faded(opacity));
        }
        frame
    }

    fn with_top_scene(
        &mut self,
        input: &Input,
        call: impl FnOnce(&mut SceneEntry<S>, &mut Context<'_, S>) -> Result<()>,
    ) -> Result<()> {
        let Self { state, assets, audio, stack, requests, window_size, .. } = self;
        let Some(entry) = stack.last_mut() else { return Ok(()) };
        let (ticks, view) = (entry.ticks, entry.scene.view(*window_size));
        call(entry, &mut Context { state, input, assets, audio, ticks, view, requests })
    }
}

/// Call [`Stage::run`] rather than [`engine::run`]: it also opens the audio device.
impl<S> App for Stage<S> {
    fn update(&mut self, input: &Input) -> ControlFlow<()> {
        self.audio.tick();
        self.error = self.run_tick(input).err();
        if self.error.is_none() && self.is_running() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_> {
        self.record(size, moment, false)
    }

    fn warm_up(&mut self, size: [u32; 2]) -> Option<Frame<'_>> {
        mem::take(&mut self.requests.needs_warm_up)
            .then(|| self.record(size, Moment { ticks: 0, fraction: 1.0 }, true))
    }

    fn get_assets(&mut self) -> Option<&mut Assets> {
        Some(&mut self.assets)
    }

    fn frame_shown(&mut self, _: FrameCost) {
        if let Some(notify) = self.pending_audio_notify.take() {
            self.audio.open_device(notify);
        }
    }

    fn window_request(&mut self) -> Option<WindowRequest> {
        self.requests.window.pop_front()
    }

    fn shut_down(&mut self, input: &Input) -> Result<()> {
        let result = self.end_run(input);
        self.audio.close_device();
        self.error.take().map_or(result, Err)
    }
}

impl<S> std::fmt::Debug for Stage<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stage").field("depth", &self.depth()).finish_non_exhaustive()
    }
}
