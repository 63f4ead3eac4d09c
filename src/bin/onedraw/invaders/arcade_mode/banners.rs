//! Draws the text that announces each phase, and the ending.

use std::fmt::Display;

use onedraw::rules::invaders::arcade_mode::{ArcadeMode, Phase};
use onedraw::{Color, Frame};

use super::run::RenderContext;
use crate::arcade::ui::{CENTER_X, CYAN, GOLD, LABEL, PINK, Theme, centered};

const FADE_TICKS: f32 = 12.0;
/// A wave's title is gone before its first bombs arrive.
const WAVE_TITLE_TICKS: f32 = 140.0;
/// The report follows the boss's explosion.
const SECTOR_REPORT_DELAY_TICKS: f32 = 110.0;
const LINE_HEIGHT: f32 = 28.0;

/// The tip for each wave that introduces a mechanic, by level and wave index.
const TIPS: [((u32, usize), &str); 9] = [
    ((0, 0), "Only the green core of your ship can be hit"),
    ((0, 1), "Shoot saucers for weapons"),
    ((0, 2), "Diving wasps score double"),
    ((0, 3), "Keep hitting aliens to keep your chain"),
    ((1, 1), "Shields recharge if you let them"),
    ((1, 2), "Mines destroy their neighbours"),
    ((2, 1), "Amoebas split when they burst"),
    ((3, 0), "Keep out of the marked lanes"),
    ((5, 0), "Now they fire back as they die"),
];

/// The ending's text for each loop.
const EPILOGUES: [[&str; 3]; ArcadeMode::LOOP_COUNT as usize] = [
    ["The hive is silent, and the skies are clear.", "You are home.", "But one egg is missing..."],
    ["The last queen has fallen.", "This time there are no more eggs.", "Thank you for playing!"],
];

/// Lays out centered lines from the top down, at one opacity.
struct Banner<'a, 'f> {
    frame: &'a mut Frame<'f>,
    theme: &'a Theme,
    top: f32,
    opacity: f32,
}

impl Banner<'_, '_> {
    /// Draws a band behind a headline and `line_count` lines.
    fn add_band(&mut self, line_count: u8) -> &mut Self {
        let bottom = self.top + 58.0 + LINE_HEIGHT * f32::from(line_count);
        self.theme.draw_band(self.frame, self.top - 18.0, bottom, self.opacity);
        self
    }

    fn add_headline(&mut self, text: impl Display, color: Color) -> &mut Self {
        self.theme.draw_headline(self.frame, text, self.top, color.faded(self.opacity));
        self.top += 50.0;
        self
    }

    fn add_line(&mut self, text: impl Display, color: Color) -> &mut Self {
        let style = centered([CENTER_X, self.top], color.faded(self.opacity));
        let shadow_color = Color::BLACK.faded(self.opacity);
        self.theme.draw_text(self.frame, text, style.shadow([0.0, 2.0], shadow_color));
        self.top += LINE_HEIGHT;
        self
    }
}

pub fn draw(frame: &mut Frame<'_>, context: RenderContext<'_>) {
    let (game, ticks) = (context.game, context.get_phase_ticks());
    let duration = game.phase().get_duration_ticks().map_or(WAVE_TITLE_TICKS, |it| it as f32);
    let delay = if game.phase() == Phase::SectorCleared { SECTOR_REPORT_DELAY_TICKS } else { 0.0 };
    let opacity = ((ticks - delay).min(duration - ticks) / FADE_TICKS).min(1.0);
    if opacity <= 0.0 {
        return;
    }
    let mut banner = Banner { frame, theme: &context.cx.state.theme, top: 250.0, opacity };
    let (sector_number, bonus) = (game.level() + 1, game.bonus_points());
    match game.phase() {
        Phase::SectorIntro => {
            let suffix = if game.loop_index() > 0 { ", second loop" } else { "" };
            banner.add_band(1).add_headline(game.sector().title, GOLD);
            banner.add_line(format_args!("Sector {sector_number}{suffix}"), LABEL);
        }
        Phase::Wave => {
            banner.top = 380.0;
            banner.add_line(game.wave().title, GOLD);
            let key = (game.level(), game.wave_index());
            if let Some((_, tip)) = TIPS.iter().find(|(wave, _)| *wave == key) {
                banner.add_line(tip, Color::WHITE);
            }
        }
        Phase::WaveCleared if bonus > 0 => {
            banner.add_headline("PERFECT", CYAN).add_line(format_args!("+{bonus}"), GOLD);
        }
        Phase::BossWarning => {
            banner.add_band(1).add_headline("WARNING", PINK);
            banner.add_line(game.sector().boss_title, Color::WHITE);
        }
        Phase::SectorCleared => {
            banner.add_band(1 + u8::from(bonus > 0)).add_headline("SECTOR CLEAR", GOLD);
            banner.add_line("Extra ship", CYAN);
            if bonus > 0 {
                banner.add_line(format_args!("Flawless +{bonus}"), GOLD);
            }
        }
        Phase::Ending => draw_ending(&mut banner, game, ticks),
        Phase::WaveCleared | Phase::Boss | Phase::GameOver => {}
    }
}

/// Reveals the epilogue line by line, with the run's totals before its last.
fn draw_ending(banner: &mut Banner<'_, '_>, game: &ArcadeMode, ticks: f32) {
    const LINE_INTERVAL_TICKS: f32 = 130.0;
    let [first, second, last] = EPILOGUES[game.loop_index() as usize];
    let totals =
        format_args!("{} enemies destroyed   Ships +{}", game.kill_count(), game.bonus_points());
    let lines: [(&dyn Display, _); 4] =
        [(&first, Color::WHITE), (&second, Color::WHITE), (&totals, CYAN), (&last, PINK)];
    banner.top = 396.0;
    banner.add_band(4).add_headline("VICTORY", GOLD);
    let max_opacity = banner.opacity;
    for (number, (text, color)) in (1_u8..).zip(lines) {
        let age = ticks - LINE_INTERVAL_TICKS * f32::from(number);
        banner.opacity = (age / FADE_TICKS).clamp(0.0, max_opacity);
        banner.add_line(text, color);
    }
}
