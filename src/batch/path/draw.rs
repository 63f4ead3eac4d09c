//! The drawing calls for polygons, polylines, arcs and paths.

use std::f64::consts::TAU;
use std::ops::Range;

use super::segment::{to_closed_segments, to_line_segments};
use super::{Arc, FillRule, Path, PathStyle, Segment, Stroke};
use crate::batch::shapes::ColoredPoint;
use crate::batch::{Blend, Color, Frame, Paint, Transform};
use crate::math::Vec2;

const NON_ZERO_FILL: PathStyle<'_> = PathStyle::Fill(FillRule::NonZero);

/// These are anti-aliased, and each call blends a pixel at most once, however its contours overlap.
/// Fills that share a corner are taken to abut, and show no seam.
impl Frame<'_> {
    /// Fills a path by its [`FillRule`].
    pub fn fill_path(&mut self, path: &Path, paint: impl Into<Paint>) {
        self.draw_segments(path.segments(), PathStyle::Fill(path.fill_rule()), paint.into());
    }

    /// Draws a line along each contour of a path.
    pub fn stroke_path(&mut self, path: &Path, stroke: Stroke<'_>, paint: impl Into<Paint>) {
        self.draw_segments(path.segments(), PathStyle::Stroke(stroke), paint.into());
    }

    /// Fills a polygon, which may be concave and in either winding order. Where it intersects itself,
    /// [`FillRule::NonZero`] applies.
    pub fn polygon<P: Copy + Into<[f32; 2]>>(&mut self, points: &[P], paint: impl Into<Paint>) {
        let segments = to_line_segments(points.iter().copied(), true);
        self.draw_segments(segments, NON_ZERO_FILL, paint.into());
    }

    /// Fills a convex polygon with a colour for each point, interpolated over a triangle fan.
    pub fn shaded_polygon<P: Copy + Into<[f32; 2]>>(&mut self, points: &[(P, Color)]) {
        let segments = to_line_segments(points.iter().map(|point| point.0), true);
        let Some(path) = self.bin_visible_path(segments, NON_ZERO_FILL, Transform::IDENTITY) else {
            return;
        };
        let alpha_sum: usize = points.iter().map(|(_, color)| usize::from(color.a)).sum();
        self.record_detecting_seams(Some((alpha_sum / points.len()) as u8), |frame| {
            frame.with_path_mask(&path, |frame| {
                let scope = frame.scope;
                let vertices = points.iter().map(|&(point, color)| (scope.to_local(point), color));
                frame.push_fan(vertices.clone());
                frame.push_fringe(vertices);
            })
        });
    }

    /// Draws lines from each point to the next, with butt caps and miter joins. Corners sharper than
    /// 29 degrees are bevelled.
    pub fn polyline<P: Copy + Into<[f32; 2]>>(
        &mut self,
        points: &[P],
        thickness: f32,
        paint: impl Into<Paint>,
    ) {
        self.stroke_polyline(points, Stroke::new(thickness), paint);
    }

    /// Draws a closed [`polyline`](Self::polyline), centred on the polygon's edges.
    pub fn polygon_outline<P: Copy + Into<[f32; 2]>>(
        &mut self,
        points: &[P],
        thickness: f32,
        paint: impl Into<Paint>,
    ) {
        self.stroke_polygon(points, Stroke::new(thickness), paint);
    }

    /// Draws lines from each point to the next, with the caps, joins and dashes of `stroke`.
    #[doc(alias = "dashed_line")]
    pub fn stroke_polyline<P: Copy + Into<[f32; 2]>>(
        &mut self,
        points: &[P],
        stroke: Stroke<'_>,
        paint: impl Into<Paint>,
    ) {
        let segments = to_line_segments(points.iter().copied(), false);
        self.draw_segments(segments, PathStyle::Stroke(stroke), paint.into());
    }

    /// Draws a closed [`stroke_polyline`](Self::stroke_polyline).
    pub fn stroke_polygon<P: Copy + Into<[f32; 2]>>(
        &mut self,
        points: &[P],
        stroke: Stroke<'_>,
        paint: impl Into<Paint>,
    ) {
        let segments = to_line_segments(points.iter().copied(), true);
        self.draw_segments(segments, PathStyle::Stroke(stroke), paint.into());
    }

    /// Draws a line along a circular arc. `angles` are radians clockwise from the x axis. The arc
    /// runs anticlockwise if they descend, and a full turn is a closed circle.
    pub fn arc(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        angles: Range<f32>,
        stroke: Stroke<'_>,
        paint: impl Into<Paint>,
    ) {
        let arc = Arc::from_angles(center.into(), radius, angles);
        let close = (arc.sweep.abs() == TAU).then_some(Segment::Close);
        let segments = [Segment::Arc(arc)].into_iter().chain(close);
        self.draw_segments(segments, PathStyle::Stroke(stroke), paint.into());
    }

    /// Fills the sector of a circle between two angles, which are as for [`arc`](Self::arc).
    #[doc(alias = "pie")]
    pub fn sector(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        angles: Range<f32>,
        paint: impl Into<Paint>,
    ) {
        let arc = Arc::from_angles(center.into(), radius, angles);
        let apex = Arc::circular(arc.center, 0.0, 0.0, 0.0);
        self.draw_segments(to_closed_segments([apex, arc]), NON_ZERO_FILL, paint.into());
    }

    fn draw_segments(
        &mut self,
        segments: impl Iterator<Item = Segment>,
        style: PathStyle<'_>,
        paint: Paint,
    ) {
        self.record_path(segments, style, Transform::IDENTITY, paint);
    }

    /// Records a triangle fan, two triangles per quad.
    fn push_fan(&mut self, mut vertices: impl Iterator<Item = ColoredPoint>) {
        let (Some(hub), Some(mut previous)) = (vertices.next(), vertices.next()) else { return };
        while let Some(middle) = vertices.next() {
            let end = vertices.next().unwrap_or(middle);
            self.push_shape_quad([end, hub, previous, middle], Blend::Normal);
            previous = end;
        }
    }

    /// Extends the colours of a convex polygon by a pixel beyond its edges, for its mask to cut.
    fn push_fringe(&mut self, vertices: impl Iterator<Item = ColoredPoint> + Clone) {
        let edges = (vertices.clone().zip(vertices.cycle().skip(1)))
            .filter(|((from, _), (to, _))| from != to);
        let double_area: f64 = edges.clone().map(|((from, _), (to, _))| from.perp().dot(to)).sum();
        let to_normal = |(from, to): (ColoredPoint, ColoredPoint)| {
            (from.0 - to.0).perp() * (double_area.signum() / (to.0 - from.0).length())
        };
        let Some(mut previous_normal) = edges.clone().last().map(to_normal) else { return };
        for (from, to) in edges {
            let normal = to_normal((from, to));
            let offset = |(point, color): ColoredPoint, normal: Vec2<f64>| {
                let pixel_size = self.compute_pixel_size(point + self.scope.origin.cast::<f64>());
                (point + normal * pixel_size, color)
            };
            let (corner, start, end) =
                (offset(from, previous_normal), offset(from, normal), offset(to, normal));
            self.push_shape_quad([from, corner, start, start], Blend::Normal);
            self.push_shape_quad([from, start, end, to], Blend::Normal);
            previous_normal = normal;
        }
    }
}
