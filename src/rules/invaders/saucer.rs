//! The bonus saucer, which crosses the top of the playfield at random intervals.

use super::WIDTH;
use crate::rules::rng::Rng;
use crate::rules::{Body, PIXEL, TICKS_PER_SECOND, Vector};

const SIZE: Vector = Vector::from_pixels(56, 24);
const CENTRE_Y: i32 = 68 * PIXEL;
const SPEED: i32 = 110;
const MIN_DELAY_TICKS: u32 = 14 * TICKS_PER_SECOND;
const POINT_VALUES: [u32; 4] = [100, 150, 200, 300];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Saucer {
    Waiting { ticks_left: u32 },
    Flying(Body),
}

impl Saucer {
    pub(super) fn new_waiting(rng: &mut Rng) -> Self {
        Self::Waiting { ticks_left: MIN_DELAY_TICKS + rng.next_below(MIN_DELAY_TICKS) }
    }

    pub(super) fn body(&self) -> Option<Body> {
        if let Self::Flying(body) = *self { Some(body) } else { None }
    }

    pub(super) fn advance(&mut self, rng: &mut Rng) {
        let (centre_x, max_offset) = (WIDTH * PIXEL / 2, (WIDTH * PIXEL + SIZE.x) / 2);
        match self {
            Self::Waiting { ticks_left: 0 } => {
                let direction = if rng.next_below(2) == 0 { 1 } else { -1 };
                let centre = Vector { x: centre_x - direction * max_offset, y: CENTRE_Y };
                let velocity = Vector { x: direction * SPEED, y: 0 };
                *self = Self::Flying(Body { centre, size: SIZE, velocity });
            }
            Self::Waiting { ticks_left } => *ticks_left -= 1,
            Self::Flying(body) if (body.centre.x - centre_x).abs() > max_offset => {
                *self = Self::new_waiting(rng);
            }
            Self::Flying(body) => body.advance(),
        }
    }

    /// If `shot` overlaps the saucer, destroys it and returns its position and points.
    pub(super) fn apply_shot(&mut self, shot: &Body, rng: &mut Rng) -> Option<(Vector, u32)> {
        let body = self.body().filter(|body| body.overlaps(shot))?;
        *self = Self::new_waiting(rng);
        Some((body.centre, POINT_VALUES[rng.next_below(POINT_VALUES.len() as u32) as usize]))
    }
}
