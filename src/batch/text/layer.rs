//! The layers of a text: its shadow, its outline and its fill.

use std::f32::consts::TAU;

use super::TextStyle;
use super::face::GlyphSource;
use super::quads::GlyphQuad;
use super::span::SpanFormat;
use crate::math::Vec2;
use crate::{Color, Paint, Place};

/// The most rings of copies that make the outline of a sprite.
const MAX_RING_COUNT: f32 = 4.0;

/// One pass over all the glyphs of a text.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    /// In the frame's units.
    pub offset: Vec2<f32>,
    /// In layout units.
    pub outline_width: f32,
    pub paint: Paint,
    pub is_fill: bool,
}

impl Layer {
    /// The layers of `style`, in paint order. `scale` converts layout units to the frame's.
    #[inline]
    pub fn list(style: &TextStyle, scale: f32) -> impl Iterator<Item = Self> {
        let fill = Self {
            offset: Vec2::splat(0.0),
            outline_width: 0.0,
            paint: style.paint,
            is_fill: true,
        };
        let outline = style.outline.filter(|(width, _)| *width > 0.0).map(|(width, paint)| Self {
            outline_width: width / scale,
            paint: fade_paint(paint, style.paint),
            is_fill: false,
            ..fill
        });
        let shadow = style.shadow.map(|(offset, paint)| Self {
            offset: offset.into(),
            paint: fade_paint(paint, style.paint),
            is_fill: false,
            ..outline.unwrap_or(fill)
        });
        shadow.into_iter().chain(outline).chain([fill])
    }

    /// The paint for a span, or `None` if this layer omits it.
    #[inline]
    pub fn get_paint(&self, format: &SpanFormat) -> Option<Paint> {
        match (format.paint, format.sprite) {
            (_, None) if !self.is_fill => Some(self.paint),
            (_, Some(_)) if !self.is_fill => None,
            (Some(paint), _) => Some(fade_paint(paint, self.paint)),
            (None, Some(_)) => Some(remove_hue(self.paint)),
            (None, None) => Some(self.paint),
        }
    }

    /// Whether a glyph is drawn as several copies, because it cannot be rasterised with an outline.
    #[inline]
    pub fn needs_copies(&self, source: GlyphSource) -> bool {
        self.outline_width > 0.0 && matches!(source, GlyphSource::Sprite(_))
    }

    /// Visits each draw that this layer needs for `quad`, on a line at `origin` and at `scale`.
    pub fn visit_draws(
        &self,
        (quad, source): (GlyphQuad, GlyphSource),
        (origin, scale): (Vec2<f32>, f32),
        paint: Paint,
        mut visit: impl FnMut(Place),
    ) {
        let paint = if quad.is_color && self.is_fill { remove_hue(paint) } else { paint };
        let mut visit_offset = |offset: Vec2<f32>| {
            visit(
                Place::at(origin + (quad.position + offset) * scale)
                    .size(quad.size * scale)
                    .paint(paint),
            );
        };
        if !self.needs_copies(source) {
            return visit_offset(Vec2::splat(0.0));
        }
        let texel_size = quad.size.y / quad.sprite.size()[1];
        let ring_count = (self.outline_width / texel_size - 0.01).ceil().clamp(1.0, MAX_RING_COUNT);
        let is_smooth = !quad.sprite.flags().is_empty();
        for ring in 1..=ring_count as u8 {
            let radius = self.outline_width * f32::from(ring) / ring_count;
            for step in 0..8_u8 {
                let direction = Vec2::<f32>::from_angle(f32::from(step) * TAU / 8.0);
                // Pixel art moves by whole texels, so its diagonal copies make square corners.
                visit_offset(
                    if is_smooth { direction } else { direction.map(f32::round) } * radius,
                );
            }
        }
    }
}

/// `paint` with its alpha multiplied by that of `text_paint`.
#[inline]
fn fade_paint(paint: Paint, text_paint: Paint) -> Paint {
    Paint { color: paint.color.faded(f32::from(text_paint.color.a) / 255.0), ..paint }
}

#[inline]
fn remove_hue(paint: Paint) -> Paint {
    Paint { color: Color { a: paint.color.a, ..Color::WHITE }, ..paint }
}
