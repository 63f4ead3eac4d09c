//! The data that is uploaded in every frame: aux data, instances and instance ranges.

use glow::HasContext;

use super::TextureUnit;
use super::capabilities::Capabilities;
use super::mapped_ring::MappedRing;
use super::retained::RetainedData;
use super::texture_ring::TextureRing;
use crate::Result;
use crate::encoding::{
    DATA_TEXTURE_WIDTH, DrawList, InstanceRange, QuadInstance, Style, Texel, texel_count,
};
use crate::shrink::FrameVec;

/// Where a frame's parts are, as texel offsets. GLSL twin: `od_stream_layout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StreamLayout {
    pub aux_offset: usize,
    pub instance_offset: usize,
    pub range_offset: usize,
    pub range_count: usize,
}

enum Ring {
    Mapped(MappedRing),
    Textures(Box<TextureRing>),
}

pub(super) struct Stream {
    ring: Ring,
    ranges: FrameVec<InstanceRange>,
}

impl Stream {
    pub fn new(capabilities: &Capabilities) -> Self {
        let ring = match capabilities.has_buffer_storage {
            true => Ring::Mapped(MappedRing::default()),
            false => Ring::Textures(Box::default()),
        };
        Self { ring, ranges: FrameVec::default() }
    }

    /// Uploads and binds the data of `list`, and returns its layout and its size in bytes.
    pub unsafe fn upload(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        list: &DrawList<'_>,
        retained: &RetainedData,
    ) -> Result<(StreamLayout, usize)> {
        self.ranges.begin_frame();
        build_ranges(list, retained, &mut self.ranges);
        let parts @ [aux_data, instances, ranges]: [&[Texel]; 3] = [
            list.aux_data,
            bytemuck::cast_slice(list.instances),
            bytemuck::cast_slice(&self.ranges),
        ];
        let texel_count = aux_data.len() + instances.len() + ranges.len();
        let to_layout = |aux_offset, instance_offset| StreamLayout {
            aux_offset,
            instance_offset,
            range_offset: instance_offset + instances.len(),
            range_count: ranges.len(),
        };
        // SAFETY: the context is current.
        let layout = unsafe {
            TextureUnit::STREAM.activate(gl);
            gl.bind_sampler(TextureUnit::STREAM.index, None);
            match &mut self.ring {
                Ring::Mapped(ring) => {
                    capabilities.check_data_texels(texel_count)?;
                    let offset = ring.write(gl, parts)?;
                    to_layout(offset, offset + aux_data.len())
                }
                Ring::Textures(ring) => {
                    // Aligning the instances to a row saves one `glTexSubImage2D`.
                    let layout = to_layout(0, aux_data.len().next_multiple_of(DATA_TEXTURE_WIDTH));
                    ring.write(
                        gl,
                        capabilities,
                        [
                            (0, aux_data),
                            (layout.instance_offset, instances),
                            (layout.range_offset, ranges),
                        ],
                    )?;
                    layout
                }
            }
        };
        Ok((layout, texel_count * size_of::<Texel>()))
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current.
        unsafe {
            match &mut self.ring {
                Ring::Mapped(ring) => ring.delete(gl),
                Ring::Textures(ring) => ring.delete(gl),
            }
        }
    }
}

/// Divides the quads of `list` at its static batches. A list without any needs no range.
fn build_ranges(list: &DrawList<'_>, retained: &RetainedData, ranges: &mut Vec<InstanceRange>) {
    if list.static_batches.is_empty() {
        return;
    }
    let (mut first_quad, mut first_instance) = (0, 0);
    for run in list
        .instances
        .chunk_by(|a, b| list.get_static_batch(a).or(list.get_static_batch(b)).is_none())
    {
        let batch = list.get_static_batch(&run[0]);
        ranges.push(match batch.map(|batch| (batch, retained.get_batch_offset(batch))) {
            Some((batch, offset)) => InstanceRange {
                first_quad,
                instance_offset: offset as u32,
                static_aux_offset: (offset + batch.aux_offset()) as u32,
                style: run[0].style,
            },
            None => InstanceRange {
                first_quad,
                instance_offset: (first_instance * texel_count::<QuadInstance>()) as u32,
                static_aux_offset: 0,
                style: Style::DEFAULT,
            },
        });
        first_quad += batch.map_or(run.len(), |batch| batch.instances.len()) as u32;
        first_instance += run.len();
    }
}
