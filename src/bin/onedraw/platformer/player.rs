//! Draws the player, with the carried key, the shield and the run's trail.

use onedraw::math::Vec2;
use onedraw::rules::Vector;
use onedraw::rules::platformer::{Event, Kind, Phase, Platformer};
use onedraw::{Color, Frame, Place, StripMapping, StripPoint};

use super::art::Art;
use super::pose::Pose;
use super::render_context::RenderContext;
use super::sprite_grid::{flip_for_facing, stand_at};
use crate::units::to_pixels;

const PIXELS_PER_WALK_FRAME: f32 = 13.0;
const PIXELS_PER_RUN_FRAME: f32 = 17.0;
/// The duration of the trail's history, and its color, which is that of the scarf.
const TRAIL_TICKS: usize = 14;
const TRAIL_COLOR: Color = Color::hex(0x92ffe0);
/// How long the player is frozen after a fatal hit.
const DEATH_FREEZE_TICKS: f32 = 16.0;

#[derive(Default)]
pub struct PlayerView {
    /// Squash and stretch: positive is tall and thin, negative is short and wide.
    stretch: f32,
    stride_frame: f32,
    /// The player's latest centers, newest first.
    trail: [Vector; TRAIL_TICKS],
    trail_opacity: f32,
    /// The key's offset from the player in pixels, before and after the latest tick.
    key_offsets: [Vec2<f32>; 2],
}

impl PlayerView {
    pub fn update(&mut self, game: &Platformer) {
        let player = game.level_state().player();
        self.stretch *= 0.84;
        for event in game.events() {
            self.stretch = match *event {
                Event::Jumped | Event::Stomped { .. } => 0.24,
                Event::SpringTriggered(..) => 0.45,
                Event::Landed(speed) => speed as f32 / -2200.0,
                Event::CeilingHit => -0.15,
                _ => self.stretch,
            };
        }
        let frame_length =
            if player.is_running() { PIXELS_PER_RUN_FRAME } else { PIXELS_PER_WALK_FRAME };
        self.stride_frame += to_pixels(player.own_velocity())[0].abs() / frame_length;
        self.stride_frame %= f32::from(Pose::STRIDE_FRAME_COUNT);

        self.trail.rotate_right(1);
        self.trail[0] = player.body().centre;
        if game.level_state().ticks() <= 1 || game.phase_elapsed_ticks() == 0 {
            self.trail.fill(player.body().centre);
        }
        let opacity_step = if player.is_running() { 0.06 } else { -0.08 };
        self.trail_opacity = (self.trail_opacity + opacity_step).clamp(0.0, 0.7);

        // The key stays where it was in the world, then eases towards its target.
        let [_, previous] = self.key_offsets;
        let offset = previous - Vec2::from(to_pixels(player.body().velocity));
        let target = Vec2::new(-22.0 * player.facing() as f32, -28.0);
        self.key_offsets = [previous, offset + (target - offset) * 0.16];
    }

    pub fn select_pose(&self, game: &Platformer) -> Pose {
        let level_state = game.level_state();
        Pose::from_player(level_state.player(), self.stride_frame as u8, level_state.ticks())
    }

    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        art: &Art,
        game: &Platformer,
        render_cx: &RenderContext,
    ) {
        let (player, phase_ticks) = (game.level_state().player(), render_cx.phase_ticks);
        let ([x, y], facing) = (render_cx.feet_of(player.body()), flip_for_facing(player.facing()));
        match game.phase() {
            Phase::Dying => {
                let flight_ticks = (phase_ticks - DEATH_FREEZE_TICKS).max(0.0);
                let params = Place::centered([
                    x,
                    y - 26.0 - 10.0 * flight_ticks + 0.27 * flight_ticks * flight_ticks,
                ]);
                let flash = render_cx.compute_hit_flash(phase_ticks / DEATH_FREEZE_TICKS);
                let rotation = -0.12 * flight_ticks * player.facing() as f32;
                art.fox_sprite(Pose::Hurt)
                    .draw(frame, params.flip(facing).rotation(rotation).flash(flash));
            }
            Phase::Cleared | Phase::Ending => {
                let doors =
                    game.level_state().entities().iter().filter(|it| it.kind() == Kind::Door);
                let door = doors.min_by_key(|it| (it.body().centre - player.body().centre).x.abs());
                let [door_x, door_y] = door.map_or([x, y], |door| render_cx.feet_of(door.body()));
                let (walk_fraction, fade_fraction) =
                    ((phase_ticks / 14.0).min(1.0), ((phase_ticks - 70.0) / 24.0).clamp(0.0, 1.0));
                let hop = (phase_ticks.min(63.0) * 0.1).sin().abs() * 18.0;
                let params = stand_at([
                    x + (door_x - x) * walk_fraction,
                    y + (door_y - y) * walk_fraction - hop,
                ]);
                let params = params.flip(facing).tint(Color::WHITE.faded(1.0 - fade_fraction));
                art.fox_sprite(Pose::Celebrating)
                    .scaled([1.0 - 0.3 * fade_fraction; 2])
                    .draw(frame, params);
            }
            Phase::Playing => {
                self.draw_key(frame, art, game, render_cx);
                self.draw_trail(frame, [x, y], render_cx);
                let is_blinking = player.is_invulnerable() && render_cx.is_blink_on(5);
                let tint = Color::WHITE.faded(if is_blinking { 0.45 } else { 1.0 });
                let sprite = art.fox_sprite(self.select_pose(game));
                let sprite = sprite.scaled([1.0 / (1.0 + self.stretch), 1.0 + self.stretch]);
                sprite.draw(frame, stand_at([x, y]).flip(facing).tint(tint));
                if player.has_shield() {
                    let wobble = 0.04 * render_cx.oscillate(7.0, 0.0);
                    let bubble = art.bubble().scaled([1.05 + wobble, 1.05 - wobble]);
                    bubble.draw(frame, Place::centered([x, y - 24.0]));
                }
            }
        }
    }

    /// Draws a ribbon from the interpolated `feet` through the player's earlier positions.
    fn draw_trail(&self, frame: &mut Frame<'_>, [x, y]: [f32; 2], render_cx: &RenderContext) {
        if self.trail_opacity == 0.0 {
            return;
        }
        let points = self.trail.iter().enumerate().map(|(age, &center)| {
            let fraction = 1.0 - age as f32 / TRAIL_TICKS as f32;
            let [old_x, old_y] = render_cx.to_local(center);
            let flutter = 3.0 * (1.0 - fraction) * render_cx.oscillate(22.0, -0.8 * age as f64);
            let position = if age == 0 { [x, y - 18.0] } else { [old_x, old_y + flutter] };
            StripPoint::new(position, 12.0 * fraction)
                .color(TRAIL_COLOR.faded(self.trail_opacity * fraction))
        });
        frame.strip(None, points, StripMapping::Stretch);
    }

    fn draw_key(
        &self,
        frame: &mut Frame<'_>,
        art: &Art,
        game: &Platformer,
        render_cx: &RenderContext,
    ) {
        if game.level_state().key_counts()[0] > 0 {
            let [x, y] = render_cx.center_of(game.level_state().player().body());
            let [offset_x, offset_y] = render_cx
                .moment
                .between(self.key_offsets[0].to_array(), self.key_offsets[1].to_array());
            let params =
                Place::centered([x + offset_x, y + offset_y + 3.0 * render_cx.oscillate(4.0, 0.0)]);
            art.entity_sprite(Kind::Key, render_cx.frame_index(8)).draw(frame, params);
        }
    }
}
