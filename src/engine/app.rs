//! The interface between a program and the main loop.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Input, Moment, Result, WindowRequest};
use crate::{Frame, Stats};

/// The callbacks that [`run`](super::run) invokes, for tools that need no scenes, assets or sound.
pub trait App {
    /// Advances by one tick. Returning `Break` ends the run after one more frame.
    fn update(&mut self, input: &Input) -> ControlFlow<()>;

    /// Records a frame for a target of `size` physical pixels. Neither dimension is zero.
    ///
    /// The engine clears to black and draws the returned frame in one draw call.
    fn draw(&mut self, size: [u32; 2], moment: Moment) -> Frame<'_>;

    /// Polled before each frame in a window. The engine does not draw a frame that it returns, but
    /// [compiles the shaders](crate::Renderer::prepare_shaders) that the frame needs. It does that for
    /// the first drawn frame in any case.
    fn warm_up(&mut self, _size: [u32; 2]) -> Option<Frame<'_>> {
        None
    }

    /// Polled before each frame. The engine [reloads](super::Assets::reload_saved) the saved files of
    /// the assets that it returns.
    fn get_assets(&mut self) -> Option<&mut super::Assets> {
        None
    }

    /// Receives the timings and counters of the frame just presented.
    fn frame_shown(&mut self, _cost: FrameCost) {}

    /// Polled after each frame's updates, until it returns `None`.
    fn window_request(&mut self) -> Option<WindowRequest> {
        None
    }

    /// Called once when the run ends for any reason. Save state here: after Cmd+Q on macOS, the
    /// process exits before [`run`](super::run) returns.
    ///
    /// # Errors
    /// `run` returns the error, unless it had already failed.
    fn shut_down(&mut self, _input: &Input) -> Result<()> {
        Ok(())
    }
}

/// The timings and counters of one frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(alias = "FrameTiming")]
pub struct FrameCost {
    /// Time spent updating, recording and submitting to GL. It excludes the wait for vsync.
    pub work: Duration,
    /// Time spent in the buffer swap or, when headless, in `glFinish`.
    pub wait: Duration,
    /// The renderer's counters.
    pub stats: Stats,
}

/// The totals of a finished run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of frames drawn.
    pub frames: u64,
    /// The number of updates run.
    pub ticks: u64,
    /// The number of draw calls over all frames.
    pub draw_calls: u64,
    /// The context's `GL_RENDERER` string.
    pub renderer_name: String,
}
