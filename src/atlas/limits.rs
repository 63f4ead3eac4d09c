//! The size and number of an atlas's pages.

/// A coordinate on a page must fit in 16 bits.
pub(super) const MAX_PAGE_SIDE: u32 = 1 << 15;
pub(super) const MAX_PAGES: u32 = 1 << 16;
/// The page index that stands for the host's texture. No real page has it.
pub(crate) const HOST_PAGE: u32 = MAX_PAGES;

/// The size of an atlas's pages, and how many it may have.
///
/// The default, 256 pages of 1024x1024, is what every context supports.
/// [`Renderer::limits`](crate::Renderer::limits) gives the most that one context does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtlasLimits {
    /// Width and height: each a power of two from 4 to 32,768.
    pub page_size: [u32; 2],
    /// From 1 to 65,536. Pages take memory only once they are needed.
    pub max_pages: u32,
}

impl AtlasLimits {
    /// The largest limits an atlas accepts that do not exceed `side` and `pages`.
    pub(crate) fn clamp_to(side: u32, pages: u32) -> Self {
        let side = 1 << side.clamp(1, MAX_PAGE_SIDE).ilog2();
        Self { page_size: [side; 2], max_pages: pages.min(MAX_PAGES) }
    }
}

impl Default for AtlasLimits {
    fn default() -> Self {
        Self { page_size: [1024; 2], max_pages: 256 }
    }
}
