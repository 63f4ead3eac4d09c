//! Draws shots, pickups, shockwaves and hazards.
//!
//! Only bombs and beams have a white core in a hot colour.

use std::f32::consts::TAU;

use onedraw::rules::invaders::arcade_mode::{Beam, BombKind, Shockwave, Weapon};
use onedraw::rules::{Body, PIXEL};
use onedraw::{Color, Frame, StripMapping, StripPoint};

use super::art::place_texels;
use super::run::RenderContext;
use crate::arcade::ui::{CYAN, HEIGHT};
use crate::invaders::effects::FLAME;
use crate::invaders::playfield::interpolate_position;
use crate::units::to_pixels;

const HAZARD_COLOR: Color = Color::hex(0xff2d78);

pub fn draw_shots_and_pickups(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let RenderContext { game, art, cx } = context;
    for shockwave in game.shockwaves() {
        draw_shockwave(frame, shockwave, cx.moment.fraction);
    }
    let [bolt, spread_bolt, missile] = art.shots;
    for shot in game.shots() {
        let sprite = match shot.weapon {
            Weapon::Pulse | Weapon::Laser => bolt,
            Weapon::Spread => spread_bolt,
            Weapon::Homing => missile,
        };
        let params = place_texels(interpolate_position(&shot.body, cx.moment), [14.0, 6.0]);
        frame.sprite(sprite, params.rotation(compute_heading(&shot.body)));
    }
    for pickup in game.pickups() {
        let position = interpolate_position(&pickup.body, cx.moment);
        let side = 34.0 + 4.0 * (5.0 * context.get_seconds()).sin();
        frame.sprite(art.glow, place_texels(position, [side; 2]).tint(CYAN).additive());
        art.draw_pickup(frame, pickup.kind, position);
    }
}

pub fn draw_hazards(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let RenderContext { game, art, cx } = context;
    for enemy in game.enemies() {
        if let Some(beam) = enemy.get_beam() {
            draw_beam(frame, &beam, context);
        }
        if let Some(target) = enemy.get_lunge_target().map(to_pixels) {
            let (start, [width, _]) =
                (interpolate_position(&enemy.body, cx.moment), to_pixels(enemy.body.size));
            let path = [(start, 0.0), (target, 0.3)].map(|(position, opacity)| {
                StripPoint::new(position, 0.75 * width).color(HAZARD_COLOR.faded(opacity))
            });
            frame.strip(None, path, StripMapping::Stretch);
            let params = place_texels(target, [32.0; 2]).rotation(2.0 * context.get_seconds());
            frame.sprite(art.reticle, params.tint(HAZARD_COLOR));
        }
    }
    let pellet = art.pellets[game.boss().map_or(2, |(boss, _)| boss.stage as usize)];
    let [drop, dart, orb] = &art.bombs;
    let now = cx.moment.elapsed();
    for bomb in game.bombs() {
        let position = interpolate_position(&bomb.body, cx.moment);
        let (sprite, params) = match bomb.kind {
            BombKind::Pellet => (pellet, place_texels(position, [5.0; 2])),
            BombKind::Drop => drop.sample(now, position, 1.0),
            BombKind::Orb => orb.sample(now, position, 1.0),
            BombKind::Dart => {
                let (sprite, params) = dart.sample(now, position, 1.0);
                (sprite, params.rotation(compute_heading(&bomb.body)))
            }
        };
        frame.sprite(sprite, params);
    }
}

fn compute_heading(body: &Body) -> f32 {
    (body.velocity.y as f32).atan2(body.velocity.x as f32)
}

fn draw_beam(frame: &mut Frame<'_>, beam: &Beam, context: RenderContext<'_>) {
    let [x, y] = interpolate_position(&beam.body, context.cx.moment);
    let [width, height] = to_pixels(beam.body.size);
    let top = y - height / 2.0;
    let mut fill_column = |x: f32, width: f32, color: Color| {
        frame.fill([x - width / 2.0, top, width, HEIGHT - top], color);
    };
    if beam.is_harmful {
        let ripple =
            if context.reduces_flashing() { 0.0 } else { (40.0 * context.get_seconds()).sin() };
        fill_column(x, width + 8.0, Color::hex(0x14000c));
        fill_column(x, width + 4.0, HAZARD_COLOR);
        fill_column(x, 0.55 * width + 2.0 * ripple, Color::WHITE);
    } else {
        fill_column(x, width, HAZARD_COLOR.faded(0.18));
        for edge in [x - width / 2.0, x + width / 2.0] {
            fill_column(edge, 2.0, HAZARD_COLOR.faded(0.8));
        }
    }
}

fn draw_shockwave(frame: &mut Frame<'_>, shockwave: &Shockwave, tick_fraction: f32) {
    const SEGMENT_COUNT: u8 = 48;
    let [x, y] = to_pixels(shockwave.centre);
    let lag = Shockwave::SPEED as f32 * (1.0 - tick_fraction);
    let radius = (shockwave.radius as f32 - lag).max(0.0) / PIXEL as f32;
    let fraction = shockwave.radius as f32 / shockwave.max_radius as f32;
    let color = if shockwave.is_damaging() { FLAME } else { CYAN };
    let points = (0..=SEGMENT_COUNT).map(|index| {
        let (sine, cosine) = (TAU * f32::from(index) / f32::from(SEGMENT_COUNT)).sin_cos();
        let position = [x + radius * cosine, y + radius * sine];
        StripPoint::new(position, 8.0).color(color.faded(0.8 - 0.6 * fraction))
    });
    frame.strip(None, points, StripMapping::Stretch);
}
