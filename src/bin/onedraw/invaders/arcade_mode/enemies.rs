//! Draws the enemies, and the meshes that join and decorate the bosses' parts.

use std::array::from_fn;
use std::f32::consts::{FRAC_PI_2, PI};

use onedraw::math::Vec2;
use onedraw::rules::invaders::arcade_mode::{Boss, Enemy, EnemyKind};
use onedraw::{Color, Frame, MeshVertex, StripMapping, StripPoint};

use super::art::{get_enemy_color, place_texels};
use super::lighting::is_dark;
use super::run::RenderContext;
use crate::arcade::ui::CYAN;
use crate::invaders::playfield::{REDUCED_FLASH, compute_edge_opacity, interpolate_position};
use crate::units::{ticks_to_duration, to_pixels};

const FLASH_TICKS: f32 = 7.0;
/// A boss is hit all the time, so a full flash would hide it.
const BOSS_FLASH: f32 = 0.2;
const TELEGRAPH_COLOR: Color = Color::rgba(255, 150, 200, 150);
const LINK_MAPPING: StripMapping = StripMapping::Repeat { length: 24.0, offset: 0.0 };

/// Draws the parts that lights fall on.
pub fn draw(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let RenderContext { game, art, cx } = context;
    if let Some((boss, core)) = game.boss() {
        draw_boss_meshes(frame, context, &boss, interpolate_position(&core.body, cx.moment).into());
    }
    for enemy in game.enemies() {
        let position = interpolate_position(&enemy.body, cx.moment);
        let time = ticks_to_duration(enemy.age_ticks as u32);
        let (sprite, params) = art.get_enemy_animation(enemy).sample(time, position, 1.0);
        let opacity =
            if enemy.get_part_index().is_some() { 1.0 } else { compute_edge_opacity(position) };
        let params = params.rotation(compute_rotation(enemy)).tint(Color::WHITE.faded(opacity));
        frame.sprite(sprite, params.flash(get_flash_color(enemy, context)));
    }
}

/// Draws shields, attack signals, and what glows in the dark.
pub fn draw_emissive_parts(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let RenderContext { game, art, cx } = context;
    for enemy in game.enemies() {
        let position @ [x, y] = interpolate_position(&enemy.body, cx.moment);
        let opacity = compute_edge_opacity(position);
        if enemy.shield > 0 {
            let strength = 0.35 + 0.65 * enemy.shield as f32 / Enemy::MAX_SHIELD as f32;
            let params = place_texels(position, [32.0; 2]).tint(CYAN.faded(strength * opacity));
            art.draw_bubble(frame, params, context.get_seconds());
        }
        if is_dark(game) && !enemy.kind.is_boss() {
            let is_rock = matches!(enemy.kind, EnemyKind::Asteroid | EnemyKind::Rubble);
            let sprite = if is_rock { art.glow } else { art.eyes };
            let tint = get_enemy_color(enemy.kind).faded(opacity);
            frame.sprite(sprite, place_texels([x, y - 2.0], [16.0; 2]).tint(tint).additive());
        }
        if enemy.is_telegraphing() {
            let params =
                place_texels([x, y + 14.0], [12.0; 2]).rotation(6.0 * context.get_seconds());
            frame.sprite(art.star, params.tint(Color::WHITE.faded(0.8 * opacity)).additive());
        }
    }
    if let Some((boss, core)) = game.boss().filter(|(boss, _)| boss.kind == EnemyKind::Angler) {
        let lure = compute_lure_position(&boss, interpolate_position(&core.body, cx.moment));
        for (side, color) in [(40.0, Color::hex(0x40b8a8)), (18.0, Color::WHITE)] {
            frame.sprite(art.glow, place_texels(lure, [side; 2]).tint(color).additive());
        }
    }
}

/// `core` is the position of the boss's main body.
pub fn compute_lure_position(boss: &Boss, core: [f32; 2]) -> [f32; 2] {
    (Vec2::from(core) + Vec2::from(to_pixels(boss.compute_lure_offset()))).into()
}

fn compute_rotation(enemy: &Enemy) -> f32 {
    let [x, y] = to_pixels(enemy.body.velocity);
    match enemy.kind {
        EnemyKind::Asteroid | EnemyKind::Rubble => 0.012 * enemy.age_ticks as f32,
        EnemyKind::Wasp if enemy.is_diving() => y.atan2(x) - FRAC_PI_2,
        EnemyKind::Serpent => -0.12 * x,
        _ => 0.0,
    }
}

fn get_flash_color(enemy: &Enemy, context: RenderContext<'_>) -> Color {
    if enemy.is_telegraphing() {
        return TELEGRAPH_COLOR;
    }
    let peak = match enemy.kind.is_boss() {
        true if context.reduces_flashing() => 0.0,
        true => BOSS_FLASH,
        false if context.reduces_flashing() || enemy.shield > 0 => REDUCED_FLASH,
        false => 0.8,
    };
    Color::WHITE.faded(peak * (1.0 - enemy.ticks_since_hit as f32 / FLASH_TICKS).max(0.0))
}

fn draw_boss_meshes(
    frame: &mut Frame<'_>,
    context: RenderContext<'_>,
    boss: &Boss,
    core: Vec2<f32>,
) {
    let RenderContext { game, art, cx } = context;
    match boss.kind {
        EnemyKind::Crusher => {
            for claw in game.enemies().iter().filter(|enemy| enemy.kind == EnemyKind::Claw) {
                let side = if claw.get_part_index() == Some(1) { -1.0 } else { 1.0 };
                let wrist = Vec2::from(interpolate_position(&claw.body, cx.moment));
                let controls = [
                    core + Vec2::new(60.0 * side, 0.0),
                    core + Vec2::new(150.0 * side, -20.0),
                    wrist - Vec2::new(0.0, 16.0),
                ];
                let points = sample_curve(controls).map(|(at, _)| StripPoint::new(at, 24.0));
                frame.strip(art.link, points, LINK_MAPPING);
            }
        }
        EnemyKind::Angler => {
            let lure = Vec2::from(compute_lure_position(boss, core.into()));
            let bend = core + Vec2::new(2.2 * (lure.x - core.x), -60.0);
            draw_tendril(frame, [core, bend, lure], 12.0, Color::hex(0x40b8a8));
            for index in [-2.0_f32, -1.0, 1.0, 2.0] {
                let wave = 22.0 * (2.0 * context.get_seconds() + index).sin();
                let offsets = [[22.0, 40.0], [34.0, 80.0], [40.0, 112.0]];
                let [root, middle, tip] = offsets.map(|[x, y]| core + Vec2::new(x * index, y));
                let controls = [root, middle + Vec2::new(wave, 0.0), tip - Vec2::new(wave, 0.0)];
                draw_tendril(frame, controls, 14.0, Color::hex(0x7438b8));
            }
        }
        EnemyKind::Serpent => {
            let part_count = boss.get_parts().map_or(0, |(_, count)| count);
            let points = (0..=part_count + 1).map(|index| {
                let width = 30.0 * (1.0 - (index as f32 / (part_count + 1) as f32).powi(4));
                let color = Color::hex(0xffb860);
                StripPoint::new(to_pixels(boss.compute_part_position(index)), width).color(color)
            });
            frame.strip(art.link, points, LINK_MAPPING);
        }
        EnemyKind::Queen => {
            for (side, angle) in [(-1.0, -0.3), (1.0, -0.3), (-1.0, 0.25), (1.0, 0.25)] {
                draw_wing(frame, context, core + Vec2::new(30.0 * side, -20.0), side, angle);
            }
        }
        _ => {}
    }
}

/// Points along a quadratic Bézier curve, each with its parameter.
fn sample_curve(
    [start, control, end]: [Vec2<f32>; 3],
) -> impl Iterator<Item = (Vec2<f32>, f32)> + Clone {
    const SEGMENT_COUNT: u8 = 12;
    (0..=SEGMENT_COUNT).map(move |index| {
        let t = f32::from(index) / f32::from(SEGMENT_COUNT);
        (start * (1.0 - t).powi(2) + control * (2.0 * t * (1.0 - t)) + end * (t * t), t)
    })
}

fn draw_tendril(frame: &mut Frame<'_>, controls: [Vec2<f32>; 3], width: f32, color: Color) {
    let to_point = |(at, t): (_, f32)| StripPoint::new(at, width * (1.0 - 0.8 * t)).color(color);
    frame.strip(None, sample_curve(controls).map(to_point), StripMapping::Stretch);
}

/// A mesh that a travelling wave bends. `side` is -1 for the left and 1 for the right.
fn draw_wing(
    frame: &mut Frame<'_>,
    context: RenderContext<'_>,
    root: Vec2<f32>,
    side: f32,
    angle: f32,
) {
    const COLUMN_COUNT: usize = 7;
    const SIZE: Vec2<f32> = Vec2::new(190.0, 72.0);
    let vertices: [_; 2 * COLUMN_COUNT] = from_fn(|index| {
        let [u, v] = [(index / 2) as f32 / (COLUMN_COUNT - 1) as f32, (index % 2) as f32];
        let flap = 0.2 * (5.0 * context.get_seconds() - 0.6 * PI * u + 3.0 * angle).sin();
        let offset = (Vec2::new(u, v - 0.5) * SIZE).rotate(Vec2::<f32>::from_angle(angle + flap));
        MeshVertex::new(root + Vec2::new(offset.x * side, offset.y), [u, v])
    });
    let indices: [_; 6 * (COLUMN_COUNT - 1)] =
        from_fn(|index| (2 * (index / 6) + [0, 1, 2, 2, 1, 3][index % 6]) as u8);
    frame.mesh(context.art.wing, &vertices, &indices);
}
