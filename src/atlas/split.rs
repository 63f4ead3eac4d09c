//! Splitting an image into a grid of pieces.

use std::ops::Range;

use super::Region;

/// One piece of an image, in the image's own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SplitRegion {
    /// The pixels that this piece draws. An image's content rectangles cover it exactly once.
    pub content_rect: Region,
    /// The pixels that it stores: one more across each cut, so that filtering reads the true
    /// neighbours.
    pub padded_rect: Region,
}

/// How an image is divided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SplitMode {
    /// As few pieces as possible: one, unless the image is larger than a page.
    Minimal,
    /// Pieces whose sides nearly divide the page's, so that they pack with little waste.
    Dense,
}

/// Pieces form a grid, because edges that met in a T-junction could crack when rotated.
pub(super) fn split_image(
    [width, height]: [u32; 2],
    [page_width, page_height]: [u32; 2],
    mode: SplitMode,
) -> impl Iterator<Item = SplitRegion> {
    let to_region = |x: &Range<u32>, y: &Range<u32>| {
        Region::new(x.start, y.start, x.end - x.start, y.end - y.start)
    };
    split_axis(height, page_height, mode).flat_map(move |row| {
        split_axis(width, page_width, mode).map(move |column| SplitRegion {
            content_rect: to_region(&column.content, &row.content),
            padded_rect: to_region(&column.padded, &row.padded),
        })
    })
}

/// A [`SplitRegion`] along one axis.
struct Span {
    content: Range<u32>,
    padded: Range<u32>,
}

fn split_axis(length: u32, page_side: u32, mode: SplitMode) -> impl Iterator<Item = Span> {
    let mut next_start = 0;
    std::iter::from_fn(move || {
        let start = (next_start < length).then_some(next_start)?;
        let padded_start = start.saturating_sub(1);
        let mut padded_length = (length - padded_start).min(page_side);
        if mode == SplitMode::Dense && !packs_densely(padded_length, page_side) {
            padded_length = 1 << padded_length.ilog2();
        }
        let padded_end = padded_start + padded_length;
        next_start = if padded_end == length { length } else { padded_end - 1 };
        Some(Span { content: start..next_start, padded: padded_start..padded_end })
    })
}

/// Whether a row of pieces of `length` wastes at most a sixteenth of `page_side`. Short pieces
/// always pass: they waste little, and are too numerous to draw as split sprites.
fn packs_densely(length: u32, page_side: u32) -> bool {
    length <= (page_side / 8).max(32) || page_side % length <= page_side / 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_cover_each_pixel_once_and_store_its_neighbours() {
        for mode in [SplitMode::Minimal, SplitMode::Dense] {
            for (page_side, length) in
                [4, 8, 64, 256].into_iter().flat_map(|side| (1..600).map(move |n| (side, n)))
            {
                let mut covered_length = 0;
                for Span { content, padded } in split_axis(length, page_side, mode) {
                    assert_eq!(content.start, covered_length);
                    covered_length = content.end;
                    assert!(!content.is_empty() && padded.len() <= page_side as usize);
                    assert_eq!(
                        padded,
                        content.start.saturating_sub(1)..length.min(content.end + 1)
                    );
                }
                assert_eq!(covered_length, length);
                let span_count = split_axis(length, page_side, SplitMode::Minimal).count();
                assert_eq!(span_count == 1, length <= page_side);
            }
        }
    }
}
