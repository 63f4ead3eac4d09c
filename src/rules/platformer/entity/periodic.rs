//! The entities whose state is a closed-form function of the tick and the switch state. They stay in
//! phase while they are inactive.

use super::{Entity, Surroundings};
use crate::rules::Vector;
use crate::rules::platformer::{EntitySpawn, Kind, TILE};

const EMBER_PERIOD_TICKS: u32 = 170;
const EMBER_FLIGHT_TICKS: i32 = 84;
const EMBER_HEIGHT: i32 = 5 * TILE;

impl Entity {
    /// Sets the closed-form part of the state. Other kinds of entity have none.
    pub(super) fn synchronize(&mut self, spawn: &EntitySpawn, cx: &Surroundings<'_>) {
        let (home, tick) = (spawn.route.points()[0], cx.tick + spawn.phase_offset_ticks);
        let device_ticks = tick % Self::DEVICE_PERIOD_TICKS;
        match self.kind {
            Kind::Platform | Kind::Bee | Kind::Saw => self.move_to(spawn.route.position_at(tick)),
            Kind::Ember => {
                let ticks = tick % EMBER_PERIOD_TICKS;
                self.is_active = ticks <= EMBER_FLIGHT_TICKS as u32;
                self.timer = self.is_active.then_some(ticks);
                let ticks = self.timer.unwrap_or(0) as i32;
                let height = 4 * EMBER_HEIGHT * ticks * (EMBER_FLIGHT_TICKS - ticks)
                    / EMBER_FLIGHT_TICKS.pow(2);
                self.move_to(Vector { y: home.y - height, ..home });
            }
            Kind::Cannon => {
                let distance = spawn.route.speed * device_ticks as i32;
                self.timer = Some(device_ticks);
                // A stomped ball stays inactive until the next shot.
                self.is_active = (self.is_active || device_ticks == 0)
                    && i64::from(distance) < spawn.route.length();
                let is_flying = i32::from(self.is_active);
                self.body.centre.x = home.x + is_flying * self.facing * distance;
                self.body.velocity.x = is_flying * self.facing * spawn.route.speed;
            }
            Kind::Blinker => {
                self.timer = Some(device_ticks);
                self.is_active = device_ticks < Self::BLINKER_SOLID_TICKS;
            }
            Kind::RedBlock => self.is_active = !cx.is_switched,
            Kind::BlueBlock => self.is_active = cx.is_switched,
            _ => {}
        }
    }
}
