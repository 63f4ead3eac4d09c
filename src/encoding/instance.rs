//! The 32 bytes that describe one quad.

use bytemuck::{Pod, Zeroable};

use super::{ScopeData, texel_count};
use crate::atlas::SLOT_BITS;
use crate::math::Vec2;

pub(super) const SOURCE_INDEX_BITS: u32 = SLOT_BITS;

/// A rectangle that is scaled and rotated about its anchor. GLSL twin: `od_QuadInstance`.
///
/// Every [`QuadKind`] is stored as one of these, so that sorting and culling move plain values.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct QuadInstance {
    /// Of the anchor, relative to the scope's origin.
    pub position: [f32; 2],
    /// A negative side mirrors the quad about its anchor.
    pub size: [f32; 2],
    /// RGBA8 with straight alpha, red in the lowest byte. It separates `rotation` from the other
    /// floats, which keeps the compiler from vectorising a misaligned four of the five.
    pub tint: u32,
    /// Radians, clockwise.
    pub rotation: f32,
    pub source: SourceRef,
    pub style: Style,
}

const _: () = assert!(size_of::<QuadInstance>() == 32);

impl QuadInstance {
    /// An upper bound on the distance from `position` to a corner, for any anchor and rotation.
    #[inline]
    pub fn bounding_radius(&self) -> f32 {
        self.size[0].abs() + self.size[1].abs()
    }

    /// Whether the quad may be anything but an axis-aligned rectangle within its scope.
    #[inline]
    pub fn may_be_rotated(&self) -> bool {
        (self.source.kind() == QuadKind::VERTICES) | (self.rotation != 0.0)
    }
}

/// What an instance's fields mean, and what follows its source in the aux data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct QuadKind(pub(super) u32);

impl QuadKind {
    /// The source stretched over the rectangle.
    pub const SPRITE: Self = Self(0);
    /// The source is a [`NineSliceSource`](super::NineSliceSource).
    pub const NINE_SLICE: Self = Self(1);
    /// The instance is a [`VertexQuadInstance`](super::VertexQuadInstance).
    pub const VERTICES: Self = Self(2);
    /// The source is a [`BakedChunkSource`](super::BakedChunkSource).
    pub const BAKED_CHUNK: Self = Self(3);
    /// A placeholder for all quads of a static batch. The source indexes
    /// [`DrawList::static_batches`](super::DrawList::static_batches), and `rotation` is non-zero if
    /// any of those quads may be rotated.
    pub const STATIC_BATCH: Self = Self(4);
    /// An anti-aliased rectangle. `rotation` is the radius of its corners.
    pub const ROUNDED_RECT: Self = Self(5);
    /// An anti-aliased line from `position` to `position + size`. `rotation` is its thickness.
    pub const LINE: Self = Self(6);
    /// The source is a [`ShapeSource`](super::ShapeSource).
    pub const STYLED_SHAPE: Self = Self(7);
    /// The instance is a [`PathTileInstance`](super::PathTileInstance).
    pub const PATH_TILE: Self = Self(8);
    /// The source is a [`TileLookupSource`](super::TileLookupSource).
    pub const TILE_LOOKUP: Self = Self(14);
    /// In a static batch: the source is an [`AnimationTrack`](super::AnimationTrack), and `size` is a
    /// scale.
    pub const ANIMATED: Self = Self(10);
}

/// What a quad samples.
///
/// | Bits | Field |
/// |---|---|
/// | 0-23 | An atlas slot, or under `IS_AUX` the aux index of a [`SourceRect`](super::SourceRect) |
/// | 24 | `IS_AUX` |
/// | 25 | `IS_UNSMOOTHED` |
/// | 26 | `IS_IMAGE` |
/// | 27 | Unused |
/// | 28-31 | The [`QuadKind`] |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct SourceRef(u32);

impl SourceRef {
    pub(super) const INDEX_MASK: u32 = (1 << SOURCE_INDEX_BITS) - 1;
    pub(super) const IS_AUX: u32 = 1 << SOURCE_INDEX_BITS;
    pub(super) const IS_UNSMOOTHED: u32 = 2 << SOURCE_INDEX_BITS;
    pub(super) const IS_IMAGE: u32 = 4 << SOURCE_INDEX_BITS;
    pub(super) const KIND_SHIFT: u32 = 28;

    /// The whole piece in an atlas slot.
    #[inline]
    pub const fn from_slot(slot: u32) -> Self {
        Self(slot).with_kind(QuadKind::SPRITE)
    }

    /// A source in the aux data. A frame whose indices overflow is refused before it is drawn.
    #[inline]
    pub const fn from_aux(aux_index: u32) -> Self {
        Self(aux_index & Self::INDEX_MASK | Self::IS_AUX)
    }

    #[inline]
    pub const fn from_static_batch(batch_index: u32) -> Self {
        Self(batch_index & Self::INDEX_MASK).with_kind(QuadKind::STATIC_BATCH)
    }

    /// `self` must be of [`QuadKind::SPRITE`].
    #[inline]
    pub const fn with_kind(self, kind: QuadKind) -> Self {
        Self(self.0 | kind.0 << Self::KIND_SHIFT)
    }

    /// Exempts the quad from the sharp filter. It is for quads whose size does not tell the shader
    /// their scale: the pieces of a split sprite and the slices of a panel.
    #[inline]
    pub const fn with_unsmoothed(self, is_unsmoothed: bool) -> Self {
        if is_unsmoothed { Self(self.0 | Self::IS_UNSMOOTHED) } else { self }
    }

    /// Makes an aux source an *image source*, whose rectangle may span the pieces of a split sprite.
    /// The fragment shader finds the piece.
    #[inline]
    pub const fn with_image(self) -> Self {
        Self(self.0 | Self::IS_IMAGE)
    }

    #[inline]
    pub const fn is_unsmoothed(self) -> bool {
        self.0 & Self::IS_UNSMOOTHED != 0
    }

    /// The slot, if the source is a whole piece, for any kind of quad.
    #[inline]
    pub fn as_any_slot(self) -> Option<u32> {
        (self.0 & Self::IS_AUX == 0 && self.kind() != QuadKind::STATIC_BATCH)
            .then_some(self.index())
    }

    #[inline]
    pub const fn kind(self) -> QuadKind {
        QuadKind(self.0 >> Self::KIND_SHIFT)
    }

    #[inline]
    pub const fn index(self) -> u32 {
        self.0 & Self::INDEX_MASK
    }

    /// The slot, if this is a [`QuadKind::SPRITE`] of a whole piece.
    #[inline]
    pub const fn as_slot(self) -> Option<u32> {
        if self.0 <= Self::INDEX_MASK { Some(self.0) } else { None }
    }
}

bitflags::bitflags! {
    /// Reflections of the source within its quad. `DIAGONAL` applies first.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct FlipFlags: u32 {
        const X = 1;
        const Y = 2;
        const DIAGONAL = 4;
    }
}

/// How a quad combines with the target. The field holds eight modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlendMode(pub(super) u32);

impl BlendMode {
    pub const NORMAL: Self = Self(0);
    pub const ADDITIVE: Self = Self(1);
    pub const MULTIPLY: Self = Self(2);
    pub const SCREEN: Self = Self(3);
    pub const ERASE: Self = Self(4);

    /// Whether premultiplied-alpha blending cannot express it.
    #[inline(always)]
    pub const fn needs_dual_source(self) -> bool {
        self.0 & !Self::ADDITIVE.0 != 0
    }

    /// `self`, or `outer` if `self` is normal.
    #[inline]
    pub fn or(self, outer: Self) -> Self {
        if self == Self::NORMAL { outer } else { self }
    }
}

/// Identifies a [`ScopeData`] in the aux data. It is stored shifted, ready to merge into a [`Style`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScopeIndex(u32);

impl ScopeIndex {
    /// A scope's aux index is a multiple of this, which saves two bits in each instance.
    pub(super) const ALIGNMENT: usize = texel_count::<ScopeData>();

    #[inline]
    pub(super) const fn from_aux_index(aux_index: u32) -> Self {
        Self((aux_index / Self::ALIGNMENT as u32) << Style::SCOPE_SHIFT)
    }

    #[inline]
    pub const fn aux_index(self) -> u32 {
        (self.0 >> Style::SCOPE_SHIFT) * Self::ALIGNMENT as u32
    }
}

/// How a quad is drawn. State that many quads share, such as a clip, belongs in the scope.
///
/// | Bits | Field |
/// |---|---|
/// | 0-2 | [`FlipFlags`] |
/// | 3-6 | The anchor: two bits for x and two for y, in halves of the size |
/// | 7-9 | [`BlendMode`] |
/// | 10-31 | [`ScopeIndex`] |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Style(u32);

impl Style {
    pub(super) const ANCHOR_SHIFT: u32 = 3;
    pub(super) const BLEND_SHIFT: u32 = 7;
    pub(super) const BLEND_MASK: u32 = 0b111;
    pub(super) const SCOPE_SHIFT: u32 = 10;

    /// Not flipped, anchored at the top left, blended normally, and in the first scope.
    pub const DEFAULT: Self = Self(0);

    #[inline]
    pub const fn flip(self) -> FlipFlags {
        FlipFlags::from_bits_truncate(self.0)
    }

    #[inline]
    pub const fn with_flip(self, flip: FlipFlags) -> Self {
        Self(self.0 & !FlipFlags::all().bits() | flip.bits())
    }

    /// The anchor as fractions of the size.
    #[inline]
    pub fn anchor(self) -> Vec2<f32> {
        let halves = Vec2::new(0, 2).map(|shift| self.0 >> (Self::ANCHOR_SHIFT + shift) & 0b11);
        halves.cast::<f32>() * 0.5
    }

    /// `halves` are each 0, 1 or 2.
    #[inline]
    pub const fn with_anchor(self, halves: Vec2<u32>) -> Self {
        let bits = halves.x | halves.y << 2;
        Self(self.0 & !(0b1111 << Self::ANCHOR_SHIFT) | bits << Self::ANCHOR_SHIFT)
    }

    #[inline]
    pub const fn blend(self) -> BlendMode {
        BlendMode(self.0 >> Self::BLEND_SHIFT & Self::BLEND_MASK)
    }

    #[inline]
    pub const fn with_blend(self, blend: BlendMode) -> Self {
        Self(self.0 & !(Self::BLEND_MASK << Self::BLEND_SHIFT) | blend.0 << Self::BLEND_SHIFT)
    }

    #[inline]
    pub const fn scope(self) -> ScopeIndex {
        ScopeIndex(self.0 >> Self::SCOPE_SHIFT << Self::SCOPE_SHIFT)
    }

    /// `self` must be in the first scope.
    #[inline]
    pub const fn with_scope(self, scope: ScopeIndex) -> Self {
        Self(self.0 | scope.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encoding::MAX_TEXELS;

    #[test]
    fn style_fields_do_not_overlap() {
        let last_scope = (MAX_TEXELS - ScopeIndex::ALIGNMENT) as u32;
        let last_blend = BlendMode(Style::BLEND_MASK);
        let full = Style::DEFAULT
            .with_scope(ScopeIndex::from_aux_index(last_scope))
            .with_flip(FlipFlags::all())
            .with_anchor(Vec2::new(2, 1))
            .with_blend(last_blend);
        let decode = |style: Style| {
            (style.scope().aux_index(), style.flip(), style.anchor().to_array(), style.blend())
        };
        assert_eq!(decode(full), (last_scope, FlipFlags::all(), [1.0, 0.5], last_blend));
        let cleared = full.with_flip(FlipFlags::empty()).with_blend(BlendMode::NORMAL);
        assert_eq!(
            decode(cleared),
            (last_scope, FlipFlags::empty(), [1.0, 0.5], BlendMode::NORMAL)
        );
    }

    #[test]
    fn only_a_plain_source_is_a_slot() {
        let last_index = MAX_TEXELS as u32 - 1;
        assert_eq!(SourceRef::from_slot(last_index).as_slot(), Some(last_index));
        assert_eq!(SourceRef::from_aux(0).as_slot(), None);
        let batch = SourceRef::from_static_batch(last_index);
        assert_eq!((batch.as_slot(), batch.kind()), (None, QuadKind::STATIC_BATCH));
        assert_eq!(batch.index(), last_index);
    }
}
