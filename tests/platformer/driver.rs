//! Helpers that drive and inspect a game.

use onedraw::rules::platformer::{Entity, Event, Kind, Platformer};
use onedraw::rules::{Buttons, Game, PIXEL};

pub trait GameDriver {
    /// Holds `buttons` for `ticks` ticks, and returns all events.
    fn hold_buttons(&mut self, buttons: Buttons, ticks: u32) -> Vec<Event>;
    /// Holds `buttons` until `condition` is true. Panics after one minute of game time.
    fn hold_until(&mut self, buttons: Buttons, condition: impl Fn(&Self) -> bool);
    /// The player's feet, in pixels.
    fn get_feet(&self) -> [i32; 2];
    fn find_entity(&self, kind: Kind) -> Option<Entity>;
}

impl GameDriver for Platformer {
    fn hold_buttons(&mut self, buttons: Buttons, ticks: u32) -> Vec<Event> {
        let tick = |_| {
            self.tick(buttons);
            self.events().to_vec()
        };
        (0..ticks).flat_map(tick).collect()
    }

    #[track_caller]
    fn hold_until(&mut self, buttons: Buttons, condition: impl Fn(&Self) -> bool) {
        let is_met = (0..3600).any(|_| {
            self.tick(buttons);
            condition(self)
        });
        assert!(
            is_met,
            "the condition was not met within a minute; the player is at {:?}",
            self.get_feet()
        );
    }

    fn get_feet(&self) -> [i32; 2] {
        let body = self.level_state().player().body();
        [body.centre.x / PIXEL, (body.centre.y + body.size.y / 2) / PIXEL]
    }

    fn find_entity(&self, kind: Kind) -> Option<Entity> {
        self.level_state().entities().iter().find(|entity| entity.kind() == kind).copied()
    }
}
