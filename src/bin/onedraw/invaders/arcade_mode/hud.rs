//! Draws the score bar, the chain meter and the boss's health.

use std::time::Duration;

use onedraw::rules::Game;
use onedraw::rules::invaders::arcade_mode::{
    Boss, Chain, HUD_HEIGHT, NAME, Phase, PickupKind, Ship, ShipState,
};
use onedraw::{Color, Frame};

use super::run::RenderContext;
use super::ships::PLAYER_COLORS;
use crate::arcade::ui::{ART_SCALE, BORDER, CYAN, GOLD, LABEL, WIDTH, left_aligned};
use crate::invaders::effects::FLAME;

const TEXT_TOP: f32 = 14.0;
const CENTER_Y: f32 = 23.0;
const METER_WIDTH: f32 = 96.0;

pub fn draw(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let RenderContext { game, art, cx } = context;
    let theme = &cx.state.theme;
    theme.draw_band(frame, -ART_SCALE, HUD_HEIGHT as f32, 1.0);
    let style_at = |x, color| left_aligned([x, TEXT_TOP], color);
    let best_score = cx.state.scores.best_score(NAME).max(game.score());
    theme.draw_text(frame, format_args!("{:07}", game.score()), style_at(52.0, Color::WHITE));
    theme.draw_str(frame, "HI", style_at(184.0, LABEL));
    theme.draw_text(frame, format_args!("{best_score:07}"), style_at(222.0, GOLD));
    draw_chain(frame, context, 356.0);

    let sector_number = game.level() + 1;
    if matches!(
        game.phase(),
        Phase::BossWarning | Phase::Boss | Phase::SectorCleared | Phase::Ending
    ) {
        theme.draw_text(frame, format_args!("{sector_number}-B"), style_at(520.0, LABEL));
    } else {
        let wave_number = game.wave_index() + 1;
        theme.draw_text(
            frame,
            format_args!("{sector_number}-{wave_number}"),
            style_at(520.0, LABEL),
        );
    }
    for (index, ship) in game.ships().iter().enumerate() {
        if ship.state != ShipState::Absent {
            draw_equipment(frame, context, ship, [612.0, 678.0][index], PLAYER_COLORS[index]);
        }
    }
    let (sprite, params) = art.classic.ship.sample(Duration::ZERO, [746.0, CENTER_Y], 0.5);
    frame.sprite(sprite, params);
    theme.draw_text(frame, game.spare_ship_count(), style_at(766.0, Color::WHITE));
    draw_boss_health(frame, context);
}

pub fn get_multiplier_color(multiplier: u32) -> Color {
    match multiplier {
        ..=1 => LABEL,
        2..=3 => CYAN,
        4..=5 => Color::hex(0x7ddc4f),
        6..Chain::MAX_MULTIPLIER => GOLD,
        _ => FLAME,
    }
}

/// The multiplier, a meter of the kills towards the next, and a thin one of the timeout.
fn draw_chain(frame: &mut Frame<'_>, context: RenderContext<'_>, left: f32) {
    let chain = context.game.chain();
    let (multiplier, color) = (chain.multiplier(), get_multiplier_color(chain.multiplier()));
    let style = left_aligned([left, TEXT_TOP], color);
    context.cx.state.theme.draw_text(frame, format_args!("x{multiplier}"), style);
    let progress = match multiplier {
        Chain::MAX_MULTIPLIER => 1.0,
        _ => (chain.length() % Chain::KILLS_PER_STEP) as f32 / Chain::KILLS_PER_STEP as f32,
    };
    draw_meter(frame, [left + 40.0, 12.0, METER_WIDTH, 12.0], progress, color);
    let time_left = chain.ticks_left() as f32 / Chain::TIMEOUT_TICKS as f32;
    draw_meter(frame, [left + 40.0, 28.0, METER_WIDTH, 4.0], time_left, Color::WHITE);
}

/// The weapon's capsule, and a column with one mark for each level of power.
fn draw_equipment(
    frame: &mut Frame<'_>,
    context: RenderContext<'_>,
    ship: &Ship,
    x: f32,
    color: Color,
) {
    context.art.draw_pickup(frame, PickupKind::Weapon(ship.weapon), [x, CENTER_Y]);
    for level in 1..=Ship::MAX_POWER {
        let mark = [x + 24.0, 38.0 - 7.5 * level as f32, 8.0, 5.0];
        frame.fill(mark, if level <= ship.power { color } else { BORDER });
    }
}

/// One meter for each stage.
fn draw_boss_health(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    const MARGIN: f32 = 100.0;
    let Some((_, core)) = context.game.boss() else { return };
    let stages_left = (Boss::STAGE_COUNT * core.health) as f32 / core.max_health as f32;
    let width = (WIDTH - 2.0 * MARGIN) / Boss::STAGE_COUNT as f32;
    for stage in (0..Boss::STAGE_COUNT).map(|stage| stage as f32) {
        let rect = [MARGIN + width * stage + 2.0, HUD_HEIGHT as f32 + 6.0, width - 4.0, 6.0];
        draw_meter(frame, rect, stages_left - stage, Color::hex(0xff6b5c));
    }
}

fn draw_meter(frame: &mut Frame<'_>, rect: [f32; 4], fraction: f32, color: Color) {
    let [x, y, width, height] = rect;
    frame.fill(rect, BORDER);
    frame.fill([x, y, width * fraction.clamp(0.0, 1.0), height], color);
}
