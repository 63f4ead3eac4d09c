//! Compaction: repacking the live pieces once removals have fragmented the pages.
//!
//! Recorded frames and groups name pieces by slot, never by position, so they stay valid.

use std::cmp::Reverse;

use super::allocator::GuillotineAllocator;
use super::{Atlas, HOST_PAGE};

/// The most pages that are tolerated, as a multiple of the lower bound that the live area gives.
const MAX_PAGE_RATIO: f64 = 1.5;
/// Compaction waits until the freed area is the live area divided by this, which amortises its
/// cost over the removals.
const FREED_AREA_DIVISOR: u64 = 16;

impl Atlas {
    /// Compacts if the atlas has too many pages for its live area.
    pub(super) fn compact_if_fragmented(&mut self) {
        let min_page_count = self.pages.used_area.div_ceil(self.pages.page_area());
        if f64::from(self.pages.page_count()) > MAX_PAGE_RATIO * min_page_count as f64 {
            self.compact(self.pages.page_count() - 1);
        }
    }

    /// Repacks all pieces, tallest first, and returns whether they fit in `max_pages`. If they do
    /// not, no piece moves.
    pub(super) fn compact(&mut self, max_pages: u32) -> bool {
        // A moved piece is uploaded again, which needs its texels.
        if self.is_released || self.pages.freed_area * FREED_AREA_DIVISOR < self.pages.used_area {
            return false;
        }
        self.pages.freed_area = 0;
        let pieces = self.slots.pieces().filter(|(_, piece)| piece.allocation.page != HOST_PAGE);
        let mut pieces: Vec<_> = pieces.map(|(slot, piece)| (slot, piece.allocation)).collect();
        pieces.sort_by_key(|(_, old)| Reverse((old.region.height, old.region.width)));

        let mut allocator = GuillotineAllocator::new(self.pages.allocator.page_size());
        let allocations =
            pieces.iter().map(|(_, old)| allocator.allocate(old.region.size(), max_pages));
        let Some(allocations) = allocations.collect::<Option<Vec<_>>>() else { return false };
        for ((slot, old), new) in pieces.into_iter().zip(allocations) {
            if new != old {
                self.slots.modify(slot).allocation = new;
            }
        }
        self.pages.allocator = allocator;
        true
    }
}
