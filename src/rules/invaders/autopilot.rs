//! The autopilot that plays the demo.

use super::ship::SHOT_SPEED;
use super::{Alien, Invaders, Phase};
use crate::rules::{Body, Buttons, PIXEL, Vector};

/// The maximum aiming error at which the autopilot fires.
const AIM_TOLERANCE: i32 = 10 * PIXEL;
/// How far bomb collisions are predicted: long enough to move one ship width.
const LOOKAHEAD_TICKS: u32 = 20;
/// Added to the ship's size when predicting collisions.
const SAFETY_MARGIN: Vector = Vector::from_pixels(6, 0);

/// Chooses the next tick's input: avoids bombs, and aims at the target's predicted position.
pub fn choose_autopilot_buttons(game: &Invaders) -> Buttons {
    let ship = game.ship.body.centre;
    let aim_error = game
        .formation
        .bottom_aliens()
        .map(|alien| (alien.body.centre.y, predict_intercept_x(game, alien) - ship.x))
        // Prefer near targets, and low ones because they land first.
        .min_by_key(|&(y, error)| error.abs() - 2 * y)
        .map_or(0, |(_, error)| error);

    // Hysteresis: a moving ship continues to zero error, so that it does not jitter behind a slow
    // target.
    let is_closing = aim_error.signum() == game.ship.body.velocity.x.signum();
    let target_direction =
        if is_closing || aim_error.abs() >= AIM_TOLERANCE { aim_error.signum() } else { 0 };
    let fire = Buttons::FIRE.when(aim_error.abs() < AIM_TOLERANCE);
    let buttons = |direction: i32| {
        Buttons::LEFT.when(direction < 0) | Buttons::RIGHT.when(direction > 0) | fire
    };
    // Of equally safe directions, the first is chosen.
    [target_direction, 0, -1, 1]
        .map(buttons)
        .into_iter()
        .min_by_key(|&buttons| count_collision_ticks(game, buttons))
        .unwrap_or_default()
}

/// The x at which a shot fired now would reach `alien`.
fn predict_intercept_x(game: &Invaders, alien: Alien) -> i32 {
    let mut formation = game.formation;
    if game.phase() == Phase::Fighting {
        for _ in 0..(game.ship.body.top() - alien.body.bottom()) / SHOT_SPEED {
            formation.march();
        }
    }
    formation.position_of(alien).x
}

/// The number of lookahead ticks in which a bomb overlaps the ship if `buttons` stay held.
fn count_collision_ticks(game: &Invaders, buttons: Buttons) -> usize {
    let (mut ship, mut bombs) = (game.ship, game.bombs.clone());
    let is_hit = |_: &u32| {
        ship.steer(buttons);
        bombs.iter_mut().for_each(Body::advance);
        let padded_ship = Body { size: ship.body.size + SAFETY_MARGIN, ..ship.body };
        bombs.iter().any(|bomb| bomb.overlaps(&padded_ship))
    };
    (0..LOOKAHEAD_TICKS).filter(is_hit).count()
}
