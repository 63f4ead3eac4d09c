//! The text caches of one batch, and the policy that bounds them.

use super::layout_cache::LayoutCache;
use super::quads::QuadCache;
use super::raster::RasterChooser;

/// A cache may cost this many times what one frame uses, which is about one unit per byte of text.
const COST_FACTOR: usize = 4;
/// And this much more.
const BASE_COST: usize = 1 << 12;
/// Each frame, the remembered peak use decays by its own value divided by this.
const PEAK_DECAY_DIVISOR: usize = 32;

#[derive(Default)]
pub(in crate::batch) struct TextCache {
    pub(super) layouts: LayoutCache,
    pub(super) quads: QuadCaches,
    pub(super) raster_chooser: RasterChooser,
    /// The cost of the layouts that this frame has used, once for each layer.
    pub(super) used_cost: usize,
    peak_cost: usize,
}

impl TextCache {
    /// Clears each cache that is mostly unused.
    pub fn begin_frame(&mut self) {
        let decayed_cost = self.peak_cost - self.peak_cost.div_ceil(PEAK_DECAY_DIVISOR);
        self.peak_cost = decayed_cost.max(std::mem::take(&mut self.used_cost));
        let max_cost = BASE_COST + COST_FACTOR * self.peak_cost;
        // Vectors grow by doubling, and must keep the capacity that the next cycle needs.
        let max_capacity = 4 * max_cost;
        let has_excess_layouts = self.layouts.compute_cost() > max_cost;
        if has_excess_layouts {
            self.layouts.clear(max_capacity);
        }
        if has_excess_layouts || self.quads.persistent.compute_cost() > max_cost {
            self.quads.persistent.clear(max_capacity);
        }
        self.quads.temporary.clear(max_capacity);
        self.raster_chooser.begin_frame();
    }
}

#[derive(Default)]
pub(super) struct QuadCaches {
    persistent: QuadCache,
    temporary: QuadCache,
}

impl QuadCaches {
    /// The cache for the quads of a cached layout, or an empty one for those of any other.
    #[inline]
    pub fn select(&mut self, is_cached: bool) -> &mut QuadCache {
        if is_cached {
            return &mut self.persistent;
        }
        self.temporary.clear(usize::MAX);
        &mut self.temporary
    }
}
