//! Rasterised glyphs, with least-recently-used eviction by frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::{Atlas, Region, Sprite};
use crate::{Error, Result};

/// The cost, in texels, above which idle glyphs are evicted.
const MAX_COST: u64 = 1 << 19;
/// A glyph is idle after this many frames without use. It is more than one, because a program may
/// record several batches for each image that it presents.
const IDLE_FRAME_COUNT: u64 = 8;
/// Added to the cost of each entry, so that blank glyphs count too.
const ENTRY_COST: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub font_id: u64,
    /// A character or a glyph index.
    pub code: u32,
    /// The bits of the scale, relative to the font's native size.
    pub scale_bits: u32,
    /// The bits of the radius by which the glyph is dilated, in texels.
    pub radius_bits: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct CachedGlyph {
    pub sprite: Sprite,
    /// From the pen position to the sprite's top left.
    pub offset: [f32; 2],
    /// Whether it has colours of its own, which a tint must not change.
    pub is_color: bool,
}

impl CachedGlyph {
    fn cost(self) -> u64 {
        ENTRY_COST + Region::whole(self.sprite.pixel_size()).area()
    }
}

/// A set of glyphs that can be marked as used in constant time. While it is unused, they may be
/// evicted.
pub(crate) struct GlyphPin(Arc<PinState>);

struct PinState {
    slots: Vec<u32>,
    last_use_frame: AtomicU64,
    is_evicted: AtomicBool,
}

impl GlyphPin {
    /// Whether the atlas may have evicted any of the glyphs.
    pub fn is_evicted(&self) -> bool {
        self.0.is_evicted.load(Relaxed)
    }
}

struct Entry {
    glyph: CachedGlyph,
    last_use_frame: u64,
}

#[derive(Default)]
pub(super) struct GlyphCache {
    entries: FxHashMap<GlyphKey, Entry>,
    /// By slot: the last frame that drew the glyph without a lookup in `entries`.
    slot_use_frames: Vec<u64>,
    pins: Vec<Arc<PinState>>,
    cost: u64,
    frame_number: u64,
    last_insert_frame: u64,
}

impl GlyphCache {
    /// Copies each pin's last use to its glyphs, marks it as evicted if that was before
    /// `frame_number`, and forgets the pins that have been dropped.
    fn apply_pins(&mut self, frame_number: u64) {
        self.pins.retain(|pin| {
            let last_use_frame = pin.last_use_frame.load(Relaxed);
            pin.is_evicted.fetch_or(last_use_frame < frame_number, Relaxed);
            for &slot in &pin.slots {
                if let Some(use_frame) = self.slot_use_frames.get_mut(slot as usize) {
                    *use_frame = last_use_frame.max(*use_frame);
                }
            }
            Arc::strong_count(pin) > 1
        });
    }
}

impl Atlas {
    /// The glyph under `key`, which `add` puts in the atlas on a miss. If the atlas is full, it
    /// evicts the glyphs last used before `frame_number`, the frame being recorded, and retries.
    #[inline]
    pub(crate) fn get_or_add_glyph(
        &mut self,
        key: GlyphKey,
        frame_number: u64,
        add: impl Fn(&mut Self) -> Result<CachedGlyph>,
    ) -> Result<CachedGlyph> {
        let last_use_frame = self.glyphs.frame_number;
        if let Some(entry) = self.glyphs.entries.get_mut(&key) {
            entry.last_use_frame = last_use_frame;
            return Ok(entry.glyph);
        }
        let glyph = match add(self) {
            Err(Error::AtlasFull { .. }) if self.evict_glyphs_before(frame_number) => add(self),
            result => result,
        }?;
        let use_frames = &mut self.glyphs.slot_use_frames;
        use_frames.resize(use_frames.len().max(glyph.sprite.slot() as usize + 1), 0);
        self.glyphs.entries.insert(key, Entry { glyph, last_use_frame });
        self.glyphs.cost += glyph.cost();
        self.glyphs.last_insert_frame = last_use_frame;
        Ok(glyph)
    }

    /// By slot, the frame that last drew a glyph whose sprite the caller has kept. Storing the
    /// second value there protects it from eviction, as a lookup does.
    #[inline]
    pub(crate) fn get_glyph_use_frames(&mut self) -> (&mut [u64], u64) {
        (&mut self.glyphs.slot_use_frames, self.glyphs.frame_number)
    }

    /// Groups the glyphs in `slots`, which this frame has used. Any other slot is ignored.
    pub(crate) fn pin_glyphs(&mut self, slots: impl IntoIterator<Item = u32>) -> GlyphPin {
        let (slots, last_use_frame) =
            (slots.into_iter().collect(), self.glyphs.frame_number.into());
        let state = Arc::new(PinState { slots, last_use_frame, is_evicted: false.into() });
        if self.glyphs.pins.len() == self.glyphs.pins.capacity() {
            self.glyphs.apply_pins(0);
            self.glyphs.pins.reserve(self.glyphs.pins.len());
        }
        self.glyphs.pins.push(state.clone());
        GlyphPin(state)
    }

    /// Marks the glyphs of `pin` as used by this frame.
    pub(crate) fn touch_glyph_pin(&self, pin: &GlyphPin) {
        pin.0.last_use_frame.store(self.glyphs.frame_number, Relaxed);
    }

    /// Changes whenever a handle that the caller made may have become invalid, and between atlases.
    #[inline]
    pub(crate) fn edit_stamp(&self) -> u64 {
        self.id.wrapping_add(self.edit_count)
    }

    /// As [`edit_stamp`](Self::edit_stamp), and also changes when glyphs are evicted.
    #[inline]
    pub(crate) fn removal_stamp(&self) -> u64 {
        self.edit_stamp().wrapping_add(self.removal_count)
    }

    /// Advances the cache's frame number and returns it. Idle glyphs are evicted if the previous
    /// frame took the cache past [`MAX_COST`].
    pub(super) fn advance_glyph_cache(&mut self) -> u64 {
        let has_grown = self.glyphs.last_insert_frame == self.glyphs.frame_number;
        self.glyphs.frame_number += 1;
        if has_grown && self.glyphs.cost > MAX_COST {
            self.evict_idle_glyphs();
        }
        self.glyphs.frame_number
    }

    /// Returns whether there was any.
    pub(super) fn evict_idle_glyphs(&mut self) -> bool {
        self.evict_glyphs_before(self.glyphs.frame_number.saturating_sub(IDLE_FRAME_COUNT))
    }

    /// Evicts the glyphs last used before `frame_number`, and returns whether there was any.
    fn evict_glyphs_before(&mut self, frame_number: u64) -> bool {
        self.glyphs.apply_pins(frame_number);
        let GlyphCache { entries, slot_use_frames, .. } = &mut self.glyphs;
        let idle = entries.extract_if(|_, Entry { glyph, last_use_frame }| {
            slot_use_frames[glyph.sprite.slot() as usize].max(*last_use_frame) < frame_number
        });
        let mut idle: Vec<CachedGlyph> = idle.map(|(_, entry)| entry.glyph).collect();
        // Keys hold random font ids, and packing must not depend on their order.
        idle.sort_unstable_by_key(|glyph| glyph.sprite.slot());
        for glyph in &idle {
            self.glyphs.cost -= glyph.cost();
            self.free(glyph.sprite);
            self.removal_count += 1;
        }
        !idle.is_empty()
    }
}
