//! Compiles shader variants before they are needed.

use std::mem;

use bytemuck::Zeroable;

use super::Renderer;
use crate::encoding::{DrawList, QuadInstance, ShaderFeatures};
use crate::gl::Property;
use crate::{Atlas, Batch, Frame, Result};

impl Renderer {
    /// Compiles shader variants now, as a loading screen would, so that no later frame stalls to
    /// compile one. It also uploads the atlas of `frame`, and draws nothing.
    ///
    /// The variants cover sprites, tiles, text, shapes, clips, masks, groups and blend modes, in any mix with
    /// whatever else `frame` and its passes use: materials, an effect, lights, mipmaps, distance
    /// fields, animation or the host's texture. So record one of everything that the game will draw.
    ///
    /// From then on a frame uses the smallest compiled variant that has its features, which can cost
    /// more per pixel than an exact one.
    ///
    /// # Errors
    /// As for [`draw`](Self::draw).
    ///
    /// # Safety
    /// The renderer's context must be current on this thread, with the target bound.
    pub unsafe fn prepare_shaders(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.device.check_context()?;
        let used_fallbacks = mem::replace(&mut self.device.uses_fallback_shaders, false);
        // SAFETY: the caller guarantees that the context is current.
        let result = unsafe { self.compile_variants(frame.atlas(), frame.batch()) };
        self.device.uses_fallback_shaders = used_fallbacks || result.is_ok();
        result
    }

    unsafe fn compile_variants(&mut self, atlas: &Atlas, batch: &Batch) -> Result<()> {
        // SAFETY: the context is current.
        unsafe {
            let mut srgb = ShaderFeatures::empty();
            srgb.set(ShaderFeatures::SRGB_DECODE, self.device.query(Property::EncodesSrgb));
            for features in ShaderFeatures::PREPARED {
                let list = DrawList { materials: &[], effect: None, ..batch.draw_list(atlas) };
                self.compile(atlas, DrawList { features: features | srgb, ..list })?;
            }
            self.compile_for_batch(atlas, batch, srgb)
        }
    }

    /// Compiles what `batch` and its passes need beyond the standard variants: each with its own
    /// features, and with all standard ones added.
    unsafe fn compile_for_batch(
        &mut self,
        atlas: &Atlas,
        batch: &Batch,
        srgb: ShaderFeatures,
    ) -> Result<()> {
        let (list, [.., standard]) = (batch.draw_list(atlas), ShaderFeatures::PREPARED);
        // SAFETY: the context is current.
        unsafe {
            if !standard.contains(list.features) || list.effect.is_some() {
                for features in [list.features, list.features | standard] {
                    self.compile(atlas, DrawList { features: features | srgb, ..list })?;
                }
            }
            let mut passes = batch.offscreen_passes().iter();
            passes.try_for_each(|pass| {
                self.compile_for_batch(atlas, &pass.batch, ShaderFeatures::empty())
            })
        }
    }

    /// Many drivers compile only when they draw, so it draws one empty, transparent quad.
    unsafe fn compile(&mut self, atlas: &Atlas, list: DrawList<'_>) -> Result<()> {
        let list = DrawList { instances: &[QuadInstance::zeroed()], static_batches: &[], ..list };
        let delta = atlas.delta_since(self.device.atlas_version());
        // SAFETY: the context is current.
        unsafe { self.device.execute(&list, delta) }.map(drop)
    }
}
