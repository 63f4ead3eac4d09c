//! The public shape type.

use crate::Rect;
use crate::math::Vec2;

/// A circle, ellipse, rounded rectangle or capsule, to [draw](crate::Frame::shape) as one quad or to
/// use as a [`Mask`](crate::Mask). It may be rotated, outlined and blurred.
///
/// One without area draws nothing, and one with a NaN or an infinity in it is rejected.
///
/// ```
/// # use onedraw::Shape;
/// let panel = Shape::rounded_rect([40.0, 40.0, 200.0, 120.0], 12.0);
/// let (border, shadow) = (panel.outline(2.0), panel.offset([0.0, 6.0]).blur(10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Shape {
    pub(super) primitive: Primitive,
    pub(super) rotation: f32,
    pub(super) thickness: Option<f32>,
    pub(super) blur: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Primitive {
    Circle { center: Vec2<f32>, radius: f32 },
    Ellipse { center: Vec2<f32>, radii: Vec2<f32> },
    RoundedRect { rect: Rect, radius: f32 },
    Line { from: Vec2<f32>, to: Vec2<f32>, thickness: f32, has_round_caps: bool },
}

impl Shape {
    /// A circle.
    #[inline]
    pub fn circle(center: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Primitive::Circle { center: center.into().into(), radius })
    }

    /// An ellipse with a horizontal and a vertical radius.
    #[inline]
    pub fn ellipse(center: impl Into<[f32; 2]>, radii: impl Into<[f32; 2]>) -> Self {
        Self::new(Primitive::Ellipse { center: center.into().into(), radii: radii.into().into() })
    }

    /// A rectangle whose corners have `radius`, which is limited to half of the shorter side.
    #[inline]
    pub fn rounded_rect(rect: impl Into<Rect>, radius: f32) -> Self {
        Self::new(Primitive::RoundedRect { rect: rect.into(), radius })
    }

    /// All that is within `radius` of the line between two points.
    #[inline]
    pub fn capsule(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Self {
        let (from, to) = (from.into().into(), to.into().into());
        Self::new(Primitive::Line { from, to, thickness: 2.0 * radius, has_round_caps: true })
    }

    /// Moves it by `offset`.
    #[inline]
    pub fn offset(mut self, offset: impl Into<[f32; 2]>) -> Self {
        let offset = Vec2::from(offset.into());
        match &mut self.primitive {
            Primitive::Circle { center, .. } | Primitive::Ellipse { center, .. } => {
                *center += offset
            }
            Primitive::RoundedRect { rect, .. } => {
                (rect.x, rect.y) = (rect.x + offset.x, rect.y + offset.y);
            }
            Primitive::Line { from, to, .. } => (*from, *to) = (*from + offset, *to + offset),
        }
        self
    }

    /// Rotates it clockwise about its centre, in radians.
    #[inline]
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Keeps only a border, on the inside of its edge.
    #[inline]
    #[doc(alias = "stroke")]
    pub const fn outline(self, thickness: f32) -> Self {
        Self { thickness: Some(thickness), ..self }
    }

    /// Fades its edge from `radius` inside it to `radius` outside, for a shadow, a glow or a soft
    /// mask.
    #[inline]
    #[doc(alias = "feather", alias = "shadow")]
    pub const fn blur(self, radius: f32) -> Self {
        Self { blur: radius, ..self }
    }

    #[inline]
    pub(super) const fn new(primitive: Primitive) -> Self {
        Self { primitive, rotation: 0.0, thickness: None, blur: 0.0 }
    }
}
