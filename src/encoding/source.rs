//! What a quad samples: a piece on a page, or a rectangle of one.

use bytemuck::{Pod, Zeroable};

use crate::atlas::{SlotLinks, SlotUpdate};
use crate::{Filter, Region};

/// Where the piece in an atlas slot is. GLSL twin: `od_Source`.
///
/// It is the only structure with page coordinates, so the atlas can move a piece without
/// invalidating recorded quads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpriteSource {
    pub origin: [u16; 2],
    pub size: [u16; 2],
    pub page: u32,
    /// A [`Filter`]'s discriminant.
    pub filter: u32,
    pub links: SlotLinks,
}

impl From<&SlotUpdate<'_>> for SpriteSource {
    fn from(&SlotUpdate { page, region, filter, links, .. }: &SlotUpdate<'_>) -> Self {
        let SourceRect { offset: origin, size, .. } = SourceRect::new(0, region, 0);
        Self { origin, size, page, filter: Self::encode_filter(filter), links }
    }
}

impl SpriteSource {
    pub(super) const fn encode_filter(filter: Filter) -> u32 {
        filter as u32
    }
}

/// Aux data: a rectangle within a slot's piece. GLSL twin: `od_fetch_source`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SourceRect {
    pub slot: u32,
    /// From the top left of the piece's stored texels. In an [image source](super::SourceRef::with_image)
    /// the rectangle may reach into the sprite's other pieces.
    pub offset: [u16; 2],
    pub size: [u16; 2],
    /// RGBA8: the colour to mix in, and by its alpha how much.
    pub flash: u32,
}

impl SourceRect {
    #[inline]
    pub fn new(slot: u32, region: Region, flash: u32) -> Self {
        let to_u16 = |pair: [u32; 2]| pair.map(|value| value as u16);
        Self { slot, offset: to_u16([region.x, region.y]), size: to_u16(region.size()), flash }
    }
}

/// Aux data: a source whose borders keep their size while its centre stretches. GLSL twin:
/// `od_NineSlice`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct NineSliceSource {
    pub rect: SourceRect,
    /// Left, top, right and bottom, in texels.
    pub borders: [u16; 4],
    /// Scope units per border texel.
    pub border_scale: f32,
    pub padding: u32,
}

/// Aux data: a rectangle of baked tiles. GLSL twin: `od_fetch_cell_size`. The indices let a
/// pass expand it into its tiles again.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BakedChunkSource {
    pub rect: SourceRect,
    pub cell_size: [u32; 2],
    pub chunk_index: u32,
    pub part_index: u32,
}
