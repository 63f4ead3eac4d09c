//! Sprites that hold cached data, such as baked tiles, and that the atlas evicts when it is full.

use std::sync::Arc;

use super::split::SplitMode;
use super::texel::{Rgba, average_blocks};
use super::{Atlas, Attachment, Filter, Sprite};

/// Half the array layers that every context supports.
const MAX_PAGES_FOR_EVICTABLE: u32 = 128;

/// Owns a sprite until it is dropped or evicted. [`Atlas::contains`] tells whether it still is live.
pub(crate) struct EvictableSprite(Arc<Sprite>);

impl EvictableSprite {
    pub fn sprite(&self) -> Sprite {
        *self.0
    }
}

/// The atlas's own references to the evictable sprites. A reference count of 1 means that the
/// [`EvictableSprite`] was dropped.
#[derive(Default)]
pub(super) struct EvictableSprites {
    unpinned: Vec<Arc<Sprite>>,
    /// These are never evicted, because a recorded frame cannot do without them.
    pinned: Vec<Arc<Sprite>>,
}

impl Atlas {
    /// Whether an evictable square of `side` can ever be allocated.
    pub(crate) fn supports_evictable(&self, side: u32) -> bool {
        !self.is_released && self.limits().page_size.iter().all(|&page_side| side <= page_side)
    }

    /// Allocates a square, in a hole or while the atlas has at most half its pages. It is not uploaded
    /// until it is [published](Self::publish_evictable).
    pub(crate) fn allocate_evictable(&mut self, side: u32) -> Option<EvictableSprite> {
        let sprite = Arc::new(self.allocate_square(side, Filter::Nearest)?);
        self.evictable.unpinned.push(sprite.clone());
        Some(EvictableSprite(sprite))
    }

    /// As [`allocate_evictable`](Self::allocate_evictable), for a square of an even `side` that has one
    /// further mipmap level, and that stays until it is dropped.
    pub(crate) fn allocate_pinned_mipmap(&mut self, side: u32) -> Option<EvictableSprite> {
        let sprite = self.allocate_square(side, Filter::Mipmap)?;
        let Some(next_level) = self.allocate_square(side / 2, Filter::Linear) else {
            self.free(sprite);
            return None;
        };
        self.slots.set_attachment(sprite.slot(), Attachment::NextLevel, next_level);
        Some(EvictableSprite(self.evictable.pinned.push_mut(Arc::new(sprite)).clone()))
    }

    /// Lets `write` change the texels of `target`, which must be live, while it reads the atlas.
    pub(crate) fn write_evictable(
        &mut self,
        target: &EvictableSprite,
        write: impl FnOnce(&mut [Rgba], &Self),
    ) {
        self.write_slot(target.sprite().slot(), write);
    }

    /// Makes back ends upload what has been written to `target`.
    pub(crate) fn publish_evictable(&mut self, target: &EvictableSprite) {
        self.slots.modify(target.sprite().slot());
    }

    /// Writes a [pinned mipmap](Self::allocate_pinned_mipmap), derives its next level, and publishes
    /// both.
    pub(crate) fn write_pinned_mipmap(
        &mut self,
        target: &EvictableSprite,
        write: impl FnOnce(&mut [Rgba], &Self),
    ) {
        let (slot, side) = (target.sprite().slot(), target.sprite().pixel_size()[0] as usize);
        let next_slot = self.slots.get_attachment(slot, Attachment::NextLevel).slot();
        self.write_slot(slot, write);
        self.write_slot(next_slot, |texels, atlas| {
            let row_pairs =
                atlas.piece(slot).into_iter().flat_map(|piece| piece.texels.chunks(2 * side));
            for (output, rows) in texels.chunks_mut(side / 2).zip(row_pairs) {
                average_blocks(&rows[..side], &rows[side..], output);
            }
        });
        self.slots.modify(slot);
        self.slots.modify(next_slot);
    }

    fn allocate_square(&mut self, side: u32, filter: Filter) -> Option<Sprite> {
        if !self.supports_evictable(side) || !self.slots.has_capacity_for(1) {
            return None;
        }
        let max_pages = MAX_PAGES_FOR_EVICTABLE.min(self.pages.max_pages / 2);
        let placement = self.pages.place_within([side; 2], SplitMode::Minimal, max_pages)?;
        let mut pieces = super::to_pieces(placement, filter);
        pieces[0].texels = vec![[0; 4]; (side * side) as usize];
        Some(self.slots.insert(pieces, [side; 2], filter.into()))
    }

    fn write_slot(&mut self, slot: u32, write: impl FnOnce(&mut [Rgba], &Self)) {
        let mut texels = std::mem::take(&mut self.slots.piece_mut(slot).texels);
        write(&mut texels, self);
        self.slots.piece_mut(slot).texels = texels;
    }

    pub(super) fn free_dropped_evictable(&mut self) {
        let is_dropped = |sprite: &mut Arc<Sprite>| Arc::strong_count(sprite) == 1;
        let EvictableSprites { unpinned, pinned } = &mut self.evictable;
        let dropped: Vec<_> =
            unpinned.extract_if(.., is_dropped).chain(pinned.extract_if(.., is_dropped)).collect();
        dropped.iter().rev().for_each(|sprite| self.free(**sprite));
    }

    /// Evicts every sprite that is not pinned, and returns whether there was any.
    pub(super) fn evict_all(&mut self) -> bool {
        let evicted = std::mem::take(&mut self.evictable.unpinned);
        evicted.iter().rev().for_each(|sprite| self.free(**sprite));
        self.edit_count += u64::from(!evicted.is_empty());
        !evicted.is_empty()
    }
}
