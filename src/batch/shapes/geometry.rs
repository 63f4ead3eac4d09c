//! A validated shape in `f64`, from which the slow path and masks derive their data.

use super::shape::{Primitive, Shape};
use crate::batch::Transform;
use crate::batch::path::{Arc, Segment, to_closed_segments};
use crate::encoding::{CoverageFlags, ShaderFeatures, ShapeData};
use crate::math::{Bounds, Vec2};
use crate::{Error, Result};

/// A rounded rectangle or an ellipse that is axis-aligned in coordinates of its own.
#[derive(Clone, Copy)]
pub(crate) struct ShapeGeometry {
    /// A rotation and a translation, to the caller's coordinates.
    pub to_local: Transform,
    /// By its corners, which keeps a visible edge precise when the opposite one is far away.
    bounds: Bounds,
    /// Of the corners, or `None` for an ellipse.
    radius: Option<f64>,
    /// Of the outline, or 0 for a fill.
    thickness: f64,
    blur: f64,
}

impl ShapeGeometry {
    /// Returns `None` if `shape` has no area.
    pub fn new(shape: Shape) -> Result<Option<Self>> {
        let Shape { primitive, rotation, thickness, blur } = shape;
        let (mut to_local, bounds, radius) = resolve_primitive(primitive);
        for (parameter, is_finite) in [
            ("position or size", bounds.size().is_finite() && to_local.is_finite()),
            ("radius", radius.is_none_or(f64::is_finite)),
            ("thickness", thickness.is_none_or(f32::is_finite)),
            ("rotation", rotation.is_finite()),
            ("blur", blur.is_finite()),
        ] {
            if !is_finite {
                return Err(Error::NotFinite { parameter });
            }
        }
        if bounds.is_empty() || thickness.is_some_and(|thickness| thickness <= 0.0) {
            return Ok(None);
        }
        if rotation != 0.0 {
            let center = bounds.center();
            to_local = to_local.pre_translate(center).rotate(rotation).pre_translate(-center);
        }
        let min_half_size = bounds.size().x.min(bounds.size().y) / 2.0;
        Ok(Some(Self {
            to_local,
            bounds,
            radius: radius.map(|radius| radius.clamp(0.0, min_half_size)),
            thickness: thickness
                .map(f64::from)
                .filter(|&value| value < min_half_size)
                .unwrap_or(0.0),
            blur: f64::from(blur).max(0.0),
        }))
    }

    pub fn is_blurred(&self) -> bool {
        self.blur > 0.0
    }

    /// What its coverage needs beyond the filled rounded rectangle's function.
    pub fn shader_features(&self) -> ShaderFeatures {
        match self.radius {
            None => ShaderFeatures::STYLED_SHAPES | ShaderFeatures::ELLIPSES,
            Some(_) if self.thickness > 0.0 || self.is_blurred() => ShaderFeatures::STYLED_SHAPES,
            Some(_) => ShaderFeatures::empty(),
        }
    }

    /// Its bounds with the blur, in its own coordinates.
    pub fn outer_bounds(&self) -> Bounds {
        self.bounds.expand(self.blur)
    }

    /// From coordinates that are centred on it to the caller's.
    pub fn centered_to_local(&self) -> Transform {
        self.to_local.pre_translate(self.bounds.center())
    }

    /// Its description in centred coordinates that are multiplied by `scale`.
    pub fn to_data(self, scale: f64, is_aliased: bool) -> ShapeData {
        let mut flags = CoverageFlags::empty();
        flags.set(CoverageFlags::ALIASED, is_aliased);
        flags.set(CoverageFlags::ELLIPSE, self.radius.is_none());
        let [radius, thickness, blur] = [self.radius.unwrap_or(0.0), self.thickness, self.blur]
            .map(|length| (length * scale) as f32);
        let half_size = (self.bounds.size() * (scale / 2.0)).cast().into();
        ShapeData { half_size, radius, flags, thickness, blur, padding: [0; 2] }
    }

    /// Its edges in its own coordinates, for the non-zero rule. The blur is ignored.
    pub fn to_segments(self) -> impl Iterator<Item = Segment> {
        let Self { bounds, radius, thickness, .. } = self;
        let outer = Arc::from_corners(bounds, radius.map_or(bounds.size() / 2.0, Vec2::splat));
        let mut inner = match radius {
            Some(radius) => {
                let radii = Vec2::splat((radius - thickness).max(0.0));
                Arc::from_corners(bounds.expand(-thickness), radii)
            }
            None => outer.map(|arc| Arc { inset: thickness, ..arc }),
        };
        inner.reverse();
        let hole = (thickness > 0.0).then(|| to_closed_segments(inner.map(Arc::reversed)));
        to_closed_segments(outer).chain(hole.into_iter().flatten())
    }
}

/// Returns the transform to the caller's coordinates, the bounds, and the corners' radius. Any
/// argument that is not finite makes one of them so.
fn resolve_primitive(primitive: Primitive) -> (Transform, Bounds, Option<f64>) {
    let around = |center: Vec2<f32>, radii: Vec2<f32>| {
        let radii = radii.cast::<f64>();
        (Transform::from_translation(center.cast()), Bounds { min: -radii, max: radii })
    };
    match primitive {
        Primitive::Circle { center, radius } => {
            let (to_local, bounds) = around(center, Vec2::splat(radius));
            (to_local, bounds, Some(radius.into()))
        }
        Primitive::Ellipse { center, radii } => {
            let (to_local, bounds) = around(center, radii);
            (to_local, bounds, None)
        }
        Primitive::RoundedRect { rect, radius } => {
            (Transform::IDENTITY, rect.to_bounds(), Some(radius.into()))
        }
        Primitive::Line { from, to, thickness, has_round_caps } => {
            let (translation, half_thickness) = (from.cast::<f64>(), f64::from(thickness) / 2.0);
            let vector = to.cast::<f64>() - translation;
            let length = vector.length();
            let x_axis = if length == 0.0 { Vec2::new(1.0, 0.0) } else { vector / length };
            let radius = if has_round_caps { half_thickness } else { 0.0 };
            let bounds = Bounds {
                min: Vec2::new(-radius, -half_thickness),
                max: Vec2::new(length + radius, half_thickness),
            };
            (Transform { x_axis, y_axis: x_axis.perp(), translation }, bounds, Some(radius))
        }
    }
}
