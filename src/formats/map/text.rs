//! Draws a map's text objects.

use std::ops::RangeBounds;

use super::{Layer, LoadedMap, Map, Object, Shape, Text, TextAlign};
use crate::formats::image::multiply_unorm8;
use crate::math::{Bounds, Bvh, Vec2};
use crate::{Align, Color, Font, Frame, TextStyle, Transform};

/// A spatial index of the visible text objects of one layer.
#[derive(Clone, Debug)]
pub(super) struct TextIndex {
    object_indices: Vec<usize>,
    bvh: Bvh,
}

impl TextIndex {
    pub fn new(layer: &Layer, map: &Map) -> Self {
        let boxes = layer.objects().iter().enumerate().filter_map(|(index, object)| {
            let Shape::Text(text) = &object.shape else { return None };
            // No glyph is much larger than the font's size, so this bounds text that overflows its
            // box, at any rotation.
            let radius = Vec2::from(object.size).length()
                + 2.0 * f64::from(text.pixel_size) * (text.text.len() + 1) as f64;
            let position = Vec2::from(map.project(object.position));
            object
                .visible
                .then_some((index, Bounds { min: position - radius, max: position + radius }))
        });
        let (object_indices, boxes): (_, Vec<_>) = boxes.unzip();
        Self { object_indices, bvh: Bvh::new(boxes) }
    }
}

impl Frame<'_> {
    /// Draws the text objects of the [layers](Map::layers) whose indices are in `layers`.
    ///
    /// A map only names its fonts, so `get_font` supplies one for each object's family, weight and
    /// slant. Justified text is aligned left.
    ///
    /// ```no_run
    /// # use onedraw::{BitmapFont, Frame, formats::map::LoadedMap};
    /// # fn draw(world: &mut Frame<'_>, level: &LoadedMap, regular: &BitmapFont, bold: &BitmapFont) {
    /// world.map_text(level, .., |text| if text.bold { bold } else { regular });
    /// # }
    /// ```
    pub fn map_text<'f, F: Font + ?Sized + 'f>(
        &mut self,
        map: &LoadedMap,
        layers: impl RangeBounds<usize>,
        mut get_font: impl FnMut(&Text) -> &'f F,
    ) {
        let (map, scroll) = (&*map.state, self.get_map_scroll(map));
        for (index, state) in map.layers.iter().enumerate() {
            let TextIndex { object_indices, bvh } = &state.text;
            let is_selected = layers.contains(&index) && !object_indices.is_empty();
            let Some(style) =
                is_selected.then(|| map.get_layer_style(index, Some(scroll))).flatten()
            else {
                continue;
            };
            self.with_layer_style(style, |frame| {
                bvh.for_each_overlap(frame.visible(), |text_index| {
                    let object = &map.map.layers[index].objects()[object_indices[text_index]];
                    let Shape::Text(text) = &object.shape else { return };
                    let transform =
                        Transform::from_translation(map.map.project(object.position).into());
                    frame.with_transform(transform.rotate(object.rotation as f32), |frame| {
                        frame.draw_text_object(object, text, get_font(text), style.tint);
                    });
                });
            });
        }
    }

    fn draw_text_object(
        &mut self,
        object: &Object,
        text: &Text,
        font: &(impl Font + ?Sized),
        tint: Color,
    ) {
        let [color, tint] = [text.color, tint].map(<[u8; 4]>::from);
        let color = Color::from(std::array::from_fn::<_, 4, _>(|channel| {
            multiply_unorm8(color[channel], tint[channel])
        }));
        let (color, size, metrics) =
            (color.faded(object.opacity), text.pixel_size as f32, font.metrics());
        let [width, height] = object.size.map(|side| side as f32);
        let [(align, x_fraction), (_, y_fraction)] = text.align.map(|align| match align {
            TextAlign::Start | TextAlign::Justify => (Align::Left, 0.0),
            TextAlign::Center => (Align::Center, 0.5),
            TextAlign::End => (Align::Right, 1.0),
        });
        // Wrapped text is aligned within its width, and other text about its position.
        let x = if text.wrap { 0.0 } else { width * x_fraction };
        let create_style = |top: f32| {
            let style = TextStyle::at([x, top]).size(size).color(color).align(align);
            if text.wrap { style.wrap(width) } else { style }
        };
        let mut top = (height - create_style(0.0).measure(font, &text.text)[1]) * y_fraction;
        self.text(font, &text.text, create_style(top));

        let [ascent, line_height] =
            [metrics.ascent, metrics.line_height].map(|length| length * size / metrics.size);
        let rules = [(text.underline, ascent + 0.1 * size), (text.strikeout, ascent - 0.3 * size)];
        for paragraph in text.text.lines().filter(|_| text.underline || text.strikeout) {
            let [rule_width, paragraph_height] = create_style(0.0).measure(font, paragraph);
            for _ in
                0..((paragraph_height / line_height).round() as usize).clamp(1, paragraph.len() + 1)
            {
                for (_, offset) in rules.into_iter().filter(|(is_set, _)| *is_set) {
                    self.fill(
                        [
                            (width - rule_width) * x_fraction,
                            top + offset,
                            rule_width,
                            (size / 16.0).max(1.0),
                        ],
                        color,
                    );
                }
                top += line_height;
            }
        }
    }
}
