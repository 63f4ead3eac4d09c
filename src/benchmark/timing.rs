//! The benchmark's own GL calls: fences, timer queries and driver strings.

#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::time::Duration;

use glow::HasContext;

use super::DriverInfo;
use crate::{Error, Result};

/// `GL_GPU_DISJOINT_EXT`, of `EXT_disjoint_timer_query`.
const GPU_DISJOINT: u32 = 0x8FBB;

/// The owner of an OpenGL 3.3 or ES 3.0 context.
///
/// # Safety
/// The context that `gl` returns must be current on the calling thread, and the same on each call.
pub unsafe trait GlContext {
    /// Makes the context current, and returns its functions.
    fn gl(&self) -> &glow::Context;

    /// Calls `glFinish`.
    fn wait_until_idle(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl().finish() }
    }

    /// Queries the renderer and version strings.
    fn get_driver_info(&self) -> DriverInfo {
        // SAFETY: the context is current.
        let get_string = |name| unsafe { self.gl().get_parameter_string(name) };
        DriverInfo { renderer: get_string(glow::RENDERER), version: get_string(glow::VERSION) }
    }
}

#[cfg(feature = "engine")]
// SAFETY: `Canvas::gl` makes the canvas's context current.
unsafe impl GlContext for crate::engine::Canvas {
    fn gl(&self) -> &glow::Context {
        Self::gl(self)
    }

    /// WebGL's `finish` does not wait. [`gl`](Self::gl) would also make each draw query the state,
    /// which is slow in a browser.
    #[cfg(target_family = "wasm")]
    fn wait_until_idle(&self) {
        self.finish();
    }

    #[cfg(target_family = "wasm")]
    fn get_driver_info(&self) -> DriverInfo {
        DriverInfo { renderer: self.renderer_name(), version: "WebGL 2".to_owned() }
    }
}

/// One fence for each frame in flight, oldest first.
#[cfg(not(target_family = "wasm"))]
#[derive(Default)]
pub(super) struct FenceQueue(VecDeque<glow::Fence>);

#[cfg(not(target_family = "wasm"))]
impl FenceQueue {
    /// Ends a frame: inserts a fence, and flushes as a buffer swap would.
    pub(super) fn push(&mut self, context: &impl GlContext) -> Result<()> {
        let gl = context.gl();
        // SAFETY: the context is current.
        unsafe {
            let fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0);
            self.0.push_back(fence.map_err(Error::GlObject)?);
            gl.flush();
        }
        Ok(())
    }

    /// Blocks until at most `frame_count` frames are in flight.
    pub(super) fn wait_until_at_most(&mut self, context: &impl GlContext, frame_count: usize) {
        let gl = context.gl();
        for fence in self.0.drain(..self.0.len().saturating_sub(frame_count)) {
            // SAFETY: the context is current, and `fence` is deleted only here.
            unsafe {
                while gl.client_wait_sync(fence, 0, i32::MAX) == glow::TIMEOUT_EXPIRED {}
                gl.delete_sync(fence);
            }
        }
    }
}

/// The number of frames in flight. A WebGL fence is signalled only after control returns to the
/// browser, so this waits for all the frames at once.
#[cfg(target_family = "wasm")]
#[derive(Default)]
pub(super) struct FenceQueue(usize);

#[cfg(target_family = "wasm")]
impl FenceQueue {
    pub(super) fn push(&mut self, _: &impl GlContext) -> Result<()> {
        self.0 += 1;
        Ok(())
    }

    pub(super) fn wait_until_at_most(&mut self, context: &impl GlContext, frame_count: usize) {
        if self.0 > frame_count {
            context.wait_until_idle();
            self.0 = 0;
        }
    }
}

/// Measures GPU time with `GL_TIME_ELAPSED` queries. A result is read only once it is available,
/// so the timer never stalls the pipeline.
#[derive(Debug, Default)]
pub struct GpuTimer {
    pending_queries: VecDeque<glow::Query>,
    durations: Vec<Duration>,
}

impl GpuTimer {
    /// Returns `None` if the context has no timer queries, which are optional in ES. In a browser it
    /// always does, because a result arrives only after control returns there.
    pub fn new(context: &impl GlContext) -> Option<Self> {
        let gl = cfg!(not(target_family = "wasm")).then(|| context.gl())?;
        let has_extension = gl.supported_extensions().contains("GL_EXT_disjoint_timer_query");
        (!gl.version().is_embedded || has_extension).then(Self::default)
    }

    /// Times the GL commands that `submit` issues.
    ///
    /// # Errors
    /// [`Error::GlObject`] if the query cannot be created.
    pub fn time<C: GlContext, T>(
        &mut self,
        context: &mut C,
        submit: impl FnOnce(&mut C) -> T,
    ) -> Result<T> {
        // SAFETY: the context is current, and `query` belongs to it.
        unsafe {
            let query = context.gl().create_query().map_err(Error::GlObject)?;
            context.gl().begin_query(glow::TIME_ELAPSED, query);
            self.pending_queries.push_back(query);
        }
        let output = submit(context);
        // SAFETY: the context is current.
        unsafe { context.gl().end_query(glow::TIME_ELAPSED) };
        self.collect_results(context);
        Ok(output)
    }

    /// Waits for the outstanding queries, and returns the duration of each timed span.
    pub fn finish(mut self, context: &impl GlContext) -> Vec<Duration> {
        while !self.pending_queries.is_empty() {
            context.wait_until_idle();
            self.collect_results(context);
        }
        self.durations
    }

    fn collect_results(&mut self, context: &impl GlContext) {
        let gl = context.gl();
        // SAFETY: the context is current, each query has ended, and it is deleted only here.
        unsafe {
            while let Some(query) = self.pending_queries.pop_front_if(|query| {
                gl.get_query_parameter_u32(*query, glow::QUERY_RESULT_AVAILABLE) != 0
            }) {
                let nanoseconds = gl.get_query_parameter_u64(query, glow::QUERY_RESULT);
                gl.delete_query(query);
                // In ES, a disjoint event such as a clock change invalidates the result.
                if !gl.version().is_embedded || gl.get_parameter_i32(GPU_DISJOINT) == 0 {
                    self.durations.push(Duration::from_nanos(nanoseconds));
                }
            }
        }
    }
}
