//! The alien formation and its movement.

use std::array::from_fn;

use super::wave::{COLUMNS, ROWS, Wave};
use super::{MARGIN, WIDTH};
use crate::rules::{Body, PIXEL, Vector};

const ALIEN_SIZE: Vector = Vector::from_pixels(36, 28);
const SPACING: Vector = Vector::from_pixels(56, 44);
const DROP_DISTANCE: i32 = 16 * PIXEL;
const DROP_SPEED: i32 = 80;
/// The distance between two [`Event::FormationStepped`](super::Event::FormationStepped) events.
const STEP_DISTANCE: i32 = 24 * PIXEL;

/// The kinds of alien, in order of increasing points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Green, and at the front.
    Beetle,
    /// Blue.
    Jelly,
    /// Orange, and takes two hits.
    Moth,
    /// Pink, and takes three hits.
    Watcher,
}

impl Kind {
    /// Every kind, in order of declaration.
    pub const ALL: [Self; 4] = [Self::Beetle, Self::Jelly, Self::Moth, Self::Watcher];

    /// The score for killing one.
    pub const fn points(self) -> u32 {
        match self {
            Self::Beetle => 10,
            Self::Jelly => 20,
            Self::Moth => 40,
            Self::Watcher => 80,
        }
    }

    /// The initial hit points.
    pub const fn health(self) -> u8 {
        match self {
            Self::Beetle | Self::Jelly => 1,
            Self::Moth => 2,
            Self::Watcher => 3,
        }
    }
}

/// One living alien.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alien {
    /// The alien's kind.
    pub kind: Kind,
    /// The remaining hit points.
    pub health: u8,
    /// The bounding box.
    pub body: Body,
    /// The column index in the formation, from the left.
    pub column: usize,
    /// The row index in the formation, from the top.
    pub row: usize,
}

/// A grid of aliens that moves as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Formation {
    wave: Wave,
    health: [[u8; ROWS]; COLUMNS],
    alive_count: usize,
    /// The top-left grid slot, occupied or not. All positions are relative to it.
    origin: Body,
    /// 1 to the right, -1 to the left.
    direction: i32,
    drop_remaining: i32,
    step_remaining: i32,
}

impl Formation {
    pub(super) fn new(wave: Wave) -> Self {
        let x = (WIDTH * PIXEL - SPACING.x * (COLUMNS as i32 - 1)) / 2;
        let health: [[u8; ROWS]; COLUMNS] =
            from_fn(|column| from_fn(|row| wave.kind_at(column, row).map_or(0, Kind::health)));
        Self {
            wave,
            health,
            alive_count: health.as_flattened().iter().filter(|&&health| health > 0).count(),
            origin: Body::stationary(Vector { x, y: wave.top() }, ALIEN_SIZE),
            direction: 1,
            drop_remaining: 0,
            step_remaining: STEP_DISTANCE,
        }
    }

    pub(super) fn aliens(&self) -> impl Iterator<Item = Alien> {
        (0..COLUMNS).flat_map(|column| self.aliens_in_column(column))
    }

    /// The lowest alien of each column, from left to right. Only these drop bombs.
    pub(super) fn bottom_aliens(&self) -> impl DoubleEndedIterator<Item = Alien> {
        (0..COLUMNS).filter_map(|column| self.aliens_in_column(column).next_back())
    }

    /// The alien that `shot` overlaps. A shot is narrower than the gap between columns, so only one
    /// column is tested.
    pub(super) fn find_hit_alien(&self, shot: &Body) -> Option<Alien> {
        let column = (shot.centre.x - self.origin.centre.x + SPACING.x / 2) / SPACING.x;
        let column = column.clamp(0, COLUMNS as i32 - 1) as usize;
        self.aliens_in_column(column).rfind(|alien| alien.body.overlaps(shot))
    }

    /// Removes one hit point from `alien`, and returns its new state.
    pub(super) fn damage_alien(&mut self, alien: Alien) -> Alien {
        let health = &mut self.health[alien.column][alien.row];
        *health -= 1;
        self.alive_count -= usize::from(*health == 0);
        Alien { health: *health, ..alien }
    }

    /// Advances one tick: horizontally up to the edge, then down by [`DROP_DISTANCE`], then in the
    /// opposite direction. Returns whether a step was completed.
    pub(super) fn march(&mut self) -> bool {
        self.origin.velocity = if self.drop_remaining > 0 {
            let y = DROP_SPEED.min(self.drop_remaining);
            self.drop_remaining -= y;
            Vector { x: 0, y }
        } else {
            let (distance, speed) = (self.distance_to_edge(), self.speed());
            let x = self.direction * speed.min(distance);
            if distance <= speed {
                self.direction = -self.direction;
                self.drop_remaining = DROP_DISTANCE;
            }
            Vector { x, y: 0 }
        };
        self.origin.advance();
        self.step_remaining -= self.speed();
        let has_stepped = self.step_remaining <= 0;
        if has_stepped {
            self.step_remaining = STEP_DISTANCE;
        }
        has_stepped
    }

    pub(super) fn stop_motion(&mut self) {
        self.origin.velocity = Vector::default();
    }

    /// The current centre of the grid slot of `alien`.
    pub(super) fn position_of(&self, alien: Alien) -> Vector {
        self.body_at(alien.column, alien.row).centre
    }

    /// Increases linearly with each empty slot, and hyperbolically for the last few aliens.
    fn speed(&self) -> i32 {
        let alive_count = self.alive_count as i32;
        let empty_count = (COLUMNS * ROWS) as i32 - alive_count;
        self.wave.march_speed() + empty_count + 160 / (alive_count + 1)
    }

    fn distance_to_edge(&self) -> i32 {
        let max_offset = (WIDTH / 2 - MARGIN) * PIXEL - ALIEN_SIZE.x / 2;
        let mut bottom_aliens = self.bottom_aliens();
        let leading_alien =
            if self.direction > 0 { bottom_aliens.next_back() } else { bottom_aliens.next() };
        leading_alien.map_or(0, |alien| {
            max_offset - self.direction * (alien.body.centre.x - WIDTH / 2 * PIXEL)
        })
    }

    fn aliens_in_column(&self, column: usize) -> impl DoubleEndedIterator<Item = Alien> {
        (0..ROWS).filter_map(move |row| {
            let health = Some(self.health[column][row]).filter(|&health| health > 0)?;
            let kind = self.wave.kind_at(column, row)?;
            Some(Alien { kind, health, body: self.body_at(column, row), column, row })
        })
    }

    fn body_at(&self, column: usize, row: usize) -> Body {
        let offset = Vector { x: SPACING.x * column as i32, y: SPACING.y * row as i32 };
        Body { centre: self.origin.centre + offset, ..self.origin }
    }
}
