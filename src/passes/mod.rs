//! Optimisations that leave the image unchanged, apart from up to 2/255 of rounding where translucent
//! tiles are baked together. No GL.
//!
//! Tile [`baking`] runs while a frame is recorded. [`Passes::run`] does the rest, just before a frame
//! is drawn, when the target is known.

mod baking;
mod occlusion;
mod points;
mod sharp_filter;
mod texel_scale;
mod tuner;
mod untextured;

use std::time::Duration;

use baking::ChunkCache;
use occlusion::OcclusionCuller;
use tuner::{Optimization, Tuner};

use crate::encoding::{DrawList, QuadInstance, ShaderFeatures};
use crate::shrink::FrameVec;
use crate::{Atlas, Batch};

/// A frame with fewer instances is not tuned, so it does not even read the clock.
const MIN_TUNED_INSTANCE_COUNT: usize = 4000;
/// The instances from which the tuner predicts whether a frame fits points.
const SAMPLED_PREFIX_LENGTH: usize = 64;
/// Estimates of each pass's CPU time per instance.
const OCCLUSION_COST: Duration = Duration::from_nanos(60);
const POINTS_COST: Duration = Duration::from_nanos(2);
/// Occlusion culling is tried if opaque quads cover the view this many times.
const MIN_OVERDRAW: f32 = 3.0;
/// It is switched off again if it leaves more than this fraction of the instances.
const MAX_VISIBLE_FRACTION: f32 = 0.9;

// Here, because the batch layer cannot name the baking pass that it is given.
impl Default for Batch {
    fn default() -> Self {
        Self::new(Some(Box::<ChunkCache>::default()))
    }
}

/// What the passes need to know about the draw call. The functions cost a query or a system call, so
/// they are called only if a pass needs them.
pub(crate) struct DrawTarget<'a> {
    /// Whether an effect or sRGB decoding changes each fragment before blending. Such a shader must
    /// run for every tile, and may make an opaque texel translucent.
    pub modifies_fragments: bool,
    /// The steps per pixel to which the vertex shader snaps corners.
    pub subpixel_count: u32,
    /// The largest point primitive that the back end can draw.
    pub max_point_side: f32,
    pub is_multisampled: &'a dyn Fn() -> bool,
    /// The time since any fixed instant.
    pub read_clock: &'a dyn Fn() -> Duration,
}

/// The state of the passes that run at draw time.
#[derive(Default)]
pub(crate) struct Passes {
    /// `None` leaves the choice to the tuner, here and in the next field.
    pub culls_occluded: Option<bool>,
    pub draws_points: Option<bool>,
    tuner: Tuner,
    culler: OcclusionCuller,
    output: FrameVec<QuadInstance>,
}

impl Passes {
    /// Passes that the tuner never enables, for draws that are not a frame's last.
    pub fn untuned() -> Self {
        Self { culls_occluded: Some(false), draws_points: Some(false), ..Self::default() }
    }

    /// Returns the draw list to execute for what `batch` has recorded from `atlas`.
    pub fn run<'a>(
        &'a mut self,
        batch: &'a Batch,
        atlas: &Atlas,
        target: &DrawTarget<'_>,
    ) -> DrawList<'a> {
        let mut list = batch.draw_list(atlas);
        self.output.begin_frame();
        if list.features.contains(ShaderFeatures::SHARP_FILTER)
            && !sharp_filter::needs_sharp_filter(&list, atlas)
        {
            list.features -= ShaderFeatures::SHARP_FILTER;
        }
        if untextured::is_untextured(&list, atlas) {
            list.features |= ShaderFeatures::UNTEXTURED;
        }
        if let Some(chunks) =
            batch.tile_baker().and_then(|baker| baker.downcast_ref::<ChunkCache>())
            && chunks.has_recorded_chunks()
            && (target.modifies_fragments || chunks.is_stale(atlas))
        {
            chunks.expand_baked_chunks(&list, &mut self.output);
            return DrawList { instances: &self.output, ..list };
        }

        let tuned = self.select_by_measurement(&list, atlas, target);
        let [culls_occluded, draws_points] = [
            (self.culls_occluded, Optimization::OcclusionCulling),
            (self.draws_points, Optimization::Points),
        ]
        .map(|(setting, optimization)| setting.unwrap_or(tuned == Some(optimization)));
        let mut is_effective = false;
        if (culls_occluded || draws_points) && has_predictable_pixels(&list, target) {
            if culls_occluded {
                self.culler.cull(&list, atlas, target.subpixel_count, &mut self.output);
                let visible_fraction = self.output.len() as f32 / list.instances.len() as f32;
                is_effective |= tuned == Some(Optimization::OcclusionCulling)
                    && visible_fraction <= MAX_VISIBLE_FRACTION;
                list.instances = &self.output;
            }
            if draws_points && points::fits_points(&list, atlas, target.max_point_side) {
                is_effective |= tuned == Some(Optimization::Points);
                list.features |= ShaderFeatures::POINTS;
            }
        }
        if tuned.is_some() && !is_effective {
            self.tuner.report_ineffective();
        }
        list
    }

    fn select_by_measurement(
        &mut self,
        list: &DrawList<'_>,
        atlas: &Atlas,
        target: &DrawTarget<'_>,
    ) -> Option<Optimization> {
        let instance_count = list.instances.len();
        if instance_count < MIN_TUNED_INSTANCE_COUNT {
            return None;
        }
        self.tuner.select((target.read_clock)(), |optimization| {
            // A prefix stands for the list here. The pass itself checks every instance.
            let prefix = DrawList { instances: &list.instances[..SAMPLED_PREFIX_LENGTH], ..*list };
            let (is_suitable, cost) = match optimization {
                Optimization::OcclusionCulling => (
                    self.culls_occluded.is_none()
                        && occlusion::estimate_overdraw(list) >= MIN_OVERDRAW,
                    OCCLUSION_COST,
                ),
                Optimization::Points => (
                    self.draws_points.is_none()
                        && points::fits_points(&prefix, atlas, target.max_point_side),
                    POINTS_COST,
                ),
            };
            is_suitable.then_some(cost * instance_count as u32)
        })
    }
}

/// Whether the pixels that a texel covers, and its effect on them, can be predicted for this draw.
fn has_predictable_pixels(list: &DrawList<'_>, target: &DrawTarget<'_>) -> bool {
    list.view.projection.is_none()
        && !list.view.is_depth_tested
        && !target.modifies_fragments
        && !(target.is_multisampled)()
}
