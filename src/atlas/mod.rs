//! Packs and splits images into power-of-two pages. No GL.
//!
//! Recording reads sprites through the accessors in `recording`. A back end sees only an
//! [`AtlasDelta`].

mod allocator;
mod attachment;
mod compaction;
mod delta;
mod evictable;
mod glyph_cache;
mod grid;
mod limits;
mod mipmap;
mod normal_map;
#[allow(dead_code, reason = "only hot reload, an optional layer, uses it")]
mod overwrite;
mod page;
mod pixels;
mod placement;
mod recording;
mod region;
mod slot_map;
mod split;
mod sprite;
mod target;
pub(crate) mod texel;

use allocator::Allocation;
pub(crate) use attachment::Attachment;
pub(crate) use delta::{AtlasDelta, AtlasVersion, SlotLinks, SlotUpdate};
pub(crate) use evictable::EvictableSprite;
use evictable::EvictableSprites;
use glyph_cache::GlyphCache;
pub(crate) use glyph_cache::{CachedGlyph, GlyphKey, GlyphPin};
pub use grid::Grid;
pub use limits::AtlasLimits;
pub(crate) use limits::HOST_PAGE;
use limits::{MAX_PAGE_SIDE, MAX_PAGES};
pub use page::Page;
pub(crate) use pixels::checked_size;
pub use pixels::{Filter, Pixels};
use placement::{PageSet, Placement};
pub use region::Region;
use slot_map::{Piece, SpriteSlotMap};
use split::SplitRegion;
pub use sprite::Sprite;
pub(crate) use sprite::{SLOT_BITS, SpriteFilter, SpriteFlags};
pub(crate) use target::{TargetInfo, TargetPiece};

use crate::id::generate_id;
use crate::{Error, Result};

/// Every image a frame can draw, packed into the pages of one texture array.
///
/// An atlas needs no GL context. It keeps a copy of its pixels, so any number of renderers can
/// draw from it, and each uploads only what has changed since it last did. When removals
/// have fragmented the pages, the atlas compacts them. Handles stay valid.
///
/// ```
/// use onedraw::{Atlas, Grid, Pixels};
///
/// let rgba = vec![255; 3000 * 40 * 4];
/// let sheet = Pixels::new(3000, 40, &rgba)?;
///
/// let mut atlas = Atlas::default();
/// let banner = atlas.add(sheet)?; // wider than a page, yet one sprite
/// let tiles = atlas.add_grid(sheet, Grid::cell_size(40, 40))?;
/// assert_eq!((banner.size(), tiles.len()), ([3000.0, 40.0], 75));
/// # Ok::<(), onedraw::Error>(())
/// ```
pub struct Atlas {
    id: u64,
    pages: PageSet,
    slots: SpriteSlotMap,
    glyphs: GlyphCache,
    evictable: EvictableSprites,
    targets: Vec<TargetInfo>,
    white_sprite: Sprite,
    removal_count: u64,
    edit_count: u64,
    /// Set by `release_pixels`. It disables compaction and evictable sprites, which need texels.
    is_released: bool,
    has_split_any: bool,
    has_normal_maps: bool,
}

impl Atlas {
    /// An empty atlas with pages of another size or number than the default.
    ///
    /// # Errors
    /// [`Error::BadAtlasLimits`] if the limits are outside those stated on [`AtlasLimits`].
    pub fn new(limits: AtlasLimits) -> Result<Self> {
        let AtlasLimits { page_size, max_pages } = limits;
        let is_valid = |side: &u32| side.is_power_of_two() && (4..=MAX_PAGE_SIDE).contains(side);
        if !page_size.iter().all(is_valid) || !(1..=MAX_PAGES).contains(&max_pages) {
            return Err(Error::BadAtlasLimits { page_size, max_pages });
        }
        let id = generate_id();
        let mut atlas = Self {
            id,
            pages: PageSet::new(limits),
            slots: SpriteSlotMap::new(id as u32),
            glyphs: GlyphCache::default(),
            evictable: EvictableSprites::default(),
            targets: Vec::new(),
            white_sprite: Sprite::NONE,
            removal_count: 0,
            edit_count: 0,
            is_released: false,
            has_split_any: false,
            has_normal_maps: false,
        };
        atlas.white_sprite = atlas.add(Pixels::new(1, 1, &[255; 4])?)?;
        Ok(atlas)
    }

    /// Copies an image in. One that is larger than a page is split, and is still one sprite. An
    /// atlas of eight or more pages also splits an image that would waste much of a new page.
    ///
    /// # Errors
    /// [`Error::AtlasFull`], or [`Error::BadSize`] for an image too large for [`Filter::Mipmap`], with
    /// nothing added.
    pub fn add(&mut self, pixels: Pixels<'_>) -> Result<Sprite> {
        let (size, is_mipmapped) = (pixels.size(), pixels.filter == Filter::Mipmap);
        if is_mipmapped {
            pixels::checked_size_within(size, mipmap::MAX_MIPMAP_SIDE)?;
        }
        let sprite = self.insert(size, pixels.filter, SpriteFlags::empty())?;
        self.write_pixels(sprite, pixels);
        if is_mipmapped && self.write_levels(sprite, pixels).is_err() {
            self.free(sprite);
            return Err(Error::AtlasFull { size, max_pages: self.pages.max_pages });
        }
        self.compact_if_fragmented();
        Ok(sprite)
    }

    /// Cuts a sheet into sprites, row by row from the top left. The sheet needs no padding.
    ///
    /// # Errors
    /// [`Error::GridMismatch`] or [`Error::AtlasFull`], with nothing added.
    pub fn add_grid(&mut self, sheet: Pixels<'_>, grid: Grid) -> Result<Vec<Sprite>> {
        self.add_all(grid.regions(sheet.size())?.map(|cell| sheet.crop(cell)))
    }

    /// Adds every image, or none.
    ///
    /// # Errors
    /// The first error among `images`, or [`Error::AtlasFull`], with nothing added.
    pub fn add_all<'a, E: From<Error>>(
        &mut self,
        images: impl IntoIterator<Item = Result<Pixels<'a>, E>>,
    ) -> Result<Vec<Sprite>, E> {
        let mut sprites = Vec::new();
        for image in images {
            match image.and_then(|pixels| Ok(self.add(pixels)?)) {
                Ok(sprite) => sprites.push(sprite),
                Err(error) => {
                    for &sprite in sprites.iter().rev() {
                        self.free(sprite);
                    }
                    return Err(error);
                }
            }
        }
        Ok(sprites)
    }

    /// A sprite that stands for the host's own texture, which has this size in pixels.
    ///
    /// It takes no space. Name the texture with
    /// [`Renderer::set_host_texture`](crate::Renderer::set_host_texture). Only its base level is
    /// sampled, so [`Filter::Mipmap`] means [`Filter::Linear`].
    ///
    /// # Errors
    /// [`Error::BadSize`] if a side is 0 or above 32,768.
    pub fn add_host_texture(&mut self, size: [u32; 2], filter: Filter) -> Result<Sprite> {
        let region = Region::whole(pixels::checked_size_within(size, MAX_PAGE_SIDE)?);
        if !self.slots.has_capacity_for(1) {
            return Err(Error::AtlasFull { size, max_pages: self.pages.max_pages });
        }
        let filter = filter.without_mipmaps();
        let split = SplitRegion { content_rect: region, padded_rect: region };
        let pieces = to_pieces(vec![(split, Allocation { page: HOST_PAGE, region })], filter);
        let flags = SpriteFlags::from(filter) | SpriteFlags::HOST_TEXTURE;
        let sprite = self.slots.insert(pieces, size, flags);
        self.slots.modify(sprite.slot());
        Ok(sprite)
    }

    /// Adds transparent margins at a sprite's left, top, right and bottom, returning a handle
    /// that replaces the old one. They count in its size, anchor and flips, but take no space and cost no fill.
    ///
    /// This is how a trimmed frame of a sheet draws as it did before it was trimmed.
    ///
    /// # Errors
    /// [`Error::UnknownSprite`], or [`Error::BadSize`] if a side would pass 16,777,216.
    pub fn pad(&mut self, sprite: Sprite, [left, top, right, bottom]: [u32; 4]) -> Result<Sprite> {
        self.check_contains(sprite)?;
        let [width, height] = sprite.pixel_size();
        let size = [[left, width, right], [top, height, bottom]]
            .map(|lengths| lengths.into_iter().fold(0, u32::saturating_add));
        if size == [width, height] {
            return Ok(sprite);
        }
        self.edit_count += 1;
        Ok(self.slots.pad(sprite, [left, top], checked_size(size)?))
    }

    /// Gives a sprite new pixels of the same size. Its handle and its filter stay as they are, and
    /// margins from [`pad`](Self::pad) stay transparent.
    ///
    /// # Errors
    /// [`Error::UnknownSprite`], [`Error::SizeMismatch`], or [`Error::PixelsNotHeld`] for the
    /// host's texture or a render target.
    pub fn replace(&mut self, sprite: Sprite, pixels: Pixels<'_>) -> Result<()> {
        self.check_contains(sprite)?;
        if sprite.flags().intersects(SpriteFlags::HOST_TEXTURE | SpriteFlags::TARGET) {
            return Err(Error::PixelsNotHeld);
        }
        if sprite.pixel_size() != pixels.size() {
            return Err(Error::SizeMismatch { sprite: sprite.pixel_size(), given: pixels.size() });
        }
        self.write_pixels(sprite, pixels);
        self.edit_count += 1;
        if sprite.flags().contains(SpriteFlags::MIPMAP) {
            self.write_levels(sprite, pixels.crop(self.trimmed_rect(sprite))?)?;
        }
        Ok(())
    }

    /// Removes a sprite, so that its space is reused. Its handles then draw nothing.
    ///
    /// # Errors
    /// [`Error::UnknownSprite`] if it is already gone, or is another atlas's.
    pub fn remove(&mut self, sprite: Sprite) -> Result<()> {
        self.check_contains(sprite)?;
        self.free(sprite);
        if sprite.flags().contains(SpriteFlags::TARGET) {
            self.targets.retain(|target| target.first_slot != sprite.slot());
        }
        self.removal_count += 1;
        self.edit_count += 1;
        Ok(())
    }

    /// Whether the sprite is this atlas's and has not been removed.
    #[inline]
    pub fn contains(&self, sprite: Sprite) -> bool {
        self.slots.contains(sprite)
    }

    /// The pages in use. Beside the sprites, they hold the one white texel that shapes are drawn
    /// with, cached glyphs and [baked tiles](crate::Batch::set_composes_tiles).
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Page<'_>> {
        (0..self.pages.page_count() as usize).map(|index| Page { atlas: self, index })
    }

    /// The page size, and the most pages this atlas may grow to.
    pub fn limits(&self) -> AtlasLimits {
        AtlasLimits { page_size: self.pages.allocator.page_size(), max_pages: self.pages.max_pages }
    }

    fn check_contains(&self, sprite: Sprite) -> Result<()> {
        self.contains(sprite).then_some(()).ok_or(Error::UnknownSprite)
    }

    /// Allocates a sprite that has no texels yet.
    fn insert(&mut self, size: [u32; 2], filter: Filter, mut flags: SpriteFlags) -> Result<Sprite> {
        let max_pages = self.pages.max_pages;
        let placement = self.allocate(size).ok_or(Error::AtlasFull { size, max_pages })?;
        flags.set(SpriteFlags::SPLIT, placement.len() > 1);
        self.has_split_any |= placement.len() > 1;
        Ok(self.slots.insert(to_pieces(placement, filter), size, flags | filter.into()))
    }

    /// Places an image. If the atlas is full, it evicts and then compacts before it gives up.
    fn allocate(&mut self, size: [u32; 2]) -> Option<Placement> {
        let placement = (self.pages.place(size))
            .or_else(|| self.evict_all().then(|| self.pages.place(size))?)
            .or_else(|| self.evict_idle_glyphs().then(|| self.pages.place(size))?)
            .or_else(|| self.compact(self.pages.page_count()).then(|| self.pages.place(size))?)?;
        if !self.slots.has_capacity_for(placement.len()) {
            placement.iter().rev().for_each(|piece| self.pages.deallocate(piece.1));
            return None;
        }
        Some(placement)
    }

    /// Gives each piece of a live sprite its part of `pixels`.
    fn write_pixels(&mut self, sprite: Sprite, pixels: Pixels<'_>) {
        self.slots.modify_pieces(sprite, |piece| {
            pixels.copy_premultiplied(piece.split.padded_rect, &mut piece.texels);
        });
    }

    fn free(&mut self, sprite: Sprite) {
        self.slots.remove(sprite, &mut |allocation| {
            if allocation.page != HOST_PAGE {
                self.pages.deallocate(allocation);
            }
        });
    }
}

impl Default for Atlas {
    fn default() -> Self {
        Self::new(AtlasLimits::default()).expect("the default limits are valid")
    }
}

impl std::fmt::Debug for Atlas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Atlas");
        fields.field("limits", &self.limits()).field("pages", &self.pages().len());
        fields.finish_non_exhaustive()
    }
}

/// Pieces with no texels yet.
fn to_pieces(placement: Placement, filter: Filter) -> Vec<Piece> {
    let to_piece = |(split, allocation)| Piece {
        split,
        allocation,
        filter,
        texels: Vec::new(),
        is_target: false,
    };
    placement.into_iter().map(to_piece).collect()
}
