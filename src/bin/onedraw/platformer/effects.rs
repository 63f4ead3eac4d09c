//! Cosmetic effects: dust, sparkles, shake, score text and defeated enemies.

use onedraw::engine::Particles;
use onedraw::rules::platformer::{
    BossKind, BossState, Event, Kind, LevelState, Phase, Platformer, ProjectileKind,
};
use onedraw::rules::{PIXEL, Vector};
use onedraw::{Color, Flip, Frame, Place};

use super::art::{Art, ParticleShape};
use super::emitters::{CONFETTI, DUST, FOUNTAIN, RUBBLE, SMOKE, SPARKLE, STARS, style_emitter};
use super::outlined_text::draw_outlined_text;
use super::pose::is_skidding;
use super::render_context::{Origin, RenderContext};
use crate::arcade::TimedEffects;
use crate::arcade::ui::{CYAN, GOLD, PINK, Theme, centered};

const STONE: Color = Color::hex(0xc08c68);
const FLAME: Color = Color::hex(0xffa63d);
const ICE: Color = Color::hex(0xc9f4ff);
const GEM: Color = Color::hex(0x92ffe0);
const EFFECT_TICKS: u32 = 60;
/// The floating origin is reset when the view is this far from it.
const MAX_ORIGIN_DISTANCE: i32 = 30_000 * PIXEL;

pub struct Effects {
    origin: Origin,
    particles: Particles,
    /// Each with its position in local pixels.
    timed_effects: TimedEffects<(TimedEffect, [f32; 2]), EFFECT_TICKS>,
    /// The amplitude of the camera's shake, in pixels.
    shake: f32,
}

enum TimedEffect {
    Points(u32),
    TimeBonus,
    ExtraLife,
    Defeated(Kind),
    Collected(Kind),
}

impl Effects {
    pub fn new(game: &Platformer) -> Self {
        let (origin, particles) = (find_origin(game), Particles::with_capacity(600));
        Self { origin, particles, timed_effects: TimedEffects::default(), shake: 0.0 }
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn shake(&self) -> f32 {
        self.shake
    }

    /// Advances by one tick, and spawns effects for that tick's events.
    pub fn update(&mut self, game: &Platformer, art: &Art) {
        let Vector { x, y } = game.level_state().view().centre - self.origin.0;
        if game.events().contains(&Event::Spawned) || x.abs().max(y.abs()) > MAX_ORIGIN_DISTANCE {
            self.origin = find_origin(game);
            self.particles.clear();
            self.timed_effects.clear();
        }
        self.timed_effects.tick();
        self.shake = game.events().iter().map(select_shake).fold(self.shake * 0.88, f32::max);
        game.events().iter().for_each(|&event| self.handle_event(event, game, art));
        if game.phase() == Phase::Playing {
            self.emit_continuous(game, art);
        }
        self.particles.update();
    }

    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, theme: &Theme, render_cx: &RenderContext) {
        self.particles.draw(frame, render_cx.moment);
        for &((ref effect, [x, y]), age) in self.timed_effects.iter() {
            let age = age as f32 + render_cx.moment.fraction;
            let opacity = ((EFFECT_TICKS as f32 - age) / 12.0).min(1.0);
            let mut draw_label = |text: std::fmt::Arguments<'_>, color: Color| {
                let style = centered([x, y - 70.0 + 36.0 * (-age / 12.0).exp()], color);
                draw_outlined_text(frame, theme, text, style, color.faded(opacity));
            };
            match *effect {
                TimedEffect::Points(points) => draw_label(format_args!("{points}"), Color::WHITE),
                TimedEffect::TimeBonus => {
                    draw_label(format_args!("+{}s", LevelState::CLOCK_SECONDS), CYAN)
                }
                TimedEffect::ExtraLife => draw_label(format_args!("1UP"), PINK),
                TimedEffect::Defeated(kind) if age < 8.0 => {
                    art.entity_sprite(kind, 0)
                        .scaled([1.3, 0.5])
                        .draw(frame, Place::centered([x, y + 2.0]));
                }
                TimedEffect::Defeated(kind) => {
                    let flight_ticks = age - 8.0;
                    let params = Place::centered([
                        x + flight_ticks,
                        y - 5.0 * flight_ticks + 0.3 * flight_ticks * flight_ticks,
                    ]);
                    art.entity_sprite(kind, 0)
                        .draw(frame, params.flip(Flip::Y).rotation(0.04 * flight_ticks));
                }
                TimedEffect::Collected(kind) if age < 12.0 => {
                    let (fraction, params) = (age / 12.0, Place::centered([x, y - 2.0 * age]));
                    let params = params.flash(Color::WHITE.faded(fraction.sqrt()));
                    art.entity_sprite(kind, 0)
                        .scaled([1.0 - fraction, 1.0 + fraction / 2.0])
                        .draw(frame, params);
                }
                TimedEffect::Collected(_) => {}
            }
        }
    }

    fn handle_event(&mut self, event: Event, game: &Platformer, art: &Art) {
        let (origin, player) = (self.origin, game.level_state().player().body());
        let (center, feet) = (player.centre, player.centre + Vector { x: 0, y: player.size.y / 2 });
        let mut burst = |emitter, shape, color, position, count| {
            self.particles.burst(
                &style_emitter(emitter, art, shape, color),
                origin.to_pixels(position),
                count,
            );
        };
        let mut add_effect =
            |effect, position| self.timed_effects.add((effect, origin.to_pixels(position)));
        match event {
            Event::Jumped => burst(DUST, ParticleShape::Puff, Color::WHITE, feet, 4),
            Event::Landed(speed) => {
                burst(DUST, ParticleShape::Puff, Color::WHITE, feet, speed as usize / 80)
            }
            Event::SpringTriggered(_, position) => {
                burst(STARS, ParticleShape::Twinkle, Color::WHITE, position, 7)
            }
            Event::Collected(kind, position) => {
                burst(
                    SPARKLE,
                    ParticleShape::Twinkle,
                    if kind == Kind::Gem { GEM } else { GOLD },
                    position,
                    if kind == Kind::Fruit { 4 } else { 18 },
                );
                add_effect(TimedEffect::Collected(kind), position);
                if kind == Kind::Clock && !game.is_relaxed() {
                    add_effect(TimedEffect::TimeBonus, position);
                }
            }
            Event::Stomped { kind, centre, points } => {
                burst(STARS, ParticleShape::Star, GOLD, centre, 6);
                burst(SPARKLE, ParticleShape::Puff, Color::WHITE, centre, 6);
                if points > 0 {
                    add_effect(TimedEffect::Defeated(kind), centre);
                    add_effect(TimedEffect::Points(points), centre);
                }
            }
            Event::EmberLaunched(position) => burst(
                FOUNTAIN,
                ParticleShape::Chip,
                FLAME,
                position - Vector::from_pixels(0, 40),
                8,
            ),
            Event::CrumbleStarted(position) => {
                burst(RUBBLE, ParticleShape::Chip, STONE, position, 2)
            }
            Event::Crumbled(position) => burst(RUBBLE, ParticleShape::Chip, STONE, position, 10),
            Event::CheckpointReached(position) => {
                let top = position - Vector::from_pixels(0, 70);
                CONFETTI
                    .into_iter()
                    .for_each(|color| burst(FOUNTAIN, ParticleShape::Leaf, color, top, 6));
            }
            Event::Cleared => {
                CONFETTI
                    .into_iter()
                    .for_each(|color| burst(FOUNTAIN, ParticleShape::Star, color, center, 7));
            }
            Event::WallJumped(position) => {
                burst(SPARKLE, ParticleShape::Puff, Color::WHITE, position, 6)
            }
            Event::LanternLit(position) => {
                burst(STARS, ParticleShape::Twinkle, FLAME, position, 20)
            }
            Event::WispDispelled(position) => burst(SMOKE, ParticleShape::Puff, ICE, position, 14),
            Event::IcicleLoosened(position) => burst(RUBBLE, ParticleShape::Chip, ICE, position, 2),
            Event::IcicleShattered(position) => {
                burst(FOUNTAIN, ParticleShape::Chip, ICE, position, 10)
            }
            Event::CannonFired(position) => {
                burst(SMOKE, ParticleShape::Puff, Color::WHITE, position, 9)
            }
            Event::Switched(position) => {
                burst(STARS, ParticleShape::Twinkle, Color::WHITE, position, 10)
            }
            Event::BossSlammed(position) => {
                burst(FOUNTAIN, ParticleShape::Chip, STONE, position, 18);
                burst(STARS, ParticleShape::Puff, Color::WHITE, position, 18);
            }
            Event::BossHit(position) => burst(STARS, ParticleShape::Star, GOLD, position, 20),
            Event::ProjectileBroke(kind, position) => {
                let color = match kind {
                    ProjectileKind::Rock => STONE,
                    ProjectileKind::Ice => ICE,
                    ProjectileKind::Flame => FLAME,
                };
                burst(FOUNTAIN, ParticleShape::Chip, color, position, 7);
            }
            Event::ExtraLife if game.is_relaxed() => {}
            Event::ExtraLife => add_effect(TimedEffect::ExtraLife, center),
            Event::ShieldLost => burst(STARS, ParticleShape::Twinkle, CYAN, center, 22),
            Event::Died => burst(STARS, ParticleShape::Star, Color::WHITE, center, 10),
            Event::Spawned
            | Event::CeilingHit
            | Event::LockedDoorTouched
            | Event::TimeWarning
            | Event::BatWoke(_)
            | Event::BlinkerAppeared(_)
            | Event::BossAwoke
            | Event::BossAttacked(_)
            | Event::BossDefeated(_) => {}
        }
    }

    /// Emits the dust of the player and of the boss, and the embers' trails.
    fn emit_continuous(&mut self, game: &Platformer, art: &Art) {
        let (level_state, player) = (game.level_state(), game.level_state().player());
        let mut stream = |emitter, shape, color, position, rate| {
            self.particles.stream(
                &style_emitter(emitter, art, shape, color),
                self.origin.to_pixels(position),
                rate,
            );
        };
        let feet = player.body().centre + Vector::from_pixels(-8 * player.facing(), 15);
        if player.is_grounded() && player.own_velocity().x != 0 {
            stream(
                DUST,
                ParticleShape::Puff,
                Color::WHITE,
                feet,
                if is_skidding(player) {
                    60.0
                } else if player.is_running() {
                    22.0
                } else {
                    7.0
                },
            );
        } else if player.is_wall_sliding() {
            let paws = player.body().centre + Vector::from_pixels(10 * player.facing(), 0);
            stream(DUST, ParticleShape::Puff, Color::WHITE, paws, 20.0);
        } else if player.own_velocity().y < -700 {
            stream(DUST, ParticleShape::Twinkle, Color::WHITE, feet, 60.0);
        }
        for ember in
            level_state.entities().iter().filter(|it| it.kind() == Kind::Ember && it.is_active())
        {
            stream(DUST, ParticleShape::Chip, FLAME, ember.body().centre, 30.0);
        }
        let Some(boss) = level_state.boss() else { return };
        let to_point = |x, y| boss.body().centre + Vector::from_pixels(x * boss.facing(), y);
        match (boss.kind(), boss.state()) {
            (BossKind::Beetle, BossState::WindUp | BossState::Attack) => {
                stream(SMOKE, ParticleShape::Puff, Color::WHITE, to_point(-40, 24), 40.0)
            }
            (BossKind::Owl, BossState::Attack) => {
                stream(DUST, ParticleShape::Twinkle, ICE, to_point(0, 0), 90.0)
            }
            (BossKind::Toad, _) if boss.is_fighting() => {
                stream(DUST, ParticleShape::Puff, Color::WHITE, to_point(-48, -70), 20.0)
            }
            _ => {}
        }
    }
}

/// The amplitude of the shake that `event` starts, in pixels.
fn select_shake(event: &Event) -> f32 {
    match event {
        Event::BossDefeated(_) => 14.0,
        Event::BossSlammed(_) => 9.0,
        Event::BossAwoke | Event::BossHit(_) => 6.0,
        _ => 0.0,
    }
}

/// The origin is on a whole pixel, so that the entity camera and the map camera agree.
fn find_origin(game: &Platformer) -> Origin {
    let Vector { x, y } = game.level_state().view().centre;
    Origin(Vector::from_pixels(x / PIXEL, y / PIXEL))
}
