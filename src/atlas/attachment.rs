//! Images that belong to another sprite, and that the shader finds through that sprite's slot.

use super::{Atlas, Pixels, Sprite};
use crate::{Error, Result};

/// What an attached image is to its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attachment {
    /// The next smaller mipmap level.
    NextLevel,
    NormalMap,
}

impl Atlas {
    /// Adds each image as an attachment of the piece in its slot, replacing any of the same `kind`, or
    /// adds none. An attachment is removed with its piece.
    pub(super) fn attach_all(
        &mut self,
        kind: Attachment,
        images: &[(u32, Pixels<'_>)],
    ) -> Result<()> {
        // A changed slot is uploaded again, which needs its texels.
        if images
            .iter()
            .any(|&(slot, _)| self.piece(slot).is_none_or(|piece| piece.texels.is_empty()))
        {
            return Err(Error::PixelsNotHeld);
        }
        let attachments = self.add_all::<Error>(images.iter().map(|&(_, pixels)| Ok(pixels)))?;
        for (&(slot, _), attachment) in images.iter().zip(attachments) {
            self.free(self.slots.get_attachment(slot, kind));
            self.slots.set_attachment(slot, kind, attachment);
        }
        self.edit_count += 1;
        Ok(())
    }

    pub(crate) fn get_attachment(&self, slot: u32, kind: Attachment) -> Option<Sprite> {
        Some(self.slots.get_attachment(slot, kind)).filter(|&sprite| sprite != Sprite::NONE)
    }
}
