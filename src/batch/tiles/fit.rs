//! How a tile's image is sized and positioned in its cell.

use std::f32::consts::FRAC_PI_3;

use super::Tile;
use crate::math::{Bounds, Vec2};
use crate::{Flip, Place};

/// How a tile is sized and positioned. By default it has its own size, from its cell's bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileFit {
    /// Moves it right and down, in pixels of its image.
    pub offset: [f32; 2],
    /// The rectangle that it is scaled to, whose bottom left is the cell's.
    pub size: Option<[f32; 2]>,
    /// Whether it keeps its aspect ratio, centred in that rectangle, and is not stretched to fill it.
    pub keep_aspect: bool,
}

/// A tile's quad, relative to the bottom left of its cell.
pub(super) struct TileLayout {
    center: Vec2<f32>,
    size: Vec2<f32>,
    flip: Flip,
    rotation: f32,
}

impl TileFit {
    /// Only a hexagonal grid `allows_rotation`.
    #[inline]
    pub(super) fn compute_layout(
        &self,
        image_size: Vec2<f32>,
        tile: Tile,
        allows_rotation: bool,
    ) -> TileLayout {
        let (mut size, mut offset) = (image_size, Vec2::from(self.offset));
        let outer_size = self.size.map_or(image_size, Vec2::from);
        if self.size.is_some() {
            let mut scale = outer_size / image_size;
            size = outer_size;
            if self.keep_aspect {
                scale = Vec2::splat(scale.x.min(scale.y));
                size = image_size * scale;
            }
            offset = offset * scale;
        }
        let flip = tile.flip();
        TileLayout {
            center: offset + flip.orient(outer_size) * Vec2::new(0.5, -0.5),
            size: flip.orient(size),
            flip,
            rotation: if allows_rotation { tile.turns() as f32 * FRAC_PI_3 } else { 0.0 },
        }
    }
}

impl TileLayout {
    #[inline]
    pub fn to_place(&self, bottom_left: Vec2<f32>) -> Place {
        let place = Place::centered(bottom_left + self.center).size(self.size);
        place.flip(self.flip).rotation(self.rotation)
    }

    /// Moves it by `offset`, then rotates it about the origin.
    pub fn translate_and_rotate(self, offset: Vec2<f32>, angle: f32) -> Self {
        let center = (offset + self.center).rotate(Vec2::<f32>::from_angle(angle));
        Self { center, rotation: self.rotation + angle, ..self }
    }

    /// Maps the pixels of an image of `image_size` onto the quad.
    #[allow(dead_code, reason = "only collision queries, an optional layer, use it")]
    pub fn to_transform(&self, image_size: Vec2<f32>) -> crate::Transform {
        let image_size = image_size.cast::<f64>();
        let signs =
            self.flip.mirrored_axes().map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 });
        let scale = signs * self.size.cast::<f64>() / self.flip.orient(image_size);
        let rotation = Vec2::<f64>::from_angle(self.rotation.into());
        let map = |vector: Vec2<f64>| (self.flip.orient(vector) * scale).rotate(rotation);
        crate::Transform {
            x_axis: map(Vec2::new(1.0, 0.0)),
            y_axis: map(Vec2::new(0.0, 1.0)),
            translation: self.center.cast::<f64>() - map(image_size / 2.0),
        }
    }

    /// A bounding box, which is conservative if it is rotated.
    pub fn bounds(&self) -> Bounds {
        let half_size = self.size.abs().cast::<f64>() / 2.0;
        let half_size =
            if self.rotation == 0.0 { half_size } else { Vec2::splat(half_size.length()) };
        Bounds { min: -half_size, max: half_size }.translate(self.center.cast())
    }
}
