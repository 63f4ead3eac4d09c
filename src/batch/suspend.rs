//! Recording without closures or a lasting borrow, as the C interface does.
//!
//! Each scope has an `enter_` method on [`Frame`], which returns the [`SavedScope`] that closes it.
//! The public `with_` methods call both around a closure.

#![allow(dead_code, unused_imports, reason = "only the C interface, an optional layer, uses all")]

pub(crate) use super::material::SavedMaterial;
pub(crate) use super::saved_state::{SavedClip, SavedState, SavedTransform};
use super::scope::Scope;
pub(crate) use super::shading::{SavedBlend, SavedShading};
pub(crate) use super::shapes::SavedAntialiasing;
pub(crate) use super::sort::SavedSort;
use super::{Batch, Frame, Place};
use crate::atlas::SpriteFilter;
use crate::{Atlas, Error, Sprite};

/// What is needed to close an open scope.
pub(crate) trait SavedScope {
    /// Closes the scope, which must be the innermost open one of `frame`.
    fn restore(&self, frame: &mut Frame<'_>);
}

/// A [`Frame`] without its borrows. Unlike [`Batch::resume`], resuming it keeps open scopes open.
#[derive(Clone, Copy)]
pub(crate) struct FrameCursor {
    scope: Scope,
    fast_path_filter: SpriteFilter,
}

impl FrameCursor {
    /// `batch` and `atlas` must be those of the suspended frame. No sprite that it has drawn may
    /// have been removed.
    #[inline(always)]
    pub fn resume<'a>(self, batch: &'a mut Batch, atlas: &'a mut Atlas) -> Frame<'a> {
        Frame { batch, atlas, scope: self.scope, fast_path_filter: self.fast_path_filter }
    }

    /// The fast path of [`Frame::sprite`], which leaves the cursor unchanged. Returns `false`,
    /// having recorded nothing, if the sprite needs the slow path or a larger buffer. Without the
    /// code that grows the buffer, its caller is a leaf function that saves no registers.
    #[inline(always)]
    pub fn try_record_sprite(
        &self,
        (batch, atlas): (&mut Batch, &Atlas),
        sprite: Sprite,
        place: Place,
    ) -> bool {
        if batch.instances.len() == batch.instances.capacity() {
            return false;
        }
        match atlas.find_slot(sprite, self.fast_path_filter) {
            Some(slot) => batch.try_push_sprite(&self.scope, slot, sprite.extent(), place),
            None => false,
        }
    }
}

impl Frame<'_> {
    #[inline(always)]
    pub(crate) fn suspend(self) -> FrameCursor {
        FrameCursor { scope: self.scope, fast_path_filter: self.fast_path_filter }
    }

    /// Runs `draw`, then closes the scope that returned `saved`.
    #[inline(always)]
    pub(super) fn draw_and_restore<R>(
        &mut self,
        saved: impl SavedScope,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let result = draw(self);
        saved.restore(self);
        result
    }

    /// Removes the reason for the first rejection since the last call. It stays counted.
    #[inline]
    pub(crate) fn take_rejection(&mut self) -> Option<Error> {
        self.batch.first_rejection.take()
    }

    /// Counts a draw that the caller has rejected.
    pub(crate) fn count_rejection(&mut self) {
        self.batch.rejected_count += 1;
    }
}
