//! Rasterises glyphs and their outlines, and adds them to the atlas.

use super::face::{FontKind, GlyphBitmap, GlyphSource};
use super::{Coverage, Font};
use crate::atlas::{CachedGlyph, GlyphKey};
use crate::{Atlas, Error, Filter, Pixels, Result};

/// The widest outline, in rasterised pixels.
pub(super) const MAX_OUTLINE_RADIUS: f32 = 100.0;
/// Distinguishes a glyph index from a character in a [`GlyphKey`].
const INDEX_FLAG: u32 = 1 << 31;

/// A glyph at one size.
#[derive(Clone, Copy)]
pub(super) struct GlyphRequest<'a> {
    pub face: &'a dyn Font,
    pub source: GlyphSource,
    /// Relative to the face's native size.
    pub scale: f32,
    /// In pixels. If it is positive, the image is the glyph's outline.
    pub radius: f32,
}

impl GlyphRequest<'_> {
    /// Finds the glyph in the atlas's cache, or rasterises and adds it.
    #[inline]
    pub fn get_or_add(self, atlas: &mut Atlas, frame_number: u64) -> Result<CachedGlyph> {
        let (font_id, code) = match self.source {
            GlyphSource::Character(font_id, character) => (font_id.0, character.into()),
            GlyphSource::Index(font_id, glyph_index) => (font_id.0, glyph_index | INDEX_FLAG),
            // A box depends only on the metrics.
            _ => (self.face.metrics().size.to_bits().into(), self.face.metrics().ascent.to_bits()),
        };
        let [scale_bits, radius_bits] = [self.scale, self.radius].map(f32::to_bits);
        let key = GlyphKey { font_id, code, scale_bits, radius_bits };
        atlas.get_or_add_glyph(key, frame_number, |atlas| self.add(atlas))
    }

    #[cold]
    fn add(self, atlas: &mut Atlas) -> Result<CachedGlyph> {
        let Some(mut bitmap) = self.rasterize().filter(|bitmap| !bitmap.coverage.size.contains(&0))
        else {
            return Ok(CachedGlyph::default());
        };
        let Coverage { size, ref alpha, .. } = bitmap.coverage;
        let pixel_count = u64::from(size[0]) * u64::from(size[1]);
        if alpha.len() as u64 != pixel_count {
            return Err(Error::BufferLength { size, expected: pixel_count, actual: alpha.len() });
        }
        if self.radius > 0.0 {
            bitmap = GlyphBitmap {
                coverage: dilate_coverage(&bitmap.coverage, self.radius),
                rgba: None,
            };
        }
        add_bitmap(atlas, &bitmap)
    }

    fn rasterize(self) -> Option<GlyphBitmap> {
        let coverage = match (self.source, self.face.kind()) {
            (GlyphSource::Index(_, glyph_index), FontKind::Shaped(shaper)) => {
                return shaper.rasterize_index(glyph_index, self.scale);
            }
            (GlyphSource::Character(_, character), _) => {
                self.face.rasterize(character, self.scale)?
            }
            _ => rasterize_box(self.face, self.scale),
        };
        Some(GlyphBitmap { coverage, rgba: None })
    }
}

/// The hollow rectangle that stands for a missing character.
fn rasterize_box(face: &dyn Font, scale: f32) -> Coverage {
    let size = face.metrics().size * scale;
    let ascent = (face.metrics().ascent * scale).min(2.0 * size);
    let [left, width, height, border] = [size / 16.0, size / 2.0, ascent * 0.8, size / 16.0]
        .map(|length| (length.round() as u32).max(1));
    let is_border = |position: u32, length: u32| position < border || position + border >= length;
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let alpha = pixels.map(|[x, y]| 255 * u8::from(is_border(x, width) || is_border(y, height)));
    Coverage {
        size: [width, height],
        offset: [left as i32, -(height as i32)],
        alpha: alpha.collect(),
    }
}

/// Morphological dilation by an anti-aliased disc. A pixel's coverage is taken as the distance from
/// its inner side to the glyph's edge, which keeps subpixel positions.
fn dilate_coverage(coverage: &Coverage, radius: f32) -> Coverage {
    let ([width, height], margin) =
        (coverage.size.map(|side| side as usize), radius.ceil() as usize);
    let (kernel_side, stride) = (2 * margin + 1, width + 2 * margin);
    let kernel: Vec<i16> = (0..kernel_side * kernel_side)
        .map(|index| {
            let [x, y] =
                [index % kernel_side, index / kernel_side].map(|i| i as f32 - margin as f32);
            ((radius - x.hypot(y)).clamp(-1.0, 1.0) * 255.0).round() as i16
        })
        .collect();
    let is_opaque =
        |x: usize, y: usize| x < width && y < height && coverage.alpha[y * width + x] == 255;

    let mut alpha = vec![0_u8; stride * (height + 2 * margin)];
    for (index, &value) in coverage.alpha.iter().enumerate().filter(|(_, value)| **value > 0) {
        let (x, y) = (index % width, index / width);
        let neighbours =
            [[x, y], [x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
        // The discs of the boundary pixels cover all that an interior pixel's would add.
        if neighbours.iter().all(|&[x, y]| is_opaque(x, y)) {
            alpha[(y + margin) * stride + x + margin] = 255;
            continue;
        }
        for (kernel_row, row) in
            kernel.chunks(kernel_side).zip(alpha[y * stride + x..].chunks_mut(stride))
        {
            for (weight, pixel) in kernel_row.iter().zip(row) {
                *pixel = (*pixel).max((weight + i16::from(value)).clamp(0, 255) as u8);
            }
        }
    }
    let size = coverage.size.map(|side| side + 2 * margin as u32);
    Coverage {
        size,
        offset: coverage.offset.map(|value| value.saturating_sub(margin as i32)),
        alpha,
    }
}

/// Adds `bitmap` with a one-texel transparent border, which keeps rotated or scaled edges
/// anti-aliased.
fn add_bitmap(
    atlas: &mut Atlas,
    GlyphBitmap { coverage, rgba }: &GlyphBitmap,
) -> Result<CachedGlyph> {
    let (row_length, [width, height]) =
        (coverage.size[0] as usize, coverage.size.map(|side| side + 2));
    let mut texels = vec![[0; 4]; width as usize * height as usize];
    let rows = texels.chunks_mut(width as usize).skip(1).map(|row| &mut row[1..=row_length]);
    match rgba {
        Some(rgba) => {
            rows.zip(rgba.as_chunks().0.chunks(row_length))
                .for_each(|(row, colors)| row.copy_from_slice(colors));
        }
        None => rows.zip(coverage.alpha.chunks(row_length)).for_each(|(row, alphas)| {
            row.iter_mut().zip(alphas).for_each(|(texel, &alpha)| *texel = [alpha; 4]);
        }),
    }
    let pixels = Pixels::new(width, height, texels.as_flattened())?;
    let sprite = atlas.add(pixels.premultiplied().filter(Filter::Linear))?;
    let offset = coverage.offset.map(|value| value as f32 - 1.0);
    Ok(CachedGlyph { sprite, offset, is_color: rgba.is_some() })
}
