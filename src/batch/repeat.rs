//! Filling a rectangle with copies of a sprite.

use super::tiles::VisibleCells;
use super::{Color, Frame, Place, Rect, Transform};
use crate::Sprite;
use crate::math::Vec2;

impl Frame<'_> {
    /// Fills a rectangle with copies of a sprite, clipped at its edges.
    ///
    /// One copy has its top left at `offset` from the rectangle's, so changing that scrolls the
    /// pattern. Only copies in view cost anything.
    #[doc(alias = "tiled", alias = "wrap")]
    pub fn repeat(
        &mut self,
        sprite: Sprite,
        rect: impl Into<Rect>,
        offset: impl Into<[f32; 2]>,
        tint: Color,
    ) {
        let (rect, size) = (rect.into(), sprite.extent());
        if !self.validate_sprite(sprite) || !self.validate_finite("rectangle", rect.to_array()) {
            return;
        }
        let pattern_transform = Transform::at(rect.position()).translate(offset);
        self.with_clip(rect, |frame| {
            frame.with_transform(pattern_transform, |frame| {
                let cells = VisibleCells::new(frame.visible(), size.cast(), Vec2::splat(None));
                frame.with_cell_origin(cells, size.cast(), |frame, counts| {
                    for row in 0..counts.y {
                        for column in 0..counts.x {
                            let position = Vec2::new(column, row).cast::<f32>() * size;
                            frame.sprite(sprite, Place::at(position).tint(tint));
                        }
                    }
                });
            });
        });
    }
}
