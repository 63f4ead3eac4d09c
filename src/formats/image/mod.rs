//! Owned RGBA images.

mod animation;
mod codec;

use image::RgbaImage;

pub(super) use self::animation::AnimationDecoder;
pub(super) use self::codec::{ExifOrientation, detect_format};
use super::{Cause, Result};
use crate::Pixels;
use crate::atlas::checked_size;
use crate::atlas::texel::unpremultiply;

/// An image that owns its pixels: RGBA, eight bits a channel, straight alpha, top row first.
///
/// ```no_run
/// # use onedraw::{Atlas, formats::Image};
/// let mut atlas = Atlas::default();
/// let hero = atlas.add(Image::open("hero.png")?.pixels())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image(RgbaImage);

impl Image {
    /// The maximum pixel count: 16384x16384, which is 1 GiB. A narrower image may be longer, up to
    /// the limit of [`Pixels::new`].
    ///
    /// The limit bounds the memory that a small file can make a decoder allocate.
    pub const MAX_PIXELS: u64 = 16384 * 16384;

    /// A transparent image.
    ///
    /// # Errors
    /// [`Cause::ImageSize`] if it would be empty or exceed [`Image::MAX_PIXELS`].
    pub fn blank([width, height]: [u32; 2]) -> Result<Self, Cause> {
        check_size(width, height)?;
        Ok(Self(RgbaImage::new(width, height)))
    }

    /// Wraps pixels with straight alpha.
    ///
    /// # Errors
    /// As for [`Image::blank`], and unless there are exactly four bytes for each pixel.
    pub fn from_rgba([width, height]: [u32; 2], rgba: Vec<u8>) -> Result<Self, Cause> {
        check_size(width, height)?;
        Pixels::new(width, height, &rgba)?;
        Ok(Self(RgbaImage::from_raw(width, height, rgba).expect("the length was just checked")))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// The pixel data, four bytes per pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.0
    }

    /// Borrows the pixels, for [`Atlas::add`](crate::Atlas::add).
    pub fn pixels(&self) -> Pixels<'_> {
        let [width, height] = self.size();
        Pixels::new(width, height, self.rgba()).expect("constructors validate the size")
    }

    #[inline]
    pub(super) fn pixel(&self, [x, y]: [u32; 2]) -> [u8; 4] {
        self.0.get_pixel(x, y).0
    }

    #[inline]
    pub(super) fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.0.as_chunks_mut().0
    }

    /// Makes every opaque pixel of this colour transparent.
    #[doc(alias = "chroma_key")]
    #[must_use]
    pub fn with_color_key(mut self, [red, green, blue]: [u8; 3]) -> Self {
        for pixel in self.0.pixels_mut().filter(|pixel| pixel.0 == [red, green, blue, 255]) {
            pixel.0 = [0; 4];
        }
        self
    }

    /// Copies `source` to `position` without blending, clipped to this image.
    #[doc(alias = "blit")]
    pub fn paste(&mut self, source: &Self, position: impl Into<[u32; 2]>) {
        let [x, y] = position.into();
        let [width, source_width, x, y] =
            [self.size()[0], source.size()[0], x, y].map(|n| n as usize);
        let source_rows = source.0.as_chunks().0.chunks(source_width);
        for (row, source_row) in self.pixels_mut().chunks_mut(width).skip(y).zip(source_rows) {
            let row = &mut row[x.min(width)..];
            let length = row.len().min(source_width);
            row[..length].copy_from_slice(&source_row[..length]);
        }
    }

    /// Converts premultiplied pixels, such as a framebuffer's, to straight alpha.
    ///
    /// # Errors
    /// As for [`Image::from_rgba`].
    pub fn from_premultiplied(size: [u32; 2], rgba: &[u8]) -> Result<Self, Cause> {
        let mut image = Self::from_rgba(size, rgba.to_vec())?;
        for pixel in image.pixels_mut() {
            *pixel = unpremultiply(*pixel);
        }
        Ok(image)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Image").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// `value * factor / 255`, rounded to nearest.
#[inline]
pub(super) fn multiply_unorm8(value: u8, factor: u8) -> u8 {
    ((u16::from(value) * u16::from(factor) + 127) / 255) as u8
}

fn check_size(width: u32, height: u32) -> Result<(), Cause> {
    let is_valid_sprite_size = checked_size([width, height]).is_ok();
    if is_valid_sprite_size && u64::from(width) * u64::from(height) <= Image::MAX_PIXELS {
        Ok(())
    } else {
        Err(Cause::ImageSize { width, height })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paste_clips_to_the_destination() {
        let source = Image::from_rgba([2, 2], (1..=16).collect()).unwrap();
        let mut image = Image::blank([2, 2]).unwrap();
        [[1, 1], [9, 0], [0, 9]].into_iter().for_each(|corner| image.paste(&source, corner));
        assert_eq!(image.rgba(), [[0; 4], [0; 4], [0; 4], [1, 2, 3, 4]].as_flattened());
    }

    #[test]
    fn from_premultiplied_converts_to_straight_alpha() {
        let premultiplied = [[0, 0, 0, 0], [128, 64, 0, 128], [9, 8, 7, 255], [200, 0, 0, 100]];
        let straight = [[0, 0, 0, 0], [255, 128, 0, 128], [9, 8, 7, 255], [255, 0, 0, 100]];
        let image = Image::from_premultiplied([2, 2], premultiplied.as_flattened()).unwrap();
        assert_eq!(image.rgba(), straight.as_flattened());
    }
}
