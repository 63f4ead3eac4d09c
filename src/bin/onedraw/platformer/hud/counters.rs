//! The counters in the strip at the top of the field.

use onedraw::rules::Game;
use onedraw::rules::platformer::{Boss, Event, Kind, Platformer, WIDTH};
use onedraw::{Color, Frame, Place};

use crate::arcade::ui::{
    ART_SCALE, BORDER, LABEL, PINK, TEXT_SIZE, Theme, left_aligned, right_aligned,
};
use crate::platformer::art::{Art, Marker};
use crate::platformer::awards::GemRow;
use crate::platformer::level_time::LevelTime;
use crate::platformer::outlined_text::{OUTLINE_COLOR, draw_outlined_text};
use crate::platformer::progress::LevelRecord;
use crate::platformer::render_context::{CENTER_X, RenderContext};

/// The vertical centers of the large counters, and of the small ones below them.
const UPPER_Y: f32 = 22.0;
const LOWER_Y: f32 = 46.0;
const DIGIT_WIDTH: f32 = 26.0;
const RIGHT: f32 = WIDTH as f32 - 12.0;
const HEALTH_BAR_WIDTH: f32 = 192.0;

#[derive(Default)]
pub struct Counters {
    /// The extra height of the fruit counter and of the time limit, which decays after each change.
    fruit_pulse: f32,
    time_pulse: f32,
    /// The boss's displayed health, which eases towards its true value.
    displayed_health: f32,
}

impl Counters {
    pub fn update(&mut self, game: &Platformer) {
        self.fruit_pulse *= 0.85;
        self.time_pulse *= 0.85;
        for event in game.events() {
            match event {
                Event::Collected(Kind::Fruit, _) => self.fruit_pulse = 0.35,
                Event::Collected(Kind::Clock, _) | Event::TimeWarning => self.time_pulse = 0.4,
                _ => {}
            }
        }
        let boss = game.level_state().boss().filter(|boss| boss.is_fighting());
        let health = boss.map_or(0, |boss| boss.health()[0]) as f32;
        self.displayed_health += (health - self.displayed_health).clamp(-0.04, 0.08);
    }

    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        (art, theme): (&Art, &Theme),
        game: &Platformer,
        record: LevelRecord,
        render_cx: &RenderContext,
    ) {
        let (level_state, white) = (game.level_state(), Color::WHITE);
        let icon = |x| Place::centered([x, UPPER_Y]);
        let label_style = |x| left_aligned([x, UPPER_Y - 8.0], white);
        art.entity_sprite(Kind::Fruit, 0).draw(frame, icon(62.0));
        draw_digits::<2>(frame, art, game.fruit_count(), 94.0, self.fruit_pulse, white);

        let [collected, required] = level_state.key_counts();
        if required > 0 {
            let (key_frame, tint) = if collected >= required {
                (render_cx.frame_index(8), white)
            } else {
                (0, LABEL.faded(0.45))
            };
            art.entity_sprite(Kind::Key, key_frame).draw(frame, icon(170.0).tint(tint));
            if required > 1 {
                draw_outlined_text(
                    frame,
                    theme,
                    format_args!("{collected}/{required}"),
                    label_style(188.0),
                    white,
                );
            }
        }

        if !game.is_relaxed() {
            let seconds_left = level_state.seconds_left();
            let tint = if seconds_left <= 10 && render_cx.is_blink_on(15) { PINK } else { white };
            art.entity_sprite(Kind::Clock, seconds_left as usize * 3).draw(frame, icon(278.0));
            draw_digits::<3>(frame, art, seconds_left, 310.0, self.time_pulse, tint);
            art.entity_sprite(Kind::Heart, 0).draw(frame, icon(446.0));
            draw_outlined_text(frame, theme, game.lives(), label_style(466.0), white);
        }
        let score = format_args!("{:06}", game.score());
        draw_outlined_text(
            frame,
            theme,
            score,
            right_aligned([RIGHT, UPPER_Y - 10.0], white),
            white,
        );

        let level = level_state.level();
        GemRow::new(level, level_state.gem_mask(), record.gem_mask).draw_small(
            frame,
            art,
            [RIGHT - 26.0, LOWER_Y - 2.0],
        );
        // The stopwatch, beside the best medal that is still possible.
        if let Some(medal) = level.find_medal(level_state.ticks()) {
            art.marker_sprite(Marker::from(medal))
                .draw(frame, Place::centered([RIGHT - 140.0, LOWER_Y - 2.0]));
        }
        frame.fill([RIGHT - 128.0, LOWER_Y - 9.0, 66.0, 14.0], OUTLINE_COLOR.faded(0.7));
        let style = right_aligned([RIGHT - 66.0, LOWER_Y - 6.0], white).size(TEXT_SIZE / 2.0);
        theme.draw_text(frame, LevelTime(level_state.ticks()), style);

        if let Some(boss) = level_state.boss().filter(|_| self.displayed_health > 0.0) {
            self.draw_health_bar(frame, art, boss);
        }
    }

    fn draw_health_bar(&self, frame: &mut Frame<'_>, art: &Art, boss: &Boss) {
        let ([health, max_health], left) = (boss.health(), CENTER_X - HEALTH_BAR_WIDTH / 2.0);
        let segment_width = HEALTH_BAR_WIDTH / max_health as f32;
        frame.fill([left - 2.0, LOWER_Y - 2.0, HEALTH_BAR_WIDTH + 4.0, 12.0], OUTLINE_COLOR);
        let layers = [
            (max_health as f32, BORDER),
            (self.displayed_health, Color::WHITE),
            (self.displayed_health.min(health as f32), PINK),
        ];
        for (segment_count, color) in layers {
            frame.fill([left, LOWER_Y, segment_width * segment_count, 8.0], color);
        }
        for index in 1..max_health {
            frame.fill(
                [left + segment_width * index as f32 - 1.0, LOWER_Y, 2.0, 8.0],
                OUTLINE_COLOR,
            );
        }
        art.marker_sprite(Marker::Crown).draw(frame, Place::centered([left - 16.0, LOWER_Y + 4.0]));
    }
}

fn draw_digits<const COUNT: u32>(
    frame: &mut Frame<'_>,
    art: &Art,
    number: u32,
    first_x: f32,
    pulse: f32,
    tint: Color,
) {
    for index in 0..COUNT {
        let digit = art.digits.cell((number / 10_u32.pow(COUNT - 1 - index)) as usize, 0);
        let center = [first_x + DIGIT_WIDTH * index as f32, UPPER_Y + ART_SCALE];
        digit.scaled([1.0, 1.0 + pulse]).draw(frame, Place::centered(center).tint(tint));
    }
}
