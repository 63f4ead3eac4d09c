//! The handle to an image in an atlas.

use super::Filter;
use crate::math::Vec2;

/// The width of a slot index.
pub(crate) const SLOT_BITS: u32 = 24;
pub(super) const MAX_SLOTS: usize = 1 << SLOT_BITS;

/// An image in an [`Atlas`](super::Atlas), however many pages it lies on.
///
/// It is a generational handle: a small `Copy` value. Once its sprite is removed, and in any other
/// atlas, it draws nothing and is counted in [`Stats::rejected`](crate::Stats::rejected).
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "texture", alias = "handle")]
pub struct Sprite {
    /// The slot index in the low [`SLOT_BITS`] bits, and [`SpriteFlags`] above them.
    slot_and_flags: u32,
    /// Equal to the slot's generation for as long as this sprite occupies it.
    pub(super) generation: u32,
    // Not an array, which the compiler would copy through an integer register.
    width: f32,
    height: f32,
}

bitflags::bitflags! {
    /// Properties that a handle carries, so that recording needs no lookup in the atlas.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct SpriteFlags: u32 {
        /// It is sampled with [`Filter::Linear`] or [`Filter::Mipmap`].
        const LINEAR = 1 << SLOT_BITS;
        /// It stands for the host's texture.
        const HOST_TEXTURE = 2 << SLOT_BITS;
        /// It has more than one piece.
        const SPLIT = 4 << SLOT_BITS;
        /// It has transparent margins that the atlas does not store.
        const PADDED = 8 << SLOT_BITS;
        /// It is a glyph of a distance-field font.
        const DISTANCE_FIELD = 32 << SLOT_BITS;
        /// It is a render target, whose texels only a back end has.
        const TARGET = 128 << SLOT_BITS;
        /// It is sampled with [`Filter::Mipmap`].
        const MIPMAP = 64 << SLOT_BITS;
    }
}

/// Selects the sprites that recording may handle on its fast path.
///
/// It masks a handle down to its slot index and the excluded flags. Any such flag makes the result
/// larger than every slot index, so one bounds check tests both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpriteFilter(u32);

impl SpriteFilter {
    /// Accepts only sprites with no flags.
    pub const STRICT: Self = Self(u32::MAX);

    #[inline]
    pub fn allow(&mut self, flags: SpriteFlags) {
        self.0 &= !flags.bits();
    }

    /// The slot of `sprite`, or an out-of-range index if it has an excluded flag.
    #[inline(always)]
    pub(super) const fn apply(self, sprite: Sprite) -> u32 {
        sprite.slot_and_flags & self.0
    }
}

impl From<Filter> for SpriteFlags {
    fn from(filter: Filter) -> Self {
        match filter {
            Filter::Nearest => Self::empty(),
            Filter::Linear => Self::LINEAR,
            Filter::DistanceField => Self::LINEAR | Self::DISTANCE_FIELD,
            Filter::Mipmap => Self::LINEAR | Self::MIPMAP,
        }
    }
}

impl Sprite {
    /// A sprite of no size that draws nothing, in any atlas.
    pub const NONE: Self = Self { slot_and_flags: 0, generation: 0, width: 0.0, height: 0.0 };

    pub(super) fn new(slot: u32, generation: u32, flags: SpriteFlags, size: [u32; 2]) -> Self {
        let [width, height] = size.map(|side| side as f32);
        Self { slot_and_flags: slot | flags.bits(), generation, width, height }
    }

    /// Inverts [`to_id`](Self::to_id) and [`size`](Self::size).
    #[inline]
    pub(crate) const fn from_id(id: u64, [width, height]: [f32; 2]) -> Self {
        Self { slot_and_flags: id as u32, generation: (id >> 32) as u32, width, height }
    }

    /// The generation in the high 32 bits, and the slot and flags in the low ones.
    #[inline]
    pub(crate) const fn to_id(self) -> u64 {
        (self.generation as u64) << 32 | self.slot_and_flags as u64
    }

    /// Width and height in pixels.
    #[inline]
    pub const fn size(self) -> [f32; 2] {
        [self.width, self.height]
    }

    #[inline]
    pub(crate) const fn extent(self) -> Vec2<f32> {
        Vec2::new(self.width, self.height)
    }

    #[inline]
    pub(crate) fn pixel_size(self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    #[inline]
    pub(crate) const fn slot(self) -> u32 {
        self.slot_and_flags & (MAX_SLOTS as u32 - 1)
    }

    #[inline]
    pub(crate) const fn flags(self) -> SpriteFlags {
        SpriteFlags::from_bits_truncate(self.slot_and_flags)
    }
}

impl Default for Sprite {
    /// [`Sprite::NONE`].
    fn default() -> Self {
        Self::NONE
    }
}

// Sizes are integers, never NaN.
impl Eq for Sprite {}

impl std::hash::Hash for Sprite {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.generation.hash(state);
    }
}
