//! Draws the players' ships, with their shields, lasers and hitboxes.

use onedraw::rules::PIXEL;
use onedraw::rules::invaders::arcade_mode::{HUD_HEIGHT, Ship, Weapon};
use onedraw::{Color, Frame, StripMapping, StripPoint};

use super::art::{get_weapon_color, place_texels};
use super::run::RenderContext;
use crate::arcade::ui::{CYAN, GOLD};
use crate::invaders::playfield::interpolate_position;
use crate::units::to_pixels;

/// Identifies each player's ship and equipment.
pub const PLAYER_COLORS: [Color; 2] = [CYAN, GOLD];
/// The narrowing of a ship at full sideways speed, per pixel per tick.
const BANKING: f32 = 0.035;

pub fn draw(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let RenderContext { game, art, cx } = context;
    for (index, ship) in game.ships().iter().enumerate().filter(|(_, ship)| ship.is_flying()) {
        let position = interpolate_position(&ship.body, cx.moment);
        if ship.weapon == Weapon::Laser && ship.reload_ticks_left > 0 {
            draw_laser(frame, ship, position, context.get_seconds());
        }
        let (sprite, _) = art.get_ship_animation(index).sample(cx.moment.elapsed(), position, 1.0);
        let width_scale = 1.0 - BANKING * to_pixels(ship.body.velocity)[0].abs();
        // It pulses twice a second while it is invulnerable, which is too slow to count as flashing.
        let opacity = match ship.invulnerable_ticks_left {
            0 => 1.0,
            ticks => 0.6 + 0.25 * (0.2 * ticks as f32).cos(),
        };
        let params = place_texels(position, [24.0 * width_scale, 22.0]);
        frame.sprite(sprite, params.tint(Color::WHITE.faded(opacity)));
        if ship.has_shield {
            let params = place_texels(position, [32.0; 2]).tint(PLAYER_COLORS[index].faded(0.6));
            art.draw_bubble(frame, params, context.get_seconds());
        }
    }
}

/// Marks the part of each ship that can be hit.
pub fn draw_hitboxes(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    for ship in context.game.ships().iter().filter(|ship| ship.is_flying()) {
        let [x, y] = interpolate_position(&ship.body, context.cx.moment);
        for (radius, color) in [(6.0, Color::hex(0x061c28)), (4.0, Color::hex(0x30ffd0))] {
            // Two overlapping rectangles make a disc of whole texels.
            let inset = radius - 2.0;
            frame.fill([x - radius, y - inset, 2.0 * radius, 2.0 * inset], color);
            frame.fill([x - inset, y - radius, 2.0 * inset, 2.0 * radius], color);
        }
    }
}

/// A glow and a core, each a strip whose width ripples upwards.
fn draw_laser(frame: &mut Frame<'_>, ship: &Ship, [x, y]: [f32; 2], seconds: f32) {
    const STEP: f32 = 16.0;
    let full_width = Weapon::get_laser_width(ship.power) as f32 / PIXEL as f32;
    let step_count = ((y - HUD_HEIGHT as f32) / STEP) as u8;
    for (scale, color) in [(1.0, get_weapon_color(Weapon::Laser).faded(0.55)), (0.3, Color::WHITE)]
    {
        let points = (0..=step_count).map(f32::from).map(|step| {
            let ripple = 1.0 + 0.14 * (1.1 * step - 14.0 * seconds).sin();
            let width = full_width * scale * ripple * (0.2 + 0.4 * step).min(1.0);
            StripPoint::new([x, y - STEP * (step + 1.0)], width).color(color)
        });
        frame.strip(None, points, StripMapping::Stretch);
    }
}
