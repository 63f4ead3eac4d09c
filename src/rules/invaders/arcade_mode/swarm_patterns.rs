//! The last boss's patterns, which keep thousands of pellets in flight.
//!
//! No pattern is aimed or random. Each packs its pellets into solid shapes, and leaves lanes between
//! them that are many times as wide as a ship's hitbox and drift at a fraction of a ship's speed.

use super::BombKind::Pellet;
use super::bomb::BombPool;
use super::trigonometry::{DOWN, TURN, from_polar, interpolate, oscillate, scale_by_sine};
use super::{HUD_HEIGHT, WIDTH};
use crate::rules::{PIXEL, Vector};

/// Launches the pellets of `tick`, which counts from the start of `stage`.
pub(super) fn launch_stage(stage: i32, tick: i32, origin: Vector, bombs: &mut BombPool) {
    match stage {
        0 if tick % 36 == 0 => launch_petals(tick, origin, bombs),
        1 if tick % 50 == 0 => launch_honeycomb_row(tick / 50, bombs),
        2 if tick % 3 == 0 => launch_braids(tick, origin, bombs),
        _ => {}
    }
}

/// A ring of curved petals. The gaps between them form winding radial lanes.
fn launch_petals(tick: i32, origin: Vector, bombs: &mut BombPool) {
    const PETAL_COUNT: i32 = 9;
    const PELLETS_PER_PETAL: i32 = 35;
    const PETAL_ANGLE: i32 = 235;
    let first_gap = DOWN + oscillate(150, tick, 720);
    for petal in 0..PETAL_COUNT {
        let start = first_gap + (2 * petal + 1) * TURN / (2 * PETAL_COUNT) - PETAL_ANGLE / 2;
        for index in 0..PELLETS_PER_PETAL {
            let angle = start + index * PETAL_ANGLE / (PELLETS_PER_PETAL - 1);
            let bulge = scale_by_sine(26 * PIXEL, index * TURN / 2 / (PELLETS_PER_PETAL - 1));
            launch_radially(origin, 30 * PIXEL + bulge, 84, angle, bombs);
        }
    }
}

/// A falling row of hexagonal cells, with two lanes of missing cells that zigzag.
fn launch_honeycomb_row(row: i32, bombs: &mut BombPool) {
    const CELL_SPACING: i32 = 72;
    const CELL_RADIUS: i32 = 34;
    const PELLETS_PER_SIDE: i32 = 5;
    // In half cells from the middle. It has the parity of `row`, as the cells do.
    let lane = 3 - ((row + 3) % 12 - 6).abs();
    let half_cell_count = WIDTH / CELL_SPACING + 1;
    for half_cells in (-half_cell_count..=half_cell_count).filter(|index| (index + row) % 2 == 0) {
        if (half_cells - lane).rem_euclid(12) <= 2 {
            continue;
        }
        let centre = Vector::from_pixels(
            WIDTH / 2 + (half_cells - 1) * CELL_SPACING / 2,
            HUD_HEIGHT - CELL_RADIUS,
        );
        let corner = |index: i32| centre + from_polar(CELL_RADIUS * PIXEL, DOWN + index * TURN / 6);
        for side in 0..6 {
            for step in 0..PELLETS_PER_SIDE {
                let position = interpolate(corner(side), corner(side + 1), step, PELLETS_PER_SIDE);
                bombs.launch(Pellet, position, Vector::new(0, 78));
            }
        }
    }
}

/// One step of braided spokes, with breaks to cross them. Growing bubbles block the left and the
/// right half of each lane in turn.
fn launch_braids(tick: i32, origin: Vector, bombs: &mut BombPool) {
    const SPOKE_COUNT: i32 = 8;
    const LANE_ANGLE: i32 = TURN / SPOKE_COUNT;
    const BUBBLE_INTERVAL_TICKS: i32 = 90;
    const PELLETS_PER_BUBBLE: i32 = 36;
    const START_RADIUS: i32 = 44 * PIXEL;
    const SPEED: i32 = 90;
    let first_lane = DOWN + oscillate(60, tick, 600);
    for lane_angle in (0..SPOKE_COUNT).map(|lane| first_lane + lane * LANE_ANGLE) {
        if tick % (4 * BUBBLE_INTERVAL_TICKS) >= 54 {
            for strand in 0..3 {
                let angle = lane_angle + LANE_ANGLE / 2 + oscillate(24, tick + 36 * strand, 108);
                launch_radially(origin, START_RADIUS, SPEED, angle, bombs);
            }
        }
        if tick % BUBBLE_INTERVAL_TICKS == 0 {
            let angle = lane_angle + [-70, 70][(tick / BUBBLE_INTERVAL_TICKS % 2) as usize];
            let centre = origin + from_polar(START_RADIUS, angle);
            for direction in (0..PELLETS_PER_BUBBLE).map(|at| at * TURN / PELLETS_PER_BUBBLE) {
                let velocity = from_polar(SPEED, angle) + from_polar(6, direction);
                bombs.launch(Pellet, centre + from_polar(8 * PIXEL, direction), velocity);
            }
        }
    }
}

fn launch_radially(origin: Vector, radius: i32, speed: i32, angle: i32, bombs: &mut BombPool) {
    bombs.launch(Pellet, origin + from_polar(radius, angle), from_polar(speed, angle));
}
