//! The autopilot that plays the demo.
//!
//! It is a receding-horizon planner. It knows only what a player sees: positions, velocities and
//! warnings. It extrapolates them linearly, and never simulates the game.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::ship::{SPEED, to_buttons};
use super::{ArcadeMode, Enemy, EnemyKind, FIELD, Ship};
use crate::rules::{Body, Buttons, PIXEL, Vector};

/// A plan is sampled at this interval, `SAMPLE_COUNT` times. It is also the replanning interval.
const SAMPLE_TICKS: i32 = 3;
const SAMPLE_COUNT: usize = 14;
/// A plan holds one direction for one of these numbers of samples, and then stops.
const HOLD_SAMPLE_COUNTS: [usize; 3] = [1, 4, 10];
const MAX_HOLD_TICKS: i32 = HOLD_SAMPLE_COUNTS[2] as i32 * SAMPLE_TICKS;
/// A hazard costs nothing beyond this clearance.
const SAFE_CLEARANCE: i32 = 26 * PIXEL;
/// The y at which the ship waits.
const HOME_Y: i32 = 510 * PIXEL;
/// The assumed speed of a shot, for leading a target.
const SHOT_SPEED: i32 = 900;
/// The cost of changing direction, which suppresses jitter.
const TURN_COST: i32 = 10 * PIXEL;

/// Chooses the input of the player with `player_index`: it fires, avoids hazards, collects pickups
/// and aims. `pending` is the input of the ticks that pass before the result takes effect.
pub fn choose_autopilot_buttons(
    game: &ArcadeMode,
    player_index: usize,
    pending: impl IntoIterator<Item = Buttons>,
) -> Buttons {
    let (mut ship, mut latency) = (game.ships()[player_index], 0);
    for buttons in pending {
        ship.steer(buttons);
        latency += 1;
    }
    let heading = ship.body.velocity.map(i32::signum);
    if !game.phase_elapsed_ticks().is_multiple_of(SAMPLE_TICKS as u32) {
        return to_buttons(heading) | Buttons::FIRE;
    }

    let mut plans = create_plans(ship);
    let hazards = list_hazards(game, ship.get_hitbox(), latency);
    let goal = choose_goal(game, ship.body.centre, latency);
    hazards.for_each(|hazard| apply_hazard(&mut plans, &hazard, ship.body.centre));
    let best_plan = plans.iter().min_by_key(|plan| {
        let error = (plan.positions[SAMPLE_COUNT - 1] - goal).map(i32::abs);
        let turn_cost = TURN_COST * i32::from(plan.direction != heading);
        error.x + error.y / 2 + turn_cost + plan.compute_risk()
    });
    to_buttons(best_plan.map_or(heading, |plan| plan.direction)) | Buttons::FIRE
}

/// Holding one direction for a while, and then stopping.
struct Plan {
    direction: Vector,
    /// The ship's position at each sample.
    positions: [Vector; SAMPLE_COUNT],
    /// The distance to the nearest hazard at each sample, up to `SAFE_CLEARANCE`.
    clearances: [i32; SAMPLE_COUNT],
}

impl Plan {
    /// Sums a cost for each sample's lack of clearance, which is higher for earlier samples.
    fn compute_risk(&self) -> i32 {
        let sample_costs = (1..).zip(self.clearances).map(|(sample, clearance)| {
            let deficit = SAFE_CLEARANCE - clearance.max(-SAFE_CLEARANCE / 4);
            (deficit / PIXEL).pow(3) * 40 / (sample + 3)
        });
        sample_costs.sum()
    }
}

/// The first plan is to stand still, so that it wins ties.
fn create_plans(ship: Ship) -> ArrayVec<Plan, { 9 * HOLD_SAMPLE_COUNTS.len() }> {
    let directions = [0, -1, 1].into_iter().flat_map(|y| [0, -1, 1].map(|x| Vector::new(x, y)));
    let plans = directions.flat_map(|direction| {
        let mut ship = ship;
        let path: [_; SAMPLE_COUNT] = from_fn(|_| {
            (0..SAMPLE_TICKS).for_each(|_| ship.steer(to_buttons(direction)));
            ship.body.centre
        });
        HOLD_SAMPLE_COUNTS.map(|hold_count| Plan {
            direction,
            positions: from_fn(|index| path[index.min(hold_count - 1)]),
            clearances: [SAFE_CLEARANCE; SAMPLE_COUNT],
        })
    });
    plans.collect()
}

/// The position of a near pickup, or else the one from which a shot hits the best target.
fn choose_goal(game: &ArcadeMode, position: Vector, latency: i32) -> Vector {
    let pickups = game.pickups().iter().map(|pickup| pickup.body.centre);
    let near_pickups = pickups.filter(|pickup| pickup.y > position.y - 260 * PIXEL);
    if let Some(pickup) = near_pickups.min_by_key(|pickup| (pickup.x - position.x).abs()) {
        return Vector::new(pickup.x, pickup.y.max(HOME_Y));
    }
    let is_target = |enemy: &&Enemy| enemy.is_in_field() && enemy.body.bottom() < position.y;
    let targets = game.enemies().iter().filter(is_target).map(|enemy| {
        let flight_ticks = latency + (position.y - enemy.body.centre.y) / SHOT_SPEED;
        let x = enemy.body.centre.x + enemy.body.velocity.x.clamp(-SPEED, SPEED) * flight_ticks;
        let priority = if enemy.kind == EnemyKind::Saucer { 300 * PIXEL } else { 0 };
        ((x - position.x).abs() - priority, x)
    });
    Vector::new(targets.min().map_or(FIELD.centre.x, |(_, x)| x), HOME_Y)
}

/// Every hazard, at its position `latency` ticks from now. Each size is the half extent of its
/// Minkowski sum with `hitbox`.
fn list_hazards(game: &ArcadeMode, hitbox: Body, latency: i32) -> impl Iterator<Item = Body> {
    let enemies = game.enemies().iter().filter(|enemy| enemy.is_in_field());
    let enemy_hazards = enemies.flat_map(|enemy| {
        let lunge = enemy.get_lunge_target().map(|at| Body::stationary(at, enemy.body.size));
        [Some(enemy.body), enemy.get_beam().map(|beam| beam.body), lunge].into_iter().flatten()
    });
    enemy_hazards.chain(game.bombs().iter().map(|bomb| bomb.body)).map(move |body| Body {
        centre: body.centre + body.velocity * latency,
        size: (body.size + hitbox.size) / 2,
        ..body
    })
}

/// Lowers the clearances of `plans`, which all start at `origin`, to those from `hazard`.
fn apply_hazard(plans: &mut [Plan], hazard: &Body, origin: Vector) {
    for (index, ticks) in (0..SAMPLE_COUNT).zip((SAMPLE_TICKS..).step_by(SAMPLE_TICKS as usize)) {
        let centre = hazard.centre + hazard.velocity * ticks;
        // The Chebyshev distance, which is negative inside the hazard.
        let compute_clearance = |Vector { x, y }| {
            ((centre.x - x).abs() - hazard.size.x).max((centre.y - y).abs() - hazard.size.y)
        };
        if compute_clearance(origin) < SPEED * ticks.min(MAX_HOLD_TICKS) + SAFE_CLEARANCE {
            for plan in &mut *plans {
                let clearance = compute_clearance(plan.positions[index]);
                plan.clearances[index] = plan.clearances[index].min(clearance);
            }
        }
    }
}
