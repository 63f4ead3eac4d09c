//! Immutable level data.

mod read;

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::flood::Flood;
use super::{Boss, CellKind, HEIGHT, Kind, Medal, NAME, RULES_VERSION, Route, Terrain, WIDTH};
use crate::formats::map::Map;
use crate::formats::{Asset, Result};
use crate::rules::{RulesetVersion, Vector};

/// The cell size of the spatial hash grid, which makes the cost of finding nearby spawns
/// independent of the level's size.
pub(super) const REGION_SIZE: Vector = Vector::from_pixels(WIDTH / 2, HEIGHT / 2);

/// The initial state of an entity, as placed in the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntitySpawn {
    /// The entity's kind.
    pub kind: Kind,
    /// The path of the entity's centre. It is a single point, except for platforms, bees and saws,
    /// and for a cannon, whose route is that of its ball.
    pub route: Route,
    /// A sign's text.
    pub text: Box<str>,
    /// The initial direction: -1 for left, 1 for right.
    pub(super) facing: i32,
    /// The phase of the entity's periodic motion at the start of the level.
    pub(super) phase_offset_ticks: u32,
}

/// The map's custom properties.
#[derive(Clone, Debug)]
struct LevelProperties {
    title: Box<str>,
    time_limit_seconds: u32,
    darkness: f32,
    medal_ticks: Option<[u32; 3]>,
}

/// The terrain and entity spawns of one level.
#[derive(Clone, Debug)]
pub struct Level {
    properties: LevelProperties,
    /// The terrain with the red blocks.
    terrain: Terrain,
    /// The terrain with the blue blocks, if the level has any blocks.
    switched_terrain: Option<Terrain>,
    spawns: Vec<EntitySpawn>,
    /// The initial position of the player's feet.
    pub(super) start: Vector,
    /// The boss's initial state.
    pub(super) boss: Option<Boss>,
    /// The rising lava's initial state.
    pub(super) flood: Option<Flood>,
    pub(super) key_count: u32,
    fingerprint: u64,
    regions: FxHashMap<[i32; 2], Vec<u32>>,
}

impl Level {
    /// The maximum distance from the map's origin, in tiles: 8,192 screen widths.
    pub const MAX_COORDINATE: i32 = 1 << 17;
    /// The maximum cell count.
    pub const MAX_CELLS: u64 = 1 << 24;
    /// The maximum route length, in tiles.
    pub const MAX_ROUTE_TILES: i32 = 200;

    /// The maximum gem count.
    pub const MAX_GEMS: u32 = 3;

    /// Reads a Tiled map. No image is opened.
    ///
    /// # Errors
    /// As for [`Map::open`] and [`Level::from_map`].
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        let file = file.into();
        Self::from_map(&Map::open(file.clone())?, &file)
    }

    /// Converts `map` to a level. `file` is used in error messages.
    ///
    /// # Errors
    /// If the level is invalid, for example if it has no start or no door, an object of an unknown
    /// class, or a start inside a wall. The error names the object and its position.
    pub fn from_map(map: &Map, file: &Asset) -> Result<Self> {
        read::read_level(map, file)
    }

    /// Whether `class` denotes an entity or a marker, which must not be drawn as part of the map.
    pub fn is_entity_class(class: &str) -> bool {
        read::Role::from_class(class).is_some()
    }

    /// The display name, which may be empty.
    pub fn title(&self) -> &str {
        &self.properties.title
    }

    /// The fraction of ambient light that is missing, from 0 to 1. It does not affect a run.
    pub fn darkness(&self) -> f32 {
        self.properties.darkness
    }

    /// The longest clear times that earn gold, silver and bronze, if the level has medals.
    pub fn medal_ticks(&self) -> Option<[u32; 3]> {
        self.properties.medal_ticks
    }

    /// The best medal that a clear time of `ticks` earns.
    pub fn find_medal(&self, ticks: u32) -> Option<Medal> {
        let mut medals =
            [Medal::Gold, Medal::Silver, Medal::Bronze].into_iter().zip(self.medal_ticks()?);
        medals.find_map(|(medal, max_ticks)| (ticks <= max_ticks).then_some(medal))
    }

    /// The number of gems, which is at most [`Level::MAX_GEMS`].
    pub fn gem_count(&self) -> u32 {
        self.find_spawn_ids(Kind::Gem).len() as u32
    }

    /// The index among the level's gems of the entity `id`, or `None` if it is not a gem.
    pub fn gem_index(&self, id: u32) -> Option<u32> {
        let ids = self.find_spawn_ids(Kind::Gem);
        ids.contains(&id).then(|| id - ids.start)
    }

    /// The collision grid before any switch is toggled.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The entity spawns, in drawing order from back to front.
    pub fn spawns(&self) -> &[EntitySpawn] {
        &self.spawns
    }

    /// A hash of all data that can affect a run. It excludes scenery, text and file formatting.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The collision grid with the blue blocks if `is_switched`, and otherwise with the red ones.
    pub(super) fn select_terrain(&self, is_switched: bool) -> &Terrain {
        self.switched_terrain.as_ref().filter(|_| is_switched).unwrap_or(&self.terrain)
    }

    pub(super) fn time_limit_seconds(&self) -> u32 {
        self.properties.time_limit_seconds
    }

    fn find_spawn_ids(&self, kind: Kind) -> Range<u32> {
        let find_start =
            |kind| self.spawns.partition_point(|spawn| (spawn.kind as u8) < kind) as u32;
        find_start(kind as u8)..find_start(kind as u8 + 1)
    }

    fn new(
        properties: LevelProperties,
        mut terrain: Terrain,
        mut spawns: Vec<EntitySpawn>,
        start: Vector,
        boss: Option<Boss>,
        flood: Option<Flood>,
    ) -> Self {
        let is_block = |spawn: &EntitySpawn| matches!(spawn.kind, Kind::RedBlock | Kind::BlueBlock);
        let mut switched_terrain = spawns.iter().any(is_block).then(|| terrain.clone());
        if let Some(switched_terrain) = &mut switched_terrain {
            add_blocks(switched_terrain, &spawns, Kind::BlueBlock);
            add_blocks(&mut terrain, &spawns, Kind::RedBlock);
        }
        spawns.sort_by_key(|spawn| spawn.kind as u8);
        let mut regions = FxHashMap::<_, Vec<u32>>::default();
        for (id, spawn) in (0..).zip(&spawns) {
            let route_regions =
                spawn.route.points().iter().map(|&point| Vector::from(region_at(point)));
            let min = route_regions.clone().reduce(Vector::min).unwrap_or_default();
            let max = route_regions.reduce(Vector::max).unwrap_or_default();
            for (x, y) in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| (x, y))) {
                regions.entry([x, y]).or_default().push(id);
            }
        }
        let key_count = spawns.iter().filter(|spawn| spawn.kind == Kind::Key).count() as u32;
        let level = Self {
            properties,
            terrain,
            switched_terrain,
            spawns,
            start,
            boss,
            flood,
            key_count,
            fingerprint: 0,
            regions,
        };
        Self { fingerprint: level.compute_fingerprint(), ..level }
    }

    /// The ids of the spawns whose route's bounding box overlaps `region`.
    pub(super) fn spawn_ids_in(&self, region: [i32; 2]) -> &[u32] {
        self.regions.get(&region).map_or(&[], Vec::as_slice)
    }

    fn compute_fingerprint(&self) -> u64 {
        let mut numbers = vec![self.start.x, self.start.y, self.time_limit_seconds() as i32];
        numbers.extend(self.boss.iter().flat_map(Boss::list_parameters));
        numbers.extend(self.flood.iter().flat_map(Flood::list_parameters));
        numbers
            .extend(self.terrain.bounds().into_iter().flat_map(|range| [range.start, range.end]));
        for EntitySpawn { kind, route, facing, phase_offset_ticks, text: _ } in &self.spawns {
            let points = route.points();
            numbers.extend([
                *kind as i32,
                *facing,
                *phase_offset_ticks as i32,
                route.speed,
                points.len() as i32,
            ]);
            numbers.extend(points.iter().flat_map(|point| [point.x, point.y]));
        }
        let cells = self.terrain.cells().iter();
        let parts: [Vec<u8>; 2] = [
            numbers.into_iter().flat_map(i32::to_le_bytes).collect(),
            cells.map(|cell| (cell.kind as u8) << 1 | u8::from(cell.has_turn_marker)).collect(),
        ];
        RulesetVersion::new(NAME, RULES_VERSION, parts).levels_hash
    }
}

/// Makes the cell of each spawn of `kind` solid.
fn add_blocks(terrain: &mut Terrain, spawns: &[EntitySpawn], kind: Kind) {
    for block in spawns.iter().filter(|spawn| spawn.kind == kind) {
        if let Some(cell) = terrain.cell_mut(Terrain::cell_at(block.route.points()[0])) {
            cell.kind = cell.kind.max(CellKind::Solid);
        }
    }
}

pub(super) fn region_at(point: Vector) -> [i32; 2] {
    [point.x.div_euclid(REGION_SIZE.x), point.y.div_euclid(REGION_SIZE.y)]
}
