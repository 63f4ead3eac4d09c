//! Procedural images. Each has visible pixels on all four edges, so that no library gains by
//! trimming transparent borders.

use std::f32::consts::TAU;

use fastrand::Rng;

use crate::math::Vec2;
use crate::{Pixels, Result};

/// A source image, before any library loads it.
#[derive(Clone)]
pub struct Image {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// RGBA with straight alpha, top row first.
    pub rgba: Vec<u8>,
    /// Whether actors draw it with additive blending.
    pub is_additive: bool,
}

impl Image {
    /// Evaluates `pixel(x, y)` for each pixel.
    pub fn from_fn(size: [u32; 2], mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let rgba = (0..size[0] * size[1]).flat_map(|index| pixel(index % size[0], index / size[0]));
        Self { size, rgba: rgba.collect(), is_additive: false }
    }

    pub(in crate::benchmark) fn to_pixels(&self) -> Result<Pixels<'_>> {
        Pixels::new(self.size[0], self.size[1], &self.rgba)
    }

    /// A normal map that slopes down towards each edge.
    pub(in crate::benchmark) fn bevel_normals(size: [u32; 2]) -> Self {
        Self::from_fn(size, |x, y| {
            let to_slope =
                |position, side: u32| i32::from(position + 2 >= side) - i32::from(position < 2);
            [128 + 80 * to_slope(x, size[0]), 128 - 80 * to_slope(y, size[1]), 230, 255]
                .map(|value| value as u8)
        })
    }

    /// Opaque within its outline, and transparent outside.
    pub(super) fn bunny(rng: &mut Rng) -> Self {
        let fur = random_light_color(rng);
        Self::from_fn([26, 37], |x, y| {
            // Mirrored about the vertical axis.
            let (x, y) = ((x as f32 - 12.5).abs(), y as f32);
            let ellipse = |cx: f32, cy: f32, rx: f32, ry: f32| ((x - cx) / rx).hypot((y - cy) / ry);
            let outline = ellipse(0.0, 25.0, 13.0, 11.6).min(ellipse(6.0, 9.0, 4.0, 9.6));
            if outline > 1.0 {
                [0; 4]
            } else if outline > 0.87
                || ellipse(5.0, 23.0, 1.6, 2.2).min(ellipse(0.0, 28.0, 2.0, 1.2)) < 1.0
            {
                [40, 32, 48, 255]
            } else {
                shade(fur, 1.0 - outline * 0.2, 255)
            }
        })
    }

    /// A striped gem, opaque within its outline and transparent outside.
    pub(in crate::benchmark) fn gem(size: [u32; 2], rng: &mut Rng) -> Self {
        let (color, roundness) = (random_light_color(rng), 1.7 + rng.f32() * 0.8);
        Self::from_fn(size, |x, y| {
            let [dx, dy] = distance_from_center(size, x, y);
            let stripe = if (x * 4 / size[0]).is_multiple_of(2) { 1.0 } else { 0.75 };
            let distance = dx.powf(roundness) + dy.powf(roundness);
            if distance > 1.0 { [0; 4] } else { shade(color, stripe - distance * 0.4, 255) }
        })
    }

    /// A radial alpha gradient, for additive blending.
    pub(in crate::benchmark) fn glow(size: [u32; 2], rng: &mut Rng) -> Self {
        let color = random_light_color(rng);
        let image = Self::from_fn(size, |x, y| {
            let [dx, dy] = distance_from_center(size, x, y);
            shade(color, 1.0, ((1.1 - dx.hypot(dy)) * 110.0) as u8)
        });
        Self { is_additive: true, ..image }
    }

    /// Opaque, and as tall as the scene.
    pub(super) fn sky(rng: &mut Rng) -> Self {
        let blue = [rng.u8(70..120), rng.u8(130..180), 255];
        Self::from_fn([640, 720], |x, y| {
            let cloud = (x as f32 * TAU / 320.0).sin() * (y as f32 / 23.0).sin() * 0.05;
            shade(blue, 0.5 + y as f32 / 1600.0 + cloud, 255)
        })
    }

    /// Transparent above a skyline.
    pub(super) fn hills(rng: &mut Rng) -> Self {
        let green = [rng.u8(40..80), rng.u8(110..150), rng.u8(90..130)];
        Self::from_fn([640, 480], |x, y| {
            let angle = x as f32 * TAU / 640.0;
            let depth = y as f32 - 100.0 - 70.0 * angle.sin() + 30.0 * (3.0 * angle).sin();
            if depth < 0.0 { [0; 4] } else { shade(green, 1.0 - depth / 700.0, 255) }
        })
    }
}

pub fn random_light_color(rng: &mut Rng) -> [u8; 3] {
    [rng.u8(150..), rng.u8(150..), rng.u8(150..)]
}

/// Scales `color` by `brightness`, and appends `alpha`.
pub fn shade(color: [u8; 3], brightness: f32, alpha: u8) -> [u8; 4] {
    let [red, green, blue] = color.map(|channel| (f32::from(channel) * brightness) as u8);
    [red, green, blue, alpha]
}

/// The distance of pixel `(x, y)` from the image's centre on each axis, normalised to 1 at the edge.
pub fn distance_from_center(size: [u32; 2], x: u32, y: u32) -> [f32; 2] {
    ((Vec2::new(x, y) * 2 + 1).cast::<f32>() / Vec2::from(size).cast::<f32>() - 1.0)
        .abs()
        .to_array()
}
