//! Helpers that create test images, sprites and random values.

use fastrand::Rng;
use onedraw::{Atlas, AtlasLimits, Blend, Color, Filter, Flip, Sprite};

use crate::support::TestImage;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const MAGENTA: Color = Color::rgb(255, 0, 255);
pub const BLENDS: [Blend; 5] =
    [Blend::Normal, Blend::Additive, Blend::Multiply, Blend::Screen, Blend::Erase];
pub const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];

pub fn create_atlas(page_size: [u32; 2], max_pages: u32) -> Atlas {
    Atlas::new(AtlasLimits { page_size, max_pages }).unwrap()
}

pub fn add_image(atlas: &mut Atlas, image: &TestImage) -> Sprite {
    atlas.add(image.as_pixels()).unwrap()
}

pub fn add_solid(atlas: &mut Atlas, size: [u32; 2], color: Color) -> Sprite {
    add_image(atlas, &TestImage::filled(size, color))
}

/// Returns random opaque pixels. They read back exactly, and any shift or flip is detectable.
pub fn generate_noise(size: [u32; 2], seed: u64) -> TestImage {
    let mut rng = Rng::with_seed(seed);
    TestImage::from_fn(size, |_| [rng.u8(..), rng.u8(..), rng.u8(..), 255])
}

/// Returns a black image with each `[x, y, width, height]` in `rects` filled with `color`.
pub fn create_rects_image(size: [u32; 2], color: Color, rects: &[[u32; 4]]) -> TestImage {
    TestImage::from_fn(size, |[x, y]| {
        let covers = |&[left, top, width, height]: &[u32; 4]| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        if rects.iter().any(covers) { color } else { Color::BLACK }.into()
    })
}

/// Converts the x, y and diagonal flip flags to a `Flip`.
pub fn to_flip([x, y, diagonal]: [bool; 3]) -> Flip {
    Flip::X.when(x) | Flip::Y.when(y) | Flip::DIAGONAL.when(diagonal)
}

pub fn random_between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn get_pixel_centre(pixel: [u32; 2]) -> [f64; 2] {
    pixel.map(|index| f64::from(index) + 0.5)
}
