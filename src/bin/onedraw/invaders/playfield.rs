//! Draws the ship, the aliens, the bunkers and the projectiles.

use onedraw::engine::Moment;
use onedraw::rules::Body;
use onedraw::rules::invaders::{Alien, Bunker, Invaders, Phase};
use onedraw::{Color, Frame, Place, Region, Sprite};

use super::art::{Art, SizedAnimation};
use super::effects::Effects;
use crate::arcade::DrawCx;
use crate::arcade::ui::{ART_SCALE, WIDTH};
use crate::units::{ticks_to_duration, to_pixels};

/// The animation phase offset between adjacent columns of aliens.
const COLUMN_PHASE_TICKS: u32 = 4;
/// The duration of an alien's spawn animation at the start of a wave.
const SPAWN_TICKS: f32 = 14.0;
/// The peak strength of a hit's flash when the player has chosen to reduce flashing.
pub const REDUCED_FLASH: f32 = 0.25;

pub fn draw(frame: &mut Frame<'_>, art: &Art, game: &Invaders, effects: &Effects, cx: &DrawCx<'_>) {
    let (moment, now) = (cx.moment, cx.moment.elapsed());
    let max_flash = if cx.state.settings.reduce_flashing { REDUCED_FLASH } else { 1.0 };
    for bunker in game.bunkers() {
        draw_bunker(frame, art.bunker, bunker);
    }
    for alien in game.aliens() {
        let spawn_progress = get_spawn_progress(game, alien, moment);
        let time = now + ticks_to_duration(COLUMN_PHASE_TICKS * alien.column as u32);
        let animation = art.alien_animation(alien.kind, alien.health);
        let (sprite, params) =
            animation.sample(time, interpolate_position(&alien.body, moment), spawn_progress);
        let flash = max_flash * effects.get_flash(alien).max(1.0 - spawn_progress);
        frame.sprite(sprite, params.flash(Color::WHITE.faded(flash)));
    }
    if let Some(saucer) = game.saucer() {
        let position = interpolate_position(&saucer, moment);
        let (sprite, params) = art.saucer.sample(now, position, 1.0);
        frame.sprite(sprite, params.tint(Color::WHITE.faded(compute_edge_opacity(position))));
    }
    let mut draw_all = |animation: &SizedAnimation, bodies: &[Body]| {
        for body in bodies {
            let (sprite, params) = animation.sample(now, interpolate_position(body, moment), 1.0);
            frame.sprite(sprite, params);
        }
    };
    draw_all(&art.shot, game.shots());
    draw_all(&art.ship, game.ship().as_slice());
    draw_all(&art.bomb, game.bombs());
}

/// Draws one part of `sprite` for each horizontal run of remaining cells.
fn draw_bunker(frame: &mut Frame<'_>, sprite: Sprite, bunker: &Bunker) {
    let [left, top] = to_pixels(bunker.top_left());
    let [width, height] = sprite.size().map(|side| side as u32);
    let cell = [width / Bunker::COLUMNS as u32, height / Bunker::ROWS as u32];
    for (row, columns) in bunker.cell_runs() {
        let (column, length) = (columns.start, columns.end - columns.start);
        let part = Region::new(column * cell[0], row * cell[1], length * cell[0], cell[1]);
        let params = Place::at([left + column as f32 * ART_SCALE, top + row as f32 * ART_SCALE]);
        frame.sprite_part(sprite, part, params.size([length as f32 * ART_SCALE, ART_SCALE]));
    }
}

/// From 0 to 1. A wave spawns from its center outwards.
fn get_spawn_progress(game: &Invaders, alien: Alien, moment: Moment) -> f32 {
    if game.phase() != Phase::Ready {
        return 1.0;
    }
    let delay = (alien.column as f32 - 4.5).abs() * 3.0 + alien.row as f32 * 4.0;
    ((game.phase_elapsed_ticks() as f32 + moment.fraction - delay) / SPAWN_TICKS).clamp(0.0, 1.0)
}

/// Fades what enters or leaves at a side of the playfield, which a wide window does not hide.
pub fn compute_edge_opacity([x, _]: [f32; 2]) -> f32 {
    const FADE_DISTANCE: f32 = 28.0;
    (1.0 + x.min(WIDTH - x) / FADE_DISTANCE).clamp(0.0, 1.0)
}

/// Interpolates between the body's previous and current positions.
pub fn interpolate_position(body: &Body, moment: Moment) -> [f32; 2] {
    moment.between(to_pixels(body.centre - body.velocity), to_pixels(body.centre))
}

#[cfg(test)]
mod tests {
    use onedraw::rules::Vector;

    use super::*;

    #[test]
    fn a_body_is_interpolated_between_its_last_two_positions() {
        let (centre, velocity) = (Vector::from_pixels(10, 20), Vector::from_pixels(4, -8));
        let body = Body { centre, velocity, size: Vector::default() };
        let drawn = [0.0, 0.25, 1.0]
            .map(|fraction| interpolate_position(&body, Moment { ticks: 1, fraction }));
        assert_eq!(drawn, [[6.0, 28.0], [7.0, 26.0], [10.0, 20.0]]);
    }
}
