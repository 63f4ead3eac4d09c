//! Groups of enemies whose positions are closed-form functions of time.

use std::ops::Range;

use super::trigonometry::{
    TURN, compute_phase, ease_out, from_polar, interpolate, oscillate, sample_bezier,
};
use super::{EnemyKind, HEIGHT, WIDTH};
use crate::rules::{PIXEL, TICKS_PER_SECOND, Vector};

/// The duration of the flight into a holding formation.
const ENTRY_TICKS: i32 = 60;
/// The duration of the retreat from a holding formation.
const RETREAT_TICKS: i32 = 50;
/// The delay between consecutive enemies on a path.
const PATH_SPACING_TICKS: i32 = 11;
const GRID_SPACING: Vector = Vector::from_pixels(52, 42);
/// A y above the playfield at which every enemy is hidden, in pixels.
const OFFSCREEN_Y: i32 = -40;

/// How a squad's layout maps to positions. Coordinates are in pixels.
///
/// A squad flies through the playfield in `Path` and `Fall`. The others are holding formations: it
/// flies in, stays, and retreats at the end of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Formation {
    /// Rows and columns that march by `sway` to each side of `x`. `y` is the top row's.
    Grid { x: i32, y: i32, sway: i32 },
    /// Each row is a ring, with a radius that fits its length. Adjacent rings counter-rotate.
    Rings { x: i32, y: i32, sway: i32 },
    /// Each row is a curved arm.
    Pinwheel { x: i32, y: i32 },
    /// Each row follows a figure eight. Odd rows are mirrored.
    FigureEight { y: i32 },
    /// Each row follows the quadratic B-spline of these points in single file. Odd rows are
    /// mirrored.
    Path(&'static [[i32; 2]]),
    /// The columns span the playfield and fall through it, weaving by `sway`.
    Fall { sway: i32 },
}

/// Enemies that enter together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Squad {
    /// When it enters and when it is gone, from the start of the wave.
    pub seconds: Range<i32>,
    pub formation: Formation,
    /// Rows separated by `/`. Each letter is an [`EnemyKind`], and `.` is a gap.
    pub layout: &'static str,
}

/// An enemy's index in its squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    squad: &'static Squad,
    row: i32,
    row_count: i32,
    column: i32,
    column_count: i32,
}

impl Squad {
    pub(super) fn get_start_tick(&self) -> i32 {
        self.seconds.start * TICKS_PER_SECOND as i32
    }

    pub(super) fn list_members(&'static self) -> impl Iterator<Item = (EnemyKind, Slot)> {
        let row_count = self.layout.split('/').count() as i32;
        (0..).zip(self.layout.split('/')).flat_map(move |(row, symbols)| {
            let column_count = symbols.len() as i32;
            (0..).zip(symbols.bytes()).filter_map(move |(column, symbol)| {
                let slot = Slot { squad: self, row, row_count, column, column_count };
                Some((EnemyKind::from_symbol(symbol)?, slot))
            })
        })
    }
}

impl Slot {
    pub(super) fn get_squad(&self) -> &'static Squad {
        self.squad
    }

    /// The age at which the enemy has left the playfield.
    pub(super) fn get_lifetime_ticks(&self) -> i32 {
        self.squad.seconds.len() as i32 * TICKS_PER_SECOND as i32
    }

    /// Whether an enemy of this age has time to fly back to its position.
    pub(super) fn can_reenter(&self, age: i32) -> bool {
        !matches!(self.squad.formation, Formation::Path(_) | Formation::Fall { .. })
            && age + 2 * ENTRY_TICKS + RETREAT_TICKS < self.get_lifetime_ticks()
    }

    /// The position at `age`, of an enemy that began its entry at `entry_age`.
    pub(super) fn compute_position(&self, age: i32, entry_age: i32) -> Vector {
        let Self { row, row_count, column, column_count, .. } = *self;
        let direction = 1 - row % 2 * 2;
        let flatten = |offset: Vector| Vector::new(offset.x, offset.y * 3 / 4);
        let march = |sway: i32| Vector::new(oscillate(sway * PIXEL, age, 420), 0);
        let home = match self.squad.formation {
            Formation::Grid { x, y, sway } => {
                let half_steps = Vector::new(2 * column + 1 - column_count, 2 * row);
                let descent = Vector::new(0, 5 * age);
                Vector::from_pixels(x, y) + GRID_SPACING * half_steps / 2 + march(sway) + descent
            }
            Formation::Rings { x, y, sway } => {
                let radius = if column_count == 1 { 0 } else { (9 * column_count).max(60) };
                let rotation = direction * compute_phase(age, 120 + 3 * radius);
                let offset = from_polar(radius * PIXEL, column * TURN / column_count + rotation);
                Vector::from_pixels(x, y) + flatten(offset) + march(sway)
            }
            Formation::Pinwheel { x, y } => {
                let angle = row * TURN / row_count - 130 * column + compute_phase(age, 520);
                Vector::from_pixels(x, y) + flatten(from_polar((44 + 40 * column) * PIXEL, angle))
            }
            Formation::FigureEight { y } => {
                const PERIOD: i32 = 560;
                let tick = age + column * PERIOD / column_count;
                let x_offset = direction * oscillate((320 - 70 * row) * PIXEL, tick, PERIOD);
                let y_offset = oscillate(90 * PIXEL, tick, PERIOD / 2);
                Vector::from_pixels(WIDTH / 2, y) + Vector::new(x_offset, y_offset)
            }
            Formation::Path(points) => return self.sample_path(points, age),
            Formation::Fall { sway } => return self.sample_fall(sway, age),
        };
        self.apply_entry_and_retreat(home, age, entry_age)
    }

    fn apply_entry_and_retreat(&self, home: Vector, age: i32, entry_age: i32) -> Vector {
        let above = Vector::new(home.x, OFFSCREEN_Y * PIXEL);
        let delay = 2 * self.column + 5 * (self.row_count - 1 - self.row);
        let entry_ticks = age - entry_age - delay;
        // Rows swoop in from alternate sides.
        let start = above + Vector::from_pixels(self.row % 2 * 440 - 220, 0);
        let entered = ease_out(start, home, entry_ticks, ENTRY_TICKS);
        ease_out(above, entered, self.get_lifetime_ticks() - age, RETREAT_TICKS)
    }

    fn sample_path(&self, points: &[[i32; 2]], age: i32) -> Vector {
        let duration = self.get_lifetime_ticks() - (self.column_count - 1) * PATH_SPACING_TICKS;
        let segment_count = points.len() as i32 - 2;
        let step = (age - self.column * PATH_SPACING_TICKS).clamp(0, duration) * segment_count;
        let segment = (step / duration).min(segment_count - 1);
        let [before, control, after] = [0, 1, 2].map(|offset| {
            let [x, y] = points[(segment + offset) as usize];
            Vector::from_pixels(if self.row % 2 == 0 { x } else { WIDTH - x }, y)
        });
        let start = if segment == 0 { before } else { (before + control) / 2 };
        let end = if segment == segment_count - 1 { after } else { (control + after) / 2 };
        sample_bezier([start, control, end], step - segment * duration, duration)
    }

    fn sample_fall(&self, sway: i32, age: i32) -> Vector {
        const ROW_SPACING: i32 = 76;
        let x = (2 * self.column + 1) * WIDTH / (2 * self.column_count);
        let start_y = OFFSCREEN_Y - (self.row_count - 1 - self.row) * ROW_SPACING;
        let end_y = HEIGHT - OFFSCREEN_Y + self.row * ROW_SPACING;
        let [start, end] = [start_y, end_y].map(|y| Vector::from_pixels(x, y));
        let weave = oscillate(sway * PIXEL, age + 45 * self.row, 240);
        interpolate(start, end, age, self.get_lifetime_ticks()) + Vector::new(weave, 0)
    }
}
