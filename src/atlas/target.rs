//! Render targets: sprites whose texels a back end draws.

use super::{Atlas, AtlasDelta, Filter, Region, Sprite, SpriteFlags, checked_size};
use crate::Result;

/// A live render target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TargetInfo {
    /// Differs from that of any other target, of any atlas.
    pub id: u64,
    pub first_slot: u32,
    pub size: [u32; 2],
}

/// Where a rectangle of a render target is stored.
pub(crate) struct TargetPiece {
    /// The top left in the target.
    pub source: [u32; 2],
    pub page: u32,
    pub region: Region,
}

impl Atlas {
    /// Adds a render target: a sprite that is transparent until [`Frame::draw_to`](crate::Frame::draw_to)
    /// draws into it. It takes space in the pages like any image, so a frame can show any number of
    /// targets in its one draw call.
    ///
    /// Its pixels are in the renderer that drew them. They are lost with that renderer, and when it
    /// draws from another atlas. It has no levels, so [`Filter::Mipmap`] means [`Filter::Linear`].
    ///
    /// # Errors
    /// [`Error::BadSize`](crate::Error::BadSize) or [`Error::AtlasFull`](crate::Error::AtlasFull).
    #[doc(alias = "RenderTexture", alias = "render_target", alias = "framebuffer")]
    pub fn add_target(&mut self, size: [u32; 2], filter: Filter) -> Result<Sprite> {
        let sprite =
            self.insert(checked_size(size)?, filter.without_mipmaps(), SpriteFlags::TARGET)?;
        self.slots.modify_pieces(sprite, |piece| piece.is_target = true);
        let id = crate::id::generate_id();
        self.targets.push(TargetInfo { id, first_slot: sprite.slot(), size });
        Ok(sprite)
    }

    /// `None` unless `sprite` is a live render target.
    pub(crate) fn find_target(&self, sprite: Sprite) -> Option<TargetInfo> {
        let target = self.targets.iter().find(|target| target.first_slot == sprite.slot());
        target.copied().filter(|_| self.contains(sprite))
    }
}

impl<'a> AtlasDelta<'a> {
    /// Every live render target.
    pub fn targets(self) -> &'a [TargetInfo] {
        &self.atlas.targets
    }

    /// Whether [`updates`](Self::updates) has a piece of `target`.
    pub fn has_changed(self, target: TargetInfo) -> bool {
        let is_changed = |slot| Some(self.atlas.slot_revision(slot)) > self.base_revision;
        self.atlas.slots.iter_slots(target.first_slot).any(is_changed)
    }

    pub fn list_pieces(self, target: TargetInfo) -> impl Iterator<Item = TargetPiece> {
        let pieces = self
            .atlas
            .slots
            .iter_slots(target.first_slot)
            .filter_map(move |slot| self.atlas.piece(slot));
        let mut origin = None;
        pieces.map(move |piece| {
            let rect = piece.split.padded_rect;
            let Region { x, y, .. } = rect.relative_to(*origin.get_or_insert(rect));
            let super::Allocation { page, region } = piece.allocation;
            TargetPiece { source: [x, y], page, region }
        })
    }
}
