//! Cuts a map's images into sprites, which the maps of a world share.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{ImageFile, ImageSource};
use crate::formats::packed_region::PackedRegion;
use crate::formats::{Cause, Image};
use crate::{Atlas, Filter, Pixels, Rect, Sprite};

/// The sprites that have been cut from each image. Some may since have been removed from the atlas.
#[derive(Debug, Default)]
pub(super) struct SliceCache {
    files: HashMap<(PathBuf, Option<[u8; 3]>), ImageSlices>,
    /// Those of the current embedded image, which nothing shares.
    embedded: ImageSlices,
}

#[derive(Debug, Default)]
struct ImageSlices {
    image_size: [u32; 2],
    sprites: HashMap<PackedRegion, Sprite>,
}

/// The distinct sprites of one map.
#[derive(Default)]
pub(super) struct SpriteList {
    /// Those that its load added to the atlas, in order of allocation.
    pub added: Vec<Sprite>,
    /// Those that it found in the cache, which may include some of `added`.
    reused: HashSet<Sprite>,
}

impl SpriteList {
    pub fn take_all(&mut self) -> Vec<Sprite> {
        self.added.iter().for_each(|sprite| _ = self.reused.remove(sprite));
        let mut reused = Vec::from_iter(self.reused.drain());
        reused.sort_unstable_by_key(|sprite| sprite.slot());
        reused.append(&mut self.added);
        reused
    }
}

/// Adds regions of one image to an atlas, with one sprite per distinct region.
pub(super) struct ImageSlicer<'a> {
    atlas: &'a mut Atlas,
    file: &'a ImageFile,
    /// `None` until a region is not in the cache.
    image: Option<Image>,
    filter: Filter,
    slices: &'a mut ImageSlices,
}

impl<'a> ImageSlicer<'a> {
    pub fn new(
        file: &'a ImageFile,
        (atlas, cache): (&'a mut Atlas, &'a mut SliceCache),
        filter: Filter,
    ) -> Result<Self, Cause> {
        let create_slices =
            |image: &Image| ImageSlices { image_size: image.size(), sprites: HashMap::new() };
        let mut image = None;
        let slices = match cache_key(file)
            .map(|(path, color)| cache.files.entry((path.to_owned(), color)))
        {
            Some(Entry::Occupied(entry)) => entry.into_mut(),
            Some(Entry::Vacant(entry)) => entry.insert(create_slices(image.insert(file.open()?))),
            None => {
                cache.embedded = create_slices(image.insert(file.open()?));
                &mut cache.embedded
            }
        };
        Ok(Self { atlas, file, image, filter, slices })
    }

    pub fn get_image_size(&self) -> [u32; 2] {
        self.slices.image_size
    }

    /// Adds `rect` of the image after scaling it by `scale`, with the nearest filter.
    pub fn resample(
        &mut self,
        scale: [f64; 2],
        rect: Rect,
        list: &mut SpriteList,
    ) -> Result<Sprite, Cause> {
        let image = self.image.take().map_or_else(|| self.file.open(), Ok)?;
        let mut output = Image::blank([rect.width as u32, rect.height as u32])?;
        let find_texel = |axis: usize, pixel: usize| {
            let texel = (f64::from([rect.x, rect.y][axis]) + pixel as f64 + 0.5) / scale[axis];
            (0.0..f64::from(image.size()[axis])).contains(&texel).then_some(texel as u32)
        };
        for (y, row) in output.pixels_mut().chunks_mut(rect.width as usize).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                if let (Some(x), Some(y)) = (find_texel(0, x), find_texel(1, y)) {
                    *pixel = image.pixel([x, y]);
                }
            }
        }
        let sprite = self.atlas.add(output.pixels().filter(self.filter))?;
        list.added.push(sprite);
        Ok(sprite)
    }

    pub fn slice(&mut self, region: PackedRegion, list: &mut SpriteList) -> Result<Sprite, Cause> {
        if let Some(&sprite) =
            self.slices.sprites.get(&region).filter(|&&sprite| self.atlas.contains(sprite))
        {
            list.reused.insert(sprite);
            return Ok(sprite);
        }
        let image = match &mut self.image {
            Some(image) => image,
            empty => empty.insert(self.file.open()?),
        };
        if image.size() != self.slices.image_size {
            return Err(Cause::malformed("the image has been resized since its world was loaded"));
        }
        let bounds = region.content_bounds(self.filter);
        let (rgba, [width, height], crop) = region.extract(std::slice::from_ref(image), bounds);
        let sprite =
            self.atlas.add(Pixels::new(width, height, &rgba)?.crop(crop)?.filter(self.filter))?;
        let sprite = self.atlas.pad(sprite, region.margins_around(bounds))?;
        list.added.push(sprite);
        self.slices.sprites.insert(region, sprite);
        Ok(sprite)
    }
}

/// Equal for references that decode to the same pixels. `None` for an embedded image.
pub(super) fn cache_key(image: &ImageFile) -> Option<(&Path, Option<[u8; 3]>)> {
    match &image.source {
        ImageSource::File(file) => Some((file.path(), image.color_key)),
        ImageSource::Embedded(_) => None,
    }
}
