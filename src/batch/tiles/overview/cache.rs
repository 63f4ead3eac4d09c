//! The chunks of all overviews, with LRU reuse of their images.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::painter::OverviewPainter;
use super::{IMAGE_SIDE, Level, OverviewSource};
use crate::atlas::EvictableSprite;
use crate::batch::tiles::CellRange;
use crate::math::Vec2;
use crate::shrink::SHRINK_DELAY_FRAMES;
use crate::{Atlas, Sprite};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ChunkKey {
    /// The address of the bottom layer, and the number of layers. It only locates an entry.
    stack: (usize, usize),
    /// The map's version, since one layer can be drawn with the tiles of several maps.
    map_version: u64,
    level: Level,
    chunk: Vec2<i64>,
}

impl ChunkKey {
    fn new(OverviewSource { stack, level, .. }: OverviewSource<'_>, chunk: Vec2<i64>) -> Self {
        let address = std::ptr::from_ref(stack.layers[0]).addr();
        Self { stack: (address, stack.layers.len()), map_version: stack.map.version, level, chunk }
    }
}

struct Chunk {
    image: EvictableSprite,
    /// Changes with any cell of the stack.
    stack_version: u64,
    /// Changes only with cells in or near this chunk.
    content_version: u64,
    is_empty: bool,
    last_use_frame: u64,
}

#[derive(Default)]
pub(in crate::batch::tiles) struct OverviewCache {
    chunks: FxHashMap<ChunkKey, Chunk>,
    painter: OverviewPainter,
    atlas_id: u64,
    frame_number: u64,
}

impl OverviewCache {
    pub fn begin_frame(&mut self) {
        self.frame_number += 1;
        if !self.chunks.is_empty() {
            let first_kept = self.frame_number.saturating_sub(SHRINK_DELAY_FRAMES.into());
            self.chunks.retain(|_, chunk| chunk.last_use_frame >= first_kept);
            if self.chunks.is_empty() {
                *self = Self::default();
            }
        }
    }

    /// Paints those of `visible` that are missing or out of date. Returns `false` if one cannot have an
    /// image in this frame.
    ///
    /// It also paints one missing chunk of `nearby`, so that scrolling does not reveal a whole row of
    /// them in one frame.
    pub(super) fn update(
        &mut self,
        atlas: &mut Atlas,
        source: OverviewSource<'_>,
        visible: CellRange,
        nearby: CellRange,
    ) -> bool {
        if self.atlas_id != atlas.id() {
            *self = Self { atlas_id: atlas.id(), frame_number: 1, ..Self::default() };
        }
        let mut upcoming = None;
        for position in nearby.cells() {
            match self.chunks.get_mut(&ChunkKey::new(source, position)) {
                // This keeps its image from being reused in this frame.
                Some(chunk) => {
                    chunk.last_use_frame = chunk.last_use_frame.max(self.frame_number - 1)
                }
                None if !visible.contains(position) => upcoming = Some(position),
                None => {}
            }
        }
        let is_complete =
            visible.cells().all(|position| self.update_chunk(atlas, source, position));
        if let Some(position) = upcoming.filter(|_| is_complete) {
            self.update_chunk(atlas, source, position);
        }
        is_complete
    }

    fn update_chunk(
        &mut self,
        atlas: &mut Atlas,
        source: OverviewSource<'_>,
        position: Vec2<i64>,
    ) -> bool {
        let mut content_hasher = FxHasher::default();
        content_hasher.write_u64(source.tiles_version);
        let mut stack_hasher = content_hasher.clone();
        source.stack.hash_versions(&mut stack_hasher);

        let key = ChunkKey::new(source, position);
        self.insert_if_missing(atlas, key);
        let Some(chunk) = self.chunks.get_mut(&key) else { return false };
        if chunk.stack_version != stack_hasher.finish() {
            let cells = source.level.get_chunk_cells(position);
            for layer in source.stack.layers {
                layer.versions.hash_within(cells, &mut content_hasher);
            }
            if chunk.content_version != content_hasher.finish() {
                // This frame has already recorded the image with other tiles.
                if chunk.last_use_frame == self.frame_number {
                    return false;
                }
                atlas.write_pinned_mipmap(&chunk.image, |texels, atlas| {
                    self.painter.paint(atlas, source, cells, texels);
                    chunk.is_empty = texels.iter().all(|&texel| texel == [0; 4]);
                });
            }
            chunk.stack_version = stack_hasher.finish();
            chunk.content_version = content_hasher.finish();
        }
        chunk.last_use_frame = self.frame_number;
        true
    }

    /// The image of a chunk that has been [updated](Self::update), unless it is transparent.
    pub(super) fn get_image(
        &self,
        source: OverviewSource<'_>,
        position: Vec2<i64>,
    ) -> Option<Sprite> {
        let chunk = &self.chunks[&ChunkKey::new(source, position)];
        (!chunk.is_empty).then(|| chunk.image.sprite())
    }

    fn insert_if_missing(&mut self, atlas: &mut Atlas, key: ChunkKey) {
        if self.chunks.contains_key(&key) {
            return;
        }
        // A chunk that the previous frame used may be drawn later in this one, unless the zoom has
        // left its level.
        let reusable = self.chunks.iter().filter(|(other, chunk)| {
            let is_superseded = other.stack == key.stack && other.level != key.level;
            chunk.last_use_frame + u64::from(!is_superseded) < self.frame_number
        });
        let oldest = reusable.min_by_key(|(_, chunk)| chunk.last_use_frame).map(|(&key, _)| key);
        let reused = oldest.and_then(|key| self.chunks.remove(&key)).map(|chunk| chunk.image);
        if let Some(image) = reused.or_else(|| atlas.allocate_pinned_mipmap(IMAGE_SIDE as u32)) {
            let chunk = Chunk {
                image,
                stack_version: 0,
                content_version: 0,
                is_empty: true,
                last_use_frame: 0,
            };
            self.chunks.insert(key, chunk);
        }
    }
}
