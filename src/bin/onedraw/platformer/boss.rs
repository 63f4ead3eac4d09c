//! Draws a boss, its projectiles and its defeat.

use std::f32::consts::TAU;
use std::time::Duration;

use onedraw::engine::{Assets, Result};
use onedraw::rules::platformer::{Boss, BossKind, BossState, Projectile, ProjectileKind};
use onedraw::rules::{TICKS_PER_SECOND, Vector};
use onedraw::{AnimatedGroup, Color, Frame, Material, Place, Transform};

use super::art::{Art, ParticleShape};
use super::fireworks::Fireworks;
use super::outlined_text::OUTLINE_COLOR;
use super::render_context::RenderContext;
use super::sprite_grid::{flip_for_facing, stand_at};
use crate::arcade::ui::GOLD;
use crate::units::to_pixels;

const DISSOLVE_TICKS: f32 = 80.0;
const HIT_FLASH_TICKS: f32 = 24.0;
const STUN_STAR_COUNT: u8 = 4;

pub struct BossView {
    dissolve: Material,
    explosion: AnimatedGroup,
    /// The ticks since the defeat. Unlike the boss's own counter, it advances in every phase.
    ticks_since_defeat: u32,
}

impl BossView {
    pub fn load(art: &Art, assets: &mut Assets) -> Result<Self> {
        let explosion = Fireworks {
            burst_count: 6,
            burst_interval: Duration::from_millis(170),
            area: [110.0, 80.0],
            spark_lifetime: Duration::from_millis(1300),
        };
        Ok(Self {
            dissolve: Material::dissolve(assets.sprite("platformer/noise.png")?, GOLD),
            explosion: explosion.build(art, assets.atlas_mut())?,
            ticks_since_defeat: 0,
        })
    }

    pub fn update(&mut self, boss: Option<&Boss>) {
        let is_defeated = boss.is_some_and(Boss::is_defeated);
        self.ticks_since_defeat =
            if is_defeated { self.ticks_since_defeat.saturating_add(1) } else { 0 };
        self.dissolve.set("progress", (self.ticks_since_defeat as f32 / DISSOLVE_TICKS).min(1.0));
    }

    /// Draws with the material that only the defeat uses.
    pub fn warm_up(&self, frame: &mut Frame<'_>, art: &Art, boss: &Boss) {
        let sprite = art.boss_sprite(boss.kind(), 0);
        frame.with_material(&self.dissolve, |frame| sprite.draw(frame, Place::at([0.0; 2])));
    }

    /// `frame` must have local pixels.
    pub fn draw(&self, frame: &mut Frame<'_>, art: &Art, boss: &Boss, render_cx: &RenderContext) {
        let ([x, y], ticks) = (render_cx.feet_of(boss.body()), boss.state_ticks() as f32);
        let (frame_index, shake) = select_frame(boss, render_cx);
        let sprite = art.boss_sprite(boss.kind(), frame_index);
        let params =
            stand_at([x + shake * render_cx.vibrate(0.0), y]).flip(flip_for_facing(boss.facing()));
        match boss.state() {
            BossState::Defeated => {
                if (self.ticks_since_defeat as f32) < DISSOLVE_TICKS {
                    frame.with_material(&self.dissolve, |frame| sprite.draw(frame, params));
                }
                let age = (self.ticks_since_defeat as f32 + render_cx.moment.fraction)
                    / TICKS_PER_SECOND as f32;
                frame.with_transform(Transform::at(render_cx.center_of(boss.body())), |frame| {
                    frame.animated_group(&self.explosion, Duration::from_secs_f32(age))
                });
            }
            BossState::Hurt => {
                let squash = 0.35 * (-ticks / 12.0).exp() * (ticks / 3.0).cos();
                let flash = render_cx.compute_hit_flash(ticks / HIT_FLASH_TICKS);
                sprite.scaled([1.0 + squash, 1.0 - squash]).draw(frame, params.flash(flash));
            }
            _ => {
                draw_shadow(frame, art, boss, render_cx);
                sprite.draw(frame, params);
            }
        }
        if boss.is_vulnerable() {
            draw_stun_stars(frame, art, [x, y - to_pixels(boss.body().size)[1] - 12.0], render_cx);
        }
        for projectile in boss.projectiles() {
            draw_projectile(frame, art, projectile, render_cx);
        }
    }
}

/// Returns the sprite's frame, and the amplitude of its shake in pixels.
fn select_frame(boss: &Boss, render_cx: &RenderContext) -> (usize, f32) {
    match (boss.state(), boss.kind()) {
        (BossState::Dormant, BossKind::Owl) => (1, 0.0),
        (BossState::Idle, BossKind::Owl) => ([2, 0, 1, 0][render_cx.frame_index(5) % 4], 0.0),
        (BossState::Dormant | BossState::Idle, _) => (render_cx.frame_index(16) % 2, 0.0),
        (BossState::WindUp, _) => (2, 2.0),
        (BossState::Attack, BossKind::Beetle) => ([3, 0][render_cx.frame_index(4) % 2], 0.0),
        (BossState::Attack, _) => (3, 0.0),
        (BossState::Stunned | BossState::Hurt, _) => (4 + render_cx.frame_index(9) % 2, 0.0),
        (BossState::Defeated, _) => (4, 3.0),
    }
}

/// Marks the floor below the boss, so that the player can tell where it will land.
fn draw_shadow(frame: &mut Frame<'_>, art: &Art, boss: &Boss, render_cx: &RenderContext) {
    let arena = boss.arena();
    let [_, floor_y] = render_cx.to_local(arena.centre + Vector { x: 0, y: arena.size.y / 2 });
    let [x, _] = render_cx.center_of(boss.body());
    art.glow()
        .scaled([2.4, 0.3])
        .draw(frame, Place::centered([x, floor_y + 2.0]).tint(OUTLINE_COLOR));
}

fn draw_stun_stars(frame: &mut Frame<'_>, art: &Art, [x, y]: [f32; 2], render_cx: &RenderContext) {
    let stars = (0..STUN_STAR_COUNT).map(|index| {
        let phase = f64::from(TAU * f32::from(index) / f32::from(STUN_STAR_COUNT));
        let [sine, cosine] =
            [phase, phase + f64::from(TAU / 4.0)].map(|phase| render_cx.oscillate(5.0, phase));
        Place::centered([x + 36.0 * cosine, y + 8.0 * sine]).size([16.0 + 4.0 * sine; 2]).tint(GOLD)
    });
    frame.sprites(art.particle_sprite(ParticleShape::Star), stars);
}

fn draw_projectile(
    frame: &mut Frame<'_>,
    art: &Art,
    projectile: &Projectile,
    render_cx: &RenderContext,
) {
    let [x, y] = render_cx.center_of(projectile.body);
    let sprite = art.projectile_sprite(projectile.kind, render_cx.frame_index(5));
    let params = if projectile.delay_ticks > 0 {
        Place::centered([x + 2.0 * render_cx.vibrate(x.into()), y]).tint(Color::WHITE.faded(0.7))
    } else {
        Place::centered([x, y])
    };
    let is_spinning = projectile.kind == ProjectileKind::Rock;
    sprite.draw(frame, params.rotation(if is_spinning { y / 30.0 } else { 0.0 }));
}
