//! Sorts a loaded map's tiles and objects by y together with other draws.

use std::time::Duration;

use super::LoadedMap;
use super::draw::LayerStyle;
use super::draw_data::LayerDrawData;
use crate::{Sorter, Transform};

impl Sorter<'_, '_> {
    /// Draws the visible tiles or tile objects of the map's layer at `layer_index` on the sort layer
    /// `layer`. They sort as in [`tile_layer`](Self::tile_layer) and
    /// [`tile_objects`](Self::tile_objects). Other kinds of layer draw nothing.
    ///
    /// ```no_run
    /// # use onedraw::{Frame, Place, Sprite, formats::map::LoadedMap};
    /// # fn draw(world: &mut Frame<'_>, level: &LoadedMap, trees: usize, hero: Sprite, feet: [f32; 2]) {
    /// # let now = std::time::Duration::ZERO;
    /// world.map_layers(level, ..trees, now);
    /// world.sorted(|sorter| {
    ///     sorter.map_layer(0, level, trees, now);
    ///     sorter.at(0, feet[1]).sprite(hero, Place::at(feet).anchor([0.5, 1.0]));
    /// });
    /// world.map_layers(level, trees + 1.., now);
    /// # }
    /// ```
    #[doc(alias = "y_sort")]
    pub fn map_layer(&mut self, layer: i32, map: &LoadedMap, layer_index: usize, now: Duration) {
        let (map, scroll) = (&*map.state, self.frame().get_map_scroll(map));
        let Some(map_layer) = map.map.layers.get(layer_index) else { return };
        let Some(style) = map.get_layer_style(layer_index, Some(scroll)) else { return };
        let scale = Transform { translation: Default::default(), ..style.transform };
        self.with_offset(layer, style.transform.translation, |frame, keys| {
            frame.with_layer_style(LayerStyle { transform: scale, ..style }, |frame| {
                if let Some(cells) = map_layer.tiles() {
                    frame.record_sorted_tile_layer(
                        map.get_tiles(map_layer),
                        cells,
                        style.tint,
                        now,
                        keys,
                    );
                } else if let LayerDrawData::Objects(objects) = &map.layers[layer_index].draw_data {
                    frame.record_tile_objects(&map.tiles, objects, style.tint, now, Some(keys));
                }
            });
        });
    }
}
