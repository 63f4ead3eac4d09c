//! The policy that decides how an image is split and when a page is opened.

use super::allocator::{Allocation, GuillotineAllocator};
use super::split::{SplitMode, SplitRegion, split_image};
use super::{AtlasLimits, Region};
use crate::math::Vec2;

/// A split sprite is slower to draw, so an atlas with fewer pages accepts any waste.
const MIN_PAGES_FOR_DENSE_SPLIT: u32 = 8;
/// Below this fill, an image whose [`estimate_fill`] is also below it uses [`SplitMode::Dense`].
const TARGET_FILL: f64 = 0.79;

pub(super) type Placement = Vec<(SplitRegion, Allocation)>;

/// The pages of an atlas: their allocator, limit and occupancy.
pub(super) struct PageSet {
    pub allocator: GuillotineAllocator,
    pub max_pages: u32,
    /// The allocated area of all pages.
    pub used_area: u64,
    /// The area freed since the last attempt at compaction.
    pub freed_area: u64,
}

impl PageSet {
    pub fn new(AtlasLimits { page_size, max_pages }: AtlasLimits) -> Self {
        Self {
            allocator: GuillotineAllocator::new(page_size),
            max_pages,
            used_area: 0,
            freed_area: 0,
        }
    }

    pub fn page_count(&self) -> u32 {
        self.allocator.page_count()
    }

    pub fn page_area(&self) -> u64 {
        Region::whole(self.allocator.page_size()).area()
    }

    /// The allocated fraction of all pages.
    pub fn fill(&self) -> f64 {
        self.used_area as f64 / (self.page_area() * u64::from(self.page_count())) as f64
    }

    /// Places an image with as few pieces as the fill of the pages allows. On failure nothing is
    /// allocated.
    pub fn place(&mut self, size: [u32; 2]) -> Option<Placement> {
        let is_wasteful = self.page_count() >= MIN_PAGES_FOR_DENSE_SPLIT
            && self.fill() < TARGET_FILL
            && estimate_fill(size, self.allocator.page_size()) < TARGET_FILL;
        // Such an image may still fill a hole, but not take the open space of the newest page.
        let max_pages = if is_wasteful { self.page_count() - 1 } else { self.max_pages };
        self.place_within(size, SplitMode::Minimal, max_pages)
            .or_else(|| self.place_within(size, SplitMode::Dense, self.max_pages))
    }

    /// Places an image in `mode`, opening pages up to `max_pages`. On failure nothing is allocated.
    pub fn place_within(
        &mut self,
        size: [u32; 2],
        mode: SplitMode,
        max_pages: u32,
    ) -> Option<Placement> {
        let mut placement = Placement::new();
        for split in split_image(size, self.allocator.page_size(), mode) {
            let Some(allocation) = self.allocator.allocate(split.padded_rect.size(), max_pages)
            else {
                placement.iter().rev().for_each(|piece| self.allocator.deallocate(piece.1));
                return None;
            };
            placement.push((split, allocation));
        }
        self.used_area += placement.iter().map(|piece| piece.1.region.area()).sum::<u64>();
        Some(placement)
    }

    pub fn deallocate(&mut self, allocation: Allocation) {
        self.allocator.deallocate(allocation);
        self.used_area -= allocation.region.area();
        self.freed_area += allocation.region.area();
    }
}

/// The minimum, over the pieces of an image of `size`, of the fraction of a page that tiling it with
/// that piece covers.
fn estimate_fill(size: [u32; 2], page_size: [u32; 2]) -> f64 {
    let page_size = Vec2::from(page_size);
    let pieces = split_image(size, page_size.into(), SplitMode::Minimal);
    let fills = pieces.map(|piece| {
        let size = Vec2::from(piece.padded_rect.size());
        let fill = (page_size / size * size).cast::<f64>() / page_size.cast::<f64>();
        fill.x * fill.y
    });
    fills.fold(1.0, f64::min)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The fraction of a default atlas's capacity that images of `size` fill.
    fn fill_atlas(size: [u32; 2]) -> f64 {
        let mut pages = PageSet::new(AtlasLimits::default());
        let image_count = std::iter::from_fn(|| pages.place(size)).count() as u64;
        let capacity = pages.page_area() * u64::from(pages.max_pages);
        (image_count * Region::whole(size).area()) as f64 / capacity as f64
    }

    #[test]
    fn images_of_any_size_fill_three_quarters_of_the_default_atlas() {
        let mut rng = Rng::with_seed(1);
        let worst_sides = [129, 147, 171, 205, 257, 342, 513, 1023, 1025, 1537, 2561];
        let random_sizes = (0..150).map(|_| [(); 2].map(|()| rng.u32(100..2200)));
        let squares = worst_sides.map(|side| [side; 2]);
        let mut failures = Vec::new();
        for size in squares.into_iter().chain([[513, 40], [40, 513]]).chain(random_sizes) {
            let fill = fill_atlas(size);
            failures.extend((fill < 0.75).then_some((size, fill)));
        }
        assert_eq!(failures, []);
    }

    #[test]
    fn a_small_atlas_splits_only_what_is_larger_than_a_page() {
        let mut pages = PageSet::new(AtlasLimits::default());
        for _ in 0..MIN_PAGES_FOR_DENSE_SPLIT {
            assert_eq!(pages.place([513; 2]).unwrap().len(), 1);
        }
        assert_eq!(pages.place([513; 2]).unwrap().len(), 4);
    }
}
