//! The mipmap levels of a sprite. Each is an image of its own, attached to the previous one.
//!
//! Texel `i` of level `k` is the mean of the texels from `i << k` up to `(i + 1) << k`, as far as
//! the image has them. So sides are rounded up, and unlike in GL no level is stretched.

use super::texel::{Rgba, average_blocks};
use super::{Atlas, Attachment, Filter, Pixels, Region, Sprite};
use crate::Result;
use crate::math::Vec2;

/// One quad must be able to address the whole image.
pub(super) const MAX_MIPMAP_SIDE: u32 = u16::MAX as u32;

impl Atlas {
    /// Writes each level of `sprite` down to 1x1, adding those that it lacks. `pixels` is level 0
    /// without padding.
    pub(super) fn write_levels(&mut self, sprite: Sprite, pixels: Pixels<'_>) -> Result<()> {
        let (mut finer_slot, mut finer_texels) = (sprite.slot(), Vec::new());
        let image_size = Vec2::from(pixels.size());
        for level in 0..image_size.x.max(image_size.y).next_power_of_two().ilog2() {
            let get_size = |level: u32| image_size.map(|side| side.div_ceil(1 << level));
            let finer =
                if level == 0 { pixels } else { to_pixels(get_size(level), &finer_texels)? };
            let last_coverage = (image_size - (get_size(level) - 1) * (1 << level)).cast::<f32>();
            finer_texels = downsample(finer, last_coverage / (1 << level) as f32);

            let coarser = to_pixels(get_size(level + 1), &finer_texels)?;
            finer_slot = match self.get_attachment(finer_slot, Attachment::NextLevel) {
                Some(existing) => {
                    self.write_pixels(existing, coarser);
                    existing.slot()
                }
                None => {
                    let added = self.add(coarser)?;
                    self.slots.set_attachment(finer_slot, Attachment::NextLevel, added);
                    added.slot()
                }
            };
        }
        Ok(())
    }
}

fn to_pixels(size: Vec2<u32>, texels: &[Rgba]) -> Result<Pixels<'_>> {
    Ok(Pixels::new(size.x, size.y, texels.as_flattened())?.premultiplied().filter(Filter::Linear))
}

/// The next level of `finer`, by a box filter on premultiplied texels. `last_coverage` is the
/// fraction of its last column, and of its last row, that lies within the image.
fn downsample(finer: Pixels<'_>, last_coverage: Vec2<f32>) -> Vec<Rgba> {
    let [width, height] = finer.size();
    let (row_length, mut rows) = (width.div_ceil(2) as usize, Vec::new());
    let mut texels = vec![[0; 4]; row_length * height.div_ceil(2) as usize];
    for (output, y) in texels.chunks_mut(row_length).zip((0..).step_by(2)) {
        finer.copy_premultiplied(Region::new(0, y, width, 2.min(height - y)), &mut rows);
        let (top, bottom) = (&rows[..width as usize], &rows[rows.len() - width as usize..]);
        average_blocks(top, bottom, output);

        // Only the blocks at the right and bottom edges have unequal weights.
        let is_last_row = y + 2 >= height;
        let bottom_weight = if is_last_row { last_coverage.y } else { 1.0 };
        let first_column = if is_last_row { 0 } else { row_length - 1 };
        for (x, texel) in output.iter_mut().enumerate().skip(first_column) {
            let right_weight = if x + 1 == row_length { last_coverage.x } else { 1.0 };
            let [left, right] = [2 * x, (2 * x + 1).min(top.len() - 1)];
            *texel = std::array::from_fn(|channel| {
                let [top, bottom] = [top, bottom].map(|row| {
                    compute_mean(
                        row[left][channel].into(),
                        row[right][channel].into(),
                        right_weight,
                    )
                });
                (compute_mean(top, bottom, bottom_weight) + 0.5) as u8
            });
        }
    }
    texels
}

/// The weight of `first` is 1.
fn compute_mean(first: f32, second: f32, second_weight: f32) -> f32 {
    (first + second * second_weight) / (1.0 + second_weight)
}
