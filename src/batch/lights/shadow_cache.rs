//! Keeps the shadow map of each light for as long as it stays in view and does not move.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::occluders::{Segment, compute_bounds};
use super::shadow_map::ShadowMapBuilder;
use super::{Light, Occluders};
use crate::encoding::ShadowSpan;
use crate::math::{Bounds, Vec2};
use crate::shrink::FrameVec;

/// A map's range is the light's radius with these mantissa bits set, which adds up to an eighth. So
/// a flickering light keeps its map.
const RANGE_ROUNDING_BITS: u32 = (1 << 20) - 1;

/// All that a map depends on. Floats are stored as their bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShadowKey {
    occluders_id: u64,
    position: [u32; 2],
    range: u32,
}

/// The maps that one frame used.
#[derive(Default)]
struct Generation {
    spans: FrameVec<ShadowSpan>,
    ranges: FxHashMap<ShadowKey, Range<usize>>,
}

/// A two-generation cache: a map that one frame does not use is dropped.
#[derive(Default)]
pub(super) struct ShadowCache {
    current: Generation,
    previous: Generation,
    builder: ShadowMapBuilder,
}

impl ShadowCache {
    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.spans.begin_frame();
        self.current.ranges.clear();
        self.builder.begin_frame();
    }

    /// Returns the map of `light`, which is empty if no segment is in range. A map that one of
    /// `moving_segments` may affect is not cached.
    pub fn get_map(
        &mut self,
        light: &Light,
        occluders: Option<&Occluders>,
        moving_segments: &[Segment],
    ) -> &[ShadowSpan] {
        let Self { current, previous, builder } = self;
        let key = ShadowKey {
            occluders_id: occluders.map_or(0, Occluders::id),
            position: light.position.map(f32::to_bits),
            range: light.radius.to_bits() | RANGE_ROUNDING_BITS,
        };
        let center = Vec2::from(light.position).cast::<f64>();
        let range = f64::from(f32::from_bits(key.range));
        let bounds = Bounds { min: center - range, max: center + range };
        let is_in_range =
            |segment: &&Segment| !compute_bounds(**segment).intersection(bounds).is_empty();
        let mut moving_in_range = moving_segments.iter().filter(is_in_range).peekable();
        let is_cacheable = moving_in_range.peek().is_none();
        if is_cacheable && let Some(spans) = current.ranges.get(&key) {
            return &current.spans[spans.clone()];
        }

        let first = current.spans.len();
        if is_cacheable && let Some(spans) = previous.ranges.get(&key) {
            current.spans.extend_from_slice(&previous.spans[spans.clone()]);
        } else {
            builder.begin(center, range);
            moving_in_range.for_each(|&segment| builder.add_segment(segment));
            if let Some(occluders) = occluders {
                occluders.for_each_near(bounds, |segment| builder.add_segment(segment));
            }
            builder.finish(&mut current.spans);
        }
        if is_cacheable {
            current.ranges.insert(key, first..current.spans.len());
        }
        &current.spans[first..]
    }
}
