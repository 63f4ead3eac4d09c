//! The mutable state of the current level.

mod contacts;

use std::sync::Arc;

use super::active_entities::ActiveEntities;
use super::camera::Camera;
use super::entity::Surroundings;
use super::flood::Flood;
use super::{Boss, Entity, EntitySpawn, Event, Kind, Level, Player, Terrain};
use crate::rules::{Body, Buttons, TICKS_PER_SECOND, Vector};

/// The position, remaining time and switch state with which the player respawns.
#[derive(Clone, Copy, Debug)]
struct RespawnPoint {
    feet: Vector,
    ticks_left: u32,
    is_switched: bool,
    checkpoint: Option<u32>,
}

/// A level with its player, entities, camera and timer.
#[derive(Clone, Debug)]
pub struct LevelState {
    level: Arc<Level>,
    player: Player,
    active_entities: ActiveEntities,
    camera: Camera,
    boss: Option<Boss>,
    flood: Option<Flood>,
    respawn_point: RespawnPoint,
    ticks: u32,
    ticks_left: u32,
    has_time_limit: bool,
    is_switched: bool,
    collected_key_count: u32,
    gem_mask: u32,
    /// The stomps since the player was last grounded.
    stomp_chain: u32,
    was_at_door: bool,
}

impl LevelState {
    /// The time that a clock item adds.
    pub const CLOCK_SECONDS: u32 = 15;

    pub(super) fn new(level: Arc<Level>, has_time_limit: bool) -> Self {
        let player = Player::new(level.start);
        let ticks_left = level.time_limit_seconds() * TICKS_PER_SECOND;
        let mut level_state = Self {
            active_entities: ActiveEntities::new(&level),
            camera: Camera::new(&player, level.terrain()),
            respawn_point: RespawnPoint {
                feet: level.start,
                ticks_left,
                is_switched: false,
                checkpoint: None,
            },
            boss: level.boss.clone(),
            flood: level.flood,
            level,
            player,
            ticks: 0,
            ticks_left,
            has_time_limit,
            is_switched: false,
            collected_key_count: 0,
            gem_mask: 0,
            stomp_chain: 0,
            was_at_door: false,
        };
        level_state.place_player(player);
        level_state
    }

    /// The immutable level data.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The collision grid, with the blocks that are currently solid.
    pub fn terrain(&self) -> &Terrain {
        self.level.select_terrain(self.is_switched)
    }

    /// Whether the blue blocks are solid, rather than the red ones.
    pub fn is_switched(&self) -> bool {
        self.is_switched
    }

    /// The level's boss, in any state.
    pub fn boss(&self) -> Option<&Boss> {
        self.boss.as_ref()
    }

    /// The y coordinate of the rising lava's surface, if the level has a flood.
    pub fn flood_y(&self) -> Option<i32> {
        self.flood.map(|flood| flood.surface_y)
    }

    /// A bit for the [index](Level::gem_index) of each collected gem.
    pub fn gem_mask(&self) -> u32 {
        self.gem_mask
    }

    /// The player.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The active entities, in drawing order from back to front.
    pub fn entities(&self) -> &[Entity] {
        &self.active_entities.entities
    }

    /// The camera's view rectangle.
    pub fn view(&self) -> Body {
        self.camera.view
    }

    /// The ticks played in this level, over all lives.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The time left, rounded up.
    pub fn seconds_left(&self) -> u32 {
        self.ticks_left.div_ceil(TICKS_PER_SECOND)
    }

    /// The number of keys collected, and the number that the door requires.
    pub fn key_counts(&self) -> [u32; 2] {
        [self.collected_key_count, self.level.key_count]
    }

    /// Whether the door is open, which requires every key and the defeat of the boss.
    pub fn is_unlocked(&self) -> bool {
        self.collected_key_count >= self.level.key_count
            && self.boss().is_none_or(Boss::is_defeated)
    }

    /// The id of the checkpoint at which the player respawns.
    pub fn checkpoint(&self) -> Option<u32> {
        self.respawn_point.checkpoint
    }

    /// The sign, or the door that lacks a key, whose message is to be shown.
    pub fn find_prompt_entity(&self) -> Option<&Entity> {
        let prompt_area = Body { size: Kind::Sign.size(), ..self.player.body() };
        self.entities().iter().find(|entity| match entity.kind() {
            Kind::Sign => entity.body().overlaps(&self.player.body()),
            Kind::Door => {
                self.collected_key_count < self.level.key_count
                    && entity.body().overlaps(&prompt_area)
            }
            _ => false,
        })
    }

    /// Appends to `events`, with at most one of [`Event::Died`] and [`Event::Cleared`].
    pub(super) fn tick(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        self.ticks += 1;
        self.ticks_left = self.ticks_left.saturating_sub(self.has_time_limit.into());
        let cx = Surroundings::new(&self.level, self.is_switched, self.ticks, &self.player);
        self.active_entities.retain(|entity| {
            entity.tick(&self.level.spawns()[entity.id() as usize], &cx, events);
            !entity.is_out_of_play(cx.terrain)
        });
        self.active_entities.dispel_wisps(events);
        self.player.tick(buttons, cx.terrain, &self.active_entities.entities, events);
        if let Some(boss) = &mut self.boss {
            boss.tick(&self.player, events);
        }
        if let Some(flood) = &mut self.flood {
            flood.rise(self.player.feet().y);
        }
        let arena = self.boss().filter(|boss| boss.is_fighting()).map(Boss::arena);
        self.camera.follow(&self.player, cx.terrain, arena);
        self.active_entities.update_region(self.camera.view.centre, &self.level, &cx);
        if self.player.is_grounded() {
            self.stomp_chain = 0;
        }
        let mut contacts = self.collide_with_entities(events);
        self.collide_with_boss(&mut contacts, events);
        self.resolve_contacts(&contacts, events);
    }

    /// Zeroes the player's and the camera's velocity, so that rendering does not interpolate them.
    pub(super) fn freeze(&mut self) {
        self.player.stop_motion();
        self.camera.view.velocity = Vector::default();
    }

    pub(super) fn respawn_player(&mut self) {
        // Restore at least half of the time limit, so that a checkpoint reached late leaves the
        // level winnable.
        self.ticks_left = self
            .respawn_point
            .ticks_left
            .max(self.level.time_limit_seconds() * TICKS_PER_SECOND / 2);
        self.is_switched = self.respawn_point.is_switched;
        self.active_entities.reset();
        self.boss.iter_mut().for_each(Boss::reset);
        let mut player = Player::new(self.respawn_point.feet);
        player.grant_invulnerability();
        self.place_player(player);
    }

    /// The initial state of the edited `level`, with the current player and checkpoint if they are
    /// still valid.
    pub(super) fn with_level(&self, level: Arc<Level>) -> Self {
        if level.fingerprint() == self.level.fingerprint() {
            return Self { level, ..self.clone() };
        }
        let mut level_state = Self::new(level, self.has_time_limit);
        let is_reached = |spawn: &EntitySpawn| {
            let old = self.checkpoint().map(|id| &self.level.spawns()[id as usize]);
            old.is_some_and(|old| {
                (old.kind, old.route.points()) == (spawn.kind, spawn.route.points())
            })
        };
        if let Some(id) = level_state.level.spawns().iter().position(is_reached) {
            let (ticks_left, checkpoint) = (level_state.ticks_left, Some(id as u32));
            level_state.respawn_point =
                RespawnPoint { ticks_left, checkpoint, ..self.respawn_point };
        }
        let mut player = self.player;
        if player.resolve_penetration(level_state.level.select_terrain(self.is_switched)) {
            level_state.is_switched = self.is_switched;
            player.grant_invulnerability();
            level_state.active_entities.reset();
            level_state.place_player(player);
        }
        level_state
    }

    fn place_player(&mut self, player: Player) {
        self.player = player;
        self.camera = Camera::new(&player, self.level.terrain());
        self.flood = self.level.flood.map(|flood| flood.start_below(player.feet().y));
        let cx = Surroundings::new(&self.level, self.is_switched, self.ticks, &player);
        self.active_entities.update_region(self.camera.view.centre, &self.level, &cx);
    }
}
