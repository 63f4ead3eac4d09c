//! Read access to the atlas's pages.

use super::Atlas;
use super::texel::unpremultiply;
use crate::{Error, Result};

/// One page of an [`Atlas`], from [`Atlas::pages`].
#[derive(Clone, Copy, Debug)]
pub struct Page<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) index: usize,
}

impl Page<'_> {
    /// Width and height in pixels.
    pub fn size(self) -> [u32; 2] {
        self.atlas.limits().page_size
    }

    /// The fraction of the page that is in use, from 0 to 1.
    #[doc(alias = "occupancy")]
    pub fn fill(self) -> f32 {
        let [width, height] = self.size();
        self.atlas.pages.allocator.used_areas()[self.index] as f32 / (width * height) as f32
    }

    /// The page as an RGBA image with straight alpha, top row first. Free space and render targets are
    /// transparent.
    ///
    /// # Errors
    /// [`Error::PixelsNotHeld`] if the atlas's pixels have been released.
    pub fn to_rgba(self) -> Result<Vec<u8>> {
        let [width, height] = self.size().map(|side| side as usize);
        let mut image = vec![[0; 4]; width * height];
        let pieces = self.atlas.slots.pieces().map(|(_, piece)| piece);
        for piece in
            pieces.filter(|piece| piece.allocation.page as usize == self.index && !piece.is_target)
        {
            let (region, texels) = (piece.allocation.region, &piece.texels);
            if texels.is_empty() {
                return Err(Error::PixelsNotHeld);
            }
            let start = region.y as usize * width + region.x as usize;
            let rows = texels.chunks(region.width as usize);
            for (target, row) in image[start..].chunks_mut(width).zip(rows) {
                for (pixel, &texel) in target.iter_mut().zip(row) {
                    *pixel = unpremultiply(texel);
                }
            }
        }
        Ok(image.into_flattened())
    }
}
