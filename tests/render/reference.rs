//! A CPU reference renderer, written from the API's documentation.
//!
//! Each pixel's centre is inverse-mapped into each image, in `f64`. Every pixel is checked against
//! the range of colours within [`EDGE_TOLERANCE`] of its centre, which is wide only on an edge.

pub mod lighting;
pub mod surfaces;

use std::ops::Mul;

use onedraw::{Blend, Camera, Color, Filter};

use crate::art::get_pixel_centre;
use crate::support::TestImage;

/// The maximum error in an edge's position, in pixels along each axis.
const EDGE_TOLERANCE: f64 = 1.0 / 32.0;
/// The maximum 8-bit rounding error per layer, in units of 1/255.
const ROUNDING_TOLERANCE: f64 = 1.5;

type Point = [f64; 2];
/// Premultiplied, from 0 to 1.
type Rgba = [f64; 4];

/// A 2x3 affine matrix, row-major.
#[derive(Clone, Copy)]
pub struct Affine(pub [[f64; 3]; 2]);

impl Affine {
    pub fn translation<T: Into<f64>>([x, y]: [T; 2]) -> Self {
        Self([[1.0, 0.0, x.into()], [0.0, 1.0, y.into()]])
    }

    pub fn scale<T: Into<f64>>([x, y]: [T; 2]) -> Self {
        Self([[x.into(), 0.0, 0.0], [0.0, y.into(), 0.0]])
    }

    /// Clockwise, since y runs down.
    pub fn rotation(angle: f32) -> Self {
        let (sin, cos) = f64::from(angle).sin_cos();
        Self([[cos, -sin, 0.0], [sin, cos, 0.0]])
    }

    /// Maps the unit square to `[x, y, width, height]`.
    pub fn from_rect([x, y, width, height]: [f32; 4]) -> Self {
        Self::translation([x, y]) * Self::scale([width, height])
    }

    pub fn from_camera(camera: Camera, logical_size: [f32; 2]) -> Self {
        Self::translation(Self::scale(logical_size).apply(camera.anchor.map(f64::from)))
            * Self::scale([camera.zoom; 2])
            * Self::rotation(-camera.rotation)
            * Self::translation(camera.position.map(|value| -value))
    }

    pub fn apply(self, [x, y]: Point) -> Point {
        self.0.map(|[a, b, c]| a * x + b * y + c)
    }

    pub fn inverse(self) -> Self {
        let [[a, b, x], [c, d, y]] = self.0;
        let rows = [[d, -b, b * y - d * x], [-c, a, c * x - a * y]];
        Self(rows.map(|row| row.map(|value| value / (a * d - b * c))))
    }

    /// Returns `[min, max]` of the transformed unit square, for each axis.
    pub fn extent(self) -> [[f64; 2]; 2] {
        self.0.map(|[a, b, c]| [c + a.min(0.0) + b.min(0.0), c + a.max(0.0) + b.max(0.0)])
    }
}

impl Mul for Affine {
    type Output = Self;

    fn mul(self, Self([x, y]): Self) -> Self {
        Self(
            self.0.map(|[a, b, c]| {
                [a * x[0] + b * y[0], a * x[1] + b * y[1], a * x[2] + b * y[2] + c]
            }),
        )
    }
}

/// A material that mixes each colour channel with the channel at its index in `sources`.
#[derive(Clone, Copy)]
pub struct ChannelMix {
    pub sources: [usize; 4],
    pub amount: f32,
}

/// A region of an image, with its filter, flips, material, colours and blend mode.
#[derive(Clone, Copy)]
pub struct Appearance<'a> {
    pub image: &'a TestImage,
    pub filter: Filter,
    pub part: [u32; 4],
    /// The x, y and diagonal flip flags.
    pub flips: [bool; 3],
    pub material: Option<ChannelMix>,
    pub tint: Color,
    pub flash: Color,
    pub blend: Blend,
}

impl<'a> Appearance<'a> {
    pub fn new(image: &'a TestImage, filter: Filter) -> Self {
        let (part, flips) = ([0, 0, image.size[0], image.size[1]], [false; 3]);
        let (tint, flash) = (Color::WHITE, Color::TRANSPARENT);
        Self { image, filter, part, flips, material: None, tint, flash, blend: Blend::Normal }
    }

    /// The size in texels, after the diagonal flip.
    pub fn size(&self) -> [f32; 2] {
        let [_, _, width, height] = self.part.map(|value| value as f32);
        if self.flips[2] { [height, width] } else { [width, height] }
    }

    /// Returns the colour at `[u, v]` in the unit square.
    fn shade(&self, [mut u, mut v]: Point) -> Rgba {
        // The diagonal flip is done first, and so undone last.
        if self.flips[0] {
            u = 1.0 - u;
        }
        if self.flips[1] {
            v = 1.0 - v;
        }
        if self.flips[2] {
            (u, v) = (v, u);
        }
        let texel = self.sample([u * f64::from(self.part[2]), v * f64::from(self.part[3])]);
        let texel = self.material.map_or(texel, |ChannelMix { sources, amount }| {
            mix(texel, sources.map(|channel| texel[channel]), amount.into())
        });
        let tint = premultiply(self.tint.into());
        let tinted = [0, 1, 2, 3].map(|channel| texel[channel] * tint[channel]);
        let flash = premultiply(Color { a: 255, ..self.flash }.into());
        mix(tinted, flash.map(|value| value * tinted[3]), f64::from(self.flash.a) / 255.0)
    }

    fn sample(&self, [x, y]: Point) -> Rgba {
        let [left, top, width, height] = self.part;
        let texel = |x: f64, y: f64| {
            let position = [left + (x as u32).min(width - 1), top + (y as u32).min(height - 1)];
            premultiply(self.image[position])
        };
        if self.filter == Filter::Nearest {
            return texel(x, y);
        }
        let row = |y| mix(texel(x - 0.5, y), texel(x + 0.5, y), (x - 0.5).rem_euclid(1.0));
        mix(row(y - 0.5), row(y + 0.5), (y - 0.5).rem_euclid(1.0))
    }
}

/// One drawn quad. `to_window` and each of `clips` map the unit square to window coordinates.
pub struct Layer<'a> {
    pub appearance: Appearance<'a>,
    pub to_window: Affine,
    pub clips: Vec<Affine>,
}

/// The minimum and maximum allowed colour of each pixel.
pub struct Reference {
    size: [u32; 2],
    ranges: Vec<[Rgba; 2]>,
}

impl Reference {
    pub fn new(size: [u32; 2], background: Color, layers: &[Layer<'_>]) -> Self {
        let ranges = vec![[premultiply(background.into()); 2]; (size[0] * size[1]) as usize];
        let mut reference = Self { size, ranges };
        for layer in layers {
            reference.paint(layer);
        }
        reference
    }

    fn paint(&mut self, Layer { appearance, to_window, clips }: &Layer<'_>) {
        let inverse_transforms: Vec<Affine> =
            [to_window].into_iter().chain(clips).map(|transform| transform.inverse()).collect();
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] = to_window.extent()[axis];
            low as u32..((high + 1.0) as u32).min(self.size[axis])
        });
        for pixel in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            let [x, y] = get_pixel_centre(pixel);
            let probes: [Point; 9] = std::array::from_fn(|index| {
                [
                    x + EDGE_TOLERANCE * ((index % 3) as f64 - 1.0),
                    y + EDGE_TOLERANCE * ((index / 3) as f64 - 1.0),
                ]
            });
            let count_hits = |inverse_transform: &Affine| {
                let is_inside = |position: &&Point| {
                    inverse_transform.apply(**position).iter().all(|v| (0.0..1.0).contains(v))
                };
                probes.iter().filter(is_inside).count()
            };
            let min_hit_count = inverse_transforms.iter().map(count_hits).min().unwrap();
            if min_hit_count == 0 {
                continue;
            }
            let range = &mut self.ranges[(pixel[1] * self.size[0] + pixel[0]) as usize];
            let destination = *range;
            if min_hit_count == probes.len() {
                *range = [[1.0; 4], [0.0; 4]];
            }
            for color in
                probes.map(|position| appearance.shade(inverse_transforms[0].apply(position)))
            {
                let [low, high] =
                    destination.map(|destination| blend(color, destination, appearance.blend));
                for channel in 0..4 {
                    range[0][channel] =
                        range[0][channel].min(low[channel] - ROUNDING_TOLERANCE / 255.0);
                    range[1][channel] =
                        range[1][channel].max(high[channel] + ROUNDING_TOLERANCE / 255.0);
                }
            }
        }
    }

    /// Returns the fraction of pixels whose allowed range exceeds 0.1 in some channel.
    pub fn wide_range_fraction(&self) -> f64 {
        let is_wide =
            |[low, high]: &&[Rgba; 2]| (0..4).any(|channel| high[channel] - low[channel] > 0.1);
        self.ranges.iter().filter(is_wide).count() as f64 / self.ranges.len() as f64
    }

    #[track_caller]
    pub fn assert_matches(&self, actual: &TestImage, case: &str) {
        let nearest = actual.pixels.iter().zip(&self.ranges).map(|(pixel, range)| {
            let [low, high] = range.map(|color| color.map(|value| (value * 255.0).round() as u8));
            [0, 1, 2, 3].map(|channel| pixel[channel].clamp(low[channel], high[channel]))
        });
        actual.assert_same(&TestImage { size: self.size, pixels: nearest.collect() }, case);
    }
}

fn premultiply(straight: [u8; 4]) -> Rgba {
    let [red, green, blue, alpha] = straight.map(|byte| f64::from(byte) / 255.0);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

fn mix(from: Rgba, to: Rgba, fraction: f64) -> Rgba {
    [0, 1, 2, 3].map(|channel| from[channel] + (to[channel] - from[channel]) * fraction)
}

/// The result never falls as `destination` rises, so it maps a range's ends to a range's ends.
pub fn blend(color: Rgba, destination: Rgba, mode: Blend) -> Rgba {
    let alpha = color[3];
    [0, 1, 2, 3].map(|channel| {
        let (source, target) = (color[channel], destination[channel]);
        match (mode, channel) {
            (Blend::Additive | Blend::Multiply, 3) => target,
            (Blend::Normal, _) => source + target * (1.0 - alpha),
            (Blend::Additive, _) => (target + source).min(1.0),
            (Blend::Multiply, _) => source * target + target * (1.0 - alpha),
            (Blend::Screen, _) => 1.0 - (1.0 - source) * (1.0 - target),
            (Blend::Erase, _) => target * (1.0 - alpha),
            _ => panic!("the reference has no {mode:?}"),
        }
    })
}
