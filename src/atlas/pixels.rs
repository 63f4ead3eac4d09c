//! Borrowed RGBA images that are copied into the atlas.

use super::Region;
use super::texel::{Rgba, premultiply};
use crate::{Error, Result};

/// Positions are `f32`, which represents every integer up to this one.
const MAX_SIDE: u32 = 1 << 24;

/// How an image is sampled when it is scaled, rotated or placed between pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// Nearest-neighbour: hard-edged texels, for pixel art.
    #[default]
    Nearest,
    /// Bilinear: a blend of the four nearest texels, for painted art and photographs.
    Linear,
    /// Trilinear: as `Linear`, and an image that is drawn smaller than its size does not shimmer. It
    /// takes a third more space, and a side may have up to 65,535 pixels.
    #[doc(alias = "trilinear")]
    Mipmap,
    /// The glyphs of a distance-field font. The median of red, green and blue is the signed
    /// distance, and alpha is the distance range in quarter texels. They are not premultiplied.
    #[doc(hidden)]
    DistanceField,
}

impl Filter {
    /// For an image whose texels the atlas does not hold.
    pub(super) fn without_mipmaps(self) -> Self {
        if self == Self::Mipmap { Self::Linear } else { self }
    }
}

/// A borrowed image view: RGBA, one byte a channel, top row first, straight alpha.
///
/// ```
/// # use onedraw::{Filter, Pixels};
/// let rgba = [255; 8 * 8 * 4];
/// let corner = Pixels::new(8, 8, &rgba)?.crop([0, 0, 4, 4])?.filter(Filter::Linear);
/// assert_eq!(corner.size(), [4, 4]);
/// # Ok::<(), onedraw::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "ImageView", alias = "ImageRef")]
pub struct Pixels<'a> {
    /// Starts at the first pixel; rows lie `stride` pixels apart.
    rgba: &'a [Rgba],
    stride: usize,
    size: [u32; 2],
    premultiplied: bool,
    pub(super) filter: Filter,
}

impl<'a> Pixels<'a> {
    /// Borrows `rgba` as an image, to be drawn with [`Filter::Nearest`].
    ///
    /// # Errors
    /// [`Error::BadSize`] if a side is 0 or above 16,777,216, and [`Error::BufferLength`] unless
    /// there are exactly four bytes for each pixel.
    pub fn new(width: u32, height: u32, rgba: &'a [u8]) -> Result<Self> {
        let size = checked_size([width, height])?;
        let expected = Region::whole(size).area() * 4;
        if rgba.len() as u64 != expected {
            return Err(Error::BufferLength { size, expected, actual: rgba.len() });
        }
        Ok(Self {
            rgba: rgba.as_chunks().0,
            stride: width as usize,
            size,
            premultiplied: false,
            filter: Filter::Nearest,
        })
    }

    /// Chooses how this image is sampled.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Declares that the colours are already multiplied by alpha.
    #[must_use]
    pub fn premultiplied(self) -> Self {
        Self { premultiplied: true, ..self }
    }

    /// A part of the image, without copying.
    ///
    /// # Errors
    /// [`Error::RegionOutside`] if the region is empty or leaves the image.
    pub fn crop(self, region: impl Into<Region>) -> Result<Self> {
        let region = region.into();
        region.check_inside(self.size)?;
        Ok(Self { rgba: &self.rgba[self.start_index(region)..], size: region.size(), ..self })
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Replaces the contents of `texels` with the premultiplied pixels of `region`.
    pub(super) fn copy_premultiplied(&self, region: Region, texels: &mut Vec<Rgba>) {
        texels.clear();
        texels.reserve_exact(region.area() as usize);
        let rows = self.rgba[self.start_index(region)..].chunks(self.stride);
        for row in rows.take(region.height as usize) {
            let row = &row[..region.width as usize];
            if self.premultiplied || self.filter == Filter::DistanceField {
                texels.extend_from_slice(row);
            } else {
                texels.extend(row.iter().copied().map(premultiply));
            }
        }
    }

    fn start_index(&self, region: Region) -> usize {
        region.y as usize * self.stride + region.x as usize
    }
}

impl std::fmt::Debug for Pixels<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Pixels");
        fields.field("size", &self.size).field("filter", &self.filter).finish_non_exhaustive()
    }
}

/// Returns `size` if each side is from 1 to [`MAX_SIDE`].
pub(crate) fn checked_size(size: [u32; 2]) -> Result<[u32; 2]> {
    checked_size_within(size, MAX_SIDE)
}

pub(super) fn checked_size_within(size: [u32; 2], limit: u32) -> Result<[u32; 2]> {
    if size.iter().all(|side| (1..=limit).contains(side)) {
        Ok(size)
    } else {
        Err(Error::BadSize { size, limit })
    }
}
