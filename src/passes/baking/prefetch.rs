//! Finds the chunks that a scrolling view is about to reach, so that they are baked in equal steps
//! and no frame stalls.

use crate::batch::tiles::CellRange;
use crate::math::{Bounds, Vec2};

/// The frames from one step to the next. A step visits every upcoming chunk, whatever it bakes.
pub(super) const PREFETCH_INTERVAL: u64 = 4;

/// Chunks that come into view at the same time.
pub(super) struct UpcomingChunks {
    pub range: CellRange,
    /// The steps until they do. It is at least 1.
    pub step_count: f64,
}

/// The next column, the next row and the chunk at their corner, of a grid of `chunk_counts`. The view
/// has `bounds`, overlaps `visible` and moves by `velocity` in each step, all in chunks.
pub(super) fn find_upcoming_chunks(
    bounds: Bounds,
    velocity: Vec2<f64>,
    visible: CellRange,
    chunk_counts: Vec2<u32>,
) -> impl Iterator<Item = UpcomingChunks> {
    // A longer step is a jump, which does not predict the next.
    let is_scrolling = velocity.abs().all(|speed| speed < 1.0);
    let [columns, rows] = [0, 1].map(|axis| {
        let (index, distance) = match velocity[axis] > 0.0 {
            true => (visible.end[axis], visible.end[axis] as f64 - bounds.max[axis]),
            false => (visible.start[axis] - 1, bounds.min[axis] - visible.start[axis] as f64),
        };
        let exists = (0..chunk_counts[axis].into()).contains(&index);
        let next = (is_scrolling && exists && velocity[axis] != 0.0)
            .then(|| (index..index + 1, distance / velocity[axis].abs()));
        [Some((visible.along(axis), 0.0)), next]
    });
    [[1, 0], [0, 1], [1, 1]].into_iter().filter_map(move |[x, y]| {
        let ((columns, x_steps), (rows, y_steps)) = (columns[x].clone()?, rows[y].clone()?);
        let step_count = f64::max(x_steps, y_steps).floor().max(1.0);
        Some(UpcomingChunks { range: [columns, rows].into(), step_count })
    })
}
