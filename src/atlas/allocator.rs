//! Guillotine packing of rectangles on pages. It knows nothing of pixels.
//!
//! An allocation takes the top-left corner of the shortest suitable free rectangle, and one
//! guillotine cut divides the remainder in two. A freed rectangle is merged with any free neighbour
//! that shares a whole edge with it.

mod corner_index;
mod free_list;

use corner_index::CornerIndex;
use free_list::FreeList;

use super::Region;

/// A rectangle on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allocation {
    pub page: u32,
    pub region: Region,
}

#[derive(Debug)]
pub(super) struct GuillotineAllocator {
    page_size: [u32; 2],
    /// The allocated area of each page.
    used_areas: Vec<u64>,
    /// Searched first, so that older pages fill up before the newest one does.
    older_pages: FreeList,
    newest_page: FreeList,
    /// The free rectangles again, for each page.
    corners: Vec<CornerIndex>,
}

impl GuillotineAllocator {
    pub fn new(page_size: [u32; 2]) -> Self {
        Self {
            page_size,
            used_areas: Vec::new(),
            older_pages: FreeList::default(),
            newest_page: FreeList::default(),
            corners: Vec::new(),
        }
    }

    pub fn page_size(&self) -> [u32; 2] {
        self.page_size
    }

    pub fn page_count(&self) -> u32 {
        self.used_areas.len() as u32
    }

    pub fn used_areas(&self) -> &[u64] {
        &self.used_areas
    }

    /// Allocates a rectangle no larger than a page. It uses the newest page, or opens another,
    /// only if that page is among the first `max_pages`.
    pub fn allocate(&mut self, size: [u32; 2], max_pages: u32) -> Option<Allocation> {
        let free = (self.older_pages.find_best_fit(size))
            .or_else(|| {
                (self.page_count() <= max_pages).then(|| self.newest_page.find_best_fit(size))?
            })
            .or_else(|| (self.page_count() < max_pages).then(|| self.open_page()))?;
        self.remove_free(free);

        let (Allocation { page, region }, [width, height]) = (free, size);
        let (extra_width, extra_height) = (region.width - width, region.height - height);
        // A tall rectangle is cut into shelves. In any other, the larger remainder stays whole.
        let cuts_horizontally = u64::from(extra_height) * u64::from(width)
            >= u64::from(extra_width) * u64::from(height)
            || extra_height >= 4 * height;
        let (right_height, below_width) =
            if cuts_horizontally { (height, region.width) } else { (region.height, width) };
        for region in [
            Region::new(region.x + width, region.y, extra_width, right_height),
            Region::new(region.x, region.y + height, below_width, extra_height),
        ] {
            if region.area() > 0 {
                self.insert_merged(Allocation { page, region });
            }
        }

        let region = Region { width, height, ..region };
        self.used_areas[page as usize] += region.area();
        Some(Allocation { page, region })
    }

    pub fn deallocate(&mut self, allocation: Allocation) {
        self.insert_merged(allocation);
        let used_area = &mut self.used_areas[allocation.page as usize];
        *used_area -= allocation.region.area();
        if *used_area == 0 {
            self.reset_page(allocation.page);
        }
    }

    fn whole_page(&self, page: u32) -> Allocation {
        Allocation { page, region: Region::whole(self.page_size) }
    }

    fn open_page(&mut self) -> Allocation {
        self.older_pages.append(&mut self.newest_page);
        self.used_areas.push(0);
        self.corners.push(CornerIndex::default());
        self.whole_page(self.page_count() - 1)
    }

    /// Makes an empty page one free rectangle, which merging by whole edges does not guarantee,
    /// and closes trailing empty pages.
    fn reset_page(&mut self, page: u32) {
        for region in self.corners[page as usize].regions().collect::<Vec<_>>() {
            self.remove_free(Allocation { page, region });
        }
        self.insert_free(self.whole_page(page));
        while self.used_areas.pop_if(|used_area| *used_area == 0).is_some() {
            self.remove_free(self.whole_page(self.page_count()));
            self.corners.pop();
        }
    }

    fn insert_merged(&mut self, Allocation { page, mut region }: Allocation) {
        while let Some(neighbour) = self.corners[page as usize].find_mergeable_neighbour(region) {
            self.remove_free(Allocation { page, region: neighbour });
            region = region.union(neighbour);
        }
        self.insert_free(Allocation { page, region });
    }

    fn insert_free(&mut self, free: Allocation) {
        let is_newest = free.page + 1 == self.page_count();
        if is_newest { &mut self.newest_page } else { &mut self.older_pages }.insert(free);
        self.corners[free.page as usize].insert(free.region);
    }

    fn remove_free(&mut self, free: Allocation) {
        if !self.newest_page.remove(free) {
            self.older_pages.remove(free);
        }
        self.corners[free.page as usize].remove(free.region);
    }
}

#[cfg(test)]
mod tests;
