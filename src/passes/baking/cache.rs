//! The cache of chunks, with LRU eviction, and the policy for when each is baked.

use rustc_hash::FxHashMap;

use super::BAKED_CHUNK_SIDE;
use super::contents::{CellKind, ChunkContents};
use crate::atlas::EvictableSprite;
use crate::batch::tiles::TileStack;
use crate::math::Vec2;
use crate::shrink::ShrinkPolicy;
use crate::{Atlas, Region, Sprite};

const CHUNK_BYTES: usize = (4 * BAKED_CHUNK_SIDE * BAKED_CHUNK_SIDE) as usize;
/// 96 MiB of images.
const MAX_CHUNK_COUNT: usize = (96 << 20) / CHUNK_BYTES;
/// A frame bakes this fraction of the previous frame's backlog, within `BAKE_COUNTS`. Baking then adds
/// time in proportion to what the unbaked tiles cost. Steady scrolling leaves no backlog, because it
/// [prefetches](ChunkCache::prefetch).
const BACKLOG_DIVISOR: usize = 4;
const BAKE_COUNTS: (usize, usize) = (1, 32);

/// The address of the bottom layer, and the chunk's first cell. It only locates an entry. The
/// entry's version decides whether it is valid.
type ChunkKey = (usize, Vec2<u32>);

#[derive(Clone, Copy, Default, PartialEq)]
enum ChunkState {
    #[default]
    NotWorthBaking,
    /// It is not baked in the frame that found it changed, because it may change in every frame.
    Pending {
        since_frame: u64,
    },
    /// The cells before `next_cell` are painted.
    Painting {
        atlas_revision: u64,
        next_cell: usize,
    },
    Baked {
        atlas_revision: u64,
    },
}

impl ChunkState {
    /// The atlas's revision when painting began, if it has.
    fn get_atlas_revision(self) -> Option<u64> {
        match self {
            Self::Painting { atlas_revision, .. } | Self::Baked { atlas_revision } => {
                Some(atlas_revision)
            }
            _ => None,
        }
    }

    /// The first cell that is still to be painted, if any is.
    fn get_next_cell(self) -> Option<usize> {
        match self {
            Self::Pending { .. } => Some(0),
            Self::Painting { next_cell, .. } => Some(next_cell),
            _ => None,
        }
    }
}

pub(super) enum ChunkLookup {
    Baked {
        chunk_index: u32,
        image: Sprite,
    },
    /// These cells, which hold all of the chunk's tiles, must be recorded tile by tile.
    Unbaked(Region),
}

#[derive(Default)]
struct Chunk {
    key: ChunkKey,
    version: u64,
    contents: ChunkContents,
    state: ChunkState,
    last_use_frame: u64,
    image: Option<EvictableSprite>,
}

impl Chunk {
    /// The image, unless there is none or the atlas has evicted it.
    fn get_live_image(&self, atlas: &Atlas) -> Option<&EvictableSprite> {
        self.image.as_ref().filter(|image| atlas.contains(image.sprite()))
    }
}

/// It allocates for a whole view as soon as that view appears, so that scrolling allocates nothing.
#[derive(Default)]
pub(in crate::passes) struct ChunkCache {
    chunks: Vec<Chunk>,
    indices: FxHashMap<ChunkKey, usize>,
    /// The cells and tile keys that each [`ChunkContents`] has capacity for.
    contents_capacity: (usize, usize),
    scratch_contents: ChunkContents,
    scratch_kinds: Vec<CellKind>,
    /// The centre of each view, in the order that a frame records them, and how many this frame has.
    view_centers: Vec<Vec2<f64>>,
    view_count: usize,
    shrink_policy: ShrinkPolicy,
    atlas_id: u64,
    frame_number: u64,
    /// The chunks that this frame's views require.
    required_count: usize,
    /// The chunks that this frame may still bake.
    bake_budget: usize,
    /// The chunks in view that this frame has left pending.
    backlog: usize,
    /// The atlas's edit count when this frame first recorded a baked chunk.
    recorded_edit_count: Option<u64>,
}

impl ChunkCache {
    pub(super) fn advance_frame(&mut self, atlas: &Atlas) {
        let is_oversized = self
            .shrink_policy
            .update(self.required_count, self.chunks.len(), CHUNK_BYTES)
            .is_some();
        if is_oversized || self.atlas_id != atlas.id() {
            *self = Self { atlas_id: atlas.id(), frame_number: 1, ..Self::default() };
        }
        self.frame_number += 1;
        self.bake_budget =
            self.backlog.div_ceil(BACKLOG_DIVISOR).clamp(BAKE_COUNTS.0, BAKE_COUNTS.1);
        (self.required_count, self.backlog, self.recorded_edit_count) = (0, 0, None);
        self.view_count = 0;
    }

    /// How far the frame's next view has moved since the previous frame.
    pub(super) fn track_view(&mut self, center: Vec2<f64>) -> Vec2<f64> {
        if self.view_count == self.view_centers.len() {
            self.view_centers.push(center);
        }
        self.view_count += 1;
        center - std::mem::replace(&mut self.view_centers[self.view_count - 1], center)
    }

    pub fn has_recorded_chunks(&self) -> bool {
        self.recorded_edit_count.is_some()
    }

    /// Whether a tile was replaced, or an image evicted, after this frame recorded a baked chunk.
    pub fn is_stale(&self, atlas: &Atlas) -> bool {
        self.recorded_edit_count.is_some_and(|edit_count| edit_count != atlas.edit_count())
    }

    /// Reserves entries for a view of `chunk_counts` columns and rows. Returns `false` if that would
    /// exceed [`MAX_CHUNK_COUNT`].
    pub(super) fn reserve(
        &mut self,
        chunk_counts: Vec2<usize>,
        cell_count: usize,
        layer_count: usize,
    ) -> bool {
        // One more column and row, for prefetching.
        let chunk_count = (chunk_counts.x + 1).saturating_mul(chunk_counts.y + 1);
        if chunk_count > MAX_CHUNK_COUNT - self.required_count {
            return false;
        }
        self.required_count += chunk_count;
        let (cell_capacity, key_capacity) = self.contents_capacity;
        let capacity = (cell_capacity.max(cell_count), key_capacity.max(cell_count * layer_count));
        if self.required_count > self.chunks.len() || capacity != self.contents_capacity {
            self.contents_capacity = capacity;
            self.chunks.resize_with(self.required_count.max(self.chunks.len()), Chunk::default);
            // A hash map that is at most half full drops its tombstones without reallocating.
            self.indices.reserve(4 * self.chunks.len());
            let contents = self.chunks.iter_mut().map(|chunk| &mut chunk.contents);
            contents
                .chain([&mut self.scratch_contents])
                .for_each(|contents| contents.reserve(capacity.0, capacity.1));
        }
        true
    }

    /// Brings the entry for the chunk with `cells` up to date, and bakes it if that is due.
    #[inline]
    pub(super) fn look_up(
        &mut self,
        atlas: &mut Atlas,
        stack: TileStack<'_>,
        version: u64,
        cells: Region,
    ) -> ChunkLookup {
        let Some(index) = self.refresh(atlas, stack, version, cells) else {
            return ChunkLookup::Unbaked(cells);
        };
        self.chunks[index].last_use_frame = self.frame_number;
        if self.chunks[index].state.get_next_cell().is_some() {
            self.bake_if_due(atlas, index);
        }
        match &self.chunks[index] {
            Chunk { state: ChunkState::Baked { .. }, image: Some(image), .. } => {
                self.recorded_edit_count.get_or_insert(atlas.edit_count());
                ChunkLookup::Baked { chunk_index: index as u32, image: image.sprite() }
            }
            chunk => {
                ChunkLookup::Unbaked(chunk.contents.occupied.translate(cells.position().into()))
            }
        }
    }

    /// Finishes painting an entry that is in view, or else counts it in the backlog.
    fn bake_if_due(&mut self, atlas: &mut Atlas, index: usize) {
        let is_due =
            self.chunks[index].state != ChunkState::Pending { since_frame: self.frame_number };
        if is_due && self.bake_budget > 0 && self.paint(atlas, index, usize::MAX) > 0 {
            self.bake_budget -= 1;
        }
        self.backlog += usize::from(self.chunks[index].state.get_next_cell().is_some());
    }

    /// Does one of `step_count` steps of baking `chunks`, each given by its cells.
    /// It finishes one before it starts the next, which spreads their scans and uploads too.
    pub(super) fn prefetch(
        &mut self,
        atlas: &mut Atlas,
        stack: TileStack<'_>,
        version: u64,
        chunks: impl Iterator<Item = Region> + Clone,
        step_count: f64,
    ) {
        let unpainted_count: usize =
            chunks.clone().map(|cells| self.retain_upcoming(stack, cells)).sum();
        let mut cell_budget = (unpainted_count as f64 / step_count).ceil() as usize;
        for cells in chunks {
            if cell_budget == 0 {
                return;
            }
            if self.retain_upcoming(stack, cells) > 0 {
                let Some(index) = self.refresh(atlas, stack, version, cells) else { return };
                self.retain_upcoming(stack, cells);
                // A chunk that is not painted uses the budget all the same.
                let painted_count = self.paint(atlas, index, cell_budget);
                let cost = if painted_count == 0 { cells.area() as usize } else { painted_count };
                cell_budget = cell_budget.saturating_sub(cost);
            }
        }
    }

    pub(super) fn frame_number(&self) -> u64 {
        self.frame_number
    }

    pub(super) fn get_contents(&self, chunk_index: u32) -> &ChunkContents {
        &self.chunks[chunk_index as usize].contents
    }

    /// Keeps the entry for the chunk with `cells`, if there is one, from being reused in this frame.
    /// Returns how many of those cells are still to be painted.
    fn retain_upcoming(&mut self, stack: TileStack<'_>, cells: Region) -> usize {
        let cell_count = cells.area() as usize;
        let Some(&index) = self.indices.get(&to_key(stack, cells)) else { return cell_count };
        let chunk = &mut self.chunks[index];
        chunk.last_use_frame = chunk.last_use_frame.max(self.frame_number - 1);
        chunk.state.get_next_cell().map_or(0, |next_cell| cell_count.saturating_sub(next_cell))
    }

    /// The index of the entry for the chunk with `cells`, with its contents and state up to date.
    #[inline]
    fn refresh(
        &mut self,
        atlas: &Atlas,
        stack: TileStack<'_>,
        version: u64,
        cells: Region,
    ) -> Option<usize> {
        match self.indices.get(&to_key(stack, cells)) {
            Some(&index) if self.chunks[index].version == version => Some(index),
            _ => self.rescan(atlas, stack, version, cells),
        }
    }

    /// As [`refresh`](Self::refresh), for an entry that is missing or has another version.
    #[inline(never)]
    fn rescan(
        &mut self,
        atlas: &Atlas,
        stack: TileStack<'_>,
        version: u64,
        cells: Region,
    ) -> Option<usize> {
        let index = self.find_or_evict(to_key(stack, cells))?;
        let chunk = &mut self.chunks[index];
        // This frame has already recorded the entry with other tiles.
        if chunk.last_use_frame == self.frame_number {
            return None;
        }
        self.scratch_contents.scan(atlas, stack, cells, &mut self.scratch_kinds);
        let is_valid = self.scratch_contents == chunk.contents
            && chunk.state.get_atlas_revision().is_none_or(|revision| {
                chunk.get_live_image(atlas).is_some()
                    && !chunk.contents.has_changed_since(atlas, revision)
            });
        std::mem::swap(&mut self.scratch_contents, &mut chunk.contents);
        chunk.version = version;
        if !is_valid {
            chunk.state = ChunkState::Pending { since_frame: self.frame_number };
        }
        Some(index)
    }

    /// The index of the entry for `key`. On a miss it reuses the least recently used entry.
    fn find_or_evict(&mut self, key: ChunkKey) -> Option<usize> {
        if let Some(&index) = self.indices.get(&key) {
            return Some(index);
        }
        // An entry that the previous frame used may belong to a view that this frame draws later.
        let entries = self.chunks.iter_mut().enumerate();
        let idle = entries.filter(|(_, chunk)| chunk.last_use_frame + 1 < self.frame_number);
        let (index, chunk) = idle.min_by_key(|(_, chunk)| chunk.last_use_frame)?;
        self.indices.remove(&std::mem::replace(&mut chunk.key, key));
        self.indices.insert(key, index);
        chunk.version = 0;
        Some(index)
    }

    /// Paints up to `max_count` more cells of an entry, and returns how many it did. If
    /// the atlas has no space for the image, the chunk stays pending and a later frame retries.
    fn paint(&mut self, atlas: &mut Atlas, index: usize, max_count: usize) -> usize {
        let chunk = &mut self.chunks[index];
        match chunk.state {
            ChunkState::Pending { .. } => {
                if !chunk.contents.is_worth_baking() {
                    chunk.state = ChunkState::NotWorthBaking;
                    return 0;
                }
                if chunk.get_live_image(atlas).is_none() {
                    self.allocate_images(atlas, index);
                }
            }
            ChunkState::Painting { .. } => {}
            _ => return 0,
        }
        let chunk = &mut self.chunks[index];
        let Some(image) = chunk.get_live_image(atlas) else { return 0 };
        let (start, cell_count) =
            (chunk.state.get_next_cell().unwrap_or(0), chunk.contents.cell_count());
        let next_cell = start.saturating_add(max_count).min(cell_count);
        let atlas_revision = chunk.state.get_atlas_revision().unwrap_or(atlas.revision());
        atlas.write_evictable(image, |texels, atlas| {
            chunk.contents.paint(start..next_cell, texels, atlas)
        });
        chunk.state = if next_cell == cell_count {
            atlas.publish_evictable(image);
            ChunkState::Baked { atlas_revision }
        } else {
            ChunkState::Painting { atlas_revision, next_cell }
        };
        next_cell - start
    }

    /// Gives an image to each entry that lacks one, starting at `first_index`, until the atlas refuses.
    fn allocate_images(&mut self, atlas: &mut Atlas, first_index: usize) {
        let (before, after) = self.chunks.split_at_mut(first_index);
        for chunk in after.iter_mut().chain(before) {
            if chunk.get_live_image(atlas).is_none() {
                // An evicted image loses its contents, so the entry must be baked again.
                if chunk.state.get_atlas_revision().is_some() {
                    chunk.state = ChunkState::Pending { since_frame: self.frame_number };
                }
                chunk.image = atlas.allocate_evictable(BAKED_CHUNK_SIDE);
                if chunk.image.is_none() {
                    return;
                }
            }
        }
    }
}

fn to_key(stack: TileStack<'_>, cells: Region) -> ChunkKey {
    (std::ptr::from_ref(stack.layers[0]).addr(), cells.position())
}
