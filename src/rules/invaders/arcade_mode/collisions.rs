//! Moves the projectiles, and resolves every collision of a tick.

use super::enemy::MIN_ATTACK_DISTANCE;
use super::trigonometry::{is_within, set_length};
use super::{
    ArcadeMode, BombKind, Boss, Chain, Enemy, EnemyKind, Event, FIELD, PLAYER_COUNT, Pickup,
    PickupKind, Ship, Shockwave, Shot, Weapon,
};
use crate::rules::invaders::game::push_if_not_full;
use crate::rules::{Body, Vector};

const GRAZE_POINTS: u32 = 5;
const CANCELLED_BOMB_POINTS: u32 = 2;
const PICKUP_POINTS: u32 = 100;
/// A shield or a nova drops at this interval.
const KILLS_PER_DROP: u32 = 70;
/// The damage to an enemy that hits a ship.
const RAMMING_DAMAGE: i32 = 12;
/// The speed of the bomb that some enemies of the second loop fire when they are destroyed.
const REVENGE_SPEED: i32 = 110;
const KILLS_PER_REVENGE: u32 = 3;
/// Bombs are removed outside this box. It includes the area behind the score bar.
const BOMB_BOUNDS: Body = Body {
    centre: Vector::from_pixels(super::WIDTH / 2, super::HEIGHT / 2 - 20),
    size: Vector::from_pixels(super::WIDTH + 12, super::HEIGHT + 52),
    ..FIELD
};

impl ArcadeMode {
    pub(super) fn resolve_collisions(&mut self) {
        self.update_shots();
        self.update_shockwaves();
        self.update_bombs();
        self.update_pickups();
        (0..PLAYER_COUNT).for_each(|index| self.collide_ship(index));
        // Fragments are appended, so this terminates.
        while let Some(index) = self.enemies.iter().position(|enemy| enemy.health <= 0) {
            let enemy = self.enemies.remove(index);
            self.handle_kill(&enemy);
        }
    }

    fn update_shots(&mut self) {
        let mut shots = self.shots.take();
        shots.retain(|shot| {
            shot.advance(&self.enemies);
            !self.collide_shot(shot) && shot.body.overlaps(&FIELD)
        });
        self.shots = shots;
    }

    /// Returns whether `shot` is spent.
    fn collide_shot(&mut self, shot: &Shot) -> bool {
        let is_laser = shot.weapon == Weapon::Laser;
        for index in 0..self.enemies.len() {
            let enemy = &mut self.enemies[index];
            if !(shot.body.overlaps(&enemy.body) && enemy.health > 0 && enemy.is_in_field()) {
                continue;
            }
            let y = if is_laser { enemy.body.bottom() } else { shot.body.top() };
            let centre = enemy.body.centre;
            if enemy.apply_damage(shot.damage, is_laser) {
                self.push_event(Event::EnemyShieldBroken(centre));
            }
            self.push_event(Event::EnemyHit(Vector::new(shot.body.centre.x, y)));
            self.chain.restart_timer();
            if !is_laser {
                return true;
            }
        }
        is_laser
    }

    fn update_shockwaves(&mut self) {
        self.shockwaves.retain(|shockwave| shockwave.radius < shockwave.max_radius);
        for shockwave in &mut self.shockwaves {
            shockwave.radius += Shockwave::SPEED;
            for enemy in self.enemies.iter_mut().filter(|enemy| enemy.is_in_field()) {
                let Body { centre, velocity, .. } = enemy.body;
                if shockwave.is_damaging() && shockwave.has_just_passed(centre, velocity) {
                    enemy.apply_damage(shockwave.damage, true);
                }
            }
        }
    }

    fn update_bombs(&mut self) {
        let mut cancelled_count = 0;
        self.bombs.bombs.retain_mut(|bomb| {
            bomb.body.advance();
            let centre = bomb.body.centre;
            let is_cancelled = self.shockwaves.iter().any(|shockwave| shockwave.contains(centre));
            if is_cancelled {
                cancelled_count += 1;
                push_if_not_full(&mut self.cancelled_bombs, centre);
            }
            !is_cancelled && bomb.body.overlaps(&BOMB_BOUNDS)
        });
        // Only an unbroken chain scores, so that being hit never pays.
        if self.chain.length() > 0 {
            self.add_points(CANCELLED_BOMB_POINTS * cancelled_count);
        }
    }

    fn update_pickups(&mut self) {
        let mut pickups = self.pickups.take();
        pickups.retain(|pickup| {
            pickup.advance(self.find_nearest_ship(pickup.body.centre));
            let is_touching = |ship: &Ship| ship.is_flying() && ship.body.overlaps(&pickup.body);
            let collector = self.ships.iter().position(is_touching);
            collector.inspect(|&index| self.collect_pickup(index, pickup.kind)).is_none()
                && pickup.body.top() < FIELD.bottom()
        });
        self.pickups = pickups;
    }

    fn collect_pickup(&mut self, ship_index: usize, kind: PickupKind) {
        let ship = &mut self.ships[ship_index];
        let centre = ship.body.centre;
        match kind {
            PickupKind::Weapon(weapon) => {
                (ship.weapon, ship.power) = (weapon, (ship.power + 1).min(Ship::MAX_POWER));
            }
            PickupKind::Shield => ship.has_shield = true,
            PickupKind::Nova => {
                push_if_not_full(&mut self.shockwaves, Shockwave::create_nova(centre))
            }
        }
        self.add_points(PICKUP_POINTS * self.chain.multiplier());
        self.push_event(Event::Collected(kind, centre));
    }

    fn collide_ship(&mut self, index: usize) {
        let ship = self.ships[index];
        if !ship.is_vulnerable() {
            return;
        }
        let (hitbox, mut is_hit, mut graze_count) = (ship.get_hitbox(), false, 0);
        for bomb in self.bombs.bombs.iter_mut().filter(|bomb| bomb.body.overlaps(&ship.body)) {
            is_hit |= bomb.body.overlaps(&hitbox);
            if !std::mem::replace(&mut bomb.is_grazed, true) {
                graze_count += 1;
                push_if_not_full(&mut self.events, Event::Grazed(bomb.body.centre));
            }
        }
        for enemy in &mut self.enemies {
            // An enemy's corners are empty, so its box is reduced against a ship.
            if hitbox.overlaps(&Body { size: enemy.body.size * 3 / 4, ..enemy.body }) {
                enemy.apply_damage(RAMMING_DAMAGE, true);
                is_hit = true;
            }
            is_hit |= enemy.get_beam().is_some_and(|it| it.is_harmful && it.body.overlaps(&hitbox));
        }
        if is_hit {
            self.handle_ship_hit(index);
        } else if graze_count > 0 {
            self.add_points(GRAZE_POINTS * graze_count * self.chain.multiplier());
            self.chain.restart_timer();
        }
    }

    fn handle_ship_hit(&mut self, index: usize) {
        let Ship { body: Body { centre, .. }, has_shield, .. } = self.ships[index];
        self.ships[index].apply_hit();
        (self.chain, self.is_sector_flawless) = (Chain::default(), false);
        push_if_not_full(&mut self.shockwaves, Shockwave::create_harmless(centre));
        self.push_event(if has_shield {
            Event::ShieldLost(centre)
        } else {
            Event::ShipLost(centre)
        });
    }

    fn handle_kill(&mut self, enemy: &Enemy) {
        let (kind, centre, multiplier) = (enemy.kind, enemy.body.centre, self.chain.multiplier());
        let has_overheated = kind.is_boss() && enemy.age_ticks > Boss::OVERHEAT_TICKS;
        // A dive doubles the points.
        let points = (kind.get_spec().points * multiplier) << u32::from(enemy.is_diving());
        let points = if has_overheated { 0 } else { points };
        self.add_points(points);
        self.push_event(Event::EnemyKilled(kind, centre, points));
        self.kill_count += 1;
        self.chain.add_kill();
        if self.chain.multiplier() > multiplier {
            self.push_event(Event::MultiplierRaised(self.chain.multiplier()));
        }

        if let Some((fragment_kind, count)) = kind.get_fragments().filter(|_| !self.is_boss_dead())
        {
            self.scatter_enemies(fragment_kind, count, centre);
        }
        if kind.is_boss() {
            self.enemies.iter_mut().for_each(|enemy| enemy.health = 0);
            push_if_not_full(&mut self.shockwaves, Shockwave::create_harmless(centre));
        } else if kind == EnemyKind::Mine {
            push_if_not_full(&mut self.shockwaves, Shockwave::create_blast(centre));
        } else if self.loop_index() > 0 && self.kill_count.is_multiple_of(KILLS_PER_REVENGE) {
            self.launch_revenge_bomb(centre);
        }
        self.drop_pickups(kind, centre);
    }

    fn is_boss_dead(&self) -> bool {
        self.boss.is_some() && self.boss().is_none()
    }

    fn launch_revenge_bomb(&mut self, centre: Vector) {
        let offset = self.find_nearest_ship(centre).map(|ship| ship - centre);
        if let Some(offset) = offset.filter(|&offset| !is_within(offset, MIN_ATTACK_DISTANCE)) {
            self.bombs.launch(BombKind::Dart, centre, set_length(offset, REVENGE_SPEED));
        }
    }

    fn drop_pickups(&mut self, killed_kind: EnemyKind, centre: Vector) {
        if killed_kind == EnemyKind::Saucer {
            // One for each player, and never the weapon that the player already has.
            for (index, ship) in (0..).zip(self.ships).filter(|(_, ship)| ship.is_flying()) {
                let step = 1 + self.rng.next_below(Weapon::ALL.len() as u32 - 1) as usize;
                let weapon = Weapon::ALL[(ship.weapon as usize + step) % Weapon::ALL.len()];
                let position = centre + Vector::from_pixels(56, -20) * index;
                let pickup = Pickup::new(PickupKind::Weapon(weapon), position);
                push_if_not_full(&mut self.pickups, pickup);
            }
        }
        if self.kill_count.is_multiple_of(KILLS_PER_DROP) {
            let lacks_shield = self.ships.iter().any(|ship| ship.is_flying() && !ship.has_shield);
            let kind = if lacks_shield { PickupKind::Shield } else { PickupKind::Nova };
            push_if_not_full(&mut self.pickups, Pickup::new(kind, centre));
        }
    }
}
