//! The options that `render` and `view` share.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use onedraw::formats::map::MapOptions;
use onedraw::formats::{Asset, Cause, Kind, Result, Source};
use onedraw::{AtlasLimits, Filter};

/// The array texture layer limit of desktop drivers. The renderer reports a lower one as an error.
const MAX_PAGES: u32 = 2048;

#[derive(Debug, Args)]
pub struct DocumentArgs {
    /// An image, a sprite sheet, a map, a world or a font
    pub file: PathBuf,
    /// Look for FILE in this directory or zip archive
    #[arg(long, value_name = "DIR|ZIP")]
    pub assets: Option<PathBuf>,
    /// The side of an atlas page, a power of two [default: 1024]
    #[arg(long, value_name = "N", value_parser = parse_page_size)]
    page_size: Option<u32>,
    /// How images are sampled when they are scaled
    #[arg(long, value_name = "nearest|linear|mipmap", default_value = "nearest", value_parser = parse_filter)]
    pub filter: Filter,
    /// Show only this frame, tag or slice of a sheet, by name or by frame index from 0
    #[arg(long, value_name = "NAME")]
    pub frame: Option<String>,
    /// Show animations at this time in milliseconds
    #[arg(long, value_name = "MS", value_parser = parse_milliseconds)]
    pub time: Option<Duration>,
    /// Hide a map's layers of this name. May be repeated
    #[arg(long, value_name = "NAME")]
    pub hide_layer: Vec<String>,
    /// Show only this level or world of an LDtk project, or this map of a Tiled world
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// The Tiled project of a map, relative to the map [default: the nearest one]
    #[arg(long, value_name = "FILE")]
    project: Option<String>,
    /// The text to draw with a font [default: the font's characters]
    #[arg(long, allow_hyphen_values = true)]
    pub text: Option<String>,
}

impl DocumentArgs {
    pub fn resolve_file(&self) -> Result<Asset> {
        Ok(match &self.assets {
            Some(assets) => Source::open(assets)?.asset(&self.file.to_string_lossy()),
            None => Asset::from(&self.file),
        })
    }

    pub(super) fn get_map_options(&self, file: &Asset) -> MapOptions {
        let project = self.project.as_ref().map(|path| file.resolve(path));
        MapOptions { level: self.level.clone(), project, filter: self.filter }
    }

    pub(super) fn get_atlas_limits(&self) -> AtlasLimits {
        let page_size = self.page_size.map_or(AtlasLimits::default().page_size, |side| [side; 2]);
        AtlasLimits { page_size, max_pages: MAX_PAGES }
    }

    /// Rejects options that do not apply to `kind`, which would otherwise be silently ignored.
    pub(super) fn validate_for(&self, kind: Kind) -> Result<(), Cause> {
        let is_font = matches!(kind, Kind::BitmapFont | Kind::TrueTypeFont);
        let is_map = matches!(kind, Kind::Map | Kind::World);
        let reason = if self.frame.is_some() && kind != Kind::Sheet {
            "--frame needs a sheet"
        } else if !self.hide_layer.is_empty() && !is_map {
            "--hide-layer needs a map"
        } else if self.level.is_some() && kind != Kind::World {
            "--level needs an LDtk project or a world"
        } else if self.project.is_some() && !is_map {
            "--project needs a map"
        } else if self.text.is_some() && !is_font {
            "--text needs a font"
        } else {
            return Ok(());
        };
        Err(Cause::Malformed(format!("{reason}, but the file type is {kind:?}")))
    }
}

fn parse_page_size(text: &str) -> Result<u32, &'static str> {
    let is_valid = |side: &u32| side.is_power_of_two() && *side >= 4;
    text.parse().ok().filter(is_valid).ok_or("expected a power of two that is at least 4")
}

fn parse_filter(text: &str) -> Result<Filter, &'static str> {
    match text {
        "nearest" => Ok(Filter::Nearest),
        "linear" => Ok(Filter::Linear),
        "mipmap" => Ok(Filter::Mipmap),
        _ => Err("expected nearest, linear or mipmap"),
    }
}

fn parse_milliseconds(text: &str) -> Result<Duration, &'static str> {
    text.parse().map(Duration::from_millis).map_err(|_| "expected a non-negative integer")
}
