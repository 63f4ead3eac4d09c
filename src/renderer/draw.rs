//! Draws a recording: its offscreen passes first, then its own quads.

use super::{Renderer, Stats};
use crate::batch::OffscreenPass;
use crate::encoding::{EffectData, ShaderFeatures};
use crate::gl::{Device, Property};
use crate::passes::{DrawTarget, Passes};
use crate::{Atlas, Batch, Frame, Result};

/// What the draws of one frame share.
struct FrameDraw<'a> {
    atlas: &'a Atlas,
    read_clock: &'a dyn Fn() -> std::time::Duration,
    stats: Stats,
}

impl Renderer {
    /// `effect` replaces the frame's own.
    pub(super) unsafe fn draw_frame(
        &mut self,
        frame: &Frame<'_>,
        effect: Option<&EffectData>,
    ) -> Result<Stats> {
        let atlas = frame.atlas();
        let stats = Stats {
            culled: frame.culled_count(),
            rejected: frame.rejected_count(),
            pages: atlas.pages().len(),
            page_fill: atlas.page_fill(),
            ..Stats::default()
        };
        let mut draw = FrameDraw { atlas, read_clock: &|| self.clock.read(), stats };
        // SAFETY: the caller guarantees that the context is current.
        unsafe {
            draw.draw_offscreen(&mut self.device, &mut self.offscreen_passes, frame.batch())?;
            draw.draw_quads(&mut self.device, &mut self.passes, frame.batch(), effect)?;
        }
        Ok(draw.stats)
    }
}

impl FrameDraw<'_> {
    /// Draws the offscreen passes of `batch`, each after its own.
    unsafe fn draw_offscreen(
        &mut self,
        device: &mut Device,
        passes: &mut Passes,
        batch: &Batch,
    ) -> Result<()> {
        for OffscreenPass { target, clear_color, batch } in batch.offscreen_passes() {
            // SAFETY: the context is current, and the upload brings the device up to date.
            unsafe {
                self.draw_offscreen(device, passes, batch)?;
                let delta = self.atlas.delta_since(device.atlas_version());
                self.count_upload(device.upload(delta)?, 0);
                let clear_color = clear_color.map(|color| color.to_premultiplied());
                device.with_target(delta, *target, clear_color, |device| {
                    self.draw_quads(device, passes, batch, None)
                })?;
            }
        }
        Ok(())
    }

    /// Draws the quads of `batch` into the bound framebuffer.
    unsafe fn draw_quads(
        &mut self,
        device: &mut Device,
        passes: &mut Passes,
        batch: &Batch,
        effect: Option<&EffectData>,
    ) -> Result<()> {
        let recorded = batch.draw_list(self.atlas);
        if recorded.instances.is_empty() {
            return Ok(());
        }
        device.check_context()?;
        // The passes allocate in proportion to the view and the quads.
        device.check_limits(&recorded)?;
        let effect = effect.or(recorded.effect);
        // SAFETY: the context is current, here and below.
        let encodes_srgb = unsafe { device.query(Property::EncodesSrgb) };
        let target = DrawTarget {
            modifies_fragments: effect.is_some() || encodes_srgb,
            subpixel_count: device.subpixel_count(),
            max_point_side: device.max_point_side(),
            read_clock: self.read_clock,
            // SAFETY: as above.
            is_multisampled: &|| unsafe { device.query(Property::IsMultisampled) },
        };
        let mut list = passes.run(batch, self.atlas, &target);
        list.features.set(ShaderFeatures::SRGB_DECODE, encodes_srgb);
        list.effect = effect;
        // SAFETY: as above.
        let counts =
            unsafe { device.execute(&list, self.atlas.delta_since(device.atlas_version())) }?;
        self.stats.draw_calls += counts.draw_calls;
        self.stats.sprites += list.quad_count();
        self.stats.hidden += recorded.quad_count().saturating_sub(list.quad_count());
        self.count_upload(counts.page_bytes, counts.data_bytes);
        Ok(())
    }

    fn count_upload(&mut self, page_bytes: usize, data_bytes: usize) {
        self.stats.bytes_uploaded += page_bytes + data_bytes;
        self.stats.atlas_bytes_uploaded += page_bytes;
    }
}
