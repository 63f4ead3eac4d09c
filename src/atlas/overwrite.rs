//! Copies one sprite's pixels over another's, so that hot reload keeps handles valid.

use super::texel::{Rgba, unpremultiply};
use super::{Atlas, Filter, Pixels, Region, Sprite, SpriteFlags};
use crate::{Error, Result};

impl Atlas {
    /// Makes `target` draw the image of `source`, scaled to its own size.
    pub(crate) fn copy_sprite(&mut self, source: Sprite, target: Sprite) -> Result<()> {
        self.check_contains(source).and(self.check_contains(target))?;
        let (size @ [width, height], source_size) = (target.pixel_size(), source.pixel_size());
        // Padding can make a sprite far larger than the memory that it takes.
        let capacity =
            Region::whole(self.limits().page_size).area() * u64::from(self.limits().max_pages);
        if [size, source_size].iter().any(|&size| Region::whole(size).area() > capacity) {
            return Err(Error::AtlasFull { size, max_pages: self.limits().max_pages });
        }
        let mut texels = self.read_texels(source)?;
        if size != source_size {
            texels = resample_nearest(&texels, source_size, size);
        }
        let pixels = Pixels::new(width, height, texels.as_flattened())?;
        let stored = self.trimmed_rect(target);
        let is_stored = |index: usize| {
            let [x, y] = [index % width as usize, index / width as usize].map(|value| value as u32);
            (stored.x..stored.right()).contains(&x) && (stored.y..stored.bottom()).contains(&y)
        };
        if texels.iter().enumerate().any(|(index, texel)| texel[3] != 0 && !is_stored(index)) {
            self.store_margins(target, pixels)?;
        }
        self.replace(target, pixels)
    }

    /// Gives a padded sprite space for all of `pixels`, unless that needs a split which its handle
    /// does not declare.
    fn store_margins(&mut self, target: Sprite, pixels: Pixels<'_>) -> Result<()> {
        let filter = self.piece(target.slot()).map_or(Filter::Nearest, |piece| piece.filter);
        let whole = self.add(pixels.filter(filter))?;
        if target.flags().contains(whole.flags() & SpriteFlags::SPLIT) {
            self.slots.swap_contents(whole.slot(), target.slot());
        }
        self.remove(whole)
    }

    /// All of a live sprite, with straight alpha.
    fn read_texels(&self, sprite: Sprite) -> Result<Vec<Rgba>> {
        let width = sprite.pixel_size()[0] as usize;
        let mut texels = vec![[0; 4]; Region::whole(sprite.pixel_size()).area() as usize];
        for slot in self.slots.iter_slots(sprite.slot()) {
            let piece = self
                .piece(slot)
                .filter(|piece| !piece.texels.is_empty())
                .ok_or(Error::PixelsNotHeld)?;
            let Region { x, y, width: piece_width, .. } = piece.split.padded_rect;
            for (row, y) in piece.texels.chunks(piece_width as usize).zip(y as usize..) {
                let destination = texels[y * width + x as usize..].iter_mut();
                destination.zip(row).for_each(|(texel, &source)| *texel = unpremultiply(source));
            }
        }
        Ok(texels)
    }
}

fn resample_nearest(texels: &[Rgba], source_size: [u32; 2], size: [u32; 2]) -> Vec<Rgba> {
    let list_indices = |axis: usize| {
        let (source, target) = (u64::from(source_size[axis]), u64::from(size[axis]));
        (0..target).map(move |index| ((2 * index + 1) * source / (2 * target)) as usize)
    };
    let rows = list_indices(1).map(|y| &texels[y * source_size[0] as usize..]);
    rows.flat_map(|row| list_indices(0).map(|x| row[x])).collect()
}
