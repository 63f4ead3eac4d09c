//! The player's contacts with entities and hazards.

use super::{LevelState, RespawnPoint};
use crate::rules::platformer::{CellKind, Event, Kind};
use crate::rules::{Body, PIXEL, TICKS_PER_SECOND, Vector};

const SPRING_SPEED: i32 = 950;
const BIG_SPRING_SPEED: i32 = 1180;
const BOUNCE_SPEED: i32 = 720;
/// A contact is a stomp if the player's feet were at most this far below the enemy's top in the
/// previous tick.
const STOMP_DEPTH: i32 = 12 * PIXEL;
const STOMP_POINTS: u32 = 100;
const MAX_TICKS_LEFT: u32 = 999 * TICKS_PER_SECOND;

impl LevelState {
    pub(super) fn collide_with_entities(&mut self, events: &mut Vec<Event>) -> Contacts {
        let mut contacts = Contacts::default();
        // Use the state before any bounce, so that landing on two enemies at once stomps both.
        let (body, is_rising) = (self.player.body(), self.player.own_velocity().y < 0);
        self.active_entities.retain(|entity| {
            let (kind, other @ Body { centre, .. }) = (entity.kind(), entity.body());
            if self.player.support_id == Some(entity.id())
                && kind == Kind::Crumble
                && entity.timer().is_none()
            {
                entity.start_timer();
                events.push(Event::CrumbleStarted(centre));
            }
            let responds =
                if kind == Kind::Lantern { !entity.is_active() } else { entity.is_active() };
            if !responds || !other.overlaps(&body) {
                return true;
            }
            match kind {
                Kind::Fruit | Kind::Heart | Kind::Key | Kind::Gem | Kind::Shield | Kind::Clock => {
                    self.gem_mask |=
                        self.level.gem_index(entity.id()).map_or(0, |index| 1 << index);
                    self.collected_key_count += u32::from(kind == Kind::Key);
                    self.player.has_shield |= kind == Kind::Shield;
                    if kind == Kind::Clock {
                        let extra_ticks = Self::CLOCK_SECONDS * TICKS_PER_SECOND;
                        self.ticks_left = (self.ticks_left + extra_ticks).min(MAX_TICKS_LEFT);
                    }
                    events.push(Event::Collected(kind, centre));
                    return false;
                }
                Kind::Spring | Kind::BigSpring if !is_rising => {
                    let speed = if kind == Kind::Spring { SPRING_SPEED } else { BIG_SPRING_SPEED };
                    self.player.launch(speed, false);
                    entity.start_timer();
                    events.push(Event::SpringTriggered(kind, centre));
                }
                Kind::Checkpoint if self.respawn_point.checkpoint != Some(entity.id()) => {
                    let (feet, checkpoint) = (Vector { y: other.bottom(), ..centre }, entity.id());
                    self.respawn_point = RespawnPoint {
                        feet,
                        ticks_left: self.ticks_left,
                        is_switched: self.is_switched,
                        checkpoint: Some(checkpoint),
                    };
                    events.push(Event::CheckpointReached(feet));
                }
                Kind::Lantern => {
                    entity.set_active(true);
                    events.push(Event::LanternLit(centre));
                }
                Kind::Switch => {
                    let is_trapping =
                        self.level.select_terrain(!self.is_switched).overlaps_solid(&body);
                    if entity.timer().is_none() && !is_trapping {
                        self.is_switched = !self.is_switched;
                        events.push(Event::Switched(centre));
                    }
                    // The timer restarts during the contact, so that one contact toggles once.
                    if entity.timer().is_some() || !is_trapping {
                        entity.start_timer();
                    }
                }
                Kind::Beetle | Kind::Frog | Kind::Bee | Kind::Bat | Kind::Cannon
                    if is_stomp(&body, &other) =>
                {
                    // An enemy that survives awards no points. Otherwise the score would be
                    // unbounded.
                    let survives = matches!(kind, Kind::Bee | Kind::Cannon);
                    let points = if survives { 0 } else { STOMP_POINTS << self.stomp_chain.min(4) };
                    self.stomp_chain += 1;
                    self.player.launch(BOUNCE_SPEED, !survives);
                    if kind == Kind::Cannon {
                        entity.set_active(false);
                    } else {
                        entity.start_timer();
                    }
                    events.push(Event::Stomped { kind, centre, points });
                    return survives;
                }
                Kind::Bee => contacts.is_hit |= entity.timer().is_none(),
                Kind::Beetle
                | Kind::Frog
                | Kind::Burr
                | Kind::Ember
                | Kind::Bat
                | Kind::Wisp
                | Kind::Icicle
                | Kind::Cannon
                | Kind::Saw => contacts.is_hit = true,
                Kind::Door => contacts.is_at_door = true,
                _ => {}
            }
            true
        });
        contacts
    }

    pub(super) fn collide_with_boss(&mut self, contacts: &mut Contacts, events: &mut Vec<Event>) {
        let Some(boss) = &mut self.boss else { return };
        let body = self.player.body();
        if boss.is_vulnerable() && boss.body().overlaps(&body) && is_stomp(&body, &boss.body()) {
            boss.take_hit(events);
            self.player.launch(BOUNCE_SPEED, false);
        }
        contacts.is_hit |= boss.is_hurting(&body);
    }

    pub(super) fn resolve_contacts(&mut self, contacts: &Contacts, events: &mut Vec<Event>) {
        let (terrain, body) = (self.terrain(), self.player.body());
        let hazard = terrain.find_hazard(&body);
        let is_fatal = hazard == Some(CellKind::Lava)
            || terrain.is_below_level(&body)
            || self.flood_y().is_some_and(|y| body.centre.y > y);
        let is_hit = (contacts.is_hit || hazard.is_some()) && !self.player.is_invulnerable();
        if contacts.is_at_door && self.is_unlocked() {
            events.push(Event::Cleared);
        } else if is_fatal || self.ticks_left == 0 || (is_hit && !self.player.has_shield) {
            events.push(Event::Died);
        } else if is_hit {
            self.player.lose_shield();
            events.push(Event::ShieldLost);
        } else if contacts.is_at_door && !self.was_at_door {
            events.push(Event::LockedDoorTouched);
        } else if self.has_time_limit
            && self.seconds_left() <= 10
            && self.ticks_left.is_multiple_of(TICKS_PER_SECOND)
        {
            events.push(Event::TimeWarning);
        }
        self.was_at_door = contacts.is_at_door;
    }
}

#[derive(Default)]
pub(super) struct Contacts {
    is_hit: bool,
    is_at_door: bool,
}

fn is_stomp(player: &Body, enemy: &Body) -> bool {
    let closing_speed = player.velocity.y - enemy.velocity.y;
    closing_speed > 0 && player.bottom() - closing_speed <= enemy.top() + STOMP_DEPTH
}
