//! The data texture that persists between frames: a source for each atlas slot, then the static
//! batches. A steady frame does not write to it.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use glow::HasContext;
use rustc_hash::FxHashMap;

use super::TextureUnit;
use super::capabilities::Capabilities;
use super::data_texture::DataTexture;
use crate::Result;
use crate::atlas::AtlasDelta;
use crate::encoding::{DATA_TEXTURE_WIDTH, SpriteSource, StaticBatchData, Texel, texel_count};
use crate::shrink::ShrinkPolicy;

const SOURCE_TEXELS: usize = texel_count::<SpriteSource>();

#[derive(Default)]
pub(super) struct RetainedData {
    texture: DataTexture,
    /// A copy of the start of the texture, indexed by slot.
    sources: Vec<SpriteSource>,
    /// The first and last slot whose source the texture lacks.
    dirty_slots: Option<(usize, usize)>,
    batches: StaticBatchArena,
}

impl RetainedData {
    /// Notes the changed sources, which the next [`update`](Self::update) uploads.
    pub fn apply(&mut self, delta: AtlasDelta<'_>) {
        self.sources.resize(delta.slot_count(), SpriteSource::default());
        for update in delta.updates() {
            let (slot, source) = (update.slot as usize, SpriteSource::from(&update));
            if std::mem::replace(&mut self.sources[slot], source) != source || delta.is_full() {
                let (first, last) = self.dirty_slots.unwrap_or((slot, slot));
                self.dirty_slots = Some((first.min(slot), last.max(slot)));
            }
        }
    }

    /// Binds the texture, uploads what it lacks of the sources and of `batches`, and returns the
    /// bytes uploaded.
    pub unsafe fn update(
        &mut self,
        gl: &glow::Context,
        capabilities: &Capabilities,
        batches: &[Arc<StaticBatchData>],
    ) -> Result<usize> {
        let start = (self.sources.len() * SOURCE_TEXELS).next_multiple_of(DATA_TEXTURE_WIDTH);
        let end = self.batches.reserve(start, capabilities.max_data_texels(), batches);
        // SAFETY: the context is current, and the bound texture has capacity up to `end`.
        unsafe {
            TextureUnit::RETAINED.activate(gl);
            gl.bind_sampler(TextureUnit::RETAINED.index, None);
            // After a failure, the next frame must not ask for the same capacity again.
            let result = self.texture.reserve_and_bind(gl, capabilities, end);
            if result.inspect_err(|_| self.batches = StaticBatchArena::default())? {
                self.dirty_slots = Some((0, usize::MAX));
                self.batches.clear();
            }
            let mut byte_count = 0;
            if let Some((first, last)) = self.dirty_slots.take() {
                let changed = self.sources.get(first..=last.min(self.sources.len() - 1));
                byte_count +=
                    self.texture.write(gl, first * SOURCE_TEXELS, changed.unwrap_or_default());
            }
            for batch in batches {
                if let Some(offset) = self.batches.insert(batch) {
                    byte_count += self.texture.write(gl, offset, &batch.instances);
                    byte_count +=
                        self.texture.write(gl, offset + batch.aux_offset(), &batch.aux_data);
                }
            }
            Ok(byte_count)
        }
    }

    /// The texel offset of a batch that the last [`update`](Self::update) was given.
    pub fn get_batch_offset(&self, batch: &StaticBatchData) -> usize {
        self.batches.entries[&batch.id].0
    }

    pub unsafe fn delete(&mut self, gl: &glow::Context) {
        // SAFETY: the context is current.
        unsafe { self.texture.delete(gl) }
    }
}

/// A bump allocator for static batches, which is cleared when it is full. All sizes are in texels.
#[derive(Default)]
struct StaticBatchArena {
    start: usize,
    capacity: usize,
    length: usize,
    /// By batch id: its offset, and a reference that tells whether it still exists.
    entries: FxHashMap<u64, (usize, Weak<StaticBatchData>)>,
    shrink_policy: ShrinkPolicy,
}

impl StaticBatchArena {
    /// The capacity is this many times what is needed, so that batches can come and go for long
    /// before the next clear.
    const HEADROOM_FACTOR: usize = 2;

    /// Moves the arena to `start`, gives it capacity for `batches`, and returns its end. Headroom
    /// never takes that past `max_end`.
    fn reserve(&mut self, start: usize, max_end: usize, batches: &[Arc<StaticBatchData>]) -> usize {
        let missing = batches.iter().filter(|batch| !self.entries.contains_key(&batch.id));
        let missing_count = count_distinct_texels(missing);
        // Batches of other draws count too, or the draws of one image would evict each other's.
        let resident = self.entries.values().filter_map(|entry| entry.1.upgrade());
        let resident_count: usize = resident.map(|batch| batch.texel_count()).sum();
        let preferred = Self::HEADROOM_FACTOR * (resident_count + missing_count);
        let shrunk_capacity =
            self.shrink_policy.update(preferred, self.capacity, size_of::<Texel>());
        if self.start != start
            || shrunk_capacity.is_some()
            || self.length + missing_count > self.capacity
        {
            self.clear();
            let min_capacity = count_distinct_texels(batches.iter());
            (self.start, self.capacity) =
                (start, preferred.min(max_end.saturating_sub(start)).max(min_capacity));
        }
        start + self.capacity
    }

    /// Allocates space for `batch` and returns its offset, unless it is present.
    fn insert(&mut self, batch: &Arc<StaticBatchData>) -> Option<usize> {
        let Entry::Vacant(entry) = self.entries.entry(batch.id) else { return None };
        let (offset, _) = *entry.insert((self.start + self.length, Arc::downgrade(batch)));
        self.length += batch.texel_count();
        Some(offset)
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.length = 0;
    }
}

/// A batch that occurs more than once counts once.
fn count_distinct_texels<'a>(batches: impl Iterator<Item = &'a Arc<StaticBatchData>>) -> usize {
    let sizes = batches.map(|batch| (batch.id, batch.texel_count()));
    sizes.collect::<FxHashMap<_, _>>().values().sum()
}
