//! A test driver for a stage.

use super::Stage;
use crate::engine::{Api, App, Audio, Button, Canvas, Input, Moment, Result, WindowRequest};
use crate::formats::Image;
use crate::{Color, Frame};

/// Runs a [`Stage`] with scripted input and simulated time, and with no window, gamepads or audio
/// device. Only [`screenshot`](Self::screenshot) needs OpenGL.
///
/// Methods that run ticks return the first error of any scene.
#[derive(Debug)]
#[doc(alias = "TestHarness")]
pub struct Driver<S = ()> {
    /// The game, with its state and audio.
    pub stage: Stage<S>,
    /// The input for the next tick. Inject into it with methods such as [`Input::press`].
    pub input: Input,
    ticks: u64,
    canvas: Option<Canvas>,
}

impl<S> Driver<S> {
    /// Enters the first scene, in a simulated window of that scene's size.
    ///
    /// # Errors
    /// The error from the scene's `enter`.
    pub fn new(mut stage: Stage<S>) -> Result<Self> {
        let input = Input::default();
        stage.apply_scene_changes(&input)?;
        Ok(Self { stage, input, ticks: 0, canvas: None })
    }

    /// Whether the game has not quit. Once it has, ticks have no effect.
    pub fn is_running(&self) -> bool {
        self.stage.is_running()
    }

    /// Runs `ticks` ticks.
    pub fn tick(&mut self, ticks: u32) -> Result<()> {
        (0..ticks).try_for_each(|_| self.run_tick(Audio::tick))
    }

    /// Presses `button`, runs `ticks` ticks, and releases it.
    pub fn hold(&mut self, button: impl Into<Button>, ticks: u32) -> Result<()> {
        let button = button.into();
        self.input.press(button);
        self.tick(ticks)?;
        self.input.release(button);
        Ok(())
    }

    /// Presses a button for one tick, then runs until any fade is over.
    pub fn tap(&mut self, button: impl Into<Button>) -> Result<()> {
        self.hold(button, 1)?;
        self.settle()
    }

    /// Runs until any fade is over.
    pub fn settle(&mut self) -> Result<()> {
        while self.stage.is_fading() && self.is_running() {
            self.tick(1)?;
        }
        Ok(())
    }

    /// Runs `ticks` ticks, and returns the mixed stereo frames.
    #[doc(alias = "capture_audio")]
    pub fn listen(&mut self, ticks: u32) -> Result<Vec<[f32; 2]>> {
        let mut samples = vec![[0.0; 2]; Audio::FRAMES_PER_TICK * ticks as usize];
        for chunk in samples.chunks_mut(Audio::FRAMES_PER_TICK) {
            self.run_tick(|audio| audio.mix(chunk))?;
        }
        Ok(samples)
    }

    /// Sets the simulated window's size, in physical pixels.
    pub fn resize(&mut self, size: [u32; 2]) {
        (self.stage.window_size, self.canvas) = (size, None);
    }

    /// Records a frame of the state after the latest tick, without drawing it.
    pub fn record(&mut self) -> Frame<'_> {
        self.stage.draw(self.stage.window_size, Moment { ticks: self.ticks, fraction: 1.0 })
    }

    /// Renders the state after the latest tick to an image.
    ///
    /// # Errors
    /// As for [`Canvas::headless`] and [`Canvas::draw`].
    pub fn screenshot(&mut self) -> Result<Image> {
        let new_canvas = || Canvas::headless(self.stage.window_size, Api::default());
        let mut canvas = self.canvas.take().map_or_else(new_canvas, Ok)?;
        canvas.clear(Color::BLACK);
        canvas.draw(&self.record())?;
        self.canvas.insert(canvas).screenshot()
    }

    /// Ends the run as closing the window would: every scene leaves.
    pub fn close(&mut self) -> Result<()> {
        self.stage.end_run(&self.input)
    }

    fn run_tick(&mut self, advance_audio: impl FnOnce(&mut Audio)) -> Result<()> {
        if !self.is_running() {
            return Ok(());
        }
        advance_audio(&mut self.stage.audio);
        self.stage.run_tick(&self.input)?;
        self.input.end_tick();
        self.ticks += 1;
        while let Some(request) = self.stage.window_request() {
            if let WindowRequest::Fullscreen(is_fullscreen) = request {
                self.input.set_fullscreen(is_fullscreen);
            }
        }
        if self.is_running() { Ok(()) } else { self.close() }
    }
}
