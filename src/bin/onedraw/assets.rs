//! The assets embedded in the binary, and their `--assets` overrides.

use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use onedraw::formats::{Asset, Image, Result, Source};
use onedraw::terminal::log_error;
use onedraw::{Atlas, BitmapFont, Grid};

pub const FONT_FILE: &str = "font.png";
static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The embedded assets, overlaid by the directory or zip at `overrides`.
pub fn open_source(overrides: Option<&Path>) -> Result<Source> {
    let Some(path) = overrides else { return Ok(open_built_in("")) };
    let (override_source, mut files) = (Source::open(path)?, Vec::new());
    collect_files(&BUILT_IN, &mut files);
    let is_provided = |name: &str| override_source.asset(name).exists();
    let is_overridden =
        |name| is_provided(name) || get_recording_path(name).is_some_and(|name| is_provided(&name));
    if !files.iter().any(|&(name, _)| is_overridden(name)) {
        let path = path.display();
        log_error(format_args!(
            "{path}: none of its files overrides an asset; expected paths such as invaders/ship.png"
        ));
    }
    Ok(override_source.over(open_built_in("")))
}

/// If `path` is a score, returns the path of the recording that overrides it.
pub fn get_recording_path(path: &str) -> Option<String> {
    path.strip_suffix(".score").map(|name| format!("{name}.ogg"))
}

/// The embedded assets whose paths start with `prefix`, with `prefix` removed.
pub fn open_built_in(prefix: &str) -> Source {
    let mut files = Vec::new();
    collect_files(&BUILT_IN, &mut files);
    Source::embedded(
        files.iter().filter_map(|&(path, bytes)| Some((path.strip_prefix(prefix)?, bytes))),
    )
}

fn collect_files(directory: &Dir<'static>, files: &mut Vec<(&'static str, &'static [u8])>) {
    for entry in directory.entries() {
        match entry {
            DirEntry::Dir(directory) => collect_files(directory, files),
            DirEntry::File(file) => files.extend(file.path().to_str().zip(Some(file.contents()))),
        }
    }
}

/// Loads the embedded font, for commands that take no `--assets`.
pub fn load_font(atlas: &mut Atlas) -> Result<BitmapFont> {
    open_font(&open_source(None)?.asset(FONT_FILE), atlas)
}

pub fn open_font(file: &Asset, atlas: &mut Atlas) -> Result<BitmapFont> {
    let characters = (' '..='~').chain([char::REPLACEMENT_CHARACTER]);
    BitmapFont::from_sheet(atlas, Image::open(file)?.pixels(), Grid::cells(16, 6), characters)
        .map_err(|cause| file.error(cause))
}
