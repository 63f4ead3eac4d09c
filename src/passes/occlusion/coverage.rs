//! The coverage buffer: one bit for each pixel of the canvas.

use std::ops::Range;

use super::PixelRect;
use super::alpha_mask::AlphaMask;
use crate::math::Vec2;

/// The pixels in one word, and so the width of a vertical strip.
pub(super) const STRIP_WIDTH: i32 = u64::BITS as i32;

#[derive(Default)]
pub(super) struct CoverageBuffer {
    /// A set bit is a pixel that is not covered yet. It is stored strip by strip, so that a sprite's
    /// rows are contiguous. A fully covered strip on each side absorbs what overhangs the canvas.
    uncovered: Vec<u64>,
    size: Vec2<i32>,
}

impl CoverageBuffer {
    pub fn reset(&mut self, size: Vec2<i32>) {
        self.size = size;
        self.uncovered.clear();
        for left in (-STRIP_WIDTH..size.x + STRIP_WIDTH).step_by(STRIP_WIDTH as usize) {
            let bits = to_bit_mask(-left..size.x - left);
            self.uncovered.extend(std::iter::repeat_n(bits, size.y as usize));
        }
    }

    /// Whether any pixel of `rect` is uncovered.
    #[inline]
    pub fn test_rect(&self, rect: PixelRect) -> bool {
        self.split_into_strips(rect).any(|(words, bits)| {
            self.uncovered[words].iter().fold(0, |any, word| any | word) & bits != 0
        })
    }

    pub fn cover_rect(&mut self, rect: PixelRect) {
        for (words, bits) in self.split_into_strips(rect) {
            self.uncovered[words].iter_mut().for_each(|word| *word &= !bits);
        }
    }

    /// Returns whether any visible texel of `mask` is on an uncovered pixel. If `is_opaque`, the
    /// mask's opaque texels then cover their pixels.
    #[inline]
    pub fn test_and_cover_mask(
        &mut self,
        position: Vec2<i32>,
        mask: AlphaMask<'_>,
        is_opaque: bool,
    ) -> bool {
        let (Vec2 { x, y }, shift) = (position, position.x.rem_euclid(STRIP_WIDTH));
        let rows =
            (-y).clamp(0, mask.height) as usize..(self.size.y - y).clamp(0, mask.height) as usize;
        let mut is_visible = false;
        for (strip, left) in mask.strips().zip((x..self.size.x).step_by(STRIP_WIDTH as usize)) {
            if left <= -STRIP_WIDTH || rows.is_empty() {
                continue;
            }
            // A strip of the mask straddles two of the buffer.
            let start = self.to_word_index(Vec2::new(left, y.max(0)));
            let (first, second) = self.uncovered[start..].split_at_mut(self.size.y as usize);
            // The right shift takes two steps, because a shift by 64 overflows.
            let align = |bits: u64| (bits << shift, bits >> 1 >> (STRIP_WIDTH - 1 - shift));
            let words = strip.visible[rows.clone()].iter().zip(&*first).zip(&*second);
            let overlap = words.fold(0, |overlap, ((&bits, first), second)| {
                overlap | align(bits).0 & first | align(bits).1 & second
            });
            is_visible |= overlap != 0;
            if overlap != 0 && is_opaque {
                for ((&bits, first), second) in
                    strip.opaque[rows.clone()].iter().zip(first).zip(second)
                {
                    *first &= !align(bits).0;
                    *second &= !align(bits).1;
                }
            }
        }
        is_visible
    }

    /// For each strip that `rect` overlaps: its range of words, and its bits in each of them.
    #[inline]
    fn split_into_strips(
        &self,
        rect: PixelRect,
    ) -> impl Iterator<Item = (Range<usize>, u64)> + use<> {
        let [min, max] = [rect.position, rect.position + rect.size]
            .map(|corner| corner.min(self.size).max(Vec2::splat(0)));
        let (first_index, strip_length) = (self.to_word_index(min), self.size.y as usize);
        let strip_lefts = (min.x - min.x % STRIP_WIDTH..max.x).step_by(STRIP_WIDTH as usize);
        strip_lefts.enumerate().map(move |(strip, left)| {
            let start = first_index + strip * strip_length;
            (start..start + (max.y - min.y) as usize, to_bit_mask(min.x - left..max.x - left))
        })
    }

    #[inline]
    fn to_word_index(&self, pixel: Vec2<i32>) -> usize {
        (pixel.x.div_euclid(STRIP_WIDTH) + 1) as usize * self.size.y as usize + pixel.y as usize
    }
}

/// The bits of a word whose indices are in `columns`.
#[inline]
fn to_bit_mask(columns: Range<i32>) -> u64 {
    let bits_from = |column: i32| u64::MAX.unbounded_shl(column.max(0) as u32);
    bits_from(columns.start) & !bits_from(columns.end)
}
