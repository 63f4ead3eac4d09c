//! Free rectangles, indexed by size for best-fit search.

use std::collections::BTreeSet;

use super::{Allocation, Region};

/// Width, page, y and x: the search order among rectangles of one height.
type SortKey = [u32; 4];

/// A segregated free list with one bucket per height.
#[derive(Debug, Default)]
pub(super) struct FreeList {
    buckets: Vec<BTreeSet<SortKey>>,
    /// The largest width in each bucket, so that a search skips buckets without visiting them.
    max_widths: Vec<u32>,
}

impl FreeList {
    pub fn insert(&mut self, free: Allocation) {
        self.insert_key(free.region.height as usize, to_sort_key(free));
    }

    /// Returns whether `free` was in the list.
    pub fn remove(&mut self, free: Allocation) -> bool {
        let height = free.region.height as usize;
        let Some(bucket) = self.buckets.get_mut(height) else { return false };
        let was_present = bucket.remove(&to_sort_key(free));
        if was_present && self.max_widths[height] == free.region.width {
            self.max_widths[height] = bucket.last().map_or(0, |&[width, ..]| width);
        }
        was_present
    }

    /// Moves all rectangles of `other` into this list.
    pub fn append(&mut self, other: &mut Self) {
        for (height, bucket) in std::mem::take(other).buckets.into_iter().enumerate() {
            bucket.into_iter().for_each(|key| self.insert_key(height, key));
        }
    }

    /// The shortest rectangle that holds `size`. If that one would leave a sliver of more than an
    /// eighth of the height, a rectangle with space for two shelves is preferred.
    pub fn find_best_fit(&self, [width, height]: [u32; 2]) -> Option<Allocation> {
        let shortest = self.find_shortest(width, height)?;
        if shortest.region.height - height <= height / 8 {
            return Some(shortest);
        }
        self.find_shortest(width, 2 * height).or(Some(shortest))
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.buckets.iter().map(BTreeSet::len).sum()
    }

    fn find_shortest(&self, min_width: u32, min_height: u32) -> Option<Allocation> {
        let max_widths = self.max_widths.get(min_height as usize..)?;
        let height = min_height + max_widths.iter().position(|&width| width >= min_width)? as u32;
        let &[width, page, y, x] =
            self.buckets[height as usize].range([min_width, 0, 0, 0]..).next()?;
        Some(Allocation { page, region: Region::new(x, y, width, height) })
    }

    fn insert_key(&mut self, height: usize, key @ [width, ..]: SortKey) {
        if height >= self.buckets.len() {
            self.buckets.resize_with(height + 1, BTreeSet::new);
            self.max_widths.resize(height + 1, 0);
        }
        self.buckets[height].insert(key);
        self.max_widths[height] = self.max_widths[height].max(width);
    }
}

fn to_sort_key(Allocation { page, region }: Allocation) -> SortKey {
    [region.width, page, region.y, region.x]
}
