//! The waypoints that guide the solver, and its heuristic.

use std::collections::VecDeque;
use std::fs;

use onedraw::rules::platformer::{
    Boss, BossState, CellKind, Event, Kind, Level, Platformer, TILE, Terrain,
};

use super::{Cell, get_player_cell};

const UNREACHABLE_TILES: i64 = 1000;
/// The heuristic's distance for each health point of a boss. The second half is for the stomp.
const TILES_PER_BOSS_HIT: i64 = 60;
/// While a boss is not vulnerable, surviving for this long counts as one tile of progress.
const SURVIVAL_TICKS_PER_TILE: u32 = 16;

/// What a run must achieve besides reaching the door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    CollectGems,
}

/// A run's position along a [`Route`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    waypoint_index: usize,
    /// The value of `waypoint_index` at the last checkpoint.
    respawn_index: usize,
    /// A bit for each waypoint whose key or gem has been collected.
    collected_mask: u64,
    /// The ticks since the boss awoke or was last hit.
    fight_ticks: u32,
    boss_hit_count: u32,
}

impl Progress {
    /// Visits to a cell count as repeated only within one stage.
    pub fn stage(self) -> (usize, u32, u32) {
        (self.waypoint_index, self.boss_hit_count, self.fight_ticks / 30)
    }
}

struct Waypoint {
    cell: Cell,
    /// The key, gem, switch or door in the cell. The player only needs to pass near any other cell.
    kind: Option<Kind>,
    distances: DistanceField,
    /// The route's length after this waypoint.
    remaining_tiles: i64,
}

pub struct Route {
    /// The last one is the door.
    waypoints: Vec<Waypoint>,
}

impl Route {
    /// Reads the line of `routes.txt` for the built-in `level`, whose index is `level_index`.
    pub fn read(level: &Level, level_index: usize, goal: Goal) -> Self {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/platformer/routes.txt");
        let (text, prefix) = (fs::read_to_string(path).unwrap(), format!("{}:", level_index + 1));
        let line = text.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap_or_default();
        let excluded_mark = if goal == Goal::Win { '*' } else { '!' };
        let parse_cell = |word: &str| {
            let (column, row) = word.trim_start_matches(['*', '!']).split_once(',').unwrap();
            [column, row].map(|number| number.parse().unwrap())
        };
        let words = line.split_whitespace().filter(|word| !word.starts_with(excluded_mark));
        Self::new(level, words.map(parse_cell))
    }

    /// A route through `cells` and then to the door.
    pub fn new(level: &Level, cells: impl IntoIterator<Item = Cell>) -> Self {
        let spawns = level.spawns().iter();
        let spawns = spawns.map(|spawn| (Terrain::cell_at(spawn.route.points()[0]), spawn.kind));
        let find_kind = |cell| {
            let kinds = [Kind::Key, Kind::Gem, Kind::Switch, Kind::Door];
            kinds.into_iter().find(|&kind| spawns.clone().any(|spawn| spawn == (cell, kind)))
        };
        let (door, _) = spawns.clone().find(|&(_, kind)| kind == Kind::Door).unwrap();
        let blocks: Vec<_> = spawns.clone().filter(|spawn| spawn.1 == Kind::RedBlock).collect();
        let is_open = |cell| match level.terrain().cell_kind(cell) {
            CellKind::Solid => blocks.contains(&(cell, Kind::RedBlock)),
            kind => !kind.is_solid() && kind != CellKind::Lava,
        };
        let create_waypoint = |cell| Waypoint {
            cell,
            kind: find_kind(cell),
            distances: DistanceField::compute(level.terrain(), cell, is_open),
            remaining_tiles: 0,
        };
        let mut waypoints: Vec<_> = cells.into_iter().chain([door]).map(create_waypoint).collect();
        for index in (1..waypoints.len()).rev() {
            let next = &waypoints[index];
            waypoints[index - 1].remaining_tiles =
                next.remaining_tiles + next.distances.get_tiles(waypoints[index - 1].cell) + 4;
        }
        Self { waypoints }
    }

    /// Updates `progress` for the tick that `game` has just simulated. Returns `false` if the player
    /// touched a switch or the open door out of turn.
    pub fn advance(&self, progress: &mut Progress, game: &Platformer) -> bool {
        progress.fight_ticks += u32::from(game.level_state().boss().is_some_and(Boss::is_fighting));
        for event in game.events() {
            match *event {
                Event::Collected(Kind::Key | Kind::Gem, position) => {
                    let cell = Terrain::cell_at(position);
                    let index = self.waypoints.iter().position(|waypoint| waypoint.cell == cell);
                    progress.collected_mask |= index.map_or(0, |index| 1 << index);
                }
                Event::Switched(position) => {
                    if self.waypoints[progress.waypoint_index].cell != Terrain::cell_at(position) {
                        return false;
                    }
                    progress.waypoint_index += 1;
                }
                Event::Cleared => return progress.waypoint_index + 1 == self.waypoints.len(),
                Event::BossHit(_) => {
                    progress.boss_hit_count += 1;
                    progress.fight_ticks = 0;
                }
                Event::CheckpointReached(_) => progress.respawn_index = progress.waypoint_index,
                Event::Spawned => {
                    (progress.waypoint_index, progress.fight_ticks) = (progress.respawn_index, 0);
                }
                _ => {}
            }
        }
        let waypoint = &self.waypoints[progress.waypoint_index];
        let is_passed = match waypoint.kind {
            None => waypoint.distances.get_tiles(get_player_cell(game)) <= 1,
            Some(_) => progress.collected_mask >> progress.waypoint_index & 1 == 1,
        };
        progress.waypoint_index += usize::from(is_passed);
        true
    }

    pub fn estimate_remaining_tiles(&self, game: &Platformer, progress: Progress) -> i64 {
        let waypoint = &self.waypoints[progress.waypoint_index];
        let tiles = waypoint.remaining_tiles + waypoint.distances.get_tiles(get_player_cell(game));
        let Some(boss) = game.level_state().boss().filter(|boss| !boss.is_defeated()) else {
            return tiles;
        };
        let fight_tiles = i64::from(boss.health()[0]) * TILES_PER_BOSS_HIT;
        match boss.state() {
            _ if waypoint.kind != Some(Kind::Door) => fight_tiles + 20 + tiles,
            BossState::Dormant => fight_tiles + 20 + tiles,
            BossState::Stunned => {
                let offset = boss.body().centre - game.level_state().player().body().centre;
                let height = (boss.body().size.y / 2 - offset.y).max(0);
                fight_tiles - TILES_PER_BOSS_HIT / 2 + i64::from((offset.x.abs() + height) / TILE)
            }
            _ => {
                let survived_tiles = i64::from(progress.fight_ticks / SURVIVAL_TICKS_PER_TILE);
                fight_tiles + 20 - survived_tiles.min(TILES_PER_BOSS_HIT / 2 + 6)
            }
        }
    }
}

/// Breadth-first distances to one cell, ignoring gravity.
struct DistanceField {
    /// The distance of each cell by column, then by row. The grid starts at the map's origin.
    columns: Vec<Vec<i64>>,
}

impl DistanceField {
    fn compute(terrain: &Terrain, goal: Cell, is_open: impl Fn(Cell) -> bool) -> Self {
        let [columns, rows] = terrain.bounds();
        let mut field = Self { columns: vec![vec![UNREACHABLE_TILES; rows.len()]; columns.len()] };
        let mut queue = VecDeque::from([(goal, 0)]);
        while let Some((cell @ [x, y], distance)) = queue.pop_front() {
            let is_inside = columns.contains(&x) && rows.contains(&y);
            if is_inside && field.get_tiles(cell) == UNREACHABLE_TILES && is_open(cell) {
                field.columns[x as usize][y as usize] = distance;
                let neighbours = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
                queue.extend(neighbours.map(|next| (next, distance + 1)));
            }
        }
        field
    }

    /// A cell above the grid counts as one of its top row.
    fn get_tiles(&self, [x, y]: Cell) -> i64 {
        self.columns[x as usize].get(y.max(0) as usize).copied().unwrap_or(UNREACHABLE_TILES)
    }
}
