//! The lights that fall on the backdrop and the enemies.

use std::f32::consts::FRAC_PI_2;

use arrayvec::ArrayVec;
use onedraw::rules::invaders::arcade_mode::{ArcadeMode, EnemyKind, Phase};
use onedraw::{Color, Frame, Light, Lighting};

use super::art::{get_enemy_color, get_weapon_color};
use super::effects::Effects;
use super::enemies::compute_lure_position;
use super::run::RenderContext;
use crate::arcade::ui::PINK;
use crate::invaders::playfield::interpolate_position;

/// A software rasteriser pays for each light at each pixel that it reaches, so there are few.
const MAX_EXPLOSION_LIGHTS: usize = 4;
const LAMP_COLOR: Color = Color::hex(0xfff0d0);

/// Whether the sector is lit only by the ships' lamps.
pub fn is_dark(game: &ArcadeMode) -> bool {
    game.sector().boss == EnemyKind::Angler && game.phase() != Phase::Ending
}

pub fn with_scene_lighting(
    frame: &mut Frame<'_>,
    context: RenderContext<'_>,
    ambient_color: Color,
    effects: &Effects,
    draw: impl FnOnce(&mut Frame<'_>),
) {
    let RenderContext { game, cx, .. } = context;
    let mut lights = ArrayVec::<Light, 24>::new();
    for ship in game.ships().iter().filter(|ship| ship.is_flying()) {
        let position = interpolate_position(&ship.body, cx.moment);
        lights.push(Light::point(position, 110.0, get_weapon_color(ship.weapon)).intensity(0.9));
        if is_dark(game) {
            let lamp = Light::spot(position, 660.0, LAMP_COLOR, -FRAC_PI_2, 0.95);
            lights.push(lamp.intensity(1.35).penumbra(0.5).height(260.0));
        }
    }
    if let Some((boss, core)) = game.boss() {
        let position = interpolate_position(&core.body, cx.moment);
        lights.push(match boss.kind {
            EnemyKind::Angler => {
                let lure = compute_lure_position(&boss, position);
                Light::point(lure, 250.0, Color::hex(0xb0ffe0)).intensity(0.9)
            }
            kind => Light::point(position, 200.0, get_enemy_color(kind)).intensity(0.3),
        });
    }
    if !context.reduces_flashing() {
        lights.extend(effects.list_lights(cx.moment).take(MAX_EXPLOSION_LIGHTS));
    }
    let beams = game.enemies().iter().filter_map(|enemy| enemy.get_beam());
    for beam in beams.filter(|beam| beam.is_harmful).take(4) {
        let [x, _] = interpolate_position(&beam.body, cx.moment);
        lights.push(Light::point([x, 560.0], 130.0, PINK).intensity(1.2));
    }
    frame.with_lighting(Lighting::new(ambient_color, &lights), draw);
}
