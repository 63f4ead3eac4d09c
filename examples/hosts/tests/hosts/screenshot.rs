//! Screenshots, and what the HUD must look like in them.

use std::fs::File;
use std::path::Path;

use onedraw_hosts::{HEART, SIZE};

pub type Rgb = [u8; 3];
pub type Point = [usize; 2];

pub const WIDTH: usize = SIZE[0] as usize;
pub const HEIGHT: usize = SIZE[1] as usize;
pub const BADGE: Rgb = [255, 153, 0];
const WHITE: Rgb = [255; 3];

/// A host's whole window, top row first.
#[derive(Clone, PartialEq)]
pub struct Screenshot(pub Vec<Rgb>);

impl Screenshot {
    pub fn get_pixel(&self, [x, y]: Point) -> Rgb {
        self.0[y * WIDTH + x]
    }

    pub fn find_pixels(&self, color: Rgb) -> Vec<Point> {
        iter_points([0, 0, WIDTH, HEIGHT]).filter(|&point| self.get_pixel(point) == color).collect()
    }

    pub fn set_pixels(&mut self, points: impl IntoIterator<Item = Point>, color: Rgb) {
        for [x, y] in points {
            self.0[y * WIDTH + x] = color;
        }
    }

    /// The expected image: this screenshot of the bare host, with the HUD at `[left, top]` below
    /// the badge. The title's glyphs are copied from `actual`.
    pub fn with_hud(&self, [left, top]: Point, actual: &Self) -> Self {
        let mut expected = self.clone();
        for point in iter_points([left + 8, top + 8, 152, 52]) {
            let shaded =
                self.get_pixel(point).map(|channel| (u32::from(channel) * 127 / 255) as u8);
            expected.set_pixels([point], shaded);
        }
        let title = || iter_points([left + 16, top + 14, 120, 10]);
        let white_count = title().filter(|&point| actual.get_pixel(point) == WHITE).count();
        assert!((60..600).contains(&white_count), "the title has {white_count} white pixels");
        title().for_each(|point| expected.set_pixels([point], actual.get_pixel(point)));
        for start in [16, 48, 80] {
            for [x, y] in iter_points([0, 0, 28, 24]) {
                let color = match HEART[y / 4].as_bytes()[x / 4] {
                    b'#' => [0xe8, 0x30, 0x4a],
                    b'o' => WHITE,
                    _ => continue,
                };
                expected.set_pixels([[left + start + x, top + 30 + y]], color);
            }
        }
        assert_eq!(
            self.find_pixels(BADGE),
            Vec::from_iter(iter_points([left + 140, top + 40, 40, 40]))
        );
        expected.set_pixels(self.find_pixels(BADGE), BADGE);
        expected
    }

    /// Adds the sprite that shows the host's own texture.
    pub fn with_swatch(mut self) -> Self {
        let texels = [[40, 70, 140], [60, 140, 160], [110, 70, 150], [200, 190, 150]];
        for ([x, y], color) in iter_points([0, 0, 2, 2]).zip(texels) {
            self.set_pixels(iter_points([8 + 16 * x, 72 + 16 * y, 16, 16]), color);
        }
        self
    }

    /// Allows a difference of 1 per channel, for rounding in blending.
    #[track_caller]
    pub fn assert_matches(&self, expected: &Self, case: &str) {
        for point in iter_points([0, 0, WIDTH, HEIGHT]) {
            let (actual, expected_pixel) = (self.get_pixel(point), expected.get_pixel(point));
            let is_close =
                (0..3).all(|channel| actual[channel].abs_diff(expected_pixel[channel]) <= 1);
            assert!(is_close, "{case}: {point:?} is {actual:?}, expected {expected_pixel:?}");
        }
    }

    pub fn save_as(self, name: &str) -> Self {
        save_png(name, WIDTH, &self.0);
        self
    }
}

/// Writes `target/tmp/NAME.png`.
pub fn save_png(name: &str, width: usize, pixels: &[Rgb]) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    let height = pixels.len() / width;
    let mut png = png::Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
    png.set_color(png::ColorType::Rgb);
    png.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
}

pub fn iter_points([left, top, width, height]: [usize; 4]) -> impl Iterator<Item = Point> {
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| [x, y]))
}
