//! Draws the score bar and the wave banner.

use std::fmt::Display;
use std::time::Duration;

use onedraw::rules::Game;
use onedraw::rules::invaders::{Invaders, Kind, NAME, Phase};
use onedraw::{Color, Frame};

use super::art::Art;
use crate::arcade::DrawCx;
use crate::arcade::ui::{
    ART_SCALE, CENTER_X, GOLD, LABEL, Theme, WIDTH, centered, left_aligned, right_aligned,
};

const BAR_HEIGHT: f32 = 44.0;
const BAR_TEXT_TOP: f32 = 14.0;
/// With more lives than this, one icon and a count are drawn.
const MAX_LIFE_ICONS: u32 = 4;
const FADE_TICKS: f32 = 10.0;

pub fn draw(frame: &mut Frame<'_>, art: &Art, game: &Invaders, cx: &DrawCx<'_>) {
    let theme = &cx.state.theme;
    theme.draw_band(frame, -ART_SCALE, BAR_HEIGHT, 1.0);
    let mut draw_counter = |x: f32, label: &str, value: &dyn Display, color| {
        theme.draw_text(frame, label, left_aligned([x, BAR_TEXT_TOP], LABEL));
        theme.draw_text(
            frame,
            value,
            left_aligned([x + 16.0 * label.len() as f32 + 12.0, BAR_TEXT_TOP], color),
        );
    };
    let best = cx.state.scores.best_score(NAME).max(game.score());
    draw_counter(52.0, "SCORE", &format_args!("{:06}", game.score()), Color::WHITE);
    draw_counter(284.0, "BEST", &format_args!("{best:06}"), GOLD);
    draw_counter(500.0, "WAVE", &format_args!("{:02}", game.wave()), Color::WHITE);
    draw_lives(frame, art, theme, game.lives());
    if game.phase() == Phase::Ready {
        draw_wave_banner(frame, art, theme, game);
    }
}

fn draw_lives(frame: &mut Frame<'_>, art: &Art, theme: &Theme, lives: u32) {
    let icon_count = if lives > MAX_LIFE_ICONS { 1 } else { lives };
    for icon in 0..icon_count {
        let position = [WIDTH - 28.0 - 32.0 * icon as f32, 23.0];
        let (sprite, params) = art.ship.sample(Duration::ZERO, position, 0.5);
        frame.sprite(sprite, params);
    }
    if icon_count < lives {
        theme.draw_text(
            frame,
            format_args!("{lives}x"),
            right_aligned([WIDTH - 46.0, BAR_TEXT_TOP], Color::WHITE),
        );
    }
}

/// The first wave's banner lists each alien's points.
fn draw_wave_banner(frame: &mut Frame<'_>, art: &Art, theme: &Theme, game: &Invaders) {
    let ticks_to_nearest_end = game
        .phase_elapsed_ticks()
        .min(Phase::PAUSE_TICKS.saturating_sub(game.phase_elapsed_ticks()));
    let opacity = (ticks_to_nearest_end as f32 / FADE_TICKS).min(1.0);
    theme.draw_band(frame, 340.0, 450.0, opacity);
    theme.draw_headline(frame, format_args!("WAVE {}", game.wave()), 358.0, GOLD.faded(opacity));
    if game.wave() > 1 {
        return theme.draw_text(
            frame,
            "Get ready",
            centered([CENTER_X, 416.0], LABEL.faded(opacity)),
        );
    }
    for (index, kind) in Kind::ALL.into_iter().enumerate() {
        let x = CENTER_X - 200.0 + 120.0 * index as f32;
        let (sprite, params) =
            art.alien_animation(kind, kind.health()).sample(Duration::ZERO, [x, 424.0], 1.0);
        frame.sprite(sprite, params.tint(Color::WHITE.faded(opacity)));
        theme.draw_text(
            frame,
            kind.points(),
            left_aligned([x + 28.0, 416.0], LABEL.faded(opacity)),
        );
    }
}
