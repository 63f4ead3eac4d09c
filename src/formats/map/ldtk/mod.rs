//! Reads [LDtk](https://ldtk.io) projects. Each level becomes a [`Map`].

mod fields;
mod level;
mod schema;
mod tiles;
mod tilesets;

use std::collections::HashMap;
use std::ops::Range;

use serde::de::IgnoredAny;

use self::schema::{LayerDefinition, LevelHeader};
use self::tilesets::TilesetTable;
use super::Map;
use crate::formats::syntax::json::decode_slice;
use crate::formats::syntax::{ParseResult, offset_in};
use crate::formats::{Asset, Cause, Result};

/// The top-level key of a project, and that of a level in a file of its own.
pub(in crate::formats) const SIGNATURE_KEYS: [&str; 2] = ["jsonVersion", "layerInstances"];

/// A project whose levels are parsed on demand.
pub(super) struct Project {
    pub file: Asset,
    text: String,
    default_grid_size: u32,
    layer_definitions: HashMap<i64, LayerDefinition>,
    tilesets: TilesetTable,
    pub world_names: Vec<String>,
    pub levels: Vec<LevelEntry>,
}

pub(super) struct LevelEntry {
    pub world_index: usize,
    pub name: String,
    pub iid: String,
    pub position: [f64; 2],
    pub size: [u32; 2],
    pub depth: i32,
    external_path: Option<String>,
    /// The bytes of its JSON in the project's text.
    range: Range<usize>,
}

/// Whether `text` is a project or a level, even a truncated one.
pub(super) fn has_signature(text: &str) -> bool {
    let has_key = |keys: HashMap<String, IgnoredAny>| {
        SIGNATURE_KEYS.iter().any(|key| keys.contains_key(*key))
    };
    // The search spares Tiled's JSON a second parse.
    text.trim_start().starts_with('{')
        && SIGNATURE_KEYS.iter().any(|key| text.contains(key))
        && serde_json::from_str(text).ok().is_none_or(has_key)
}

/// Reads the level named `level_name`, or else the first, from `text`, the contents of `file`.
pub(super) fn read_map(file: &Asset, text: String, level_name: Option<&str>) -> Result<Map> {
    let has_extension = |extension: &str| {
        file.path().extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
    };
    if has_extension("ldtkl") {
        let project = Project::open_parent(file).map_err(|error| file.error(error))?;
        return project.read_level_json(file, &text, &text);
    }
    let project = Project::parse(file, text)?;
    let is_named = |level: &LevelEntry, name: &str| {
        let in_world = name
            .strip_prefix(&project.world_names[level.world_index])
            .and_then(|rest| rest.strip_prefix('/'));
        level.iid == name || level.name == in_world.unwrap_or(name)
    };
    let index =
        project.levels.iter().position(|level| level_name.is_none_or(|name| is_named(level, name)));
    let missing = || match level_name {
        Some(name) => Cause::NoSuch { kind: "level", name: name.to_owned() },
        None => Cause::malformed("the project has no levels"),
    };
    project.read_level(index.ok_or_else(|| file.error(missing()))?)
}

impl Project {
    pub fn parse(file: &Asset, text: String) -> Result<Self> {
        let to_error =
            |error: crate::formats::syntax::ParseError| error.into_file_error(&text, file);
        let root: schema::Root<'_> = decode_slice(&text, &text).map_err(to_error)?;
        let mut worlds = root.worlds;
        if worlds.is_empty() {
            worlds.push(schema::World {
                identifier: "World".into(),
                world_layout: root.world_layout,
                levels: root.levels,
            });
        }
        let mut levels = Vec::new();
        for (index, world) in worlds.iter().enumerate() {
            add_level_entries(&text, world, index, &mut levels).map_err(to_error)?;
        }
        Ok(Self {
            file: file.clone(),
            default_grid_size: root.default_grid_size.unwrap_or(16),
            layer_definitions: root
                .defs
                .layers
                .into_iter()
                .map(|layer| (layer.uid, layer))
                .collect(),
            tilesets: TilesetTable::new(root.defs.tilesets).map_err(|cause| file.error(cause))?,
            world_names: worlds.into_iter().map(|world| world.identifier).collect(),
            levels,
            text,
        })
    }

    pub fn read_level(&self, index: usize) -> Result<Map> {
        let level = &self.levels[index];
        let Some(path) = &level.external_path else {
            return self.read_level_json(&self.file, &self.text, &self.text[level.range.clone()]);
        };
        let file = self.file.locate(path);
        let map = file.text().and_then(|text| self.read_level_json(&file, &text, &text));
        map.map_err(|error| self.file.error(error).at(format_args!("level {:?}", level.name)))
    }

    /// LDtk saves the levels of `name.ldtk` in the directory `name` beside it.
    fn open_parent(level_file: &Asset) -> Result<Self> {
        let path = level_file.display_path();
        let path = std::path::absolute(&path).unwrap_or(path);
        let directory = path.parent().and_then(|parent| parent.file_name()).unwrap_or_default();
        let file = level_file.resolve(&format!("../{}.ldtk", directory.display()));
        Self::parse(&file, file.text()?)
    }

    /// `json` is a slice of `text`, the contents of `file`.
    fn read_level_json(&self, file: &Asset, text: &str, json: &str) -> Result<Map> {
        let level = decode_slice(text, json).map_err(|error| error.into_file_error(text, file))?;
        level::convert_level(self, file, &level)
    }
}

fn add_level_entries(
    text: &str,
    world: &schema::World<'_>,
    world_index: usize,
    levels: &mut Vec<LevelEntry>,
) -> ParseResult<()> {
    let mut next_position = [0.0; 2];
    for json in world.levels.iter().map(|json| json.get()) {
        let header: LevelHeader = decode_slice(text, json)?;
        let (size, start) = ([header.px_wid, header.px_hei], offset_in(text, json.as_bytes()));
        // A linear layout stores only the order of its levels.
        let linear_axis = ["LinearHorizontal", "LinearVertical"]
            .iter()
            .position(|&layout| world.world_layout.as_deref() == Some(layout));
        let position = linear_axis.map_or([header.world_x, header.world_y], |_| next_position);
        if let Some(axis) = linear_axis {
            next_position[axis] += f64::from(size[axis]);
        }
        levels.push(LevelEntry {
            world_index,
            name: header.identifier,
            iid: header.iid,
            position,
            size,
            depth: header.world_depth,
            external_path: header.external_rel_path,
            range: start..start + json.len(),
        });
    }
    Ok(())
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("file", &self.file).finish_non_exhaustive()
    }
}
