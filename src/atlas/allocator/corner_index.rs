//! The free rectangles of one page, indexed by their corners for finding neighbours.

use rustc_hash::FxHashMap;

use super::Region;

/// Each page has its own, so that filling a page touches little memory however many pages there are.
#[derive(Debug, Default)]
pub(super) struct CornerIndex {
    by_top_left: FxHashMap<u32, [u16; 2]>,
    by_bottom_right: FxHashMap<u32, [u16; 2]>,
}

impl CornerIndex {
    pub fn insert(&mut self, free: Region) {
        let size = free.size().map(|side| side as u16);
        self.by_top_left.insert(to_key(free.x, free.y), size);
        self.by_bottom_right.insert(to_key(free.right(), free.bottom()), size);
    }

    pub fn remove(&mut self, free: Region) {
        self.by_top_left.remove(&to_key(free.x, free.y));
        self.by_bottom_right.remove(&to_key(free.right(), free.bottom()));
    }

    pub fn regions(&self) -> impl Iterator<Item = Region> {
        self.by_top_left.keys().filter_map(|key| self.find_starting_at(key & 0xffff, key >> 16))
    }

    #[cfg(test)]
    pub fn count_ends(&self) -> usize {
        self.by_bottom_right.len()
    }

    /// A free rectangle that shares a whole edge with `region`.
    pub fn find_mergeable_neighbour(&self, region: Region) -> Option<Region> {
        let has_same_height = |other: &Region| other.height == region.height;
        let has_same_width = |other: &Region| other.width == region.width;
        (self.find_starting_at(region.right(), region.y).filter(has_same_height))
            .or_else(|| self.find_ending_at(region.x, region.bottom()).filter(has_same_height))
            .or_else(|| self.find_starting_at(region.x, region.bottom()).filter(has_same_width))
            .or_else(|| self.find_ending_at(region.right(), region.y).filter(has_same_width))
    }

    fn find_starting_at(&self, x: u32, y: u32) -> Option<Region> {
        let [width, height] = self.by_top_left.get(&to_key(x, y))?.map(u32::from);
        Some(Region::new(x, y, width, height))
    }

    fn find_ending_at(&self, right: u32, bottom: u32) -> Option<Region> {
        let [width, height] = self.by_bottom_right.get(&to_key(right, bottom))?.map(u32::from);
        Some(Region::new(right - width, bottom - height, width, height))
    }
}

/// A coordinate on a page fits in 16 bits.
fn to_key(x: u32, y: u32) -> u32 {
    x | y << 16
}
