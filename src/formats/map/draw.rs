//! Draws a loaded map.

use std::ops::RangeBounds;
use std::time::Duration;

use super::draw_data::LayerDrawData;
use super::loaded::MapState;
use super::{ImageLayer, LayerKind, LoadedMap};
use crate::math::Vec2;
use crate::{Blend, Color, Frame, Rect, TileMap, Transform};

/// An offset in pixels that breaks ties as Tiled does: an edge through a pixel centre rounds left
/// or up here, and right or down there. Rotated tiles have no such ties and get no offset.
const TIE_BIAS: f64 = 1.0 / 64.0;

impl Frame<'_> {
    /// Draws a map as Tiled shows it: its background colour over the whole view, then its layers
    /// with their parallax, and with animated tiles as they are at time `now`.
    ///
    /// # Performance
    /// The cost depends on the visible cells and objects, not on the size of the map.
    pub fn map(&mut self, map: &LoadedMap, now: Duration) {
        if let Some(color) = map.map().background {
            self.fill_view(color);
        }
        self.map_layers(map, .., now);
    }

    /// Draws the [layers](super::Map::layers) whose indices are in `layers`, without the
    /// background, so that sprites can be drawn between layers.
    ///
    /// ```no_run
    /// # use onedraw::{Frame, Sprite, formats::map::LoadedMap};
    /// # fn draw(world: &mut Frame<'_>, level: &LoadedMap, hero: Sprite, now: std::time::Duration) {
    /// let front = level.map().layer_index("foreground").unwrap_or(usize::MAX);
    /// world.map_layers(level, ..front, now);
    /// world.sprite(hero, [40.0, 80.0]);
    /// world.map_layers(level, front.., now);
    /// # }
    /// ```
    pub fn map_layers(&mut self, map: &LoadedMap, layers: impl RangeBounds<usize>, now: Duration) {
        let (map, scroll) = (&*map.state, self.get_map_scroll(map));
        let indices = (0..map.layers.len()).filter(|index| layers.contains(index));
        self.draw_layers(map, indices, Some(scroll), now);
    }

    /// Draws a map as its editor exports it: without parallax, and with the top left of its
    /// [bounds](super::Map::picture_bounds) at the origin. A Tiled map has no background, and an
    /// LDtk level has its own and is clipped to its rectangle.
    #[doc(alias = "rasterize_map")]
    pub fn map_picture(&mut self, map: &LoadedMap, now: Duration) {
        let map = &*map.state;
        if map.map.pixel_size.is_some() {
            return self.draw_bounded_map(map, None, now);
        }
        let corner = map.map.picture_bounds().origin.map(|edge| -edge);
        for index in 0..map.layers.len() {
            let bias = if map.layers[index].has_rotated_tiles { 0.0 } else { TIE_BIAS };
            let transform = Transform::from_translation(corner.map(|edge| edge + bias).into());
            self.with_transform(transform, |frame| {
                frame.draw_layers(map, std::iter::once(index), None, now)
            });
        }
    }

    /// Draws a map that has others beside it. An LDtk level fills its rectangle and is clipped to it.
    pub(super) fn draw_bounded_map(
        &mut self,
        map: &MapState,
        scroll: Option<Vec2<f64>>,
        now: Duration,
    ) {
        let indices = 0..map.layers.len();
        let Some([width, height]) = map.map.pixel_size else {
            return self.draw_layers(map, indices, scroll, now);
        };
        let rect = Rect::from([0.0, 0.0, width as f32, height as f32]);
        self.with_clip(rect, |frame| {
            if let Some(color) = map.map.background {
                frame.fill(rect, color);
            }
            frame.draw_layers(map, indices, scroll, now);
        });
    }

    /// The offset of the view's centre from the map's parallax origin.
    pub(super) fn get_map_scroll(&self, map: &LoadedMap) -> Vec2<f64> {
        let origin = map.map().parallax_origin;
        Vec2::from(self.view_center().unwrap_or(origin)) - Vec2::from(origin)
    }

    /// Calls `draw` with the transform and the blend mode of `style`.
    pub(super) fn with_layer_style(&mut self, style: LayerStyle, draw: impl FnOnce(&mut Self)) {
        self.with_transform(style.transform, |frame| match style.blend {
            Blend::Normal => draw(frame),
            blend => frame.with_blend(blend, draw),
        });
    }

    /// With no `scroll` there is no parallax.
    fn draw_layers(
        &mut self,
        map: &MapState,
        indices: impl Iterator<Item = usize>,
        scroll: Option<Vec2<f64>>,
        now: Duration,
    ) {
        let layers = indices.filter_map(|index| {
            let (layer, data) = (&map.map.layers[index], &map.layers[index].draw_data);
            let has_content = layer.tiles().is_some() || !matches!(data, LayerDrawData::None);
            Some((map.get_layer_style(index, scroll).filter(|_| has_content)?, layer, data))
        });
        let mut layers = layers.peekable();
        while let Some((style, layer, data)) = layers.next() {
            self.with_layer_style(style, |frame| match (&layer.kind, data) {
                (LayerKind::Tiles(cells), _) => {
                    // Consecutive tile layers of equal style and grid can be baked together.
                    let above = std::iter::from_fn(|| {
                        let next = layers.next_if(|(next_style, next, _)| {
                            (*next_style, next.grid) == (style, layer.grid)
                                && next.tiles().is_some()
                        });
                        next?.1.tiles()
                    });
                    let stack = std::iter::once(cells).chain(above);
                    frame.record_tile_layers(map.get_tiles(layer), stack, style.tint, now);
                }
                (_, LayerDrawData::Objects(objects)) => {
                    frame.tile_objects(&map.tiles, objects, style.tint, now)
                }
                (LayerKind::Image(layer), LayerDrawData::Image(image)) => {
                    frame.draw_image_layer(layer, image, style.tint)
                }
                _ => {}
            });
        }
    }

    fn draw_image_layer(&mut self, layer: &ImageLayer, image: &TileMap, tint: Color) {
        let draw = |frame: &mut Self| {
            frame.record_tile_layer(image, &image.layers[0], tint, Duration::ZERO)
        };
        if let Some(rect) = layer.get_resampled_rect() {
            return self.with_transform(Transform::at([rect.x, rect.y]), draw);
        }
        let Some(clip) = layer.clip else { return draw(self) };
        let [x, y] = layer.scale;
        let scale = Transform::from_columns([[x, 0.0], [0.0, y], [0.0; 2]]);
        self.with_clip(clip, |frame| frame.with_transform(scale, draw));
    }
}

/// How a layer is drawn in one frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LayerStyle {
    pub transform: Transform,
    pub tint: Color,
    pub blend: Blend,
}

impl MapState {
    /// Returns `None` if the layer at `index` is invisible.
    pub(super) fn get_layer_style(
        &self,
        index: usize,
        scroll: Option<Vec2<f64>>,
    ) -> Option<LayerStyle> {
        let layer = &self.map.layers[index];
        let placement = self.map.placement_of(layer);
        let is_from_tiled = self.map.pixel_size.is_none();
        let tint = placement.tint.faded(if is_from_tiled {
            quantize_opacity(placement.opacity)
        } else {
            placement.opacity
        });
        let (scale, scroll) =
            scroll.map_or((1.0, Vec2::splat(0.0)), |scroll| (layer.parallax_scale, scroll));
        let parallax_shift = scroll * (Vec2::splat(1.0) - Vec2::from(placement.parallax))
            + Vec2::from(self.map.parallax_origin) * (1.0 - scale);
        let translation = Vec2::from(placement.offset) * scale + parallax_shift;
        let transform = Transform::from_columns([[scale, 0.0], [0.0, scale], translation.into()]);
        (placement.visible && tint.a > 0).then_some(LayerStyle {
            transform,
            tint,
            blend: layer.blend,
        })
    }
}

/// Reproduces Qt's two truncations of opacity, whose error accumulates where translucent tiles
/// overlap.
fn quantize_opacity(opacity: f32) -> f32 {
    ((opacity * 256.0).floor() - 1.0).max(0.0) / 255.0
}
