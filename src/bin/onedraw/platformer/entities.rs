//! Draws the active entities: enemies, pickups and level objects.

mod devices;

use onedraw::math::Vec2;
use onedraw::rules::Vector;
use onedraw::rules::platformer::{Entity, Kind, Phase, Platformer, TILE};
use onedraw::{Color, Flip, Frame, Place};

use super::art::{Art, ParticleShape};
use super::render_context::RenderContext;
use super::sprite_grid::{flip_for_facing, stand_at};

/// `saved_gem_mask` has the gems that an earlier run collected, which are drawn translucent.
pub fn draw(
    frame: &mut Frame<'_>,
    art: &Art,
    game: &Platformer,
    saved_gem_mask: u32,
    render_cx: &RenderContext,
) {
    let level_state = game.level_state();
    let mut previous_route: &[Vector] = &[];
    for entity in level_state.entities() {
        let route = level_state.level().spawns()[entity.id() as usize].route.points();
        // Consecutive entities often share a route, which is drawn once.
        if matches!(entity.kind(), Kind::Platform | Kind::Saw)
            && std::mem::replace(&mut previous_route, route) != route
        {
            draw_route(frame, art, route, entity.kind(), render_cx);
        }
    }
    for entity in level_state.entities() {
        let is_saved_gem = level_state
            .level()
            .gem_index(entity.id())
            .is_some_and(|index| saved_gem_mask >> index & 1 == 1);
        let draw =
            |frame: &mut Frame<'_>| draw_entity(frame, art, entity, is_saved_gem, game, render_cx);
        // These stay visible in the dark: they glow, they show the way, or they attack from afar.
        if matches!(
            entity.kind(),
            Kind::Gem
                | Kind::Key
                | Kind::Fruit
                | Kind::Wisp
                | Kind::Bat
                | Kind::Ember
                | Kind::Switch
        ) {
            frame.unlit(draw);
        } else {
            draw(frame);
        }
    }
}

fn draw_entity(
    frame: &mut Frame<'_>,
    art: &Art,
    entity: &Entity,
    is_saved_gem: bool,
    game: &Platformer,
    render_cx: &RenderContext,
) {
    let (kind, body, timer) = (entity.kind(), entity.body(), entity.timer());
    let (centre @ [x, y], feet) = (render_cx.center_of(body), stand_at(render_cx.feet_of(body)));
    let (centered, facing) = (Place::centered(centre), flip_for_facing(entity.facing()));
    // The column offsets each animation's phase.
    let column = body.centre.x.div_euclid(TILE);
    let mut draw_glow = |color: u32, size: f32| {
        let tint = Color::hex(color).faded(0.45 + 0.1 * render_cx.oscillate(5.0, column.into()));
        art.glow().scaled([size; 2]).draw(frame, centered.tint(tint).additive());
    };
    let (frame_index, params) = match kind {
        Kind::Door if !game.level_state().is_unlocked() => (0, feet),
        Kind::Door => {
            draw_glow(0xffc23d, 2.4);
            let distance = (game.level_state().player().body().centre - body.centre).x.abs();
            let is_entered = game.phase() == Phase::Cleared;
            (
                if is_entered || distance < 3 * TILE {
                    3
                } else {
                    1 + usize::from(distance < 4 * TILE)
                },
                feet,
            )
        }
        Kind::Checkpoint if game.level_state().checkpoint() == Some(entity.id()) => {
            (1 + render_cx.frame_index(8) % 3, feet)
        }
        Kind::Checkpoint | Kind::Sign => (0, feet),
        Kind::Spring | Kind::BigSpring => {
            let bounce_frames = [1, 2, 2, 3, 1, 3, 0];
            (
                timer.and_then(|ticks| bounce_frames.get(ticks as usize / 3)).copied().unwrap_or(0),
                feet,
            )
        }
        Kind::Platform => (render_cx.frame_index(3), Place::centered([x, y + 8.0])),
        Kind::Crumble if !entity.is_active() => (0, centered.tint(Color::WHITE.faded(0.15))),
        Kind::Crumble => {
            let shake = timer.map_or(0.0, |_| 1.5 * render_cx.vibrate(column.into()));
            let crack_frame = timer.map_or(0, |ticks| 1 + ticks * 3 / Entity::CRUMBLE_DELAY_TICKS);
            (crack_frame as usize, Place::centered([x + shake, y]))
        }
        Kind::Fruit | Kind::Key | Kind::Shield | Kind::Clock | Kind::Heart | Kind::Gem => {
            let bobbing =
                Place::centered([x, y + 2.5 * render_cx.oscillate(4.0, -0.7 * f64::from(column))]);
            let bobbing = bobbing.tint(Color::WHITE.faded(if is_saved_gem { 0.5 } else { 1.0 }));
            match kind {
                Kind::Key => draw_glow(0xffc23d, 1.5),
                Kind::Gem if !is_saved_gem => draw_glow(0x2fd0b0, 1.5),
                Kind::Gem | Kind::Fruit => {}
                _ => draw_glow(0x5f8ad8, 1.5),
            }
            let glint_frame = (render_cx.frame_index(5) + 24 - column.rem_euclid(24) as usize) % 24;
            let is_spinning = matches!(kind, Kind::Key | Kind::Clock);
            (
                if is_spinning {
                    render_cx.frame_index(8)
                } else if glint_frame < 4 {
                    glint_frame
                } else {
                    0
                },
                bobbing,
            )
        }
        Kind::Beetle | Kind::Burr => {
            (render_cx.frame_index(7) + entity.id() as usize, feet.flip(facing))
        }
        Kind::Frog => {
            // The crouch telegraphs the hop.
            let is_crouching = |ticks| ticks + 16 > Entity::HOP_INTERVAL_TICKS;
            let idle_frame =
                |ticks| if is_crouching(ticks) { 2 } else { render_cx.frame_index(14) % 2 };
            (timer.map_or(3, idle_frame), feet.flip(facing))
        }
        Kind::Bee => match timer {
            Some(ticks) => {
                let fraction = 1.0 - ticks as f32 / Entity::COOLDOWN_TICKS as f32;
                (3, Place::centered([x, y + 14.0 * fraction * fraction]).flip(facing))
            }
            None => ([0, 1, 2, 1][render_cx.frame_index(2) % 4], centered.flip(facing)),
        },
        Kind::Ember if !entity.is_active() => return,
        Kind::Ember => {
            draw_glow(0xff8a34, 1.8);
            (render_cx.frame_index(4), centered.flip(Flip::Y.when(body.velocity.y > 0)))
        }
        Kind::Bat => match timer {
            None => (0, centered),
            Some(..Entity::BAT_WAKE_TICKS) => {
                (0, Place::centered([x + 2.0 * render_cx.vibrate(0.0), y]))
            }
            Some(ticks) => ([1, 2, 3, 2][ticks as usize / 3 % 4], centered),
        },
        Kind::Wisp => {
            let params =
                Place::centered([x, y + 3.0 * render_cx.oscillate(3.0, entity.id().into())]);
            let opacity = timer.map_or(0.55, |ticks| (0.55 + ticks as f32 / 60.0).min(0.95));
            (render_cx.frame_index(8), params.flip(facing).tint(Color::WHITE.faded(opacity)))
        }
        Kind::Saw => (render_cx.frame_index(2), centered),
        Kind::Lantern if entity.is_active() => {
            let halo = Place::centered([x, y - 8.0]).tint(Color::hex(0xffb45a).faded(0.6));
            art.glow().scaled([1.6; 2]).draw(frame, halo.additive());
            (1 + render_cx.frame_index(9) % 3, feet)
        }
        Kind::Lantern => (0, feet),
        Kind::Switch => {
            let is_pressed = timer.is_some_and(|ticks| ticks < 8);
            (2 * usize::from(game.level_state().is_switched()) + usize::from(is_pressed), centered)
        }
        Kind::RedBlock | Kind::BlueBlock => (usize::from(!entity.is_active()), centered),
        Kind::Blinker => return devices::draw_blinker(frame, art, entity, render_cx),
        Kind::Icicle => return devices::draw_icicle(frame, art, entity, game, render_cx),
        Kind::Cannon => return devices::draw_cannon(frame, art, entity, game, render_cx),
    };
    art.entity_sprite(kind, frame_index).draw(frame, params);
}

/// Draws the route of a platform as a dotted line, or that of a saw as a rail.
fn draw_route(
    frame: &mut Frame<'_>,
    art: &Art,
    route: &[Vector],
    kind: Kind,
    render_cx: &RenderContext,
) {
    let (spacing, color) = if kind == Kind::Saw {
        (6.0, Color::hex(0x8f9bd6))
    } else {
        (20.0, Color::WHITE.faded(0.3))
    };
    for segment in route.windows(2) {
        let [start, end] =
            [segment[0], segment[1]].map(|point| Vec2::from(render_cx.to_local(point)));
        let gap_count = ((end - start).length() / spacing).ceil().max(1.0);
        let dots = (0..=gap_count as u32).map(|index| {
            let position = start + (end - start) * (index as f32 / gap_count);
            Place::centered(position.to_array()).size([12.0; 2]).tint(color)
        });
        frame.sprites(art.particle_sprite(ParticleShape::Chip), dots);
    }
}
