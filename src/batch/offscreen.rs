//! Offscreen passes: frames within a frame, each drawn into a render target.

use super::suspend::FrameCursor;
use super::{Batch, Color, Frame, View};
use crate::atlas::TargetInfo;
use crate::shrink::SHRINK_DELAY_FRAMES;
use crate::{Error, Result, Sprite};

/// One recording that is drawn before the one that contains it.
pub(crate) struct OffscreenPass {
    pub target: TargetInfo,
    pub clear_color: Option<Color>,
    pub batch: Batch,
}

/// The passes of one recording, and the hazards that their order creates. Targets are named by slot.
#[derive(Default)]
pub(super) struct OffscreenPasses {
    passes: Vec<OffscreenPass>,
    /// Earlier frames' batches in reverse, so that each pass gets its own buffers again.
    spare_batches: Vec<Batch>,
    /// The target that this recording draws into.
    destination: Option<u32>,
    /// The targets that this recording or an enclosing one has sampled or draws into. A pass runs
    /// first, so writing to one would change what was recorded before it.
    locked_targets: Vec<u32>,
}

impl OffscreenPasses {
    pub fn begin_frame(&mut self, frame_number: u64) {
        if !self.passes.is_empty() || !self.spare_batches.is_empty() {
            self.recycle_batches(frame_number);
        }
        self.destination = None;
        self.locked_targets.clear();
    }

    #[inline(never)]
    fn recycle_batches(&mut self, frame_number: u64) {
        let is_recent =
            |batch: &Batch| frame_number.abs_diff(batch.frame_number) < SHRINK_DELAY_FRAMES.into();
        self.spare_batches.retain(is_recent);
        self.spare_batches.extend(self.passes.drain(..).rev().map(|pass| pass.batch));
    }

    #[cold]
    pub fn add_sampled_target(&mut self, target: Sprite) -> Result<()> {
        if self.destination == Some(target.slot()) {
            return Err(Error::TargetInUse);
        }
        if !self.locked_targets.contains(&target.slot()) {
            self.locked_targets.push(target.slot());
        }
        Ok(())
    }
}

impl Batch {
    /// In execution order. Each may have passes of its own.
    pub(crate) fn offscreen_passes(&self) -> &[OffscreenPass] {
        &self.offscreen.passes
    }
}

impl Frame<'_> {
    /// Records a pass that draws into `target`, a sprite from [`Atlas::add_target`](crate::Atlas::add_target).
    /// The pass is one more draw call, made before this frame's own.
    ///
    /// `draw` gets a frame of the target's size, at one unit to a pixel, with none of this frame's
    /// cameras, clips or materials. The target is first cleared to `clear_color`. With `None` it keeps
    /// its pixels, from earlier frames too.
    ///
    /// The pass is rejected, and `draw` is not called, if this frame has already drawn `target` or is
    /// drawing into it. Within `draw`, drawing `target` is rejected.
    ///
    /// ```
    /// # use onedraw::{Atlas, Batch, Color, Filter, Place, View};
    /// # let (mut atlas, mut batch) = (Atlas::default(), Batch::default());
    /// let minimap = atlas.add_target([64, 64], Filter::Nearest)?;
    ///
    /// let mut frame = batch.begin(&mut atlas, View::new([640, 480]));
    /// frame.draw_to(minimap, Color::BLACK, |map| map.fill([30.0, 30.0, 4.0, 4.0], Color::WHITE));
    /// frame.sprite(minimap, Place::at([500.0, 10.0]).scale(2.0));
    /// # Ok::<(), onedraw::Error>(())
    /// ```
    #[doc(alias = "render_to_texture")]
    pub fn draw_to(
        &mut self,
        target: Sprite,
        clear_color: impl Into<Option<Color>>,
        draw: impl FnOnce(&mut Frame<'_>),
    ) {
        match self.begin_offscreen_pass(target, clear_color.into()) {
            Ok((mut pass, cursor)) => {
                draw(&mut cursor.resume(&mut pass.batch, self.atlas));
                self.end_offscreen_pass(pass);
            }
            Err(reason) => self.reject(reason),
        }
    }

    /// Returns a pass that draws into `target`, and the cursor at the start of its batch.
    pub(crate) fn begin_offscreen_pass(
        &mut self,
        target: Sprite,
        clear_color: Option<Color>,
    ) -> Result<(OffscreenPass, FrameCursor)> {
        let Some(target) = self.atlas.find_target(target) else {
            let is_live = self.atlas.contains(target);
            return Err(if is_live { Error::NotATarget } else { Error::UnknownSprite });
        };
        let outer = &mut *self.batch;
        if outer.offscreen.locked_targets.contains(&target.first_slot) {
            return Err(Error::TargetInUse);
        }
        let mut batch = outer.offscreen.spare_batches.pop().unwrap_or_default();
        (batch.frame_number, batch.bakes_tiles) = (outer.frame_number, outer.bakes_tiles);
        let cursor = batch.begin_pass(self.atlas, View::new(target.size).for_texture()).suspend();
        let inner = &mut batch.offscreen;
        inner.destination = Some(target.first_slot);
        inner
            .locked_targets
            .extend(outer.offscreen.locked_targets.iter().chain(&inner.destination));
        Ok((OffscreenPass { target, clear_color, batch }, cursor))
    }

    /// Appends `pass`, which this frame began, to its passes.
    pub(crate) fn end_offscreen_pass(&mut self, mut pass: OffscreenPass) {
        let (outer, inner) = (&mut *self.batch, &mut pass.batch);
        outer.culled_count += inner.culled_count;
        outer.rejected_count += inner.rejected_count;
        outer.first_rejection = outer.first_rejection.take().or(inner.first_rejection.take());
        outer.offscreen.passes.push(pass);
        self.sync_removal_count();
    }
}
