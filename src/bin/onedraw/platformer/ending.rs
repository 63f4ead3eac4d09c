//! The ending scene, after the last level.

use std::time::Duration;

use onedraw::rules::platformer::{BossKind, HEIGHT, Kind, Platformer};
use onedraw::rules::{Game, TICKS_PER_SECOND, Vector};
use onedraw::{AnimatedGroup, Atlas, Camera, Color, Flip, Frame, Place, Result, Transform};

use super::art::Art;
use super::awards::draw_totals;
use super::fireworks::Fireworks;
use super::outlined_text::{OUTLINE_COLOR, draw_outlined_text};
use super::pose::Pose;
use super::progress::Totals;
use super::render_context::{CENTER_X, FIELD_SIZE, Origin, Presentation, RenderContext};
use super::scenery::Scenery;
use super::sprite_grid::stand_at;
use super::wipe::draw_wipe;
use crate::arcade::ui::{self, GOLD, Theme, centered};

pub const MAP_FILE: &str = "platformer/ending.tmx";
const GROUND_Y: f32 = 400.0;
/// The player runs to this x coordinate in `ARRIVAL_TICKS`.
const ARRIVAL_X: f32 = 320.0;
const ARRIVAL_TICKS: f32 = 110.0;
/// Each with the position of its feet.
const GUESTS: [(Kind, [f32; 2]); 6] = [
    (Kind::Beetle, [380.0, GROUND_Y]),
    (Kind::Burr, [430.0, GROUND_Y]),
    (Kind::Frog, [460.0, GROUND_Y - 120.0]),
    (Kind::Bee, [390.0, GROUND_Y - 70.0]),
    (Kind::Bat, [330.0, GROUND_Y - 130.0]),
    (Kind::Wisp, [600.0, GROUND_Y - 130.0]),
];
const BOSSES: [(BossKind, [f32; 2]); 3] = [
    (BossKind::Toad, [76.0, GROUND_Y]),
    (BossKind::Beetle, [216.0, GROUND_Y]),
    (BossKind::Owl, [220.0, GROUND_Y - 100.0]),
];
const CAPTIONS: [(&str, Color); 3] = [
    ("Eighteen doors later, the fox is home.", Color::WHITE),
    ("Even the bosses came to the party.", Color::WHITE),
    ("Thank you for playing!", GOLD),
];

pub struct Ending {
    fireworks: AnimatedGroup,
    /// `None` unless the run earns progress.
    totals: Option<Totals>,
}

impl Ending {
    pub fn new(totals: Option<Totals>, art: &Art, atlas: &mut Atlas) -> Result<Self> {
        let fireworks = Fireworks {
            burst_count: 64,
            burst_interval: Duration::from_millis(220),
            area: [900.0, 240.0],
            spark_lifetime: Duration::from_millis(1600),
        };
        Ok(Self { fireworks: fireworks.build(art, atlas)?, totals })
    }

    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        (art, theme, scenery): (&Art, &Theme, &Scenery),
        game: &Platformer,
        presentation: Presentation,
    ) {
        let render_cx = RenderContext::new(game, Origin(Vector::default()), 0.0, presentation);
        let phase_ticks = render_cx.phase_ticks;
        let camera = Camera::centered_on([CENTER_X, HEIGHT as f32 / 2.0]);
        frame.with_camera(ui::anchor_to_field(camera, frame, FIELD_SIZE), |world| {
            scenery.draw_background(world, render_cx.now)
        });
        let age = Duration::from_secs_f32(phase_ticks / TICKS_PER_SECOND as f32);
        frame.with_transform(Transform::at([CENTER_X, 170.0]), |frame| {
            frame.animated_group(&self.fireworks, age)
        });
        draw_characters(frame, art, &render_cx);

        let opacity = |line_index: usize| match game.outcome() {
            None => ((phase_ticks - 90.0 - 110.0 * line_index as f32) / 30.0).clamp(0.0, 1.0),
            Some(_) => 0.0,
        };
        let visible = render_cx.visible;
        frame.fill([visible.x, 94.0, visible.width, 100.0], OUTLINE_COLOR.faded(0.6 * opacity(0)));
        let title_y = 56.0 + 3.0 * render_cx.oscillate(2.0, 0.0);
        art.title.cell(0, 0).draw(frame, Place::centered([CENTER_X, title_y]));
        for (line_index, (text, color)) in CAPTIONS.into_iter().enumerate() {
            let style = centered([CENTER_X, 104.0 + 30.0 * line_index as f32], color);
            draw_outlined_text(frame, theme, text, style, color.faded(opacity(line_index)));
        }
        if let Some(totals) = self.totals.filter(|_| opacity(CAPTIONS.len() - 1) > 0.0) {
            draw_totals(frame, (art, theme), totals, [[180.0, 440.0], [360.0, 440.0]]);
        }
        draw_wipe(frame, game, &render_cx, [CENTER_X, GROUND_Y]);
    }
}

fn draw_characters(frame: &mut Frame<'_>, art: &Art, render_cx: &RenderContext) {
    let arrival_fraction = (render_cx.phase_ticks / ARRIVAL_TICKS).min(1.0);
    let has_arrived = arrival_fraction == 1.0;
    let hop_height =
        |index: usize| f32::from(has_arrived) * 16.0 * render_cx.oscillate(6.0, index as f64).abs();
    art.entity_sprite(Kind::Door, 3).draw(frame, stand_at([560.0, GROUND_Y]));
    for (index, (kind, [x, y])) in BOSSES.into_iter().enumerate() {
        let params = stand_at([x, y - hop_height(index + 2) / 2.0]);
        art.boss_sprite(kind, render_cx.frame_index(10) % 2).draw(frame, params);
    }
    for (index, (kind, [x, y])) in GUESTS.into_iter().enumerate() {
        let params = stand_at([x, y - hop_height(index + 1)]).flip(Flip::X);
        let frame_index = render_cx.frame_index(6) % 2 + usize::from(kind == Kind::Bat);
        art.entity_sprite(kind, frame_index).draw(frame, params);
    }
    let pose = if has_arrived {
        Pose::Celebrating
    } else {
        Pose::walking_at(render_cx.phase_ticks as u32)
    };
    let start_x = render_cx.visible.x;
    let feet = [start_x + (ARRIVAL_X - start_x) * arrival_fraction, GROUND_Y - 2.0 * hop_height(0)];
    art.fox_sprite(pose).draw(frame, stand_at(feet));
}
