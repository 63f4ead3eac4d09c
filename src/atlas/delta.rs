//! What a back end must upload to bring its copy of an atlas up to date.

use bytemuck::{Pod, Zeroable};

use super::texel::Rgba;
use super::{Atlas, AtlasLimits, Filter, Region};

/// Identifies one state of one atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AtlasVersion {
    atlas_id: u64,
    revision: u64,
}

/// The changes to an atlas since an [`AtlasVersion`].
#[derive(Clone, Copy)]
pub(crate) struct AtlasDelta<'a> {
    pub(super) atlas: &'a Atlas,
    /// `None` if the delta holds the whole atlas.
    pub(super) base_revision: Option<u64>,
}

/// The new contents of one slot.
pub(crate) struct SlotUpdate<'a> {
    pub slot: u32,
    /// [`HOST_PAGE`](super::HOST_PAGE) for the host's texture.
    pub page: u32,
    pub region: Region,
    pub filter: Filter,
    pub links: SlotLinks,
    /// Premultiplied, row by row. Empty once released, and for the host's texture or a render target.
    pub texels: &'a [Rgba],
    pub is_target: bool,
}

/// The slots that a shader can reach from a piece. Zero, the white texel's slot, means none. GLSL
/// twin: `od_SlotLinks`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SlotLinks {
    /// The adjacent pieces of a split sprite.
    pub right: u32,
    pub down: u32,
    /// The first piece of each [`Attachment`](super::Attachment).
    pub next_level: u32,
    pub normal_map: u32,
}

impl Atlas {
    /// The changes since `version`, or the whole atlas if `version` is none of its own.
    pub(crate) fn delta_since(&self, version: Option<AtlasVersion>) -> AtlasDelta<'_> {
        let own_version = version.filter(|version| version.atlas_id == self.id);
        AtlasDelta { atlas: self, base_revision: own_version.map(|version| version.revision) }
    }
}

impl<'a> AtlasDelta<'a> {
    /// The version that applying this delta results in.
    pub fn version(self) -> AtlasVersion {
        AtlasVersion { atlas_id: self.atlas.id, revision: self.atlas.slots.revision() }
    }

    /// Whether it replaces all that the back end holds.
    pub fn is_full(self) -> bool {
        self.base_revision.is_none()
    }

    /// The delta from an empty atlas, for filling newly allocated storage.
    pub fn to_full(self) -> Self {
        Self { base_revision: None, ..self }
    }

    /// Whether [`to_full`](Self::to_full) has the texels of every slot.
    pub fn has_all_texels(self) -> bool {
        !self.atlas.is_released
    }

    pub fn limits(self) -> AtlasLimits {
        self.atlas.limits()
    }

    pub fn page_count(self) -> usize {
        self.atlas.pages.page_count() as usize
    }

    pub fn slot_count(self) -> usize {
        self.atlas.slots.slot_count()
    }

    /// Each changed slot, once.
    pub fn updates(self) -> impl Iterator<Item = SlotUpdate<'a>> {
        let changed = self.atlas.slots.changed_since(self.base_revision.unwrap_or(0));
        changed.map(move |(slot, piece)| SlotUpdate {
            slot,
            page: piece.allocation.page,
            region: piece.allocation.region,
            filter: piece.filter,
            links: self.atlas.slots.get_links(slot),
            texels: &piece.texels,
            is_target: piece.is_target,
        })
    }
}
