//! Cosmetic effects: explosions, debris, flashes and screen shake.

use std::f32::consts::PI;

use onedraw::engine::{Emitter, Moment, Particles};
use onedraw::rules::Vector;
use onedraw::rules::invaders::{Alien, Event, Invaders};
use onedraw::{Blend, Color, Frame};

use super::art::{Art, get_debris_color};
use super::shake::Shake;
use crate::arcade::TimedEffects;
use crate::arcade::ui::{CYAN, GOLD, LABEL, PINK, Theme, centered};
use crate::units::{ticks_to_duration, to_pixels};

pub const DEBRIS: Emitter = Emitter {
    area: [20.0, 14.0],
    speed: [40.0, 190.0],
    gravity: [0.0, 260.0],
    drag: 1.5,
    life: [0.4, 0.9],
    size: [5.0, 2.0],
    ..Emitter::DEFAULT
};
pub const SPARKS: Emitter = Emitter {
    speed: [70.0, 220.0],
    drag: 6.0,
    life: [0.15, 0.35],
    size: [3.0, 2.0],
    blend: Blend::Additive,
    ..Emitter::DEFAULT
};
pub const MUZZLE: Emitter =
    Emitter { direction: -PI / 2.0, spread: 1.6, life: [0.08, 0.16], ..SPARKS };
const EXHAUST: Emitter = Emitter {
    area: [6.0, 0.0],
    direction: PI / 2.0,
    spread: 0.4,
    speed: [50.0, 90.0],
    drag: 0.0,
    ..SPARKS
};
pub const FLAME: Color = Color::hex(0xff9a3c);
/// The lifetime of every timed effect.
const EFFECT_TICKS: u32 = 70;
const FLASH_TICKS: f32 = 9.0;
/// The duration of the shake when a ship is destroyed.
pub const SHAKE_TICKS: u32 = 24;

#[derive(Default)]
pub struct Effects {
    particles: Particles,
    timed_effects: TimedEffects<TimedEffect, EFFECT_TICKS>,
    pub shake: Shake,
}

enum TimedEffect {
    Explosion { position: [f32; 2], scale: f32 },
    Points { position: [f32; 2], points: u32 },
    ExtraLife,
    DamageFlash { column: usize, row: usize },
}

impl Effects {
    /// Advances by one tick, and spawns effects for that tick's events.
    pub fn update(&mut self, game: &Invaders) {
        self.timed_effects.tick();
        self.shake.tick();
        let ship = game.ship().map(|ship| ship.centre);
        if let Some(centre) = ship {
            let exhaust_position = to_pixels(centre + Vector::from_pixels(0, 18));
            self.particles.stream(&with_color(EXHAUST, FLAME), exhaust_position, 40.0);
        }
        for &event in game.events() {
            self.handle_event(event, ship);
        }
        self.particles.update();
    }

    /// The strength of a damaged alien's white flash, from 0 to 1.
    pub fn get_flash(&self, alien: Alien) -> f32 {
        let latest_hit = self.timed_effects.iter().rfind(|(effect, _)| {
            matches!(*effect, TimedEffect::DamageFlash { column, row } if (column, row) == (alien.column, alien.row))
        });
        latest_hit.map_or(0.0, |&(_, age)| (1.0 - age as f32 / FLASH_TICKS).max(0.0))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, theme: &Theme, moment: Moment) {
        self.particles.draw(frame, moment);
        for &(ref effect, age) in self.timed_effects.iter() {
            let fraction = (age as f32 + moment.fraction) / EFFECT_TICKS as f32;
            let rising_style = |[x, y]: [f32; 2], color: Color| {
                centered([x, y - 14.0 * fraction], color.faded((4.0 - 4.0 * fraction).min(1.0)))
            };
            match *effect {
                TimedEffect::Explosion { position, scale } => {
                    let time = ticks_to_duration(age).div_f32(scale);
                    if !art.explosion.animation.is_finished(time) {
                        let (sprite, params) = art.explosion.sample(time, position, scale);
                        frame.sprite(sprite, params);
                    }
                }
                TimedEffect::Points { position, points } => {
                    theme.draw_text(frame, points, rising_style(position, GOLD))
                }
                TimedEffect::ExtraLife => {
                    theme.draw_text(frame, "1UP", rising_style([740.0, 66.0], CYAN))
                }
                TimedEffect::DamageFlash { .. } => {}
            }
        }
    }

    fn handle_event(&mut self, event: Event, ship: Option<Vector>) {
        match event {
            Event::Fired => {
                let muzzle = ship.map(|centre| centre - Vector::from_pixels(0, 20));
                muzzle.into_iter().for_each(|muzzle| self.burst(MUZZLE, GOLD, muzzle, 5));
            }
            Event::AlienDamaged(Alien { body, column, row, kind, .. }) => {
                self.timed_effects.add(TimedEffect::DamageFlash { column, row });
                self.burst(DEBRIS, get_debris_color(kind), body.centre, 5);
                self.burst(SPARKS, GOLD, body.centre + Vector::from_pixels(0, 14), 8);
            }
            Event::AlienKilled(alien) => {
                self.explode(alien.body.centre, get_debris_color(alien.kind), 1.0)
            }
            Event::BombDestroyed(position) => self.burst(SPARKS, Color::WHITE, position, 18),
            Event::BunkerHit(position) => {
                self.burst(Emitter { area: [6.0; 2], ..DEBRIS }, LABEL, position, 8)
            }
            Event::SaucerKilled { centre, points } => {
                self.explode(centre, PINK, 1.5);
                self.timed_effects.add(TimedEffect::Points { position: to_pixels(centre), points });
            }
            Event::ExtraLife => self.timed_effects.add(TimedEffect::ExtraLife),
            Event::ShipLost(centre) => {
                self.explode(centre, Color::WHITE, 2.0);
                self.burst(Emitter { speed: [120.0, 380.0], ..DEBRIS }, FLAME, centre, 50);
                self.shake.start(SHAKE_TICKS);
            }
            Event::WaveStarted
            | Event::WaveCleared
            | Event::FormationStepped
            | Event::BombDropped
            | Event::SaucerHummed => {}
        }
    }

    fn explode(&mut self, centre: Vector, color: Color, scale: f32) {
        self.timed_effects.add(TimedEffect::Explosion { position: to_pixels(centre), scale });
        self.burst(DEBRIS, color, centre, (16.0 * scale * scale) as usize);
    }

    fn burst(&mut self, emitter: Emitter, color: Color, position: Vector, count: usize) {
        self.particles.burst(&with_color(emitter, color), to_pixels(position), count);
    }
}

pub fn with_color(emitter: Emitter, color: Color) -> Emitter {
    Emitter { color: [color, color.faded(0.15)], ..emitter }
}
