//! One frame, as a back end executes it.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{
    BlendMode, EffectData, MaterialCode, QuadInstance, QuadKind, ShaderFeatures, Style, Texel,
    texel_count,
};

/// Everything that one draw call needs, apart from the atlas.
#[derive(Clone, Copy)]
pub(crate) struct DrawList<'a> {
    /// In paint order.
    pub instances: &'a [QuadInstance],
    pub aux_data: &'a [Texel],
    /// One entry for each [`QuadKind::STATIC_BATCH`] instance.
    pub static_batches: &'a [Arc<StaticBatchData>],
    pub features: ShaderFeatures,
    /// Each material that a scope names, once, in ascending order of id.
    pub materials: &'a [Arc<MaterialCode>],
    pub effect: Option<&'a EffectData>,
    pub view: ViewParams,
}

impl DrawList<'_> {
    /// The number of quads, with each static batch expanded.
    pub fn quad_count(&self) -> usize {
        let static_count: usize =
            self.static_batches.iter().map(|batch| batch.instances.len()).sum();
        self.instances.len() - self.static_batches.len() + static_count
    }

    /// The blend mode of each quad, with each static batch expanded.
    pub fn blend_modes(&self) -> impl Iterator<Item = BlendMode> {
        self.instances.iter().flat_map(|instance| {
            let batch = self.get_static_batch(instance);
            let quads = batch.map_or(std::slice::from_ref(instance), |batch| &batch.instances);
            quads.iter().map(|quad| quad.style.blend().or(instance.style.blend()))
        })
    }

    /// The batch that `instance` is a placeholder for, if it is one.
    #[inline]
    pub fn get_static_batch(&self, instance: &QuadInstance) -> Option<&StaticBatchData> {
        (instance.source.kind() == QuadKind::STATIC_BATCH)
            .then(|| &*self.static_batches[instance.source.index() as usize])
    }
}

/// How the canvas maps to the bound framebuffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ViewParams {
    /// The arguments for `glViewport`.
    pub viewport: [i32; 4],
    /// A column-major matrix from the canvas to clip space, or `None` if the canvas is the
    /// viewport's pixels.
    pub projection: Option<[f32; 16]>,
    /// Whether the top of the image goes in the framebuffer's first row, and not in its last.
    pub is_top_row_first: bool,
    pub is_depth_tested: bool,
    /// Whether the host's scissor test stays in effect.
    pub is_scissored: bool,
}

/// Quads that a back end uploads once and keeps.
pub(crate) struct StaticBatchData {
    /// Unique to this data, which never changes.
    pub id: u64,
    /// They are all in the first scope. The placeholder instance supplies the real one.
    pub instances: Vec<QuadInstance>,
    pub aux_data: Vec<Texel>,
}

impl StaticBatchData {
    /// The aux data follows the instances, at this texel offset.
    pub fn aux_offset(&self) -> usize {
        self.instances.len() * texel_count::<QuadInstance>()
    }

    pub fn texel_count(&self) -> usize {
        self.aux_offset() + self.aux_data.len()
    }
}

/// Consecutive quads whose instances are contiguous in one data texture. In a frame with static
/// batches, the vertex shader finds its range by binary search. GLSL twin: `od_InstanceRange`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct InstanceRange {
    pub first_quad: u32,
    /// The texel offset of the first instance. For streamed instances it counts from the frame's
    /// first.
    pub instance_offset: u32,
    /// The texel offset of a static batch's aux data in the retained texture, or 0 for streamed
    /// instances.
    pub static_aux_offset: u32,
    /// A static batch's scope, and the blend mode of those instances whose own is normal.
    pub style: Style,
}
