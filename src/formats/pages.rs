//! Pages: the images in which a sheet stores its frames, or a font its glyphs.

use std::collections::HashMap;

use super::packed_region::PackedRegion;
use super::sheet::find_font_page;
use super::{Asset, Cause, Image, WarningCause};
use crate::atlas::checked_size;
use crate::{Atlas, Filter, Pixels, Region, Sprite};

/// The pages of one file.
#[derive(Default)]
pub(super) struct Pages {
    images: Vec<Image>,
    pixel_count: u64,
}

/// The result of [`Pages::add_to_atlas`].
pub(super) struct PageSprites {
    pub by_region: HashMap<PackedRegion, Sprite>,
    /// The same sprites, in order of allocation.
    pub all: Vec<Sprite>,
}

impl Pages {
    /// Returns the new page's index.
    pub fn push(&mut self, image: Image) -> Result<usize, Cause> {
        self.pixel_count += Region::whole(image.size()).area();
        Cause::check_limit(self.pixel_count, Image::MAX_PIXELS, "pixels in its images")?;
        self.images.push(image);
        Ok(self.images.len() - 1)
    }

    /// Validates the sprite size of `region`, and [clips](PackedRegion::clip) it to its page.
    pub fn validate(&self, region: &mut PackedRegion) -> Result<Option<WarningCause>, Cause> {
        checked_size(region.size.into())?;
        if region.is_empty() {
            Ok(None)
        } else {
            region.clip(self.images[region.page_index].size())
        }
    }

    /// Copies a validated region to an image of its untrimmed size.
    pub fn extract_image(&self, region: PackedRegion) -> Result<Image, Cause> {
        let mut image = Image::blank(region.size.into())?;
        let (rgba, [width, _], crop) = region.extract(&self.images, Region::whole(image.size()));
        let rows = rgba.as_chunks().0.chunks(width as usize).skip(crop.y as usize);
        for (row, source) in image.pixels_mut().chunks_mut(crop.width as usize).zip(rows) {
            row.copy_from_slice(&source[crop.x as usize..crop.right() as usize]);
        }
        Ok(image)
    }

    /// Adds one sprite per distinct validated region. On error, `atlas` is unchanged.
    pub fn add_to_atlas(
        &self,
        atlas: &mut Atlas,
        regions: impl IntoIterator<Item = PackedRegion>,
        filter: Filter,
    ) -> Result<PageSprites, Cause> {
        let mut by_region = HashMap::new();
        let distinct = regions.into_iter().filter(|&r| by_region.insert(r, Sprite::NONE).is_none());
        let regions: Vec<_> = distinct.map(|r| (r, r.content_bounds(filter))).collect();
        let pixel_count =
            regions.iter().map(|(_, bounds)| bounds.area()).fold(0, u64::saturating_add);
        Cause::check_limit(pixel_count, Image::MAX_PIXELS, "pixels in its sprites")?;

        let extracted: Vec<_> =
            regions.iter().map(|&(region, bounds)| region.extract(&self.images, bounds)).collect();
        let images = extracted.iter().map(|(rgba, [width, height], region)| {
            Ok::<_, Cause>(Pixels::new(*width, *height, rgba)?.crop(*region)?.filter(filter))
        });
        let mut all = atlas.add_all(images)?;
        for ((region, bounds), sprite) in regions.into_iter().zip(&mut all) {
            *sprite = atlas.pad(*sprite, region.margins_around(bounds))?;
            by_region.insert(region, *sprite);
        }
        Ok(PageSprites { by_region, all })
    }
}

/// Opens the page that `file` names as `reference`.
///
/// Exporters often write a path that is valid only on the author's machine, or none. The fallbacks
/// are the reference's file name in the directory of `file` and, if `is_only_page`, the PNG with
/// the same stem as `file`, in that directory or in its subdirectory `images`.
pub(super) fn open_page(file: &Asset, reference: &str, is_only_page: bool) -> Result<Image, Cause> {
    let file_name = reference.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
    let default_name = if is_only_page { format!("{stem}.png") } else { String::new() };
    let in_subdirectory =
        if is_only_page { format!("images/{default_name}") } else { String::new() };
    let names = [reference, file_name, &default_name, &in_subdirectory];
    let mut candidates = names.iter().filter(|name| !name.is_empty()).map(|n| file.locate(n));
    let page = candidates.clone().find(Asset::exists).or_else(|| candidates.next());
    Ok(Image::open(page.ok_or_else(|| Cause::malformed("the image path is missing"))?)?)
}

/// As [`open_page`]. A page that has no file may be a region of an atlas.
pub(super) fn open_font_page(
    file: &Asset,
    reference: &str,
    is_only_page: bool,
) -> Result<Image, Cause> {
    open_page(file, reference, is_only_page).or_else(|cause| match &cause {
        Cause::Referenced(error) if matches!(error.cause, Cause::NotFound) => {
            find_font_page(file, reference)?.ok_or(cause)
        }
        _ => Err(cause),
    })
}
