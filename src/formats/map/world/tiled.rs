//! Reads Tiled's `.world` files.

use regex_lite::Regex;
use serde::Deserialize;

use super::{MapSource, World, WorldMap};
use crate::formats::map::Map;
use crate::formats::{Asset, Cause, Result};

/// Each pattern is matched against every name in the directory.
const MAX_PATTERNS: u64 = 256;

#[derive(Deserialize)]
struct WorldFile {
    maps: Option<Vec<MapEntry>>,
    patterns: Option<Vec<Pattern>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MapEntry {
    file_name: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// Places the maps whose file names match, by the two numbers that the expression captures.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
    map_width: Option<f64>,
    map_height: Option<f64>,
}

pub(super) fn read_world(file: &Asset) -> Result<World> {
    let (mut entries, patterns) = match file.read_json()? {
        WorldFile { maps: None, patterns: None } => {
            return Err(file.error(Cause::malformed("the world has neither maps nor patterns")));
        }
        WorldFile { maps, patterns } => (maps.unwrap_or_default(), patterns.unwrap_or_default()),
    };
    Cause::check_limit(patterns.len() as u64, MAX_PATTERNS, "patterns")
        .map_err(|cause| file.error(cause))?;
    for (index, pattern) in patterns.iter().enumerate() {
        pattern
            .add_matches(file, &mut entries)
            .map_err(|cause| file.error(cause).at(format_args!("pattern {index}")))?;
    }
    Cause::check_limit(entries.len() as u64, World::MAX_MAPS, "maps")
        .map_err(|cause| file.error(cause))?;
    let maps = entries.into_iter().map(|MapEntry { file_name, x, y, width, height }| {
        let map_file = file.locate(&file_name);
        // Worlds from before Tiled 1.4 have no sizes.
        let size = match width > 0.0 && height > 0.0 {
            true => [width, height],
            false => Map::open(&map_file)
                .map_err(|error| file.error(error))?
                .content_bounds()
                .size
                .map(f64::from),
        };
        Ok(WorldMap {
            name: file_name,
            iid: String::new(),
            position: [x, y],
            size,
            depth: 0,
            source: MapSource::Tiled(map_file),
        })
    });
    let name = file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Ok(World { name, maps: maps.collect::<Result<_>>()? })
}

impl Pattern {
    fn add_matches(&self, world: &Asset, entries: &mut Vec<MapEntry>) -> Result<(), Cause> {
        let regex = Regex::new(&self.regexp)
            .map_err(|error| Cause::malformed(format!("invalid regexp: {error}")))?;
        if regex.captures_len() != 3 {
            return Err(Cause::malformed("regexp must have two capture groups, for x and y"));
        }
        let [step_x, step_y] =
            [self.multiplier_x, self.multiplier_y].map(|step| step.unwrap_or(1.0));
        entries.extend(world.list_siblings().filter_map(|file| {
            let name = file.path().file_name()?.to_str()?;
            let captures = regex.captures(name)?;
            let [x, y] = [1, 2].map(|group| captures.get(group)?.as_str().parse::<i32>().ok());
            Some(MapEntry {
                file_name: name.to_owned(),
                x: f64::from(x?) * step_x + self.offset_x,
                y: f64::from(y?) * step_y + self.offset_y,
                width: self.map_width.or(self.multiplier_x).unwrap_or(0.0).abs(),
                height: self.map_height.or(self.multiplier_y).unwrap_or(0.0).abs(),
            })
        }));
        Ok(())
    }
}
