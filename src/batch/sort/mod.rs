//! Sorting draws by layer and y.

mod radix;

use super::suspend::SavedScope;
use super::{Batch, Frame};
use crate::encoding::QuadInstance;
use crate::shrink::FrameVec;

/// The instances recorded under one sort key.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Run {
    key: u64,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct SortBuffers {
    /// A stack: each open [`Sorter`] owns those from its `first_run` on.
    runs: FrameVec<Run>,
    scratch_runs: FrameVec<Run>,
    unsorted: FrameVec<QuadInstance>,
}

impl SortBuffers {
    pub fn begin_frame(&mut self) {
        self.runs.begin_frame();
        self.scratch_runs.begin_frame();
        self.unsorted.begin_frame();
    }
}

/// Assigns a sort key to each group of draws. See [`Frame::sorted`].
#[derive(Debug)]
pub struct Sorter<'f, 'a> {
    frame: &'f mut Frame<'a>,
    first_run: usize,
}

/// Lets code that has a [`Sorter`]'s frame, but not the sorter, start groups on one layer.
#[derive(Clone, Copy)]
pub(crate) struct SortKeys {
    first_run: usize,
    layer: i32,
    /// From that code's coordinates to the sorter's.
    y_offset: f64,
}

impl SortKeys {
    #[inline]
    pub fn start_group(self, frame: &mut Frame<'_>, y: f64) {
        frame.batch.open_run(self.first_run, self.layer, (y + self.y_offset) as f32);
    }
}

impl<'a> Frame<'a> {
    /// Records groups of draws in any order, and paints them by layer and then by y. The sort is
    /// stable: groups with equal keys keep their call order. Frames that do not call this pay nothing for it.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, Color, Sprite, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// # let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// # let (tree, shadow, trees) = (Sprite::NONE, Sprite::NONE, [[0.0, 0.0]]);
    /// frame.sorted(|order| {
    ///     for position in trees {
    ///         order.at(0, position[1]).sprite(tree, position);
    ///         order.layer(-1).sprite(shadow, position);
    ///     }
    /// });
    /// ```
    pub fn sorted<R>(&mut self, draw: impl FnOnce(&mut Sorter<'_, 'a>) -> R) -> R {
        let saved = self.enter_sorted();
        self.draw_and_restore(saved, |frame| draw(&mut saved.create_sorter(frame)))
    }

    #[inline]
    pub(crate) fn enter_sorted(&self) -> SavedSort {
        SavedSort { first_run: self.batch.sort_buffers.runs.len() }
    }
}

impl<'a> Sorter<'_, 'a> {
    /// Starts a group on `layer`, sorted within it by `y`. Lower ones are painted first.
    #[inline]
    pub fn at(&mut self, layer: i32, y: f32) -> &mut Frame<'a> {
        self.frame.batch.open_run(self.first_run, layer, y);
        self.frame
    }

    /// Starts a group on `layer`, beneath any there that are sorted by y.
    #[inline]
    pub fn layer(&mut self, layer: i32) -> &mut Frame<'a> {
        self.at(layer, f32::NEG_INFINITY)
    }

    /// The frame, with no group started.
    pub(crate) fn frame(&mut self) -> &mut Frame<'a> {
        self.frame
    }

    pub(crate) fn create_keys(&self, layer: i32, y_offset: f64) -> SortKeys {
        SortKeys { first_run: self.first_run, layer, y_offset }
    }
}

/// A sort scope, whose runs are sorted when it is closed.
#[derive(Clone, Copy)]
pub(crate) struct SavedSort {
    first_run: usize,
}

impl SavedSort {
    /// This must be the innermost open scope of `frame`.
    #[inline]
    pub fn create_sorter<'f, 'a>(self, frame: &'f mut Frame<'a>) -> Sorter<'f, 'a> {
        Sorter { frame, first_run: self.first_run }
    }
}

impl SavedScope for SavedSort {
    fn restore(&self, frame: &mut Frame<'_>) {
        let batch = &mut *frame.batch;
        batch.close_run(self.first_run);
        let SortBuffers { runs, scratch_runs, unsorted } = &mut batch.sort_buffers;
        let Some(first) = runs.get(self.first_run).map(|run| run.start as usize) else { return };
        let instances = &mut batch.instances[..];
        scratch_runs.clear();
        unsorted.clear();
        unsorted.extend_from_slice(&instances[first..]);
        let mut next = first;
        for run in radix::sort_runs(&mut runs[self.first_run..], scratch_runs) {
            // Most runs have one instance, which needs no call of `memcpy`.
            match &unsorted[run.start as usize - first..run.end as usize - first] {
                &[only] => instances[next] = only,
                quads => instances[next..][..quads.len()].copy_from_slice(quads),
            }
            next += (run.end - run.start) as usize;
        }
        runs.truncate(self.first_run);
    }
}

impl Batch {
    /// Starts a run of the sorter that owns the runs from `first_run` on.
    #[inline]
    fn open_run(&mut self, first_run: usize, layer: i32, y: f32) {
        let start = self.close_run(first_run);
        let key = u64::from(layer.cast_unsigned() ^ 1 << 31) << 32 | u64::from(to_ordered_bits(y));
        self.sort_buffers.runs.push(Run { key, start, end: start });
    }

    /// Ends that sorter's last run, and returns the index of the next instance.
    #[inline]
    fn close_run(&mut self, first_run: usize) -> u32 {
        let end = self.instances.len() as u32;
        let runs = &mut self.sort_buffers.runs;
        if let Some(run) = runs[first_run..].last_mut() {
            run.end = end;
            if run.start == end {
                runs.pop();
            }
        }
        end
    }
}

/// An integer that orders as `value` does, with both zeros equal.
#[inline]
fn to_ordered_bits(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}
