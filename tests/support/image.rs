//! Images in memory, and comparing them.

use std::fs::File;
use std::ops::Index;
use std::path::{Path, PathBuf};

use onedraw::Pixels;

/// RGBA pixels, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct TestImage {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

impl TestImage {
    pub fn from_fn(size: [u32; 2], pixel_at: impl FnMut([u32; 2]) -> [u8; 4]) -> Self {
        Self { size, pixels: iter_positions(size).map(pixel_at).collect() }
    }

    pub fn filled(size: [u32; 2], color: impl Into<[u8; 4]>) -> Self {
        Self { size, pixels: vec![color.into(); (size[0] * size[1]) as usize] }
    }

    /// Borrows the image as an argument for `Atlas::add`.
    pub fn as_pixels(&self) -> Pixels<'_> {
        Pixels::new(self.size[0], self.size[1], self.pixels.as_flattened()).unwrap()
    }

    pub fn flip_vertically(&self) -> Self {
        let rows: Vec<_> = self.pixels.rchunks(self.size[0] as usize).collect();
        Self { size: self.size, pixels: rows.concat() }
    }

    /// Iterates over `([x, y], pixel)` in row-major order.
    pub fn enumerate(&self) -> impl Iterator<Item = ([u32; 2], [u8; 4])> {
        iter_positions(self.size).zip(self.pixels.iter().copied())
    }

    /// Counts the pixels that equal `color`.
    pub fn count(&self, color: impl Into<[u8; 4]>) -> usize {
        let color = color.into();
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    #[track_caller]
    pub fn assert_same(&self, expected: &Self, case: &str) {
        self.assert_close(expected, 0, case);
    }

    /// No channel may differ by more than `tolerance`.
    #[track_caller]
    pub fn assert_close(&self, expected: &Self, tolerance: u8, case: &str) {
        self.assert_within(expected, |_| tolerance, case);
    }

    /// Like [`assert_close`](Self::assert_close), with a per-pixel `tolerance`. On failure, saves
    /// both images and a mismatch mask under `target/tmp`.
    #[track_caller]
    pub fn assert_within(&self, expected: &Self, tolerance: impl Fn([u32; 2]) -> u8, case: &str) {
        assert_eq!(self.size, expected.size, "{case}");
        let is_mismatch = |position: [u32; 2]| {
            self[position]
                .iter()
                .zip(expected[position])
                .any(|(a, b)| a.abs_diff(b) > tolerance(position))
        };
        let Some(first) = iter_positions(self.size).find(|&position| is_mismatch(position)) else {
            return;
        };
        self.save("actual");
        expected.save("expected");
        let mismatch_mask =
            Self::from_fn(self.size, |position| [255 * u8::from(is_mismatch(position)), 0, 0, 255]);
        panic!(
            "{case}: {} pixels differ; the first, at {first:?}, is {:?}, expected {:?}. See {}",
            iter_positions(self.size).filter(|&position| is_mismatch(position)).count(),
            self[first],
            expected[first],
            mismatch_mask.save("mismatch").display(),
        );
    }

    /// Writes a PNG that is named after the running test.
    pub fn save(&self, suffix: &str) -> PathBuf {
        let test = std::thread::current().name().unwrap_or("image").replace("::", "-");
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}.{suffix}.png"));
        let mut png = png::Encoder::new(File::create(&path).unwrap(), self.size[0], self.size[1]);
        png.set_color(png::ColorType::Rgba);
        png.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
        path
    }
}

impl Index<[u32; 2]> for TestImage {
    type Output = [u8; 4];

    fn index(&self, [x, y]: [u32; 2]) -> &[u8; 4] {
        assert!(x < self.size[0], "column {x} is outside the image");
        &self.pixels[(y * self.size[0] + x) as usize]
    }
}

impl std::fmt::Debug for TestImage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TestImage").field("size", &self.size).finish_non_exhaustive()
    }
}

fn iter_positions([width, height]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}
