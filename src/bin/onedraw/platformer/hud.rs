//! The HUD: counters, banners, prompts, the level-clear panel and the wipe.

mod clear_panel;
mod counters;
mod prompt;

use std::fmt::Display;

use onedraw::rules::platformer::{Event, Phase, Platformer, WIDTH};
use onedraw::rules::{Game, TICKS_PER_SECOND};
use onedraw::{Color, Frame};

pub use self::clear_panel::MEDAL_REVEAL_TICKS;
use self::counters::Counters;
use self::prompt::Prompt;
use super::art::Art;
use super::outlined_text::draw_outlined_text;
use super::progress::LevelRecord;
use super::render_context::{CENTER_X, RenderContext};
use super::wipe::draw_wipe;
use crate::arcade::ui::{CYAN, GOLD, TEXT_SIZE, Theme, centered, right_aligned};

const BANNER_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;

#[derive(Default)]
pub struct Hud {
    counters: Counters,
    prompt: Option<Prompt>,
    boss_banner_ticks_left: u32,
    reload_ticks_left: u32,
    /// The first life has no wipe, because the arcade fades in.
    is_past_first_life: bool,
}

impl Hud {
    pub fn show_reload_label(&mut self) {
        (self.reload_ticks_left, self.prompt) = (2 * TICKS_PER_SECOND, None);
    }

    pub fn update(&mut self, game: &Platformer) {
        self.counters.update(game);
        Prompt::update(&mut self.prompt, game);
        self.is_past_first_life |= game.phase() != Phase::Playing;
        self.reload_ticks_left = self.reload_ticks_left.saturating_sub(1);
        self.boss_banner_ticks_left = self.boss_banner_ticks_left.saturating_sub(1);
        if game.events().contains(&Event::BossAwoke) {
            self.boss_banner_ticks_left = BANNER_TICKS / 2;
        }
    }

    /// `record` is from before this attempt at the level.
    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        (art, theme): (&Art, &Theme),
        game: &Platformer,
        record: LevelRecord,
        render_cx: &RenderContext,
    ) {
        let level_state = game.level_state();
        self.counters.draw(frame, (art, theme), game, record, render_cx);
        match game.phase() {
            Phase::Playing => {
                match level_state.boss().filter(|_| self.boss_banner_ticks_left > 0) {
                    Some(boss) => draw_banner(
                        frame,
                        theme,
                        "BOSS",
                        boss.kind().title(),
                        self.boss_banner_ticks_left,
                    ),
                    // A reload restarts the level's time.
                    None if self.reload_ticks_left > 0 => {}
                    None => {
                        let caption = format_args!("LEVEL {}", game.level_index() + 1);
                        let ticks_left = BANNER_TICKS.saturating_sub(level_state.ticks());
                        draw_banner(frame, theme, caption, level_state.level().title(), ticks_left);
                    }
                }
                self.prompt.iter().for_each(|prompt| prompt.draw(frame, theme));
            }
            Phase::Cleared if game.outcome().is_none() => {
                clear_panel::draw(frame, (art, theme), game, record, render_cx)
            }
            _ => {}
        }
        if self.reload_ticks_left > 0 {
            let style = right_aligned([WIDTH as f32 - 12.0, 420.0], CYAN);
            draw_outlined_text(frame, theme, "Reloaded", style, CYAN);
        }
        if self.is_past_first_life {
            draw_wipe(frame, game, render_cx, render_cx.to_screen(level_state.player().body()));
        }
    }
}

fn draw_banner(
    frame: &mut Frame<'_>,
    theme: &Theme,
    caption: impl Display,
    title: &str,
    ticks_left: u32,
) {
    if ticks_left == 0 || title.is_empty() {
        return;
    }
    let opacity = (ticks_left as f32 / 20.0).min(1.0);
    let white = Color::WHITE.faded(opacity);
    draw_outlined_text(frame, theme, caption, centered([CENTER_X, 140.0], white), white);
    let scale = if theme.measure_width(title, 2.0 * TEXT_SIZE) < WIDTH as f32 { 2.0 } else { 1.0 };
    let style = centered([CENTER_X, 168.0], GOLD).size(scale * TEXT_SIZE);
    draw_outlined_text(frame, theme, title, style, GOLD.faded(opacity));
}
