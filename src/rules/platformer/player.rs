//! The player's movement and collision response.

mod wall_jump;

use self::wall_jump::WallContact;
use super::terrain::Cell;
use super::{CellKind, Entity, Event, GRAVITY, Terrain};
use crate::rules::{Body, Buttons, PIXEL, Vector};

const SIZE: Vector = Vector::from_pixels(22, 34);
const WALK_SPEED: i32 = 192;
const RUN_SPEED: i32 = 288;
const CONVEYOR_SPEED: i32 = 96;
const UPDRAFT_SPEED: i32 = 330;
/// The upward speed that an updraft adds per tick.
const UPDRAFT_ACCELERATION: i32 = 50;
const JUMP_SPEED: i32 = 660;
/// Below this vertical speed, gravity is halved while jump is held, which gives time to aim.
const APEX_SPEED: i32 = 70;
/// Coyote time: the ticks after leaving a ledge in which a jump is still accepted.
const COYOTE_TICKS: u32 = 6;
/// Jump buffering: the ticks before landing in which a press is remembered.
const JUMP_BUFFER_TICKS: u32 = 7;
/// Corner correction: the maximum shift, in pixels, around a ceiling's corner or onto a ledge.
const CORNER_CORRECTION_PIXELS: i32 = 7;
const STUN_TICKS: u32 = 16;
const INVULNERABILITY_TICKS: u32 = 110;

/// The player character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    body: Body,
    /// The velocity, excluding that of a supporting platform.
    own_velocity: Vector,
    /// The horizontal speed of the platform or conveyor that the player stands on or last left.
    inherited_speed_x: i32,
    facing: i32,
    is_grounded: bool,
    /// The id of the entity that the player stands on.
    pub(super) support_id: Option<u32>,
    coyote_ticks_left: u32,
    jump_buffer_ticks_left: u32,
    /// Whether each of the two jump buttons was held in the last tick.
    held_jump_buttons: [bool; 2],
    wall_contact: WallContact,
    /// Whether releasing the button shortens the current ascent. `false` for a spring launch.
    is_variable_jump: bool,
    pub(super) has_shield: bool,
    invulnerable_ticks_left: u32,
}

impl Player {
    pub(super) fn new(feet: Vector) -> Self {
        Self {
            body: Body::stationary(feet - Vector { x: 0, y: SIZE.y / 2 }, SIZE),
            own_velocity: Vector::default(),
            inherited_speed_x: 0,
            facing: 1,
            is_grounded: true,
            support_id: None,
            coyote_ticks_left: 0,
            jump_buffer_ticks_left: 0,
            // A button that is still held from the menu must not trigger a jump.
            held_jump_buttons: [true; 2],
            wall_contact: WallContact::default(),
            is_variable_jump: false,
            has_shield: false,
            invulnerable_ticks_left: 0,
        }
    }

    /// The bounding box.
    pub fn body(&self) -> Body {
        self.body
    }

    /// The velocity in pixels per second, excluding that of a supporting platform.
    pub fn own_velocity(&self) -> Vector {
        self.own_velocity
    }

    /// -1 if the player faces left, and 1 if it faces right.
    pub fn facing(&self) -> i32 {
        self.facing
    }

    /// Whether the player stands on terrain or on a platform.
    pub fn is_grounded(&self) -> bool {
        self.is_grounded
    }

    /// Whether the player moves faster than it can walk.
    pub fn is_running(&self) -> bool {
        self.own_velocity.x.abs() > WALK_SPEED
    }

    /// Whether the player has a shield, which absorbs one hit.
    pub fn has_shield(&self) -> bool {
        self.has_shield
    }

    /// Whether horizontal input is ignored after a hit.
    pub fn is_stunned(&self) -> bool {
        self.invulnerable_ticks_left > INVULNERABILITY_TICKS - STUN_TICKS
    }

    /// Whether enemies and spikes do no damage, as after a hit or a respawn.
    pub fn is_invulnerable(&self) -> bool {
        self.invulnerable_ticks_left > 0
    }

    pub(super) fn feet(&self) -> Vector {
        Vector { x: self.body.centre.x, y: self.body.bottom() }
    }

    /// `entities` must already have been updated for this tick.
    pub(super) fn tick(
        &mut self,
        buttons: Buttons,
        terrain: &Terrain,
        entities: &[Entity],
        events: &mut Vec<Event>,
    ) {
        self.invulnerable_ticks_left = self.invulnerable_ticks_left.saturating_sub(1);
        let previous_centre = self.body.centre;
        let support =
            self.support_id.and_then(|id| entities.iter().find(|entity| entity.id() == id));
        let platform_velocity =
            support.map_or(Vector::default(), |support| support.body().velocity);
        let is_on_terrain = self.is_grounded && self.support_id.is_none();
        let ground = is_on_terrain.then(|| terrain.find_ground(&self.body)).flatten();
        if self.is_grounded {
            self.inherited_speed_x = match ground {
                Some(CellKind::LeftConveyor) => -CONVEYOR_SPEED,
                Some(CellKind::RightConveyor) => CONVEYOR_SPEED,
                _ => platform_velocity.x,
            };
        }
        if !self.is_stunned() && !self.keep_wall_jump_momentum(buttons.horizontal_axis()) {
            self.steer(buttons, ground == Some(CellKind::Ice));
        }
        let is_dropping = self.jump_or_drop(buttons, terrain, events);
        self.accelerate_y(buttons, terrain);
        self.move_x(terrain);
        let platform_descent = if self.own_velocity.y > 0 { platform_velocity.y.max(0) } else { 0 };
        self.move_y(self.own_velocity.y + platform_descent, is_dropping, terrain, entities, events);
        self.update_wall_contact(buttons.horizontal_axis(), terrain);
        self.body.velocity = self.body.centre - previous_centre;
    }

    /// Sets the upward velocity to `speed`.
    pub(super) fn launch(&mut self, speed: i32, is_variable_jump: bool) {
        self.own_velocity.y = -speed;
        self.is_variable_jump = is_variable_jump;
        (self.is_grounded, self.support_id) = (false, None);
        (self.coyote_ticks_left, self.jump_buffer_ticks_left) = (0, 0);
        self.wall_contact = WallContact::default();
    }

    pub(super) fn lose_shield(&mut self) {
        (self.has_shield, self.invulnerable_ticks_left) = (false, INVULNERABILITY_TICKS);
        // The knockback is vertical, because a horizontal one could end in a pit.
        self.own_velocity.x = 0;
        self.launch(JUMP_SPEED * 2 / 3, false);
    }

    pub(super) fn grant_invulnerability(&mut self) {
        self.invulnerable_ticks_left = INVULNERABILITY_TICKS - STUN_TICKS;
    }

    pub(super) fn stop_motion(&mut self) {
        (self.own_velocity, self.body.velocity) = Default::default();
    }

    /// Moves the player up until it overlaps no solid cell. Returns whether it is then at a valid
    /// position.
    pub(super) fn resolve_penetration(&mut self, terrain: &Terrain) -> bool {
        let [_, rows] = terrain.bounds();
        while terrain.overlaps_solid(&self.body)
            && Terrain::cell_at(self.body.centre)[1] >= rows.start
        {
            self.body.centre.y -= (self.body.bottom() - 1).rem_euclid(super::TILE) + 1;
        }
        self.support_id = None;
        !terrain.overlaps_solid(&self.body) && !terrain.is_below_level(&self.body)
    }

    fn steer(&mut self, buttons: Buttons, is_on_ice: bool) {
        let direction = buttons.horizontal_axis();
        let speed = if buttons.contains(Buttons::RUN) { RUN_SPEED } else { WALK_SPEED };
        let acceleration = match (self.is_grounded, direction * self.own_velocity.x.signum()) {
            _ if is_on_ice && direction == 0 => 4,
            _ if is_on_ice => 8,
            (true, -1) => 36,
            (true, _) if direction == 0 => 26,
            (true, _) => 20,
            (false, -1) => 26,
            (false, _) => 16,
        };
        self.own_velocity.x +=
            (direction * speed - self.own_velocity.x).clamp(-acceleration, acceleration);
        if direction != 0 {
            self.facing = direction;
        }
        // Steering cancels the inherited speed. Without steering, a jump lands on the same
        // platform.
        if direction != 0 && !self.is_grounded {
            self.inherited_speed_x -= self.inherited_speed_x.clamp(-6, 6);
        }
    }

    /// Returns whether the player drops through a one-way platform.
    fn jump_or_drop(
        &mut self,
        buttons: Buttons,
        terrain: &Terrain,
        events: &mut Vec<Event>,
    ) -> bool {
        let held = [Buttons::FIRE, Buttons::UP].map(|button| buttons.contains(button));
        let update_timer = |ticks_left: u32, duration, is_reset| {
            if is_reset { duration } else { ticks_left.saturating_sub(1) }
        };
        let is_jump_pressed = held
            .iter()
            .zip(self.held_jump_buttons)
            .any(|(&is_held, was_held)| is_held && !was_held);
        self.jump_buffer_ticks_left =
            update_timer(self.jump_buffer_ticks_left, JUMP_BUFFER_TICKS + 1, is_jump_pressed);
        self.coyote_ticks_left =
            update_timer(self.coyote_ticks_left, COYOTE_TICKS + 1, self.is_grounded);
        self.held_jump_buttons = held;
        if self.jump_buffer_ticks_left == 0 {
            return false;
        }
        if self.coyote_ticks_left == 0 {
            self.try_wall_jump(terrain, events);
            return false;
        }
        let can_descend = |is_blocking| terrain.sweep_y(&self.body, 1, is_blocking) > 0;
        let is_dropping = buttons.contains(Buttons::DOWN)
            && buttons.horizontal_axis() == 0
            && can_descend(Cell::is_solid)
            && !can_descend(Cell::is_walkable);
        self.launch(if is_dropping { 0 } else { JUMP_SPEED }, true);
        if !is_dropping {
            events.push(Event::Jumped);
        }
        is_dropping
    }

    fn accelerate_y(&mut self, buttons: Buttons, terrain: &Terrain) {
        let speed = self.own_velocity.y;
        let is_lifted = terrain.cell_kind(Terrain::cell_at(self.body.centre)) == CellKind::Updraft
            && !buttons.contains(Buttons::DOWN);
        self.own_velocity.y = if is_lifted && speed >= -UPDRAFT_SPEED {
            self.is_variable_jump = false;
            (speed - UPDRAFT_ACCELERATION).max(-UPDRAFT_SPEED)
        } else {
            (speed + self.compute_gravity()).min(self.max_fall_speed())
        };
    }

    fn compute_gravity(&self) -> i32 {
        let is_jump_held = self.held_jump_buttons.contains(&true);
        match self.own_velocity.y {
            speed if speed.abs() < APEX_SPEED && self.is_variable_jump && is_jump_held => {
                GRAVITY / 2
            }
            ..0 if self.is_variable_jump && !is_jump_held => GRAVITY * 5 / 2,
            ..0 => GRAVITY,
            _ => GRAVITY * 6 / 5,
        }
    }

    fn move_x(&mut self, terrain: &Terrain) {
        let step = self.own_velocity.x + self.inherited_speed_x;
        let sweep = |body: &Body| terrain.sweep_x(body, step, Cell::is_solid);
        if sweep(&self.body) != step && !self.is_grounded && self.own_velocity.y >= 0 {
            let upward_offsets =
                (1..=CORNER_CORRECTION_PIXELS).map(|pixels| Vector::from_pixels(0, -pixels));
            self.correct_corner(upward_offsets, terrain, |body| sweep(body) == step);
        }
        let distance = sweep(&self.body);
        self.body.centre.x += distance;
        if distance != step {
            self.inherited_speed_x = 0;
            // The player must be able to accelerate away from a wall that a conveyor pushes it into.
            if self.own_velocity.x.signum() == step.signum() {
                self.own_velocity.x = 0;
            }
        }
    }

    fn move_y(
        &mut self,
        step: i32,
        is_dropping: bool,
        terrain: &Terrain,
        entities: &[Entity],
        events: &mut Vec<Event>,
    ) {
        let is_blocking = if is_dropping { Cell::is_solid } else { Cell::is_walkable };
        let sweep = |body: &Body, step| terrain.sweep_y(body, step, is_blocking);
        if step < 0 && sweep(&self.body, step) != step {
            let side_offsets =
                (1..=CORNER_CORRECTION_PIXELS).flat_map(|pixels| [pixels * PIXEL, -pixels * PIXEL]);
            let direction = self.own_velocity.x.signum();
            let side_offsets =
                side_offsets.filter(|x| x.signum() != -direction).map(|x| Vector { x, y: 0 });
            self.correct_corner(side_offsets, terrain, |body| sweep(body, step) == step);
        }

        let free_distance = sweep(&self.body, step);
        let platforms = entities
            .iter()
            .filter_map(|entity| Some((entity.distance_to_top(&self.body)?, entity.id())));
        let platform = platforms.min().filter(|&(gap, _)| gap <= free_distance);
        // A rising platform lifts the player, unless a ceiling blocks the movement.
        let distance = platform.map_or(free_distance, |(gap, _)| sweep(&self.body, gap));
        self.body.centre.y += distance;
        self.support_id = platform.filter(|&(gap, _)| gap == distance).map(|(_, id)| id);

        let is_grounded = self.support_id.is_some() || (platform.is_none() && distance < step);
        if is_grounded && !self.is_grounded {
            // A fast platform can catch up with a player who is still rising.
            events.push(Event::Landed(self.own_velocity.y.max(0)));
        } else if distance > step {
            events.push(Event::CeilingHit);
        }
        if is_grounded || distance > step {
            (self.own_velocity.y, self.is_variable_jump) = (0, false);
        }
        self.is_grounded = is_grounded;
    }

    /// Applies the first of `offsets` at which the player overlaps no solid cell and `is_clear` is
    /// true.
    fn correct_corner(
        &mut self,
        offsets: impl Iterator<Item = Vector>,
        terrain: &Terrain,
        is_clear: impl Fn(&Body) -> bool,
    ) {
        let mut candidates =
            offsets.map(|step| Body { centre: self.body.centre + step, ..self.body });
        self.body = candidates
            .find(|body| !terrain.overlaps_solid(body) && is_clear(body))
            .unwrap_or(self.body);
    }
}
