//! The reference for lights. Every light is evaluated at every point, against every segment.

use onedraw::math::Vec2;
use onedraw::{Color, Light};

use super::{Affine, Point, premultiply};

/// The most by which an 8-bit, bilinearly filtered normal's component is off.
const NORMAL_TOLERANCE: f64 = 0.01;

pub struct ReferenceLighting {
    pub to_window: Affine,
    pub ambient: Color,
    pub lights: Vec<Light>,
    pub segments: Vec<[[f32; 2]; 2]>,
    pub shadow_softness: f32,
    pub shadow_bias: f32,
}

impl ReferenceLighting {
    /// Returns the least and the greatest factor on red, green and blue. They differ at a shadow's edge.
    pub fn compute_brightness(&self, in_window: Point, normal: Option<[f64; 3]>) -> [[f64; 3]; 2] {
        let from_window @ Affine([[a, b, _], [c, d, _]]) = self.to_window.inverse();
        let (point, pixel_size) =
            (Vec2::from(from_window.apply(in_window)), (a * d - b * c).abs().sqrt());
        let [red, green, blue, _] = premultiply(self.ambient.into());
        let mut range = [[red, green, blue]; 2];
        for light in &self.lights {
            let offset = point - Vec2::from(light.position).cast::<f64>();
            let strength = compute_strength(light, offset);
            if strength == 0.0 {
                continue;
            }
            let shading = normal.map_or([1.0; 2], |[x, y, z]| {
                let slope = offset / f64::from(light.height);
                let error = NORMAL_TOLERANCE * (1.0 + slope.length());
                [-error, error].map(|error| (z - Vec2::new(x, y).dot(slope) + error).max(0.0))
            });
            let visibility = self.compute_visibility(light, offset, pixel_size);
            let mut factors = [0, 1].map(|end| strength * shading[end] * visibility[end]);
            factors.sort_by(f64::total_cmp);
            for (sums, factor) in range.iter_mut().zip(factors) {
                for (sum, channel) in sums.iter_mut().zip(premultiply(light.color.into())) {
                    *sum += channel * factor;
                }
            }
        }
        range
    }

    /// Tests a box around the point against each segment's shadow, which is three half-planes.
    fn compute_visibility(&self, light: &Light, offset: Vec2<f64>, pixel_size: f64) -> [f64; 2] {
        // The filter reaches half its width along the ray, and up to √2 times that along an axis.
        let margin = 1.1 * pixel_size + 0.8 * f64::from(self.shadow_softness) * offset.length();
        let biased = offset * (1.0 - f64::from(self.shadow_bias) / offset.length()).max(0.0);
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
            .map(|signs| biased + Vec2::from(signs) * margin);
        let mut least = 1.0;
        for segment in self.segments.iter().filter(|_| light.casts_shadows) {
            let [a, b] = segment.map(|end| {
                Vec2::from(end).cast::<f64>() - Vec2::from(light.position).cast::<f64>()
            });
            let [a, b] = if a.perp().dot(b) > 0.0 { [a, b] } else { [b, a] };
            let inside_counts = [[a, a], [b, -b], [a, a - b]].map(|[start, direction]| {
                corners.iter().filter(|&&corner| direction.perp().dot(corner - start) > 0.0).count()
            });
            if inside_counts == [corners.len(); 3] {
                return [0.0; 2];
            }
            if !inside_counts.contains(&0) {
                least = 0.0;
            }
        }
        [least, 1.0]
    }
}

/// The light's brightness at `offset` from it, with nothing in the way.
fn compute_strength(light: &Light, offset: Vec2<f64>) -> f64 {
    let falloff = (1.0 - (offset.length() / f64::from(light.radius)).powi(2)).max(0.0).powi(2);
    let mut in_cone = 1.0;
    if light.cone_angle < std::f32::consts::TAU {
        let outer = f64::from(light.cone_angle) / 2.0;
        let inner = outer * (1.0 - f64::from(light.penumbra));
        let angle = offset.y.atan2(offset.x) - f64::from(light.direction);
        in_cone = ((angle.cos() - outer.cos()) / (inner.cos() - outer.cos())).clamp(0.0, 1.0);
    }
    f64::from(light.intensity) * falloff * in_cone * in_cone * (3.0 - 2.0 * in_cone)
}
