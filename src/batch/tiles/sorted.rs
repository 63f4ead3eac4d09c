//! Tiles and tile objects that are sorted by y together with other draws.

use std::time::Duration;

use super::{TileLayer, TileMap, TileObjects};
use crate::batch::sort::SortKeys;
use crate::math::Vec2;
use crate::{Color, Frame, Sorter, Transform};

impl Sorter<'_, '_> {
    /// Draws the tiles of `cells` that are in view on the sort layer `layer`, each sorted by the y of
    /// its cell: the bottom edge on an orthogonal grid, and the centre on any other. That y includes
    /// the offset and parallax of `cells`.
    ///
    /// ```
    /// # use onedraw::{Frame, Place, Sprite, TileMap};
    /// # fn draw(world: &mut Frame<'_>, map: &TileMap, hero: Sprite, feet: [f32; 2]) {
    /// # let now = std::time::Duration::ZERO;
    /// world.tile_layer(map, &map.layers[0], now);
    /// world.sorted(|sorter| {
    ///     sorter.tile_layer(0, map, &map.layers[1], now);
    ///     sorter.at(0, feet[1]).sprite(hero, Place::at(feet).anchor([0.5, 1.0]));
    /// });
    /// # }
    /// ```
    #[doc(alias = "y_sort")]
    pub fn tile_layer(&mut self, layer: i32, map: &TileMap, cells: &TileLayer, now: Duration) {
        if cells.visible {
            let offset = Vec2::from(cells.offset) + self.frame().parallax_shift(cells.parallax);
            self.with_offset(layer, offset, |frame, keys| {
                frame.record_sorted_tile_layer(map, cells, cells.tint, now, keys);
            });
        }
    }

    /// Draws the `objects` that are in view on the sort layer `layer`, each sorted by the y of its
    /// bottom edge before rotation.
    pub fn tile_objects(
        &mut self,
        layer: i32,
        map: &TileMap,
        objects: &TileObjects,
        tint: Color,
        now: Duration,
    ) {
        self.with_offset(layer, Vec2::splat(0.0), |frame, keys| {
            frame.record_tile_objects(map, objects, tint, now, Some(keys));
        });
    }

    /// Runs `draw` in coordinates that are translated by `offset`. It must start a group with the
    /// keys that it is given before it records anything.
    pub(crate) fn with_offset(
        &mut self,
        layer: i32,
        offset: Vec2<f64>,
        draw: impl FnOnce(&mut Frame<'_>, SortKeys),
    ) {
        let keys = self.create_keys(layer, offset.y);
        self.frame().with_transform(Transform::from_translation(offset), |frame| draw(frame, keys));
    }
}

impl Frame<'_> {
    /// Records a layer in the current coordinates, ignoring its own offset, parallax and tint.
    pub(crate) fn record_sorted_tile_layer(
        &mut self,
        map: &TileMap,
        layer: &TileLayer,
        tint: Color,
        now: Duration,
        keys: SortKeys,
    ) {
        self.with_blend(layer.blend, |frame| {
            frame.record_lattice(map, layer, tint, now, Some(keys))
        });
    }

    /// How far [`with_parallax`](Self::with_parallax) moves what is drawn, in the current
    /// coordinates.
    fn parallax_shift(&mut self, factors: [f32; 2]) -> Vec2<f64> {
        let outer = self.to_canvas();
        let shift =
            self.with_parallax(factors, |frame| frame.to_canvas()).translation - outer.translation;
        outer.inverse().map_or(Vec2::splat(0.0), |inverse| inverse.apply_to_vector(shift))
    }
}
