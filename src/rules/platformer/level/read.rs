//! Converting a Tiled map to a level. Positions are rounded to whole pixels here, so the simulation
//! uses only integers.

mod placement;
mod terrain;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub(super) use self::placement::Role;
use self::placement::{Placement, place_object};
use super::{EntitySpawn, Level, LevelProperties};
use crate::formats::map::{Layer, Map, Object, Properties, Value};
use crate::formats::{Asset, Cause, Error, Result};
use crate::math::Vec2;
use crate::rules::platformer::flood::Flood;
use crate::rules::platformer::{Boss, Kind, Player, Route, TILE, TILE_PIXELS, Terrain};
use crate::rules::{Body, PIXEL, TICKS_PER_SECOND, Vector};
use crate::{Flip, Orientation};

const DEFAULT_SECONDS: f64 = 200.0;
const DEFAULT_SPEED: f64 = 80.0;
const DEFAULT_CANNON_SPEED: f64 = 160.0;
const DEFAULT_FLOOD_SPEED: f64 = 30.0;
const CANNON_RANGE_TILES: i32 = 12;

struct LevelBuilder {
    terrain: Terrain,
    spawns: Vec<EntitySpawn>,
    start: Option<Vector>,
    boss: Option<Boss>,
    flood: Option<Flood>,
    gem_count: u32,
}

/// The description of a validation error, without its location.
type Reason = String;

pub(super) fn read_level(map: &Map, file: &Asset) -> Result<Level> {
    let tile_size = TILE_PIXELS as u32;
    if !matches!(map.grid.orientation(), Orientation::Orthogonal(_))
        || map.grid.cell_size() != [tile_size; 2]
    {
        return Err(create_error(
            file,
            format!("a level must be an orthogonal map of {tile_size}x{tile_size} tiles"),
        ));
    }
    let properties = read_properties(&map.properties)
        .map_err(|reason| create_error(file, reason).at("the map's properties"))?;

    let mut builder = LevelBuilder {
        terrain: terrain::read_terrain(map, file)?,
        spawns: Vec::new(),
        start: None,
        boss: None,
        flood: None,
        gem_count: 0,
    };
    for layer in &map.layers {
        builder.add_tile_layer(map, layer, file)?;
        let offset = map.placement_of(layer).offset;
        for object in layer.objects().iter().filter(|object| !object.class.is_empty()) {
            let added = place_object(object, offset)
                .and_then(|placement| builder.add_placement(&placement));
            added.map_err(|reason| create_error(file, reason).at(describe_object(object)))?;
        }
    }

    let describe_missing =
        |class| format!("the level has no {class}: add an object of class \"{class}\"");
    let start = builder.start.ok_or_else(|| create_error(file, describe_missing("start")))?;
    if !builder.spawns.iter().any(|spawn| spawn.kind == Kind::Door) {
        return Err(create_error(file, describe_missing("door")));
    }
    let LevelBuilder { terrain, spawns, boss, flood, .. } = builder;
    Ok(Level::new(properties, terrain, spawns, start, boss, flood))
}

fn read_properties(properties: &Properties) -> Result<LevelProperties, Reason> {
    let [gold, silver, bronze] = ["gold", "silver", "bronze"]
        .map(|name| read_number(properties, name, 0.0..=999.0, 0.0).map(to_ticks));
    let medal_ticks = [gold?, silver?, bronze?];
    if !medal_ticks.is_sorted() || (medal_ticks[0] == 0 && medal_ticks[2] > 0) {
        return Err(r#"medal times need "gold", "silver" and "bronze", in rising order"#.into());
    }
    Ok(LevelProperties {
        title: properties.string("title").unwrap_or_default().into(),
        time_limit_seconds: read_number(properties, "time", 1.0..=999.0, DEFAULT_SECONDS)? as u32,
        darkness: read_number(properties, "darkness", 0.0..=1.0, 0.0)? as f32,
        medal_ticks: (medal_ticks[0] > 0).then_some(medal_ticks),
    })
}

impl LevelBuilder {
    fn add_tile_layer(&mut self, map: &Map, layer: &Layer, file: &Asset) -> Result<()> {
        for ([column, row], tile) in terrain::gameplay_tiles(map, layer) {
            let Some(info) = map.tile_info(tile) else { continue };
            let Some(role) = Role::from_class(&info.class) else { continue };
            let offset = map.placement_of(layer).offset;
            let point_in_cell = |y_fraction: f64| {
                Vec2::new(column as f64 + 0.5, row as f64 + y_fraction) * f64::from(TILE_PIXELS)
                    + Vec2::from(offset)
            };
            let properties = &info.properties;
            let placement = Placement {
                role,
                feet: point_in_cell(1.0),
                points: vec![point_in_cell(0.5)],
                size: Vec2::splat(f64::from(TILE_PIXELS)),
                tile,
                properties,
            };
            self.add_placement(&placement).map_err(|reason| {
                let Layer { name, .. } = layer;
                create_error(file, reason)
                    .at(format!("{} at {column},{row} of {name:?}", info.class))
            })?;
        }
        Ok(())
    }

    fn add_placement(&mut self, placement: &Placement<'_>) -> Result<(), Reason> {
        let points = placement.points.iter().copied().map(to_position);
        let points = points.collect::<Result<Vec<_>, _>>()?;
        match placement.role {
            Role::Start if self.start.is_some() => return Err("a level has only one start".into()),
            Role::Start => {
                self.start =
                    Some(self.validate_standing_position(placement.feet, "the hero would start")?)
            }
            Role::Marker => {
                if let Some(cell) = self.terrain.cell_mut(Terrain::cell_at(points[0])) {
                    cell.has_turn_marker = true;
                }
            }
            Role::Boss(_) if self.boss.is_some() => return Err("a level has only one boss".into()),
            Role::Boss(kind) => self.boss = Some(Boss::new(kind, self.read_arena(placement)?)),
            Role::Flood if self.flood.is_some() => return Err("a level has only one flood".into()),
            Role::Flood => {
                let speed =
                    read_number(placement.properties, "speed", 1.0..=400.0, DEFAULT_FLOOD_SPEED)?;
                let bottom = to_position(placement.feet)?.y;
                let top = to_position(placement.feet - Vec2::new(0.0, placement.size.y))?.y;
                self.flood = Some(Flood::new(bottom, top.min(bottom), speed as i32));
            }
            Role::Entity(Kind::Gem) if self.gem_count == Level::MAX_GEMS => {
                return Err(format!("a level has at most {} gems", Level::MAX_GEMS));
            }
            Role::Entity(kind) => {
                self.gem_count += u32::from(kind == Kind::Gem);
                self.spawns.push(self.create_spawn(kind, placement, points)?);
            }
        }
        Ok(())
    }

    /// The rectangle of `placement`, with its bottom edge moved to the nearest grid line.
    fn read_arena(&self, placement: &Placement<'_>) -> Result<Body, Reason> {
        let (feet, size) = (to_position(placement.feet)?, to_position(placement.size)?);
        let [widths, heights] = Boss::ARENA_TILES;
        if !widths.contains(&(size.x / TILE)) || !heights.contains(&(size.y / TILE)) {
            return Err(format!(
                "a boss's rectangle is its arena, and must be {} to {} tiles wide and {} to {} high",
                widths.start(),
                widths.end(),
                heights.start(),
                heights.end()
            ));
        }
        let floor = Vector { y: (feet.y + TILE / 2).div_euclid(TILE) * TILE, ..feet };
        let (cell, [columns, _]) = (Terrain::cell_at(floor), self.terrain.bounds());
        if !columns.contains(&cell[0]) || !self.terrain.cell(cell).is_walkable() {
            return Err("the arena's bottom edge must lie on the ground".into());
        }
        Ok(Body::stationary(floor - Vector { x: 0, y: size.y / 2 }, size))
    }

    /// The position at which a ball fired from `muzzle` hits a wall or reaches its maximum range.
    fn find_shot_end(&self, muzzle: Vector, facing: i32) -> Vector {
        let ball = Body::stationary(muzzle, Kind::Cannon.size());
        let range = facing * CANNON_RANGE_TILES * TILE;
        muzzle + Vector { x: self.terrain.sweep_x(&ball, range, |cell| cell.is_solid()), y: 0 }
    }

    fn create_spawn(
        &self,
        kind: Kind,
        placement: &Placement<'_>,
        mut points: Vec<Vector>,
    ) -> Result<EntitySpawn, Reason> {
        let facing = if placement.tile.flip().contains(Flip::X) { 1 } else { -1 };
        if kind.is_bottom_aligned() {
            let feet = match kind {
                Kind::Checkpoint => {
                    self.validate_standing_position(placement.feet, "the hero would respawn")?
                }
                Kind::Door => self.validate_standing_position(placement.feet, "the door is")?,
                _ => self.snap_to_ground(to_position(placement.feet)?),
            };
            points = vec![feet - Vector { x: 0, y: kind.size().y / 2 }];
        } else if kind == Kind::Platform {
            // The platform's top follows the route, so that a route on a grid line is level with
            // the terrain.
            points.iter_mut().for_each(|point| point.y += kind.size().y / 2);
        } else if kind == Kind::Cannon {
            points = vec![points[0], self.find_shot_end(points[0], facing)];
        } else if matches!(kind, Kind::RedBlock | Kind::BlueBlock) {
            // A block fills exactly one cell of the terrain.
            points =
                vec![Vector::from(Terrain::cell_at(points[0])) * TILE + Vector::splat(TILE / 2)];
        } else if !matches!(kind, Kind::Bee | Kind::Saw) {
            points.truncate(1);
        }
        let default_speed = if kind == Kind::Cannon { DEFAULT_CANNON_SPEED } else { DEFAULT_SPEED };
        let speed = read_number(placement.properties, "speed", 1.0..=400.0, default_speed)?;
        let route = Route::new(points, speed as i32);
        if route.length() > i64::from(Level::MAX_ROUTE_TILES * TILE) {
            return Err(format!("its line is longer than {} tiles", Level::MAX_ROUTE_TILES));
        }
        let phase_offset_seconds = read_number(placement.properties, "lead", 0.0..=999.0, 0.0)?;
        Ok(EntitySpawn {
            kind,
            route,
            text: placement.properties.string("text").unwrap_or_default().into(),
            facing,
            phase_offset_ticks: to_ticks(phase_offset_seconds),
        })
    }

    /// Moves `feet` up to the surface if they are at most a quarter tile inside the ground.
    fn snap_to_ground(&self, feet: Vector) -> Vector {
        let depth = feet.y.rem_euclid(TILE);
        let is_in_ground = self.terrain.cell(Terrain::cell_at(feet)).is_walkable();
        if is_in_ground && depth <= TILE / 4 { Vector { y: feet.y - depth, ..feet } } else { feet }
    }

    /// Snaps `feet` to the ground, and checks that the player can stand there. `subject` starts the
    /// error message.
    fn validate_standing_position(&self, feet: Vec2<f64>, subject: &str) -> Result<Vector, Reason> {
        let feet = self.snap_to_ground(to_position(feet)?);
        let body = Player::new(feet).body();
        let ([columns, rows], [column, row]) =
            (self.terrain.bounds(), Terrain::cell_at(body.centre));
        let problem = if !columns.contains(&column) || !rows.contains(&row) {
            "outside the map"
        } else if self.terrain.overlaps_solid(&body) {
            "inside a wall"
        } else if self.terrain.find_hazard(&body).is_some() {
            "in spikes or lava"
        } else {
            return Ok(feet);
        };
        Err(format!("{subject} {problem}"))
    }
}

fn to_position(pixels: Vec2<f64>) -> Result<Vector, Reason> {
    let limit = f64::from(Level::MAX_COORDINATE * TILE_PIXELS);
    if !pixels.all(|length| length.abs() <= limit) {
        return Err(format!(
            "the position is more than {} tiles from the map's origin",
            Level::MAX_COORDINATE
        ));
    }
    Ok(pixels.map(|length| length.round() as i32 * PIXEL))
}

fn to_ticks(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

fn read_number(
    properties: &Properties,
    name: &str,
    range: RangeInclusive<f64>,
    default: f64,
) -> Result<f64, Reason> {
    let number = match properties.get(name).map(|property| &property.value) {
        None => Some(default),
        // In Tiled, a new property's default type is string.
        Some(Value::String(text)) => text.trim().parse().ok(),
        Some(_) => properties.float(name),
    };
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        format!("{name:?} must be a number from {} to {}", range.start(), range.end())
    })
}

/// Identifies `object` by the fields that Tiled's properties panel shows.
fn describe_object(object: &Object) -> String {
    let Object { id, name, class, position: [x, y], .. } = object;
    let name = if name.is_empty() { String::new() } else { format!(" {name:?}") };
    format!("object {id}{name} of class {class:?} at x {x}, y {y}")
}

fn create_error(file: &Asset, reason: impl Display) -> Error {
    file.error(Cause::malformed(reason))
}
