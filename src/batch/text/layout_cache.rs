//! A cache of layouts, keyed by text, fonts and options.
//!
//! Layouts are appended to one arena, which is cleared whole when most of it is unused. So a miss
//! allocates nothing once the arena has grown, and rebuilding the layouts that are in use costs a
//! fraction of what the misses did.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layout::{Layout, LayoutArena, LayoutBuffers, LayoutOptions, clear_vector};
use super::span::{FlatSpans, SpanFonts, SpanFormat, StyledText};
use super::{Font, Span};

/// The cost of a layout is this plus the length of its key in bytes.
const ENTRY_COST: usize = 8;

struct Entry {
    font_id: u64,
    options: LayoutOptions,
    key: Range<usize>,
    layout: Layout,
}

/// The result of a lookup.
pub(super) struct CachedLayout {
    pub layout: Layout,
    /// It is `false` if a font has no [`Font::cache_id`]. The next lookup then removes the layout.
    pub is_cached: bool,
}

/// See the module's documentation.
#[derive(Default)]
pub(super) struct LayoutCache {
    pub(super) arena: LayoutArena,
    /// The spans of the last [`get_span_layout`](Self::get_span_layout).
    pub(super) spans: FlatSpans,
    buffers: LayoutBuffers,
    entries: Vec<Entry>,
    /// Indices into `entries`, by hash. A collision replaces the older entry.
    indices: FxHashMap<u64, u32>,
    keys: Vec<u8>,
    /// The last layout in `arena`, if it has no entry.
    uncached: Option<Layout>,
    span_key: Vec<u8>,
}

impl LayoutCache {
    /// The layout of a plain `text`.
    pub(super) fn get_layout(
        &mut self,
        font: &dyn Font,
        text: &str,
        options: LayoutOptions,
    ) -> CachedLayout {
        let key = font.cache_id().map(|font_id| (font_id.0, text.as_bytes()));
        self.get_or_append(key, options, |arena, buffers| {
            let format = SpanFormat::new_plain(text, font);
            arena.append_layout(StyledText::new_plain(text, font, &format), options, buffers)
        })
    }

    /// The layout of `spans`, whose sizes are `scale` times their size in layout units.
    pub(super) fn get_span_layout(
        &mut self,
        font: &dyn Font,
        spans: &[Span<'_>],
        scale: f32,
        options: LayoutOptions,
    ) -> CachedLayout {
        let (mut flat, mut key) =
            (std::mem::take(&mut self.spans), std::mem::take(&mut self.span_key));
        flat.assign(font, spans, scale);
        let text = flat.with_fonts(font, SpanFonts::Borrowed(spans));
        let span_key = write_span_key(text, &mut key).map(|()| (0, key.as_slice()));
        let layout = self.get_or_append(span_key, options, |arena, buffers| {
            arena.append_layout(text, options, buffers)
        });
        (self.spans, self.span_key) = (flat, key);
        layout
    }

    /// The total cost of the cached layouts.
    pub(super) fn compute_cost(&self) -> usize {
        self.keys.len() + ENTRY_COST * self.entries.len()
    }

    /// The cost of a layout of `text`.
    pub(super) fn compute_text_cost(text: &str) -> usize {
        text.len() + ENTRY_COST
    }

    /// The cost of the last [`get_span_layout`](Self::get_span_layout).
    pub(super) fn compute_span_cost(&self) -> usize {
        self.span_key.len() + ENTRY_COST
    }

    /// Removes every layout, and frees the memory that `max_cost` does not need.
    pub(super) fn clear(&mut self, max_cost: usize) {
        if self.keys.capacity() > max_cost {
            (self.buffers, self.spans, self.span_key) = Default::default();
        }
        self.arena.clear(max_cost);
        clear_vector(&mut self.keys, max_cost);
        clear_vector(&mut self.entries, max_cost / ENTRY_COST);
        self.indices.clear();
        self.indices.shrink_to(max_cost / ENTRY_COST);
        self.uncached = None;
    }

    #[inline]
    fn get_or_append(
        &mut self,
        key: Option<(u64, &[u8])>,
        options: LayoutOptions,
        append: impl FnOnce(&mut LayoutArena, &mut LayoutBuffers) -> Layout,
    ) -> CachedLayout {
        if let Some(layout) = self.uncached.take() {
            self.arena.remove_last(&layout);
        }
        let Some((font_id, key)) = key else {
            let layout = self.uncached.insert(append(&mut self.arena, &mut self.buffers));
            return CachedLayout { layout: layout.clone(), is_cached: false };
        };
        let LayoutOptions { wrap, align, line_spacing } = options;
        let option_bits = (wrap.map(f32::to_bits), align as u8, line_spacing.to_bits());
        let hash = FxBuildHasher.hash_one((font_id, option_bits, key));
        let index = self.indices.entry(hash).or_insert(u32::MAX);
        if let Some(entry) = self.entries.get(*index as usize)
            && (entry.font_id, entry.options) == (font_id, options)
            && self.keys[entry.key.clone()] == *key
        {
            return CachedLayout { layout: entry.layout.clone(), is_cached: true };
        }
        *index = self.entries.len() as u32;
        let (layout, key_start) = (append(&mut self.arena, &mut self.buffers), self.keys.len());
        self.keys.extend_from_slice(key);
        let key = key_start..self.keys.len();
        self.entries.push(Entry { font_id, options, key, layout: layout.clone() });
        CachedLayout { layout, is_cached: true }
    }
}

/// Serialises what the layout of `text` depends on. Returns `None` if a font has no id.
fn write_span_key(text: StyledText<'_>, key: &mut Vec<u8>) -> Option<()> {
    struct KeyWriter<'a>(&'a mut Vec<u8>);

    impl Hasher for KeyWriter<'_> {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }

        fn finish(&self) -> u64 {
            FxBuildHasher.hash_one(&self.0)
        }
    }

    key.clear();
    let mut writer = KeyWriter(key);
    text.text.hash(&mut writer);
    for (format, span_index) in text.formats.iter().zip(0..) {
        let font_id = text.get_font(span_index).cache_id()?;
        let sprite = format.sprite.map(|sprite| (sprite, sprite.slot()));
        (font_id, format.end as u32, format.size.to_bits(), sprite).hash(&mut writer);
    }
    Some(())
}
