//! Tiles at arbitrary positions, culled through a bounding volume hierarchy (BVH).

use std::time::Duration;

use super::fit::TileLayout;
use super::{Tile, TileFit, TileMap};
use crate::batch::sort::SortKeys;
use crate::math::{Bounds, Bvh, Vec2};
use crate::{Color, Frame, Transform};

/// One of a map's tiles, off the grid, with a position and size of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileObject {
    /// The tile, with its flip.
    pub tile: Tile,
    /// Where its anchor is in the world.
    pub position: [f64; 2],
    /// The size that it is scaled to.
    pub size: [f32; 2],
    /// The point of its rectangle that lies at the position, as fractions of the size.
    pub anchor: [f32; 2],
    /// Radians clockwise, about the position.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
}

impl TileObject {
    /// The layout relative to the position.
    pub(super) fn compute_layout(
        &self,
        map: &TileMap,
        image_size: Vec2<f32>,
        fit: &TileFit,
    ) -> TileLayout {
        let bottom_left = (Vec2::new(0.0, 1.0) - Vec2::from(self.anchor)) * Vec2::from(self.size);
        let fit = TileFit { size: Some(self.size), ..*fit };
        let layout = fit.compute_layout(image_size, self.tile, map.grid.is_hexagonal());
        layout.translate_and_rotate(bottom_left, self.rotation)
    }

    /// The bounding box of every frame of its animation.
    fn compute_bounds(&self, map: &TileMap) -> Bounds {
        let Some(Ok((animation, fit))) = self.tile.index().map(|index| map.get_fitted_tile(index))
        else {
            return Bounds::EMPTY;
        };
        let frames = animation
            .frames()
            .map(|(sprite, _)| self.compute_layout(map, sprite.extent(), fit).bounds());
        frames.fold(Bounds::EMPTY, Bounds::union).translate(self.position.into())
    }
}

/// [`TileObject`]s in paint order, indexed so that [`Frame::tile_objects`] visits only those in view.
#[derive(Clone, Debug, Default)]
#[doc(alias = "TileObjectBvh")]
pub struct TileObjects {
    objects: Vec<TileObject>,
    bvh: Bvh,
}

impl TileObjects {
    /// Indexes `objects` by the sizes that their tiles now have in `map`. An object whose tile the
    /// map lacks is never drawn.
    pub fn new(map: &TileMap, objects: impl IntoIterator<Item = TileObject>) -> Self {
        let objects = Vec::from_iter(objects);
        let bvh = Bvh::new(objects.iter().map(|object| object.compute_bounds(map)));
        Self { objects, bvh }
    }
}

impl Frame<'_> {
    /// Draws the objects that are in view, with the map's animated tiles as they are at time `now`.
    pub fn tile_objects(
        &mut self,
        map: &TileMap,
        objects: &TileObjects,
        tint: Color,
        now: Duration,
    ) {
        self.record_tile_objects(map, objects, tint, now, None);
    }

    /// With `sort_keys`, each object starts a group.
    pub(crate) fn record_tile_objects(
        &mut self,
        map: &TileMap,
        objects: &TileObjects,
        tint: Color,
        now: Duration,
        sort_keys: Option<SortKeys>,
    ) {
        let mut indices = std::mem::take(&mut self.batch.tile_buffers.object_indices);
        indices.clear();
        objects.bvh.for_each_overlap(self.visible(), |index| indices.push(index));
        indices.sort_unstable();
        // Relative to the view's corner, positions fit an `f32` however far away they are.
        let origin = self.scope.origin.cast::<f64>();
        self.with_transform(Transform::from_translation(origin), |frame| {
            for object in indices.iter().map(|&index| &objects.objects[index]) {
                if let Some((sprite, fit)) = frame.resolve_tile(map, object.tile, now) {
                    if let Some(keys) = sort_keys {
                        let to_bottom = (1.0 - object.anchor[1]) * object.size[1];
                        keys.start_group(frame, object.position[1] + f64::from(to_bottom));
                    }
                    let position = (Vec2::from(object.position) - origin).cast();
                    let place = object.compute_layout(map, sprite.extent(), fit).to_place(position);
                    frame.sprite(sprite, place.tint(tint.faded(object.opacity)));
                }
            }
        });
        self.batch.tile_buffers.object_indices = indices;
    }
}
