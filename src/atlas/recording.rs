//! The atlas's interface for recording and for the passes.
//!
//! Three counters detect change. `revision` tells a back end what to upload, `edit_count` invalidates
//! baked chunks, and `removal_count` invalidates recordings.

use super::slot_map::Piece;
use super::split::SplitRegion;
use super::{Atlas, Region, Sprite, SpriteFilter, texel};
use crate::math::Vec2;

impl Atlas {
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    /// The 1x1 white sprite that shapes are drawn with.
    pub(crate) fn white_sprite(&self) -> Sprite {
        self.white_sprite
    }

    /// Whether any image has ever been split.
    pub(crate) fn has_split_any(&self) -> bool {
        self.has_split_any
    }

    /// The allocated fraction of all pages.
    pub(crate) fn page_fill(&self) -> f32 {
        self.pages.fill() as f32
    }

    /// Increases with each removal, after which a slot that a frame recorded may be reused.
    pub(crate) fn removal_count(&self) -> u64 {
        self.removal_count
    }

    /// Increases whenever an existing handle may have come to draw something else, or nothing.
    pub(crate) fn edit_count(&self) -> u64 {
        self.edit_count
    }

    /// Increases whenever a slot is filled, moved or given new texels.
    pub(crate) fn revision(&self) -> u64 {
        self.slots.revision()
    }

    /// The revision that last changed `slot`.
    #[inline]
    pub(crate) fn slot_revision(&self, slot: u32) -> u64 {
        self.slots.slot_revision(slot)
    }

    /// The slot of `sprite`, if it is live and `filter` accepts it.
    #[inline(always)]
    pub(crate) fn find_slot(&self, sprite: Sprite, filter: SpriteFilter) -> Option<u32> {
        let slot = filter.apply(sprite);
        self.slots.has_generation(slot, sprite).then_some(slot)
    }

    /// The piece in `slot`, or `None` if the slot is free.
    #[inline]
    pub(crate) fn piece(&self, slot: u32) -> Option<&Piece> {
        self.slots.piece(slot)
    }

    /// The slot of the next piece of the sprite that `slot` belongs to.
    #[inline]
    pub(crate) fn next_slot(&self, slot: u32) -> Option<u32> {
        self.slots.next_slot(slot)
    }

    /// Each stored texel of `sprite`, with its position in the sprite. None if it is not live.
    pub(crate) fn iter_texels(
        &self,
        sprite: Sprite,
    ) -> impl Iterator<Item = (Vec2<u32>, texel::Rgba)> {
        let first_slot = self.contains(sprite).then_some(sprite.slot());
        let slots = first_slot.into_iter().flat_map(|slot| self.slots.iter_slots(slot));
        slots.filter_map(|slot| self.piece(slot)).flat_map(|piece| {
            let SplitRegion { content_rect: content, padded_rect: padded } = piece.split;
            (content.y..content.bottom()).flat_map(move |y| {
                let row = &piece.texels[((y - padded.y) * padded.width) as usize..];
                (content.x..content.right())
                    .map(move |x| (Vec2::new(x, y), row[(x - padded.x) as usize]))
            })
        })
    }

    /// The part of a live sprite that is not padding.
    #[inline]
    pub(crate) fn trimmed_rect(&self, sprite: Sprite) -> Region {
        self.slots.trimmed_rect(sprite)
    }

    /// Does the maintenance between frames, and returns the new frame's number.
    pub(crate) fn begin_frame(&mut self) -> u64 {
        self.free_dropped_evictable();
        let frame_number = self.advance_glyph_cache();
        self.compact_if_fragmented();
        frame_number
    }

    /// Frees the copy of the texels. Without it the atlas cannot fill a larger texture, so it is
    /// limited to `max_pages`.
    pub(crate) fn release_pixels(&mut self, max_pages: u32) {
        self.evict_all();
        self.slots.release_texels();
        self.is_released = true;
        self.pages.max_pages = self.pages.max_pages.min(max_pages);
    }
}
