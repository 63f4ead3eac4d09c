//! The live sprites, in a slot map with generational indices and a change log.

use super::allocator::Allocation;
use super::attachment::Attachment;
use super::delta::SlotLinks;
use super::split::SplitRegion;
use super::sprite::{MAX_SLOTS, Sprite, SpriteFlags};
use super::texel::Rgba;
use super::{Filter, Region};

/// A rectangle of a sprite that lies on one page. A split sprite has several.
pub(crate) struct Piece {
    pub split: SplitRegion,
    pub(super) allocation: Allocation,
    pub filter: Filter,
    /// Premultiplied, row by row. Empty once released, and for the host's texture or a render target.
    pub texels: Vec<Rgba>,
    pub is_target: bool,
}

/// Every piece has a slot of its own, so that a slot index names one rectangle on one page. A
/// sprite's handle names the slot of its first piece.
#[derive(Default)]
struct Slot {
    piece: Option<Piece>,
    /// The slot of the same sprite's next piece.
    next: Option<u32>,
    /// The slots of the adjacent pieces to the right and below, or 0.
    neighbors: [u32; 2],
    /// Indexed by [`Attachment`]. [`Sprite::NONE`] where there is none.
    attachments: [Sprite; 2],
    /// In a sprite's first slot: the part of the sprite that is not padding.
    trimmed_rect: Region,
    /// The revision that last changed the piece, or 0 if it has nothing to upload yet.
    revision: u64,
}

pub(super) struct SpriteSlotMap {
    /// Stored apart from `slots`, so that validating a handle reads four bytes. Zero where no
    /// handle names the slot.
    generations: Vec<u32>,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    last_generation: u32,
    /// Revisions and the slots that they changed, oldest first.
    change_log: Vec<(u64, u32)>,
    revision: u64,
}

impl SpriteSlotMap {
    /// Generations count up from `seed`, so that a handle from another atlas is not valid here.
    pub fn new(seed: u32) -> Self {
        Self {
            generations: Vec::new(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            last_generation: seed,
            change_log: Vec::new(),
            revision: 0,
        }
    }

    /// The number of slots, free ones included.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn has_capacity_for(&self, piece_count: usize) -> bool {
        self.slot_count() - self.free_slots.len() + piece_count <= MAX_SLOTS
    }

    /// Increases whenever a piece is added, moved or given new texels.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn slot_revision(&self, slot: u32) -> u64 {
        self.slots[slot as usize].revision
    }

    #[inline]
    pub fn contains(&self, sprite: Sprite) -> bool {
        self.has_generation(sprite.slot(), sprite)
    }

    #[inline(always)]
    pub fn has_generation(&self, slot: u32, sprite: Sprite) -> bool {
        self.generations.get(slot as usize) == Some(&sprite.generation)
    }

    #[inline]
    pub fn piece(&self, slot: u32) -> Option<&Piece> {
        self.slots[slot as usize].piece.as_ref()
    }

    #[inline]
    pub fn next_slot(&self, slot: u32) -> Option<u32> {
        self.slots[slot as usize].next
    }

    /// The slots of the sprite that starts at `first_slot`.
    pub fn iter_slots(&self, first_slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(first_slot), |&slot| self.next_slot(slot))
    }

    /// [Modifies](Self::modify) each piece of a live sprite.
    pub fn modify_pieces(&mut self, sprite: Sprite, mut update: impl FnMut(&mut Piece)) {
        let mut next = Some(sprite.slot());
        while let Some(slot) = next {
            update(self.modify(slot));
            next = self.next_slot(slot);
        }
    }

    #[inline]
    pub fn trimmed_rect(&self, sprite: Sprite) -> Region {
        self.slots[sprite.slot() as usize].trimmed_rect
    }

    pub fn get_attachment(&self, slot: u32, kind: Attachment) -> Sprite {
        self.slots[slot as usize].attachments[kind as usize]
    }

    pub fn set_attachment(&mut self, slot: u32, kind: Attachment, sprite: Sprite) {
        self.slots[slot as usize].attachments[kind as usize] = sprite;
        self.modify(slot);
    }

    pub fn get_links(&self, slot: u32) -> SlotLinks {
        let Slot { neighbors: [right, down], attachments, .. } = self.slots[slot as usize];
        let [next_level, normal_map] = attachments.map(Sprite::slot);
        SlotLinks { right, down, next_level, normal_map }
    }

    /// Every piece, with its slot.
    pub fn pieces(&self) -> impl Iterator<Item = (u32, &Piece)> {
        self.slots.iter().zip(0..).filter_map(|(slot, index)| Some((index, slot.piece.as_ref()?)))
    }

    /// Each piece that has changed after `revision`, once, with its slot.
    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = (u32, &Piece)> {
        let first = self.change_log.partition_point(|change| change.0 <= revision);
        let changes = self.change_log[first..].iter();
        let latest = changes.filter(|&&(revision, slot)| self.slot_revision(slot) == revision);
        latest.filter_map(|&(_, slot)| Some((slot, self.piece(slot)?)))
    }

    /// Adds a sprite. It is not in the change log until it is [modified](Self::modify).
    pub fn insert(&mut self, pieces: Vec<Piece>, size: [u32; 2], flags: SpriteFlags) -> Sprite {
        let mut next = None;
        for piece in pieces.into_iter().rev() {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.generations.push(0);
                self.slots.push(Slot::default());
                self.slots.len() as u32 - 1
            });
            self.slots[slot as usize] = Slot {
                piece: Some(piece),
                next,
                trimmed_rect: Region::whole(size),
                ..Slot::default()
            };
            next = Some(slot);
        }
        let first_slot = next.expect("a sprite has at least one piece");
        if flags.contains(SpriteFlags::SPLIT) {
            self.link_neighbors(first_slot);
        }
        // The most that the log holds, so that modifying a piece never allocates.
        self.change_log.reserve((2 * self.slots.len() + 1).saturating_sub(self.change_log.len()));
        self.issue_handle(first_slot, size, flags)
    }

    /// Moves a live sprite's pieces by `offset`, into an image of `size`. No texel changes.
    pub fn pad(&mut self, sprite: Sprite, offset: [u32; 2], size: [u32; 2]) -> Sprite {
        let mut next = Some(sprite.slot());
        while let Some(slot) = next.map(|slot| &mut self.slots[slot as usize]) {
            slot.trimmed_rect = slot.trimmed_rect.translate(offset);
            if let Some(Piece { split, .. }) = &mut slot.piece {
                split.content_rect = split.content_rect.translate(offset);
                split.padded_rect = split.padded_rect.translate(offset);
            }
            next = slot.next;
        }
        self.issue_handle(sprite.slot(), size, sprite.flags() | SpriteFlags::PADDED)
    }

    /// Logs a change to the piece in `slot`, which must be occupied, and returns the piece.
    pub fn modify(&mut self, slot: u32) -> &mut Piece {
        if self.change_log.len() > 2 * self.slots.len() {
            self.change_log
                .retain(|&(revision, slot)| self.slots[slot as usize].revision == revision);
        }
        self.revision += 1;
        self.change_log.push((self.revision, slot));
        self.slots[slot as usize].revision = self.revision;
        self.piece_mut(slot)
    }

    /// As [`modify`](Self::modify), without logging the change.
    pub fn piece_mut(&mut self, slot: u32) -> &mut Piece {
        self.slots[slot as usize].piece.as_mut().expect("the slot is occupied")
    }

    /// Removes a sprite and its attachments if it is live, and passes each of their allocations to
    /// `deallocate`.
    pub fn remove(&mut self, sprite: Sprite, deallocate: &mut impl FnMut(Allocation)) {
        let mut next = self.contains(sprite).then_some(sprite.slot());
        while let Some(index) = next {
            let slot = std::mem::take(&mut self.slots[index as usize]);
            self.generations[index as usize] = 0;
            self.free_slots.push(index);
            slot.piece.into_iter().for_each(|piece| deallocate(piece.allocation));
            for attachment in slot.attachments {
                self.remove(attachment, deallocate);
            }
            next = slot.next;
        }
    }

    /// Exchanges the pieces of the sprites that start at two slots. Their handles stay valid.
    #[allow(dead_code, reason = "only hot reload, an optional layer, uses it")]
    pub fn swap_contents(&mut self, first: u32, second: u32) {
        self.slots.swap(first as usize, second as usize);
        self.modify(first);
        self.modify(second);
    }

    pub fn release_texels(&mut self) {
        for piece in self.slots.iter_mut().filter_map(|slot| slot.piece.as_mut()) {
            piece.texels = Vec::new();
        }
    }

    /// Links the pieces from `first_slot` on, which form a grid in row-major order.
    fn link_neighbors(&mut self, first_slot: u32) {
        let grid: Vec<_> = self.iter_slots(first_slot).collect();
        let is_in_first_row =
            |&&slot: &&u32| self.piece(slot).is_some_and(|piece| piece.split.content_rect.y == 0);
        let column_count = grid.iter().take_while(is_in_first_row).count();
        for (index, &slot) in grid.iter().enumerate() {
            let right = grid.get(index + 1).filter(|_| (index + 1) % column_count != 0);
            self.slots[slot as usize].neighbors =
                [right, grid.get(index + column_count)].map(|slot| slot.map_or(0, |&slot| slot));
        }
    }

    /// Starts a new generation of `slot`, which invalidates any earlier handle to it.
    fn issue_handle(&mut self, slot: u32, size: [u32; 2], flags: SpriteFlags) -> Sprite {
        self.last_generation = self.last_generation.wrapping_add(1).max(1);
        self.generations[slot as usize] = self.last_generation;
        Sprite::new(slot, self.last_generation, flags, size)
    }
}
