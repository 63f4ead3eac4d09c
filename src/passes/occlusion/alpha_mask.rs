//! One-bit masks of a sprite's visible and opaque texels, at its size on screen.

use rustc_hash::FxHashMap;

use super::coverage::STRIP_WIDTH;
use crate::math::Vec2;
use crate::{Atlas, Filter, Flip};

/// The cache is cleared once it holds more words than this.
const MAX_WORD_COUNT: usize = 1 << 19;

#[derive(Clone, Copy)]
pub(super) struct AlphaMask<'a> {
    /// For each vertical strip: `height` words of visible bits, then `height` of opaque bits.
    words: &'a [u64],
    pub height: i32,
}

/// One word per row.
pub(super) struct MaskStrip<'a> {
    /// The texels that change the target.
    pub visible: &'a [u64],
    /// The texels that replace it.
    pub opaque: &'a [u64],
}

impl<'a> AlphaMask<'a> {
    #[inline]
    pub fn strips(self) -> impl Iterator<Item = MaskStrip<'a>> {
        let height = self.height as usize;
        let strips = self.words.chunks_exact(2 * height).map(move |strip| strip.split_at(height));
        strips.map(|(visible, opaque)| MaskStrip { visible, opaque })
    }
}

/// The slot, flip and size on screen.
type MaskKey = (u32, Flip, Vec2<i32>);

#[derive(Clone, Copy)]
struct MaskEntry {
    slot_revision: u64,
    first_word: usize,
}

#[derive(Default)]
pub(super) struct AlphaMaskCache {
    entries: FxHashMap<MaskKey, MaskEntry>,
    words: Vec<u64>,
    atlas_id: u64,
}

impl AlphaMaskCache {
    /// Clears the cache if it is full or belongs to another atlas.
    pub fn invalidate_stale_masks(&mut self, atlas: &Atlas) {
        if self.atlas_id != atlas.id() || self.words.len() > MAX_WORD_COUNT {
            self.entries.clear();
            self.words.clear();
            self.atlas_id = atlas.id();
        }
    }

    /// `None` unless the piece is unfiltered, has its texels, and `size` is a multiple of its own.
    #[inline]
    pub fn get(
        &mut self,
        atlas: &Atlas,
        slot: u32,
        flip: Flip,
        size: Vec2<i32>,
    ) -> Option<AlphaMask<'_>> {
        let (key, slot_revision) = ((slot, flip, size), atlas.slot_revision(slot));
        let first_word = match self.entries.get(&key) {
            Some(entry) if entry.slot_revision == slot_revision => entry.first_word,
            _ => {
                let first_word = self.build_mask(atlas, key)?;
                self.entries.insert(key, MaskEntry { slot_revision, first_word });
                first_word
            }
        };
        Some(AlphaMask { words: &self.words[first_word..][..count_words(size)], height: size.y })
    }

    /// Appends a mask to `words`, and returns the index of its first word.
    fn build_mask(&mut self, atlas: &Atlas, (slot, flip, size): MaskKey) -> Option<usize> {
        let piece = atlas
            .piece(slot)
            .filter(|piece| piece.filter == Filter::Nearest && !piece.texels.is_empty())?;
        let (source_size, first_word) =
            (Vec2::from(piece.split.padded_rect.size()), self.words.len());
        let (word_count, size) = (count_words(size), size.cast::<u32>());
        let scale = size / flip.orient(source_size);
        let is_multiple =
            scale * flip.orient(source_size) == size && scale.all(|factor| factor > 0);
        if !is_multiple || first_word > MAX_WORD_COUNT || word_count > MAX_WORD_COUNT / 4 {
            return None;
        }
        self.words.resize(first_word + word_count, 0);
        for pixel in (0..size.y).flat_map(|y| (0..size.x).map(move |x| Vec2::new(x, y))) {
            let texel = piece.texels[flip.source_index(pixel / scale, source_size)];
            let (strip, bit) = (pixel.x / STRIP_WIDTH as u32, pixel.x % STRIP_WIDTH as u32);
            let index = first_word + (2 * strip * size.y + pixel.y) as usize;
            self.words[index] |= u64::from(texel != [0; 4]) << bit;
            self.words[index + size.y as usize] |= u64::from(texel[3] == u8::MAX) << bit;
        }
        Some(first_word)
    }
}

#[inline]
fn count_words(size: Vec2<i32>) -> usize {
    2 * (size.x as usize).div_ceil(STRIP_WIDTH as usize) * size.y as usize
}
