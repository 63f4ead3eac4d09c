//! The throughput measure: wall time per frame with several frames in flight, as in a game.

use std::mem;
use std::time::Duration;

use web_time::Instant;

use super::timing::FenceQueue;
use super::{GlContext, Scene};

const MAX_FRAMES_IN_FLIGHT: usize = 3;

/// The result of [`measure_throughput`].
#[derive(Clone, Debug)]
pub struct Throughput {
    /// The time from an idle GPU to the completion of the last frame, divided by the frame count.
    pub frame_time: Duration,
    /// For each frame, the time to submit it and to wait until the next one may start.
    pub intervals: Vec<Duration>,
}

/// Calls `draw` repeatedly, until `is_done(frame_count, elapsed)`.
///
/// The clock never pauses, because the GPU would work unmeasured in the meantime. Actor motion is
/// excluded by computing two consecutive states in advance and alternating between them. Cameras
/// and lists do advance in each frame, which takes about a microsecond at most.
///
/// # Errors
/// Those of `draw`, or [`Error::GlObject`](crate::Error::GlObject) if a fence cannot be created.
pub fn measure_throughput<C: GlContext, E: From<crate::Error>>(
    context: &mut C,
    scene: &mut Scene,
    is_done: impl Fn(usize, Duration) -> bool,
    mut draw: impl FnMut(&mut C, &Scene) -> Result<(), E>,
) -> Result<Throughput, E> {
    let mut other_actors = scene.moves_actors().then(|| scene.actors.clone());
    scene.advance();
    let (mut fences, mut intervals) = (FenceQueue::default(), Vec::new());
    context.wait_until_idle();
    let start = Instant::now();
    let mut elapsed = Duration::ZERO;
    while intervals.is_empty() || !is_done(intervals.len(), elapsed) {
        if let Some(other_actors) = &mut other_actors {
            mem::swap(&mut scene.actors, other_actors);
        }
        scene.advance_scrolling();
        draw(context, scene)?;
        fences.push(context)?;
        fences.wait_until_at_most(context, MAX_FRAMES_IN_FLIGHT - 1);
        let frame_start = mem::replace(&mut elapsed, start.elapsed());
        intervals.push(elapsed - frame_start);
    }
    fences.wait_until_at_most(context, 0);
    Ok(Throughput { frame_time: start.elapsed() / intervals.len() as u32, intervals })
}
