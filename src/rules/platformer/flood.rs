//! Lava that rises across the whole width of a level.

use super::TILE;

/// The distance from a respawned player's feet down to the surface.
const HEAD_START: i32 = 6 * TILE;
/// Further than this below the player's feet, the surface rises at three times its speed.
const CATCH_UP_DISTANCE: i32 = 9 * TILE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Flood {
    pub surface_y: i32,
    /// The y coordinate at which the surface stops.
    top_y: i32,
    speed: i32,
}

impl Flood {
    /// `top_y` must not exceed `surface_y`.
    pub fn new(surface_y: i32, top_y: i32, speed: i32) -> Self {
        Self { surface_y, top_y, speed }
    }

    /// Converts the level's initial flood to that of a life that begins at `feet_y`.
    pub fn start_below(self, feet_y: i32) -> Self {
        Self { surface_y: (feet_y + HEAD_START).clamp(self.top_y, self.surface_y), ..self }
    }

    pub fn rise(&mut self, feet_y: i32) {
        let factor = if self.surface_y - feet_y > CATCH_UP_DISTANCE { 3 } else { 1 };
        self.surface_y = (self.surface_y - factor * self.speed).max(self.top_y);
    }

    /// The values that a level's fingerprint includes.
    pub fn list_parameters(&self) -> [i32; 3] {
        [self.surface_y, self.top_y, self.speed]
    }
}
