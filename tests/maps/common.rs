//! Sample maps, and helpers for rendering them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use onedraw::engine::Api;
use onedraw::formats::map::LoadedMap;
use onedraw::formats::{Asset, Source};
use onedraw::{Atlas, AtlasLimits, Color};

use crate::files::{BLUE, CLEAR, GREEN, RED, WHITE, encode_png};
pub use crate::files::{format_warnings, list_corpus_files, measure_occupancy, read_premultiplied};
use crate::support::{Format, RenderFixture, TestImage};

/// A tileset of six 8x8 tiles, as a sample map refers to it.
pub const GROUND: &str = r#"<tileset firstgid="1" source="art/ground.tsx"/>"#;

pub fn sample_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps/files").join(name)
}

/// The relative paths of the samples in `directory`.
pub fn list_samples(directory: &str) -> impl Iterator<Item = String> {
    let files = fs::read_dir(sample_path(directory)).unwrap().map(Result::unwrap);
    let files = files.filter(|file| file.path().is_file());
    files.map(move |file| format!("{directory}{}", file.file_name().display()))
}

/// An orthogonal map of 8x8 cells.
pub fn format_tmx([width, height]: [u32; 2], attributes: &str, body: &str) -> String {
    let size = format!(r#"width="{width}" height="{height}" tilewidth="8" tileheight="8""#);
    format!("<map {size} {attributes}>\n{body}\n</map>")
}

/// A tile layer of the map's size.
pub fn format_layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="ground" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// An editable in-memory copy of the samples.
#[derive(Clone)]
pub struct Project(pub BTreeMap<String, Vec<u8>>);

impl Project {
    pub fn new() -> Self {
        let read = |name: String| (name.clone(), fs::read(sample_path(&name)).unwrap());
        Self(list_samples("").chain(list_samples("art/")).map(read).collect())
    }

    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.to_owned(), bytes.into());
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name).unwrap();
        self
    }

    #[track_caller]
    pub fn with_replacement(self, name: &str, old: &str, new: &str) -> Self {
        let text = str::from_utf8(&self.0[name]).unwrap();
        assert!(text.contains(old), "{name} has no {old}");
        let text = text.replacen(old, new, 1);
        self.with(name, text)
    }

    pub fn files(&self) -> Vec<(&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (&**name, &**bytes)).collect()
    }

    /// Uses an embedded source, so that paths in messages are relative.
    pub fn asset(self, name: &str) -> Asset {
        let files = Box::leak(Box::new(self)).files();
        Source::embedded(files).asset(name)
    }
}

/// Returns `text` as `map.tmx` among the samples.
pub fn create_map_file(text: impl Into<Vec<u8>>) -> Asset {
    Project::new().with("map.tmx", text).asset("map.tmx")
}

/// Loads a map, which must have no warnings, and renders all of it at time zero.
#[track_caller]
pub fn render_file(fixture: &mut RenderFixture, file: impl Into<Asset>) -> TestImage {
    let mut atlas = create_atlas(64);
    let map = LoadedMap::load(&mut atlas, file).unwrap();
    assert_eq!(map.warnings(), []);
    render_map(fixture, &mut atlas, &map, Duration::ZERO)
}

pub fn create_fixture() -> RenderFixture {
    RenderFixture::new(Api::Gl, [1, 1])
}

pub fn create_atlas(side: u32) -> Atlas {
    Atlas::new(AtlasLimits { page_size: [side; 2], max_pages: 2048 }).unwrap()
}

/// Renders `map` on `tmxrasterizer`'s canvas. The fixture asserts that this takes one draw call.
pub fn render_map(
    fixture: &mut RenderFixture,
    atlas: &mut Atlas,
    map: &LoadedMap,
    now: Duration,
) -> TestImage {
    fixture.retarget(map.map().picture_bounds().size, Format::Rgba8);
    fixture.render(atlas, fixture.view(), Color::TRANSPARENT, |frame| {
        frame.map_picture(map, now);
        assert!(frame.first_rejection().is_none(), "{:?}", frame.first_rejection());
    })
}

/// Returns `text` as the file `name`, beside `colors.png`: a row of red, green, blue and white tiles
/// of 2x2 pixels. The last has only its left column.
pub fn create_color_project(name: &str, text: impl Into<Vec<u8>>) -> Project {
    let image = TestImage::from_fn([7, 2], |[x, _]| [RED, GREEN, BLUE, WHITE][x as usize / 2]);
    Project(BTreeMap::new()).with("colors.png", encode_png(&image)).with(name, text)
}

/// A map of 2x2 cells with the tiles of [`create_color_project`].
pub fn format_color_map([width, height]: [u32; 2], attributes: &str, layers: &str) -> String {
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="2" tileheight="2" {attributes}>
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="colors.png"/></tileset>
        {layers}</map>"#
    )
}

/// The rows of `image`, with a letter for each pixel: `R`, `G`, `B`, `W`, `.` for transparent, `K`
/// for black, and `?` for any other colour.
pub fn format_pixels(image: &TestImage) -> Vec<String> {
    let letters =
        [(RED, 'R'), (GREEN, 'G'), (BLUE, 'B'), (WHITE, 'W'), (CLEAR, '.'), ([0, 0, 0, 255], 'K')];
    let to_letter = |pixel: &[u8; 4]| {
        letters.iter().find(|(color, _)| color == pixel).map_or('?', |entry| entry.1)
    };
    image
        .pixels
        .chunks(image.size[0] as usize)
        .map(|row| row.iter().map(to_letter).collect())
        .collect()
}

/// Renders what `record` draws on a transparent target of `size`.
pub fn render_frame(
    atlas: &mut Atlas,
    size: [u32; 2],
    record: impl FnOnce(&mut onedraw::Frame<'_>),
) -> TestImage {
    let mut fixture = RenderFixture::new(Api::Gl, size);
    fixture.render(atlas, fixture.view(), Color::TRANSPARENT, record)
}
