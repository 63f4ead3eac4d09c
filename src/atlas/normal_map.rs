//! Normal maps. Each piece of a sprite has its own part of the map attached, so the shader finds it
//! from any quad that samples that piece.

use super::{Atlas, Attachment, Filter, Grid, Pixels, Sprite};
use crate::{Error, Result};

impl Atlas {
    /// Gives a sprite relief under [lights](crate::Frame::with_lighting), wherever it is drawn: alone,
    /// as a tile, in a group or on a mesh. The map replaces any earlier one, is filtered as the sprite
    /// is but has no mipmaps, and is removed with it.
    ///
    /// It follows the OpenGL convention: red points right and green up. Flat and transparent texels
    /// look as they do without a map. For a [padded](Self::pad) sprite, it may omit the margins.
    ///
    /// # Errors
    /// [`Error::UnknownSprite`], [`Error::SizeMismatch`], [`Error::AtlasFull`], or
    /// [`Error::PixelsNotHeld`] for the host's texture or after the pixels are released.
    #[doc(alias = "bump_map")]
    pub fn set_normal_map(&mut self, sprite: Sprite, normals: Pixels<'_>) -> Result<()> {
        self.set_normal_maps([Ok((sprite, normals))])
    }

    /// [`set_normal_map`](Self::set_normal_map) for the sprites that [`add_grid`](Self::add_grid)
    /// returned, from a sheet of normals with the same layout.
    ///
    /// # Errors
    /// [`Error::GridMismatch`] unless there is one cell for each sprite, and those of `set_normal_map`.
    pub fn set_grid_normal_maps(
        &mut self,
        sprites: &[Sprite],
        sheet: Pixels<'_>,
        grid: Grid,
    ) -> Result<()> {
        let cells: Vec<_> = grid.regions(sheet.size())?.collect();
        if cells.len() != sprites.len() {
            return Err(Error::GridMismatch { sheet: sheet.size() });
        }
        let maps = sprites.iter().zip(cells).map(|(&sprite, cell)| Ok((sprite, sheet.crop(cell)?)));
        self.set_normal_maps(maps)
    }

    /// Whether any sprite has ever had a normal map.
    pub(crate) fn has_normal_maps(&self) -> bool {
        self.has_normal_maps
    }

    /// `sprite` must be live.
    #[inline]
    pub(crate) fn has_normal_map(&self, sprite: Sprite) -> bool {
        self.has_normal_maps && self.get_attachment(sprite.slot(), Attachment::NormalMap).is_some()
    }

    /// Sets every map, or none.
    fn set_normal_maps<'a>(
        &mut self,
        maps: impl IntoIterator<Item = Result<(Sprite, Pixels<'a>)>>,
    ) -> Result<()> {
        let mut parts = Vec::new();
        for map in maps {
            let (sprite, normals) = map?;
            self.check_contains(sprite)?;
            let trimmed_rect = self.trimmed_rect(sprite);
            let normals = match normals.size() {
                size if size == sprite.pixel_size() => normals.crop(trimmed_rect)?,
                size if size == trimmed_rect.size() => normals,
                given => return Err(Error::SizeMismatch { sprite: sprite.pixel_size(), given }),
            };
            for slot in self.slots.iter_slots(sprite.slot()) {
                let piece = self.piece(slot).ok_or(Error::UnknownSprite)?;
                let part = normals.crop(piece.split.padded_rect.relative_to(trimmed_rect))?;
                let is_nearest = piece.filter == Filter::Nearest;
                parts.push((
                    slot,
                    part.filter(if is_nearest { Filter::Nearest } else { Filter::Linear }),
                ));
            }
        }
        self.attach_all(Attachment::NormalMap, &parts)?;
        self.has_normal_maps = true;
        Ok(())
    }
}
