//! Cosmetic effects: explosions, sparks, wrecks, labels and screen shake.

use std::time::Duration;

use fastrand::Rng;
use onedraw::engine::{Emitter, Moment, Particles};
use onedraw::rules::invaders::arcade_mode::{
    ArcadeMode, EnemyKind, Event, Phase, PickupKind, Weapon,
};
use onedraw::rules::{TICKS_PER_SECOND, Vector};
use onedraw::{AnimatedGroup, Atlas, Color, Frame, Light, Transform};

use super::art::{Art, get_enemy_color, get_weapon_color};
use super::bursts::Bursts;
use super::run::RenderContext;
use crate::arcade::TimedEffects;
use crate::arcade::ui::{CYAN, GOLD, WIDTH, centered};
use crate::invaders::effects::{DEBRIS, FLAME, MUZZLE, SHAKE_TICKS, SPARKS, with_color};
use crate::invaders::playfield::interpolate_position;
use crate::invaders::shake::Shake;
use crate::units::to_pixels;

/// What a cancelled bomb turns into.
const EMBER: Emitter =
    Emitter { speed: [10.0, 60.0], gravity: [0.0, -260.0], drag: 0.0, life: [0.3, 0.6], ..SPARKS };
/// The lifetime of every timed effect.
const EFFECT_TICKS: u32 = 130;
const LABEL_TICKS: f32 = 50.0;
const LIGHT_TICKS: f32 = 20.0;
/// The age at which a boss's wreck explodes, in time with `collapse.ogg`.
const WRECK_EXPLOSION_TICKS: u32 = 90;
/// A kill for fewer points has no label.
const MIN_LABELLED_POINTS: u32 = 400;

pub struct Effects {
    bursts: Bursts,
    particles: Particles,
    timed_effects: TimedEffects<([f32; 2], TimedEffect), EFFECT_TICKS>,
    rng: Rng,
    pub shake: Shake,
}

#[derive(Clone, Copy)]
enum TimedEffect {
    /// A scale of 2 or more has the large burst of sparks.
    Explosion {
        scale: f32,
    },
    BossWreck(EnemyKind),
    Firework(usize),
    Points(u32),
    Multiplier(u32),
    Label(&'static str, Color),
}

impl Effects {
    pub fn new(art: &Art, atlas: &mut Atlas) -> onedraw::Result<Self> {
        Ok(Self {
            bursts: Bursts::new(atlas, art)?,
            particles: Particles::with_capacity(2048),
            timed_effects: TimedEffects::default(),
            rng: Rng::with_seed(1),
            shake: Shake::default(),
        })
    }

    /// Advances by one tick, and spawns effects for that tick's events.
    pub fn update(&mut self, game: &ArcadeMode) {
        self.timed_effects.tick();
        self.shake.tick();
        for &event in game.events() {
            self.handle_event(event, game);
        }
        for &position in game.cancelled_bombs() {
            self.emit(EMBER, GOLD, position, 1);
        }
        self.update_boss_wreck();
        if game.phase() == Phase::Ending && game.phase_elapsed_ticks() % 26 == 25 {
            let position = [60.0 + 680.0 * self.rng.f32(), 80.0 + 240.0 * self.rng.f32()];
            let index = self.rng.usize(..self.bursts.fireworks.len());
            self.timed_effects.add((position, TimedEffect::Firework(index)));
        }
        self.particles.update();
    }

    /// A light for each young explosion, newest first.
    pub fn list_lights(&self, moment: Moment) -> impl Iterator<Item = Light> {
        self.timed_effects.iter().rev().filter_map(move |&((position, effect), age)| {
            let TimedEffect::Explosion { scale } = effect else { return None };
            let strength = 1.0 - (age as f32 + moment.fraction) / (LIGHT_TICKS * scale);
            let light = Light::point(position, 100.0 * scale, FLAME).intensity(2.0 * strength);
            (strength > 0.0).then_some(light)
        })
    }

    /// Draws what goes behind the enemies.
    pub fn draw_background(&self, frame: &mut Frame<'_>, context: RenderContext<'_>) {
        let moment = context.cx.moment;
        if let Some((_, core)) = context.game.boss().filter(|it| it.0.kind == EnemyKind::Queen) {
            let position = interpolate_position(&core.body, moment);
            draw_group(frame, &self.bursts.swarm, Transform::at(position), moment.elapsed());
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, context: RenderContext<'_>) {
        let (art, bursts, moment) = (context.art, &self.bursts, context.cx.moment);
        for &((position, effect), age) in self.timed_effects.iter() {
            let ticks = age as f32 + moment.fraction;
            let time = Duration::from_secs_f32(ticks / TICKS_PER_SECOND as f32);
            match effect {
                TimedEffect::Explosion { scale } => {
                    let (explosion, frame_time) = (&art.classic.explosion, time.div_f32(scale));
                    if !explosion.animation.is_finished(frame_time) {
                        let (sprite, params) = explosion.sample(frame_time, position, scale);
                        frame.sprite(sprite, params);
                    }
                    let group =
                        if scale < 2.0 { &bursts.small_explosion } else { &bursts.large_explosion };
                    // The position serves as a random angle, so that no two look the same.
                    draw_group(frame, group, Transform::at(position).rotate(position[0]), time);
                }
                TimedEffect::BossWreck(kind) => {
                    let animation = art.get_boss_animation(kind);
                    let (sprite, params) = animation.sample(Duration::ZERO, position, 1.0);
                    let progress = (ticks / EFFECT_TICKS as f32).powi(2) * 1.4;
                    frame.with_material(&art.burn, |frame| {
                        frame
                            .with_params([progress, 0.0, 0.0, 0.0], |it| it.sprite(sprite, params));
                    });
                }
                TimedEffect::Firework(index) => {
                    draw_group(frame, &bursts.fireworks[index], Transform::at(position), time);
                }
                TimedEffect::Points(_) | TimedEffect::Multiplier(_) | TimedEffect::Label(..) => {}
            }
        }
        self.particles.draw(frame, moment);
    }

    pub fn draw_labels(&self, frame: &mut Frame<'_>, context: RenderContext<'_>) {
        let theme = &context.cx.state.theme;
        for &(([x, y], effect), age) in self.timed_effects.iter() {
            let fraction = (age as f32 + context.cx.moment.fraction) / LABEL_TICKS;
            let opacity = (4.0 - 4.0 * fraction).min(1.0);
            let create_style = |color: Color| {
                let position = [x.clamp(60.0, WIDTH - 60.0), y - 20.0 * fraction];
                centered(position, color.faded(opacity))
                    .shadow([0.0, 2.0], Color::BLACK.faded(opacity))
            };
            match effect {
                _ if opacity <= 0.0 => {}
                TimedEffect::Points(points) => theme.draw_text(frame, points, create_style(GOLD)),
                TimedEffect::Multiplier(multiplier) => {
                    let style = create_style(super::hud::get_multiplier_color(multiplier));
                    theme.draw_text(frame, format_args!("CHAIN x{multiplier}"), style);
                }
                TimedEffect::Label(text, color) => theme.draw_str(frame, text, create_style(color)),
                _ => {}
            }
        }
    }

    fn handle_event(&mut self, event: Event, game: &ArcadeMode) {
        let above = |position| position - Vector::from_pixels(0, 44);
        match event {
            Event::Fired(weapon, muzzle) => self.emit(MUZZLE, get_weapon_color(weapon), muzzle, 2),
            Event::EnemyHit(position) => self.emit(SPARKS, GOLD, position, 2),
            Event::Grazed(position) => self.emit(SPARKS, Color::WHITE, position, 2),
            Event::EnemyShieldBroken(position) | Event::ShipSpawned(position) => {
                self.emit(Emitter { area: [40.0; 2], ..SPARKS }, CYAN, position, 30);
            }
            Event::EnemyKilled(kind, position, points) => self.handle_kill(kind, position, points),
            Event::BossEnraged(position) => {
                self.add(position, TimedEffect::Explosion { scale: 2.0 });
                self.shake.start(SHAKE_TICKS / 2);
            }
            Event::MultiplierRaised(multiplier) => {
                if let Some(ship) = game.ships().iter().find(|ship| ship.is_flying()) {
                    let position = ship.body.centre + Vector::from_pixels(0, 26);
                    self.add(position, TimedEffect::Multiplier(multiplier));
                }
            }
            Event::Collected(kind, position) => {
                let (text, color) = describe_pickup(kind);
                self.add(above(position), TimedEffect::Label(text, color));
                self.emit(SPARKS, color, position, 24);
            }
            Event::ShieldLost(position) => {
                self.add(above(position), TimedEffect::Label("SHIELD LOST", CYAN));
                self.emit(Emitter { area: [40.0; 2], ..DEBRIS }, CYAN, position, 40);
                self.shake.start(SHAKE_TICKS / 2);
            }
            Event::ShipLost(position) => {
                self.add(position, TimedEffect::Explosion { scale: 2.0 });
                self.shake.start(SHAKE_TICKS);
            }
            Event::PhaseStarted(_)
            | Event::EnemyFired(_)
            | Event::EnemyDived(_)
            | Event::BeamFired(_) => {}
        }
    }

    fn handle_kill(&mut self, kind: EnemyKind, position: Vector, points: u32) {
        let scale = match kind {
            EnemyKind::Spore | EnemyKind::Rubble => 0.5,
            EnemyKind::Mine | EnemyKind::Saucer | EnemyKind::Turret | EnemyKind::Claw => 1.5,
            _ => 1.0,
        };
        if kind.is_boss() {
            self.add(position, TimedEffect::BossWreck(kind));
        }
        self.add(position, TimedEffect::Explosion { scale });
        self.emit(DEBRIS, get_enemy_color(kind), position, (8.0 * scale) as usize);
        if scale > 1.0 {
            self.shake.start(SHAKE_TICKS / 3);
        }
        if points >= MIN_LABELLED_POINTS {
            self.add(position, TimedEffect::Points(points));
        }
    }

    /// Scatters small explosions over a boss's wreck, and ends them with a large one.
    fn update_boss_wreck(&mut self) {
        let is_wreck = |entry: &&((_, _), _)| matches!(entry.0.1, TimedEffect::BossWreck(_));
        let Some(&(([x, y], _), age)) = self.timed_effects.iter().find(is_wreck) else { return };
        if age == WRECK_EXPLOSION_TICKS {
            self.timed_effects.add(([x, y], TimedEffect::Explosion { scale: 3.0 }));
            self.shake.start(3 * SHAKE_TICKS / 2);
        } else if age < WRECK_EXPLOSION_TICKS && age.is_multiple_of(6) {
            let position = [x + 180.0 * (self.rng.f32() - 0.5), y + 110.0 * (self.rng.f32() - 0.5)];
            self.timed_effects.add((position, TimedEffect::Explosion { scale: 1.0 }));
            self.shake.start(SHAKE_TICKS / 3);
        }
    }

    fn add(&mut self, position: Vector, effect: TimedEffect) {
        self.timed_effects.add((to_pixels(position), effect));
    }

    fn emit(&mut self, emitter: Emitter, color: Color, position: Vector, count: usize) {
        self.particles.burst(&with_color(emitter, color), to_pixels(position), count);
    }
}

fn draw_group(frame: &mut Frame<'_>, group: &AnimatedGroup, transform: Transform, age: Duration) {
    frame.with_transform(transform, |frame| frame.animated_group(group, age));
}

fn describe_pickup(kind: PickupKind) -> (&'static str, Color) {
    match kind {
        PickupKind::Weapon(weapon) => {
            let name = match weapon {
                Weapon::Pulse => "PULSE",
                Weapon::Spread => "SPREAD",
                Weapon::Laser => "LASER",
                Weapon::Homing => "HOMING",
            };
            (name, get_weapon_color(weapon))
        }
        PickupKind::Shield => ("SHIELD", CYAN),
        PickupKind::Nova => ("NOVA", FLAME),
    }
}
