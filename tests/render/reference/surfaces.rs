//! The reference for meshes and lit quads: triangles and parallelograms that are shaded per probe.

use std::rc::Rc;

use onedraw::{Blend, Color};

use super::lighting::ReferenceLighting;
use super::{
    Affine, Appearance, EDGE_TOLERANCE, Point, ROUNDING_TOLERANCE, Reference, Rgba, blend,
    premultiply,
};
use crate::art::get_pixel_centre;
use crate::support::TestImage;

/// The unit square, or its half where `x + y < 1`, with an image on it.
pub struct Surface<'a> {
    pub appearance: Appearance<'a>,
    pub normals: Option<&'a TestImage>,
    pub is_triangle: bool,
    pub to_window: Affine,
    pub to_uv: Affine,
    /// At (0, 0), (1, 0) and (0, 1).
    pub colors: [Color; 3],
    /// Each maps the unit square to the window.
    pub clips: Vec<Affine>,
    pub lighting: Option<Rc<ReferenceLighting>>,
}

impl Affine {
    /// Maps (0, 0), (1, 0) and (0, 1) to `corners`.
    pub fn from_triangle(corners: [Point; 3]) -> Self {
        Self([0, 1].map(|axis| {
            let [a, b, c] = corners.map(|corner| corner[axis]);
            [b - a, c - a, a]
        }))
    }
}

impl Surface<'_> {
    /// Returns the least and the greatest colour at a point of the window and of the unit square.
    fn shade(&self, in_window: Point, local @ [x, y]: Point) -> [Rgba; 2] {
        let uv = self.to_uv.apply(local).map(|value| value.max(0.0));
        let (image_color, [a, b, c]) =
            (self.appearance.shade(uv), self.colors.map(|color| premultiply(color.into())));
        let color = [0, 1, 2, 3].map(|index| {
            image_color[index]
                * (a[index] * (1.0 - x - y) + b[index] * x + c[index] * y).clamp(0.0, 1.0)
        });
        let Some(lighting) =
            self.lighting.as_ref().filter(|_| self.appearance.blend == Blend::Normal)
        else {
            return [color; 2];
        };
        let normal =
            self.normals.map(|normals| self.compute_normal(normals, uv, lighting.to_window));
        lighting.compute_brightness(in_window, normal).map(|[red, green, blue]| {
            let factors = [red, green, blue, 1.0];
            [0, 1, 2, 3].map(|index| (color[index] * factors[index]).clamp(0.0, color[3]))
        })
    }

    /// The normal in the lights' coordinates.
    fn compute_normal(&self, normals: &TestImage, uv: Point, lights_to_window: Affine) -> [f64; 3] {
        let Appearance { filter, part, flips: flips @ [flip_x, flip_y, is_transposed], .. } =
            self.appearance;
        let [red, green, blue, alpha] =
            Appearance { part, flips, ..Appearance::new(normals, filter) }.shade(uv);
        let normal = [2.0 * red - alpha, 2.0 * green - alpha, 2.0 * blue - alpha + (1.0 - alpha)];
        let [right, up, out] =
            normal.map(|value| value / normal[0].hypot(normal[1]).hypot(normal[2]));

        let Affine([u, v]) = self.to_uv * self.to_window.inverse() * lights_to_window;
        let mut axes = [(u, flip_x), (v, flip_y)].map(|([x, y, _], is_flipped)| {
            [x, y].map(|value| if is_flipped { -value } else { value } / x.hypot(y))
        });
        if is_transposed {
            axes.reverse();
        }
        let [x, y] = [0, 1].map(|index| axes[0][index] * right - axes[1][index] * up);
        [x, y, out]
    }
}

impl Reference {
    pub fn paint_surface(&mut self, surface: &Surface<'_>) {
        let from_window = surface.to_window.inverse();
        let from_clips: Vec<_> = surface.clips.iter().map(|clip| clip.inverse()).collect();
        let is_in_square = |point: Point| point.iter().all(|value| (0.0..1.0).contains(value));
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] = surface.to_window.extent()[axis];
            low as u32..((high + 1.0) as u32).min(self.size[axis])
        });
        for pixel in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let [x, y] = get_pixel_centre(pixel);
            let offsets = [-EDGE_TOLERANCE, 0.0, EDGE_TOLERANCE];
            let probes = offsets.map(|dy| offsets.map(|dx| [x + dx, y + dy]));
            let probes = probes.as_flattened();
            let count_hits = |is_inside: &dyn Fn(Point) -> bool| {
                probes.iter().filter(|&&probe| is_inside(probe)).count()
            };
            let surface_hit_count = count_hits(&|probe| {
                let local @ [x, y] = from_window.apply(probe);
                is_in_square(local) && (!surface.is_triangle || x + y < 1.0)
            });
            let clip_hit_counts =
                from_clips.iter().map(|clip| count_hits(&|probe| is_in_square(clip.apply(probe))));
            let hit_count = clip_hit_counts.fold(surface_hit_count, usize::min);
            if hit_count == 0 {
                continue;
            }
            let range = &mut self.ranges[(pixel[1] * self.size[0] + pixel[0]) as usize];
            let destination = *range;
            if hit_count == probes.len() {
                *range = [[1.0; 4], [0.0; 4]];
            }
            for &probe in probes {
                let colors = surface.shade(probe, from_window.apply(probe));
                let [low, high] = [0, 1]
                    .map(|end| blend(colors[end], destination[end], surface.appearance.blend));
                for channel in 0..4 {
                    range[0][channel] =
                        range[0][channel].min(low[channel] - ROUNDING_TOLERANCE / 255.0);
                    range[1][channel] =
                        range[1][channel].max(high[channel] + ROUNDING_TOLERANCE / 255.0);
                }
            }
        }
    }
}
