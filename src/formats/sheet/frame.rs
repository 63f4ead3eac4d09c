//! A sheet's frames.

use std::time::Duration;

use crate::formats::packed_region::PackedRegion;
use crate::{Flip, Place, Sprite};

/// One image of a [`Sheet`](super::Sheet).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// The name in the JSON. Frames of an `.aseprite` file have the names that Aseprite exports.
    pub name: String,
    /// The image, unrotated and at its untrimmed size in pixels.
    pub sprite: Sprite,
    /// The frame's duration in an animation.
    pub duration: Duration,
    /// The pivot as fractions of the size. The default is the top left corner.
    pub pivot: [f32; 2],
    /// Pixels per drawing unit, from the file's `scale`: 2 for @2x art. The default is 1.
    #[doc(alias = "resolution")]
    pub scale: f32,
}

impl SheetFrame {
    /// Draw parameters that put the pivot at `position`, apply `flip` about the pivot, and divide
    /// the size by [`scale`](Self::scale).
    ///
    /// A later [`Place::scale`] replaces that factor, so pass it `factor / frame.scale`.
    #[doc(alias = "draw_params")]
    pub fn place(&self, position: impl Into<[f32; 2]>, flip: Flip) -> Place {
        let [x, y] = self.pivot;
        let [x, y] = if flip.contains(Flip::DIAGONAL) { [y, x] } else { [x, y] };
        let mirror = |pivot: f32, axis| if flip.contains(axis) { 1.0 - pivot } else { pivot };
        let anchor = [mirror(x, Flip::X), mirror(y, Flip::Y)];
        let position: [f32; 2] = position.into();
        Place::at(position).anchor(anchor).flip(flip).scale(self.scale.recip())
    }
}

/// A frame whose sprite is not yet in an atlas.
pub(super) struct FrameDescriptor {
    pub name: String,
    pub region: PackedRegion,
    pub duration: Duration,
    pub pivot: [f32; 2],
    pub scale: f32,
}

impl FrameDescriptor {
    pub fn build(self, sprite: Sprite) -> SheetFrame {
        let Self { name, duration, pivot, scale, .. } = self;
        SheetFrame { name, sprite, duration, pivot, scale }
    }
}
