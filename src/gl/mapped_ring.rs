//! Streams frames through persistently mapped buffers, which the shader reads as buffer textures.
//!
//! Frames are appended to the current *segment*. When that is full it gets a fence, and the oldest
//! segment is reused if its fence has signalled. Otherwise the ring grows, so a frame does not wait.

use std::collections::VecDeque;
use std::ptr::NonNull;

use glow::HasContext;

use crate::encoding::Texel;
use crate::shrink::ShrinkPolicy;
use crate::{Error, Result};

/// 256 KiB. A fence costs about as much as a small frame, so many of those share one.
const MIN_SEGMENT_TEXELS: usize = 1 << 14;
/// With this many in flight the GPU is far behind, and a frame waits for the oldest.
const MAX_SEGMENT_COUNT: usize = 8;
/// The host's binding of this target is saved in any case.
const TARGET: u32 = glow::PIXEL_UNPACK_BUFFER;
const MAP_FLAGS: u32 = glow::MAP_WRITE_BIT | glow::MAP_PERSISTENT_BIT;

struct Segment {
    buffer: glow::Buffer,
    texture: glow::Texture,
    mapping: NonNull<Texel>,
    capacity: usize,
    /// Signals once the GPU has read every frame in it.
    fence: Option<glow::Fence>,
}

// SAFETY: the mapping and the fence belong to the context, not to a thread, and are used only
// through `&mut MappedRing` while that context is current.
unsafe impl Send for Segment {}
// SAFETY: a shared reference gives access to neither.
unsafe impl Sync for Segment {}

#[derive(Default)]
pub(super) struct MappedRing {
    /// Oldest first. The last is the current one.
    segments: VecDeque<Segment>,
    /// The texels used in the current segment.
    length: usize,
    shrink_policy: ShrinkPolicy,
}

impl MappedRing {
    /// Writes `parts` consecutively, binds their texture to the active unit, and returns the texel
    /// offset of the first.
    pub unsafe fn write(&mut self, gl: &glow::Context, parts: [&[Texel]; 3]) -> Result<usize> {
        let texel_count = parts.iter().map(|part| part.len()).sum();
        // SAFETY: the context is current. `reserve` leaves a current segment with space for all
        // parts at `length`, which the GPU is not reading.
        unsafe {
            self.reserve(gl, texel_count)?;
            let (segment, offset) = (&self.segments[self.segments.len() - 1], self.length);
            for part in parts {
                let destination = segment.mapping.add(self.length);
                destination.as_ptr().copy_from_nonoverlapping(part.as_ptr(), part.len());
                self.length += part.len();
            }
            gl.bind_buffer(TARGET, Some(segment.buffer));
            gl.flush_mapped_buffer_range(TARGET, to_bytes(offset), to_bytes(texel_count));
            gl.bind_buffer(TARGET, None);
            gl.bind_texture(glow::TEXTURE_BUFFER, Some(segment.texture));
            Ok(offset)
        }
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current. GL defers freeing what the GPU still reads.
        self.segments.drain(..).for_each(|segment| unsafe { segment.delete(gl) });
    }

    unsafe fn reserve(&mut self, gl: &glow::Context, texel_count: usize) -> Result<()> {
        let capacity = self.segments.back().map_or(0, |segment| segment.capacity);
        let new_capacity =
            self.shrink_policy.find_new_capacity(texel_count, capacity, size_of::<Texel>());
        // SAFETY: the context is current, and owns every segment.
        unsafe {
            match new_capacity.map(|min_count| Segment::new(gl, min_count)) {
                Some(Ok(segment)) => {
                    self.delete(gl);
                    self.segments.reserve(MAX_SEGMENT_COUNT);
                    self.segments.push_back(segment);
                }
                Some(Err(error)) if texel_count > capacity => return Err(error),
                _ if self.length + texel_count > capacity => self.advance(gl, capacity)?,
                _ => return Ok(()),
            }
        }
        self.length = 0;
        Ok(())
    }

    /// Fences the current segment, and makes one that the GPU is not reading current.
    unsafe fn advance(&mut self, gl: &glow::Context, capacity: usize) -> Result<()> {
        // SAFETY: the context is current, and owns every segment and fence.
        unsafe {
            if let Some(current) =
                self.segments.back_mut().filter(|segment| segment.fence.is_none())
            {
                current.fence = Some(
                    gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).map_err(Error::GlObject)?,
                );
            }
            if !self.segments[0].try_release(gl, 0) {
                if self.segments.len() < MAX_SEGMENT_COUNT
                    && let Ok(segment) = Segment::new(gl, capacity)
                {
                    self.segments.push_back(segment);
                    return Ok(());
                }
                while !self.segments[0].try_release(gl, i32::MAX) {}
            }
        }
        self.segments.rotate_left(1);
        Ok(())
    }
}

impl Segment {
    unsafe fn new(gl: &glow::Context, min_texel_count: usize) -> Result<Self> {
        // If GL is short of memory, it tries smaller powers of two, and then the exact size.
        let preferred = min_texel_count.next_power_of_two().max(MIN_SEGMENT_TEXELS);
        let capacities = std::iter::successors(Some(preferred), |&capacity| {
            (capacity > min_texel_count).then(|| (capacity / 2).max(min_texel_count))
        });
        // SAFETY: the context is current, has buffer storage, and each size is within its limits.
        unsafe {
            for capacity in capacities {
                let buffer = gl.create_buffer().map_err(Error::GlObject)?;
                gl.bind_buffer(TARGET, Some(buffer));
                gl.buffer_storage(TARGET, to_bytes(capacity), None, MAP_FLAGS);
                let is_allocated = gl.get_buffer_parameter_i32(TARGET, glow::BUFFER_SIZE) != 0;
                let access = MAP_FLAGS | glow::MAP_FLUSH_EXPLICIT_BIT;
                let mapping = is_allocated
                    .then(|| gl.map_buffer_range(TARGET, 0, to_bytes(capacity), access));
                gl.bind_buffer(TARGET, None);
                let Some(mapping) = mapping.and_then(|pointer| NonNull::new(pointer.cast())) else {
                    gl.delete_buffer(buffer);
                    continue;
                };
                let texture = gl.create_texture().map_err(Error::GlObject)?;
                gl.bind_texture(glow::TEXTURE_BUFFER, Some(texture));
                gl.tex_buffer(glow::TEXTURE_BUFFER, glow::RGBA32UI, Some(buffer));
                return Ok(Self { buffer, texture, mapping, capacity, fence: None });
            }
        }
        Err(Error::GlOutOfMemory {
            what: "the frame's records",
            bytes: to_bytes(min_texel_count) as u64,
        })
    }

    /// Waits up to `timeout` nanoseconds for the fence, and returns whether it has signalled.
    unsafe fn try_release(&mut self, gl: &glow::Context, timeout: i32) -> bool {
        // SAFETY: the context is current, and owns the fence.
        unsafe {
            let flags = if timeout == 0 { 0 } else { glow::SYNC_FLUSH_COMMANDS_BIT };
            let has_signalled = |fence: &mut _| {
                gl.client_wait_sync(*fence, flags, timeout) != glow::TIMEOUT_EXPIRED
            };
            self.fence.take_if(has_signalled).into_iter().for_each(|fence| gl.delete_sync(fence));
        }
        self.fence.is_none()
    }

    unsafe fn delete(self, gl: &glow::Context) {
        // SAFETY: the context is current, and owns these objects. Deleting a buffer unmaps it.
        unsafe {
            self.fence.into_iter().for_each(|fence| gl.delete_sync(fence));
            gl.delete_texture(self.texture);
            gl.delete_buffer(self.buffer);
        }
    }
}

fn to_bytes(texel_count: usize) -> i32 {
    (texel_count * size_of::<Texel>()) as i32
}
