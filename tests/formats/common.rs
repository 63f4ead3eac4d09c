//! Generated test files, and helpers that the format and map tests share.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use onedraw::engine::Api;
use onedraw::formats::{Image, Source, Warning};
use onedraw::{Atlas, Color, Flip, Sprite};
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{RenderFixture, TestImage};

pub type Files<'a> = [(&'a str, &'a [u8])];

pub fn create_directory(files: &Files<'_>) -> TempDir {
    let directory = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    directory
}

pub fn encode_zip(files: &Files<'_>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn create_zip(files: &Files<'_>) -> Source {
    Source::zip("art.zip", encode_zip(files)).unwrap()
}

/// `count` seeded copies of `file`, each with up to three of its first `prefix_length` bytes
/// changed. Every eighth is also truncated.
pub fn mutate(file: &[u8], prefix_length: usize, count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), file.to_vec());
        for _ in 0..random.usize(1..4) {
            let any = random.u8(..);
            let at = random.usize(..prefix_length.min(file.len()));
            bytes[at] = random.choice([0, 1, 0x7f, 0xff, b'0', b'9', b'-', any]).unwrap();
        }
        if seed % 8 == 0 {
            bytes.truncate(random.usize(..file.len()));
        }
        bytes
    })
}

/// All eight combinations of flips.
pub fn all_flips() -> impl Iterator<Item = Flip> {
    (0..8).map(|bits| {
        Flip::X.when(bits & 1 != 0) | Flip::Y.when(bits & 2 != 0) | Flip::DIAGONAL.when(bits > 3)
    })
}

pub const CLEAR: [u8; 4] = [0; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];

pub fn encode_png(image: &TestImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size[0], image.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(image.pixels.as_flattened()).unwrap();
    bytes
}

pub fn to_test_image(image: &Image) -> TestImage {
    TestImage { size: image.size(), pixels: image.rgba().as_chunks().0.to_vec() }
}

/// Reads an image with premultiplied alpha, as a framebuffer stores it.
pub fn read_premultiplied(path: &Path) -> TestImage {
    let mut image = to_test_image(&Image::open(path).unwrap());
    for [color @ .., alpha] in &mut image.pixels {
        *color = color.map(|value| ((u16::from(value) * u16::from(*alpha) + 127) / 255) as u8);
    }
    image
}

/// The total occupancy of the pages of `atlas`, in pages.
pub fn measure_occupancy(atlas: &Atlas) -> f32 {
    atlas.pages().map(|page| page.fill()).sum()
}

pub fn format_warnings(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(|warning| warning.to_string().replace('\\', "/")).collect()
}

/// Returns the directory of the third-party corpus, which is `ONEDRAW_CORPUS` or else
/// `../shared/corpus`, and the rows of its index: path, kind, source, licence, features, references
/// and `tmxrasterizer` arguments.
pub fn read_corpus_index() -> (PathBuf, Vec<Vec<String>>) {
    read_index("INDEX.tsv")
}

/// The paths and the features of the corpus's files whose paths end with one of `suffixes`, from its
/// second index.
pub fn list_corpus_files(suffixes: &[&str]) -> Vec<(PathBuf, String)> {
    let (directory, index) = read_index("INDEX-more-formats.tsv");
    let rows =
        index.into_iter().filter(|row| suffixes.iter().any(|suffix| row[0].ends_with(suffix)));
    let files: Vec<_> = rows.map(|row| (directory.join(&row[0]), row[4].clone())).collect();
    assert!(!files.is_empty());
    files
}

fn read_index(name: &str) -> (PathBuf, Vec<Vec<String>>) {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let directory = std::env::var_os("ONEDRAW_CORPUS").map_or_else(default, PathBuf::from);
    let index = fs::read_to_string(directory.join(name))
        .unwrap_or_else(|error| panic!("no corpus at {}: {error}", directory.display()));
    (directory, index.lines().map(|line| line.split('\t').map(String::from).collect()).collect())
}

/// Renders through GL, with premultiplied alpha in the result.
pub struct SpriteRenderer {
    pub atlas: Atlas,
    pub fixture: RenderFixture,
}

impl SpriteRenderer {
    pub fn new() -> Self {
        Self { atlas: Atlas::default(), fixture: RenderFixture::new(Api::Gl, [1, 1]) }
    }

    pub fn draw(
        &mut self,
        size: [u32; 2],
        record: impl FnOnce(&mut onedraw::Frame<'_>),
    ) -> TestImage {
        self.fixture.retarget(size, crate::support::Format::Rgba8);
        self.fixture.render(&mut self.atlas, self.fixture.view(), Color::TRANSPARENT, record)
    }

    pub fn render_sprite(&mut self, sprite: Sprite) -> TestImage {
        self.draw(sprite.size().map(|side| side as u32), |frame| frame.sprite(sprite, [0.0; 2]))
    }
}
