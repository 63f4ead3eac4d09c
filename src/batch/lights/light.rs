//! A point or spot light.

use std::f32::consts::TAU;

use crate::Color;
use crate::encoding::LightData;
use crate::math::{Bounds, Vec2};

/// Keeps the edge of a cone with no penumbra finite, as a difference of cosines.
const MIN_PENUMBRA: f32 = 1e-5;
/// Keeps the reciprocals of a radius and a height finite.
const MIN_LENGTH: f32 = 1e-9;

/// A point or spot light, for [`Frame::with_lighting`](crate::Frame::with_lighting).
///
/// At distance `d` its brightness is `intensity * (1 - (d / radius)²)²`. A light with a NaN or an
/// infinity in it is rejected.
///
/// ```
/// # use onedraw::{Color, Light};
/// # let aim = 0.0;
/// let torch = Light::point([120.0, 80.0], 150.0, Color::hex(0xffb060)).intensity(1.5);
/// let flashlight = Light::spot([300.0, 200.0], 400.0, Color::WHITE, aim, 0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Light {
    /// Its centre.
    pub position: [f32; 2],
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// Its colour. Alpha scales the brightness.
    pub color: Color,
    /// A factor on the colour, 1 by default. Above 1 it overexposes, and below 0 it darkens.
    pub intensity: f32,
    /// Its distance above the plane, which only [normal maps](crate::Atlas::set_normal_map) use: a
    /// lower light brings out more relief. By default it is a third of the initial radius.
    pub height: f32,
    /// The axis of its cone, in radians clockwise from the x axis.
    pub direction: f32,
    /// The full angle of its cone in radians. A point light has a whole turn.
    pub cone_angle: f32,
    /// The outer fraction of the cone over which it fades, from 0 to 1. The default is 0.3.
    pub penumbra: f32,
    /// Whether occluders block it, as they do by default.
    pub casts_shadows: bool,
}

impl Light {
    /// A light that shines in every direction.
    #[inline]
    pub fn point(position: impl Into<[f32; 2]>, radius: f32, color: Color) -> Self {
        Self::spot(position, radius, color, 0.0, TAU)
    }

    /// A light that shines in a cone of `cone_angle` around `direction`, both in radians.
    #[inline]
    pub fn spot(
        position: impl Into<[f32; 2]>,
        radius: f32,
        color: Color,
        direction: f32,
        cone_angle: f32,
    ) -> Self {
        Self {
            position: position.into(),
            radius,
            color,
            intensity: 1.0,
            height: radius / 3.0,
            direction,
            cone_angle,
            penumbra: 0.3,
            casts_shadows: true,
        }
    }

    /// Sets [`intensity`](field@Self::intensity).
    #[inline]
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`height`](field@Self::height).
    #[inline]
    pub const fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Sets [`penumbra`](field@Self::penumbra).
    #[inline]
    pub const fn penumbra(self, penumbra: f32) -> Self {
        Self { penumbra, ..self }
    }

    /// Sets [`casts_shadows`](field@Self::casts_shadows).
    #[inline]
    pub const fn casts_shadows(self, casts_shadows: bool) -> Self {
        Self { casts_shadows, ..self }
    }

    /// Every number that must be finite.
    pub(super) fn to_floats(self) -> [f32; 8] {
        let Self { position: [x, y], radius, intensity, height, direction, .. } = self;
        [x, y, radius, intensity, height, direction, self.cone_angle, self.penumbra]
    }

    /// A box around all that it lights, which is empty if it lights nothing.
    pub(super) fn compute_bounds(&self) -> Bounds {
        if self.intensity == 0.0 || self.cone_angle <= 0.0 {
            return Bounds::EMPTY;
        }
        let (center, radius) = (Vec2::from(self.position).cast::<f64>(), f64::from(self.radius));
        Bounds { min: center - radius, max: center + radius }
    }

    /// The light relative to `origin`, with no shadow map.
    pub(super) fn encode(&self, origin: Vec2<f64>) -> LightData {
        let (mut cone_axis, mut cone_offset) = (Vec2::splat(0.0), 1.0);
        if self.cone_angle < TAU {
            let half_angle = self.cone_angle / 2.0;
            let outer_cosine = half_angle.cos();
            let inner_cosine = (half_angle * (1.0 - self.penumbra.clamp(0.0, 1.0))).cos();
            let scale = (inner_cosine - outer_cosine).max(MIN_PENUMBRA).recip();
            cone_axis = Vec2::<f32>::from_angle(self.direction) * scale;
            cone_offset = -outer_cosine * scale;
        }
        LightData {
            position: (Vec2::from(self.position).cast::<f64>() - origin).cast().into(),
            inverse_radius: self.radius.max(MIN_LENGTH).recip(),
            inverse_height: self.height.max(MIN_LENGTH).recip(),
            color: to_brightness(self.color).map(|channel| channel * self.intensity),
            shadow_map: 0,
            cone_axis: cone_axis.into(),
            cone_offset,
            span_count: 0,
        }
    }
}

/// Red, green and blue from 0 to 1, premultiplied by alpha.
pub(super) fn to_brightness(Color { r, g, b, a }: Color) -> [f32; 3] {
    [r, g, b].map(|channel| f32::from(channel) * f32::from(a) / (255.0 * 255.0))
}
