//! An image of which only the visible region is in the atlas, downsampled if necessary.
//!
//! The largest image takes 1 GiB, which may exceed a driver's limit for one texture.

use onedraw::formats::Image;
use onedraw::{Atlas, Filter, Frame, Pixels, Place, Region, Result, Sprite};

use super::Bounds;

/// The maximum number of pixels in the atlas: four times those of a 4K screen.
const MAX_RESIDENT_PIXELS: u64 = 1 << 25;
/// An image of at most this many pages is added to the atlas in full.
const MAX_UNSPLIT_PAGES: u64 = 16;
/// Region edges are multiples of this, so that a small pan needs no upload.
const REGION_ALIGNMENT: f64 = 256.0;

pub struct ImagePreview {
    image: Image,
    filter: Filter,
    resident: Option<(SampledRegion, Sprite)>,
}

/// Every `step`th pixel of a region.
#[derive(Clone, Copy, PartialEq)]
struct SampledRegion {
    region: Region,
    step: u32,
}

impl ImagePreview {
    pub fn new(image: Image, filter: Filter) -> Self {
        Self { image, filter, resident: None }
    }

    pub fn size(&self) -> [u32; 2] {
        self.image.size()
    }

    pub fn prepare(&mut self, atlas: &mut Atlas, bounds: Bounds) -> Result<()> {
        let sampled = self.select_region(bounds, atlas.limits().page_size);
        if sampled.region.area() == 0
            || self.resident.is_some_and(|(resident, _)| resident == sampled)
        {
            return Ok(());
        }
        if let Some((_, old_sprite)) = self.resident.take() {
            atlas.remove(old_sprite)?;
        }
        let sprite = match sampled.step {
            1 => atlas.add(self.image.pixels().crop(sampled.region)?.filter(self.filter))?,
            step => {
                let [width, height] = sampled.region.size().map(|side| side.div_ceil(step));
                atlas.add(
                    Pixels::new(width, height, self.downsample(sampled).as_flattened())?
                        .filter(self.filter),
                )?
            }
        };
        self.resident = Some((sampled, sprite));
        Ok(())
    }

    pub fn draw(&self, frame: &mut Frame<'_>) {
        if let Some((SampledRegion { region, .. }, sprite)) = self.resident {
            let draw_params = Place::at([region.x as f32, region.y as f32]);
            frame.sprite(sprite, draw_params.size(region.size().map(|side| side as f32)));
        }
    }

    fn select_region(&self, [min, max]: Bounds, page_size: [u32; 2]) -> SampledRegion {
        let full = Region::whole(self.size());
        if full.area()
            <= MAX_RESIDENT_PIXELS.min(MAX_UNSPLIT_PAGES * Region::whole(page_size).area())
        {
            return SampledRegion { region: full, step: 1 };
        }
        let [min, max] = [(min / REGION_ALIGNMENT).floor(), (max / REGION_ALIGNMENT).ceil()]
            .map(|corner| (corner * REGION_ALIGNMENT).cast::<u32>().min(self.size().into()));
        let region = Region::new(min.x, min.y, max.x - min.x, max.y - min.y);
        let step = (region.area() as f64 / MAX_RESIDENT_PIXELS as f64).sqrt().ceil() as u32;
        SampledRegion { region, step: step.next_power_of_two() }
    }

    fn downsample(&self, SampledRegion { region, step }: SampledRegion) -> Vec<[u8; 4]> {
        let [x, y, width, height, step] =
            [region.x, region.y, region.width, region.height, step].map(|value| value as usize);
        let rows = self.image.rgba().as_chunks().0.chunks(self.size()[0] as usize);
        let rows = rows.skip(y).take(height).step_by(step);
        rows.flat_map(|row| row[x..x + width].iter().step_by(step)).copied().collect()
    }
}
