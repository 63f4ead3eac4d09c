//! Worlds: maps that are laid out on one plane.

mod loaded;
mod tiled;

use std::sync::Arc;

pub use self::loaded::LoadedWorld;
use super::unknown_tiles::clear_unknown_tiles;
use super::{Map, MapOptions, ldtk, read};
use crate::formats::{Asset, Result};
use crate::math::{Bounds, Vec2};

/// The layout of a Tiled `.world` file, or of one world of an LDtk project. It holds no cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct World {
    /// Its identifier in LDtk, or the stem of its file's name.
    pub name: String,
    /// In the file's order.
    pub maps: Vec<WorldMap>,
}

/// One map or level of a [`World`].
#[derive(Clone, Debug)]
pub struct WorldMap {
    /// The identifier of a level, or the path of a map as the world has it.
    pub name: String,
    /// The IID of a level, which entity references contain, or an empty string.
    pub iid: String,
    /// The position of the map's origin in the world, in pixels.
    pub position: [f64; 2],
    /// Its width and height in pixels.
    pub size: [f64; 2],
    /// The `worldDepth` of a level. Greater depths are drawn later.
    pub depth: i32,
    source: MapSource,
}

#[derive(Clone, Debug)]
enum MapSource {
    Tiled(Asset),
    /// A project, and the index of a level in it.
    Ldtk(Arc<ldtk::Project>, usize),
}

impl World {
    /// The maximum number of maps in a Tiled world.
    pub const MAX_MAPS: u64 = 1 << 20;

    /// Reads a Tiled world, or the first world of an LDtk project.
    ///
    /// # Errors
    /// If the file is missing or malformed, or a map whose size it lacks fails to open.
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        Ok(Self::open_all(file)?.swap_remove(0))
    }

    /// As [`open`](Self::open), for every world in the file. There is at least one.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_all(file: impl Into<Asset>) -> Result<Vec<Self>> {
        let file = file.into();
        let text = file.text()?;
        if !ldtk::has_signature(&text) {
            return Ok(vec![tiled::read_world(&file)?]);
        }
        let project = Arc::new(ldtk::Project::parse(&file, text)?);
        let mut worlds: Vec<_> = project
            .world_names
            .iter()
            .map(|name| Self { name: name.clone(), maps: Vec::new() })
            .collect();
        for (index, level) in project.levels.iter().enumerate() {
            worlds[level.world_index].maps.push(WorldMap {
                name: level.name.clone(),
                iid: level.iid.clone(),
                position: level.position,
                size: level.size.map(f64::from),
                depth: level.depth,
                source: MapSource::Ldtk(Arc::clone(&project), index),
            });
        }
        Ok(worlds)
    }

    /// The top left and bottom right of the bounding box of its maps, or `None` if it has none.
    pub fn get_bounds(&self) -> Option<[[f64; 2]; 2]> {
        let Bounds { min, max } =
            self.maps.iter().map(WorldMap::get_bounds).reduce(Bounds::union)?;
        Some([min.into(), max.into()])
    }

    /// The index of the first map that contains `point`.
    pub fn find_map_at(&self, point: impl Into<[f64; 2]>) -> Option<usize> {
        let point = Vec2::from(point.into());
        let contains = |Bounds { min, max }| min.all_le(point) && point.all_lt(max);
        self.maps.iter().map(WorldMap::get_bounds).position(contains)
    }
}

impl WorldMap {
    /// Reads the map's data.
    ///
    /// # Errors
    /// As for [`Map::open`].
    pub fn open(&self) -> Result<Map> {
        let (mut map, file) = self.read(&MapOptions::default())?;
        clear_unknown_tiles(&mut map, file)?;
        Ok(map)
    }

    /// The map's file, or the project of a level.
    pub fn get_file(&self) -> &Asset {
        match &self.source {
            MapSource::Tiled(file) => file,
            MapSource::Ldtk(project, _) => &project.file,
        }
    }

    fn read(&self, options: &MapOptions) -> Result<(Map, &Asset)> {
        let map = match &self.source {
            MapSource::Tiled(file) => read::read_map(file, options),
            MapSource::Ldtk(project, index) => project.read_level(*index),
        };
        Ok((map?, self.get_file()))
    }

    fn get_bounds(&self) -> Bounds {
        let min = Vec2::from(self.position);
        Bounds { min, max: min + Vec2::from(self.size) }
    }
}
