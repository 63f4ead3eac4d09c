//! Reflections of an image within its rectangle.

use std::ops::BitOr;

use crate::encoding::FlipFlags;
use crate::math::Vec2;

/// Reflections of an image within its own rectangle, combined with `|`.
///
/// The diagonal one applies first, as in Tiled, so `Flip::DIAGONAL | Flip::X` is a quarter turn
/// clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "mirror")]
pub struct Flip(u8);

impl Flip {
    /// The image as it is.
    pub const NONE: Self = Self::from_flags(FlipFlags::empty());
    /// Swaps left and right.
    pub const X: Self = Self::from_flags(FlipFlags::X);
    /// Swaps top and bottom.
    pub const Y: Self = Self::from_flags(FlipFlags::Y);
    /// Transposes: rows become columns, so width and height are swapped too.
    #[doc(alias = "transpose")]
    pub const DIAGONAL: Self = Self::from_flags(FlipFlags::DIAGONAL);

    /// This flip if `condition` holds, and otherwise none.
    #[inline]
    #[must_use]
    pub const fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Whether every reflection of `other` is among these.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline]
    pub(crate) const fn from_flags(flags: FlipFlags) -> Self {
        Self(flags.bits() as u8)
    }

    #[inline]
    pub(crate) const fn to_flags(self) -> FlipFlags {
        FlipFlags::from_bits_retain(self.0 as u32)
    }

    /// Whether each axis of the result is mirrored.
    #[inline]
    pub(crate) const fn mirrored_axes(self) -> Vec2<bool> {
        Vec2::new(self.contains(Self::X), self.contains(Self::Y))
    }

    /// Swaps the components if this flip transposes.
    #[inline]
    pub(crate) fn orient<T: Copy>(self, vector: Vec2<T>) -> Vec2<T> {
        if self.contains(Self::DIAGONAL) { vector.yx() } else { vector }
    }

    /// The index of the texel that appears at `position` when an image of `size` is flipped.
    #[inline]
    pub(crate) fn source_index(self, position: Vec2<u32>, size: Vec2<u32>) -> usize {
        let mirrored = self.orient(size) - position - 1;
        let source = self.orient(Vec2::select(self.mirrored_axes(), mirrored, position));
        (source.y * size.x + source.x) as usize
    }
}

impl BitOr for Flip {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
