//! Hard-edged rectangles, gradients and quadrilaterals.

use crate::Region;
use crate::batch::sprites::to_source;
use crate::batch::vertex_quad::Vertex;
use crate::batch::{Blend, Color, Frame, Paint, Place, Rect};
use crate::math::Vec2;

/// Two colours, interpolated linearly across a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gradient {
    /// From the top edge to the bottom.
    Vertical(Color, Color),
    /// From the left edge to the right.
    Horizontal(Color, Color),
}

/// A position relative to the scope's origin, and its colour.
pub(in crate::batch) type ColoredPoint = (Vec2<f64>, Color);

/// These have hard edges, as sprites do, so rectangles that abut show no seam at any scale.
impl Frame<'_> {
    /// Fills a rectangle.
    #[inline]
    #[doc(alias = "fill_rect", alias = "draw_rectangle")]
    pub fn fill(&mut self, rect: impl Into<Rect>, paint: impl Into<Paint>) {
        self.sprite(self.atlas.white_sprite(), Place::from(rect.into()).paint(paint.into()));
    }

    /// Draws a rectangle's border, on the inside of its edges.
    #[doc(alias = "stroke_rect")]
    pub fn outline(&mut self, rect: impl Into<Rect>, thickness: f32, paint: impl Into<Paint>) {
        let (rect, white) = (rect.into(), self.atlas.white_sprite());
        if !(self.validate_finite("rectangle", rect.to_array())
            && self.validate_finite("thickness", [thickness]))
        {
            return;
        }
        let place = Place::from(rect).paint(paint.into());
        let whole = place.to_fast_path_quad(to_source(white), white.extent(), self.scope.origin);
        for (cell, quad) in crate::batch::nine_slice::slice_quad(whole, [thickness.max(0.0); 4]) {
            if cell != Vec2::splat(1) && !self.batch.try_push(&self.scope, quad) {
                self.push_part(white, Region::whole([1, 1]), quad, 0);
            }
        }
    }

    /// Fills a rectangle with a gradient.
    pub fn gradient(&mut self, rect: impl Into<Rect>, gradient: Gradient) {
        let rect = rect.into();
        let colors = match gradient {
            Gradient::Vertical(top, bottom) => [top, top, bottom, bottom],
            Gradient::Horizontal(left, right) => [left, right, right, left],
        };
        let corners = rect.corners();
        if self.validate_finite("rectangle", corners.into_iter().flatten()) {
            let vertex = |index: usize| (self.scope.to_local(corners[index]), colors[index]);
            self.push_shape_quad(std::array::from_fn(vertex), Blend::Normal);
        }
    }

    #[inline]
    pub(in crate::batch) fn push_shape_quad(&mut self, corners: [ColoredPoint; 4], blend: Blend) {
        let texel = Vec2::splat(0.5);
        let vertices =
            corners.map(|(position, color)| Vertex { position, texel, color: color.to_rgba8() });
        self.push_vertex_quad(vertices, blend.to_mode(), None);
    }

    #[inline]
    pub(in crate::batch) fn push_solid_quad(&mut self, corners: [Vec2<f64>; 4], paint: Paint) {
        self.push_shape_quad(corners.map(|corner| (corner, paint.color)), paint.blend);
    }
}
