//! Recording shapes that are one quad each.
//!
//! The *fast path* turns a filled circle, rounded rectangle or line into one instance with no aux
//! data. The *slow path* handles the other shapes, invalid input and the guard band.

use super::ShapeGeometry;
use super::shape::{Primitive, Shape};
use crate::Region;
use crate::batch::path::{FillRule, PathStyle};
use crate::batch::sprites::to_source;
use crate::batch::suspend::SavedScope;
use crate::batch::{Frame, Paint, Rect};
use crate::encoding::{
    FlipFlags, QuadInstance, QuadKind, ShaderFeatures, ShapeSource, SourceRect, SourceRef, Style,
};
use crate::math::Vec2;

/// The shader squares a line's length, which must not underflow.
const MIN_LINE_LENGTH: f32 = 1e-15;
const CENTERED: Style = Style::DEFAULT.with_anchor(Vec2::splat(1));

/// These are anti-aliased at any zoom. A part that is thinner than a pixel fades, and does not break
/// up.
pub(crate) struct SavedAntialiasing {
    was_aliased: bool,
}

impl SavedScope for SavedAntialiasing {
    #[inline]
    fn restore(&self, frame: &mut Frame<'_>) {
        frame.batch.is_aliased = self.was_aliased;
    }
}

impl Frame<'_> {
    /// Draws a shape.
    ///
    /// # Performance
    /// It uploads 32 bytes. An ellipse, a rotation, an outline or a blur adds 48.
    #[inline(always)]
    pub fn shape(&mut self, shape: Shape, paint: impl Into<Paint>) {
        let paint = paint.into();
        if !self.try_push_shape(shape, paint) {
            // On a copy, so that the compiler can keep `self` in registers through a caller's loop.
            Frame { batch: self.batch, atlas: self.atlas, ..*self }
                .record_slow_path_shape(shape, paint);
        }
    }

    /// Fills a circle.
    #[inline(always)]
    pub fn circle(&mut self, center: impl Into<[f32; 2]>, radius: f32, paint: impl Into<Paint>) {
        self.shape(Shape::circle(center, radius), paint);
    }

    /// Draws a circle's border, on the inside of its radius.
    #[inline]
    #[doc(alias = "ring")]
    pub fn circle_outline(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        thickness: f32,
        paint: impl Into<Paint>,
    ) {
        self.shape(Shape::circle(center, radius).outline(thickness), paint);
    }

    /// Fills an ellipse with a horizontal and a vertical radius.
    #[inline]
    pub fn ellipse(
        &mut self,
        center: impl Into<[f32; 2]>,
        radii: impl Into<[f32; 2]>,
        paint: impl Into<Paint>,
    ) {
        self.shape(Shape::ellipse(center, radii), paint);
    }

    /// Fills a rectangle whose corners have `radius`, which is limited to half of the shorter side.
    /// With a radius of 0 it is an anti-aliased [`fill`](Self::fill).
    #[inline(always)]
    pub fn rounded_rect(&mut self, rect: impl Into<Rect>, radius: f32, paint: impl Into<Paint>) {
        self.shape(Shape::rounded_rect(rect, radius), paint);
    }

    /// Fills all that is within `radius` of the line between two points.
    #[inline(always)]
    pub fn capsule(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        radius: f32,
        paint: impl Into<Paint>,
    ) {
        self.shape(Shape::capsule(from, to, radius), paint);
    }

    /// Draws a straight line with butt caps: it ends square at the two points.
    #[inline(always)]
    pub fn line(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        thickness: f32,
        paint: impl Into<Paint>,
    ) {
        let (from, to) = (from.into().into(), to.into().into());
        self.shape(
            Shape::new(Primitive::Line { from, to, thickness, has_round_caps: false }),
            paint,
        );
    }

    /// Switches the anti-aliasing of the shapes, paths and masks that `draw` records. It is on by
    /// default. Without it a pixel is covered if its centre is, as pixel art needs, and a line is at
    /// least one pixel thick. A [blur](Shape::blur) still applies.
    #[doc(alias = "smoothing")]
    pub fn with_antialiasing<R>(&mut self, is_on: bool, draw: impl FnOnce(&mut Self) -> R) -> R {
        let saved = self.enter_antialiasing(is_on);
        self.draw_and_restore(saved, draw)
    }

    #[inline]
    pub(crate) fn enter_antialiasing(&mut self, is_on: bool) -> SavedAntialiasing {
        SavedAntialiasing { was_aliased: std::mem::replace(&mut self.batch.is_aliased, !is_on) }
    }

    /// Records `shape` or counts it as culled. Returns `false`, having done neither, if it needs the
    /// slow path.
    #[inline(always)]
    fn try_push_shape(&mut self, shape: Shape, paint: Paint) -> bool {
        if shape.rotation != 0.0 || shape.thickness.is_some() || shape.blur != 0.0 {
            return false;
        }
        let mut flags = FlipFlags::empty();
        flags.set(FlipFlags::SHAPE_IS_ALIASED, self.batch.is_aliased);
        // The last is what the shape extends beyond `size`, or `None` if it may have no area.
        let (kind, style, position, size, parameter, overhang) = match shape.primitive {
            Primitive::Circle { center, radius } => {
                let (size, overhang) = (Vec2::splat(2.0 * radius), (radius > 0.0).then_some(0.0));
                (QuadKind::ROUNDED_RECT, CENTERED, center, size, radius, overhang)
            }
            Primitive::RoundedRect { rect, radius } => {
                let overhang =
                    ((rect.width > 0.0) & (rect.height > 0.0) & (radius >= 0.0)).then_some(0.0);
                let (position, size) = (rect.position().into(), rect.size().into());
                (QuadKind::ROUNDED_RECT, Style::DEFAULT, position, size, radius, overhang)
            }
            Primitive::Line { from, to, thickness, has_round_caps } => {
                flags.set(FlipFlags::LINE_HAS_ROUND_CAPS, has_round_caps);
                let size = to - from;
                let has_area = (thickness > 0.0) & (size.x.abs() + size.y.abs() > MIN_LINE_LENGTH);
                (
                    QuadKind::LINE,
                    Style::DEFAULT,
                    from,
                    size,
                    thickness,
                    has_area.then_some(thickness),
                )
            }
            Primitive::Ellipse { .. } => return false,
        };
        let Some(overhang) = overhang else { return false };
        let quad = QuadInstance {
            position: (position - self.scope.origin).into(),
            size: size.into(),
            rotation: parameter,
            tint: paint.color.to_rgba8(),
            source: to_source(self.atlas.white_sprite()).with_kind(kind).with_unsmoothed(true),
            style: style.with_flip(flags).with_blend(paint.blend.to_mode()),
        };
        let extent = match kind {
            QuadKind::LINE => QuadInstance { size: [quad.bounding_radius(), overhang], ..quad },
            _ => quad,
        };
        if !self.scope.is_within_guard_band(&extent) {
            return false;
        }
        if self.scope.may_be_visible(&extent) {
            self.batch.features |= ShaderFeatures::SHAPES;
            self.batch.push(&self.scope, quad);
            return true;
        }
        let is_culled = (quad.position[0] + quad.position[1]).is_finite();
        self.batch.culled_count += usize::from(is_culled);
        is_culled
    }

    #[inline(never)]
    fn record_slow_path_shape(&mut self, shape: Shape, paint: Paint) {
        let geometry = match ShapeGeometry::new(shape) {
            Ok(Some(geometry)) => geometry,
            Ok(None) => return,
            Err(reason) => return self.reject(reason),
        };
        let (to_local, white) = (geometry.centered_to_local(), self.atlas.white_sprite());
        let direction = to_local.x_axis;
        let quad = QuadInstance {
            position: (to_local.translation - self.scope.origin.cast::<f64>()).cast().into(),
            size: geometry.outer_bounds().size().cast().into(),
            rotation: if direction.x == 1.0 { direction.y } else { direction.y.atan2(direction.x) }
                as f32,
            tint: paint.color.to_rgba8(),
            source: to_source(white),
            style: CENTERED.with_blend(paint.blend.to_mode()),
        };
        if !self.scope.is_within_guard_band(&quad) {
            self.record_huge_shape(shape, geometry, paint);
        } else if self.scope.may_be_visible(&quad) {
            let batch = &mut *self.batch;
            let aux_index = batch.aux_data.push(ShapeSource {
                rect: SourceRect::new(white.slot(), Region::whole([1, 1]), 0),
                shape: geometry.to_data(1.0, batch.is_aliased),
            });
            let source = SourceRef::from_aux(aux_index).with_kind(QuadKind::STYLED_SHAPE);
            batch.features |= geometry.shader_features()
                | ShaderFeatures::SHAPES
                | ShaderFeatures::STYLED_SHAPES
                | ShaderFeatures::SOURCE_RECTS;
            batch.push(&self.scope, QuadInstance { source: source.with_unsmoothed(true), ..quad });
        } else {
            self.batch.culled_count += 1;
        }
    }

    /// Beyond the guard band, `f32` cannot resolve the edge, so it becomes a path. A blurred edge
    /// needs no such precision, and masks a clipped quad.
    #[cold]
    fn record_huge_shape(&mut self, shape: Shape, geometry: ShapeGeometry, paint: Paint) {
        if !geometry.is_blurred() {
            let style = PathStyle::Fill(FillRule::NonZero);
            return self.record_path(geometry.to_segments(), style, geometry.to_local, paint);
        }
        self.with_mask(shape, |frame| {
            let corners = frame.scope.visible_bounds().corners();
            if corners.iter().all(|corner| corner.is_finite()) {
                frame.push_solid_quad(corners, paint);
            }
        });
    }
}
