//! Measuring text outside a frame.

use std::sync::Mutex;

use super::Font;
use super::face::FontKind;
use super::layout::{Extent, LayoutOptions, WIDTH_TOLERANCE};
use super::layout_cache::LayoutCache;
use crate::sync::lock;

/// The cost above which a [`MeasuringCache`] is cleared. It is about 2 MB.
const MAX_CACHE_COST: usize = 1 << 15;

/// A font's own layout cache, because measuring has no batch to keep one in. A clone is empty.
#[derive(Default)]
pub struct MeasuringCache(Mutex<Option<Box<LayoutCache>>>);

impl Clone for MeasuringCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for MeasuringCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MeasuringCache").finish_non_exhaustive()
    }
}

/// The extent of a text with no newline.
pub(super) fn measure_paragraph(font: &impl Font, text: &str, options: LayoutOptions) -> Extent {
    if matches!(font.kind(), FontKind::Characters | FontKind::Bitmap(_))
        && let Some(width) = measure_ascii(font, text)
        && options.wrap.is_none_or(|wrap| width <= wrap * WIDTH_TOLERANCE && !text.ends_with(' '))
    {
        let height = font.metrics().line_height;
        return Extent { size: [width, height], advance: height * options.line_spacing };
    }
    with_measuring_cache(font, |cache| cache.get_layout(font, text, options).layout.extent)
}

/// The width of `text` in a font with one glyph per character. Returns `None` unless every
/// character is printable ASCII that the font has.
#[inline]
pub(super) fn measure_ascii(font: &(impl Font + ?Sized), text: &str) -> Option<f32> {
    let mut previous = None;
    text.bytes().map(char::from).try_fold(0.0, |x, character| {
        let glyph = matches!(character, ' '..='~').then(|| font.glyph(character))??;
        let kerning =
            previous.replace(character).map_or(0.0, |first| font.kerning(first, character));
        Some(x + kerning + glyph.advance)
    })
}

/// Calls `measure` with the cache that `font` keeps, or with a temporary one.
pub(super) fn with_measuring_cache<R>(
    font: &dyn Font,
    measure: impl FnOnce(&mut LayoutCache) -> R,
) -> R {
    let Some(MeasuringCache(cache)) = font.measuring_cache() else {
        return measure(&mut LayoutCache::default());
    };
    let mut cache = lock(cache);
    let cache = cache.get_or_insert_default();
    let result = measure(cache);
    if cache.compute_cost() > MAX_CACHE_COST {
        cache.clear(2 * MAX_CACHE_COST);
    }
    result
}
