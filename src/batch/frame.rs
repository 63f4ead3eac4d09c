//! A frame being recorded: its accessors, validation and rejection.

use super::scope::Scope;
use super::{Batch, View};
use crate::atlas::{SpriteFilter, SpriteFlags};
use crate::encoding::ShaderFeatures;
use crate::{Atlas, Error, Grid, Pixels, Result, Sprite};

/// One image being recorded, from [`Batch::begin`]. All of it becomes one draw call.
///
/// Call order is paint order. Units are logical pixels, y runs down, and angles are radians
/// clockwise. Drawing never fails: what cannot be drawn is *rejected*, and
/// [`first_rejection`](Self::first_rejection) says why.
#[derive(Debug)]
pub struct Frame<'a> {
    pub(super) batch: &'a mut Batch,
    pub(super) atlas: &'a mut Atlas,
    pub(super) scope: Scope,
    /// A flag that only needs a shader feature is allowed once that feature is set.
    pub(super) fast_path_filter: SpriteFilter,
}

impl<'a> Frame<'a> {
    pub(super) fn new(batch: &'a mut Batch, atlas: &'a mut Atlas, scope: Scope) -> Self {
        Self { batch, atlas, scope, fast_path_filter: SpriteFilter::STRICT }
    }

    /// The view that the frame was begun with.
    pub fn view(&self) -> &View {
        &self.batch.view
    }

    /// The atlas that the frame draws from.
    pub fn atlas(&self) -> &Atlas {
        self.atlas
    }

    /// [`Atlas::add`], in the middle of a frame.
    ///
    /// # Errors
    /// As for [`Atlas::add`].
    pub fn add(&mut self, pixels: Pixels<'_>) -> Result<Sprite> {
        let result = self.atlas.add(pixels);
        self.sync_removal_count();
        result
    }

    /// [`Atlas::add_grid`], in the middle of a frame.
    ///
    /// # Errors
    /// As for [`Atlas::add_grid`].
    pub fn add_grid(&mut self, sheet: Pixels<'_>, grid: Grid) -> Result<Vec<Sprite>> {
        let result = self.atlas.add_grid(sheet, grid);
        self.sync_removal_count();
        result
    }

    /// The number of quads recorded: one for each sprite, tile or glyph that may be in view,
    /// though many tiles may be [baked](Batch::set_composes_tiles) into one.
    pub fn len(&self) -> usize {
        self.batch.draw_list(self.atlas).quad_count()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.batch.instances.is_empty()
    }

    /// Why the first rejected draw was rejected, such as a stale handle or a NaN.
    pub fn first_rejection(&self) -> Option<&Error> {
        self.batch.first_rejection.as_ref()
    }

    pub(crate) fn batch(&self) -> &Batch {
        self.batch
    }

    pub(crate) fn culled_count(&self) -> usize {
        self.batch.culled_count
    }

    pub(crate) fn rejected_count(&self) -> usize {
        self.batch.rejected_count
    }

    #[cold]
    pub(super) fn reject(&mut self, reason: Error) {
        self.batch.rejected_count += 1;
        self.batch.first_rejection.get_or_insert(reason);
    }

    /// Returns whether all `values` are finite. If not, it rejects the draw, naming `parameter`.
    #[inline]
    pub(super) fn validate_finite(
        &mut self,
        parameter: &'static str,
        values: impl IntoIterator<Item = f32>,
    ) -> bool {
        check_finite(parameter, values).map_err(|reason| self.reject(reason)).is_ok()
    }

    /// Returns whether `sprite` is in the atlas, and sets the shader features that it needs. Any
    /// other sprite but [`Sprite::NONE`] is rejected.
    #[inline]
    pub(super) fn validate_sprite(&mut self, sprite: Sprite) -> bool {
        sprite != Sprite::NONE
            && self.require_sprite(sprite).map_err(|reason| self.reject(reason)).is_ok()
    }

    /// Checks that this frame may sample `sprite`, and sets the shader features that it needs.
    #[inline]
    pub(super) fn require_sprite(&mut self, sprite: Sprite) -> Result<()> {
        if !self.atlas.contains(sprite) {
            return Err(Error::UnknownSprite);
        }
        if sprite.flags().contains(SpriteFlags::TARGET) {
            self.batch.offscreen.add_sampled_target(sprite)?;
        }
        for (flag, feature) in [
            (SpriteFlags::LINEAR, ShaderFeatures::LINEAR_FILTER),
            (SpriteFlags::DISTANCE_FIELD, ShaderFeatures::DISTANCE_FIELDS),
            (SpriteFlags::MIPMAP, ShaderFeatures::FOR_MIPMAPS),
            (SpriteFlags::HOST_TEXTURE, ShaderFeatures::HOST_TEXTURE),
        ] {
            if sprite.flags().contains(flag) {
                self.batch.features |= feature;
                self.fast_path_filter.allow(flag);
            }
        }
        Ok(())
    }

    /// Keeps the recording resumable after it has evicted glyphs, none of which it has drawn.
    pub(crate) fn sync_removal_count(&mut self) {
        self.batch.atlas_state = Some((self.atlas.id(), self.atlas.removal_count()));
    }
}

/// Fails, naming `parameter`, unless all `values` are finite.
#[inline]
pub(super) fn check_finite(
    parameter: &'static str,
    values: impl IntoIterator<Item = f32>,
) -> Result<()> {
    match values.into_iter().fold(true, |all, value| all & value.is_finite()) {
        true => Ok(()),
        false => Err(Error::NotFinite { parameter }),
    }
}
