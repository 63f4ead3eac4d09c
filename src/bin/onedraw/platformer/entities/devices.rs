//! Draws the devices that have several parts, or that warn before they act.

use onedraw::rules::platformer::{Entity, Kind, Platformer};
use onedraw::{Color, Frame, Place};

use crate::platformer::art::Art;
use crate::platformer::render_context::RenderContext;
use crate::platformer::sprite_grid::flip_for_facing;

/// How long a device warns before it acts.
const WARNING_TICKS: u32 = 36;
const RECOIL_TICKS: u32 = 8;

pub fn draw_blinker(frame: &mut Frame<'_>, art: &Art, entity: &Entity, render_cx: &RenderContext) {
    let (center, ticks) = (render_cx.center_of(entity.body()), entity.timer().unwrap_or(0));
    let [solid, outline] = [0, 1].map(|index| art.entity_sprite(Kind::Blinker, index));
    let end_ticks =
        if entity.is_active() { Entity::BLINKER_SOLID_TICKS } else { Entity::DEVICE_PERIOD_TICKS };
    let time_left = (end_ticks.saturating_sub(ticks) as f32 / WARNING_TICKS as f32).min(1.0);
    // The block shrinks inside its outline before it disappears, and grows before it returns.
    let (scale, opacity) =
        if entity.is_active() { (0.45 + 0.55 * time_left, 1.0) } else { (1.0 - time_left, 0.4) };
    outline.draw(frame, Place::centered(center));
    solid.scaled([scale; 2]).draw(frame, Place::centered(center).tint(Color::WHITE.faded(opacity)));
}

pub fn draw_icicle(
    frame: &mut Frame<'_>,
    art: &Art,
    entity: &Entity,
    game: &Platformer,
    render_cx: &RenderContext,
) {
    art.entity_sprite(Kind::Icicle, 3)
        .draw(frame, Place::centered(find_home(entity, game, render_cx)));
    if entity.is_active() {
        let [x, y] = render_cx.center_of(entity.body());
        let is_shaking = entity.timer().is_some_and(|ticks| ticks < Entity::ICICLE_DELAY_TICKS);
        let shake = if is_shaking { 2.0 * render_cx.vibrate(0.0) } else { 0.0 };
        let glint_frame = (render_cx.frame_index(6) + 5 * entity.id() as usize) % 16;
        art.entity_sprite(Kind::Icicle, if glint_frame < 3 { glint_frame } else { 0 })
            .draw(frame, Place::centered([x + shake, y]));
    }
}

pub fn draw_cannon(
    frame: &mut Frame<'_>,
    art: &Art,
    entity: &Entity,
    game: &Platformer,
    render_cx: &RenderContext,
) {
    let facing = flip_for_facing(entity.facing());
    if entity.is_active() {
        let params = Place::centered(render_cx.center_of(entity.body()));
        art.entity_sprite(Kind::Cannon, 2).draw(frame, params.flip(facing));
    }
    let barrel_frame = match entity.timer().unwrap_or(0) {
        ..RECOIL_TICKS => 1,
        ticks if ticks + WARNING_TICKS >= Entity::DEVICE_PERIOD_TICKS => 3,
        _ => 0,
    };
    let params = Place::centered(find_home(entity, game, render_cx));
    art.entity_sprite(Kind::Cannon, barrel_frame).draw(frame, params.flip(facing));
}

/// The entity's spawn position, in local pixels.
fn find_home(entity: &Entity, game: &Platformer, render_cx: &RenderContext) -> [f32; 2] {
    render_cx.to_local(game.level_state().level().spawns()[entity.id() as usize].route.points()[0])
}
