//! The camera. It is part of the rules because it determines which entities are active.

use std::ops::Range;

use super::{HEIGHT, HUD_HEIGHT, Player, TILE, Terrain, WIDTH};
use crate::rules::{Body, PIXEL, Vector};

const VIEW_SIZE: Vector = Vector::from_pixels(WIDTH, HEIGHT);
/// The resting distance from the view's centre down to the player's feet.
const FEET_OFFSET: i32 = 70 * PIXEL;
/// The vertical range around that position in which the camera does not follow an airborne player.
/// It contains a full jump.
const DEAD_ZONE: Range<i32> = -130 * PIXEL..10 * PIXEL;

/// Faster than the player can move, so that it only limits the pan to and from an arena.
const MAX_SPEED_X: i32 = 12 * PIXEL;
/// The minimum distance from the player to the view's sides while the view frames an arena.
const ARENA_MARGIN: i32 = TILE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    pub view: Body,
    /// The y coordinate that the camera eases towards.
    target_y: i32,
}

impl Camera {
    pub fn new(player: &Player, terrain: &Terrain) -> Self {
        let centre = clamp_to_level(player.feet() - Vector { x: 0, y: FEET_OFFSET }, terrain);
        let centre = Vector { y: centre.y.min(compute_max_y(player)), ..centre };
        Self { view: Body::stationary(centre, VIEW_SIZE), target_y: centre.y }
    }

    /// Advances one tick. During a boss fight, the view frames `arena`.
    pub fn follow(&mut self, player: &Player, terrain: &Terrain, arena: Option<Body>) {
        let ideal = player.feet() - Vector { x: 0, y: FEET_OFFSET };
        // Look ahead during a fall or a spring launch, to show the landing position.
        let lookahead = match ideal.y - self.target_y {
            offset_y if offset_y > DEAD_ZONE.end => player.own_velocity().y.max(0) * 8,
            offset_y if offset_y < DEAD_ZONE.start => player.own_velocity().y.min(0) * 8,
            _ => 0,
        };
        self.target_y = if player.is_grounded() {
            ideal.y
        } else {
            self.target_y.clamp(ideal.y - DEAD_ZONE.end, ideal.y - DEAD_ZONE.start)
        };
        let max_offset_x = VIEW_SIZE.x / 2 - ARENA_MARGIN;
        let target =
            arena.map_or(Vector { x: ideal.x, y: self.target_y + lookahead }, |arena| Vector {
                x: arena.centre.x.clamp(ideal.x - max_offset_x, ideal.x + max_offset_x),
                y: arena.bottom() + 3 * TILE / 2 - VIEW_SIZE.y / 2,
            });
        let offset = clamp_to_level(target, terrain) - self.view.centre;
        // Limited acceleration, and a speed proportional to the remaining distance, so that it
        // never overshoots.
        let max_speed = self.view.velocity.y.abs() + 60;
        let step_y = (offset.y / 9 + offset.y.signum()).clamp(-max_speed, max_speed);
        self.view.velocity = Vector {
            x: offset.x.clamp(-MAX_SPEED_X, MAX_SPEED_X),
            y: step_y.min(compute_max_y(player) - self.view.centre.y),
        };
        self.view.advance();
    }
}

/// The lowest position of the view's centre at which `player` is below the HUD. It takes precedence
/// over the level's top edge.
fn compute_max_y(player: &Player) -> i32 {
    player.body().top() - HUD_HEIGHT * PIXEL + VIEW_SIZE.y / 2
}

/// Clamps the view's `centre` to the level. A level smaller than the view is aligned to its bottom
/// left.
fn clamp_to_level(centre: Vector, terrain: &Terrain) -> Vector {
    let [columns, rows] = terrain.bounds();
    Vector {
        x: centre
            .x
            .min(columns.end * TILE - VIEW_SIZE.x / 2)
            .max(columns.start * TILE + VIEW_SIZE.x / 2),
        y: centre.y.max(rows.start * TILE + VIEW_SIZE.y / 2).min(rows.end * TILE - VIEW_SIZE.y / 2),
    }
}
