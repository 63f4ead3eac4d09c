//! The panel that shows a cleared level's time, medal and gems.

use std::fmt::Display;

use onedraw::rules::platformer::{Level, Platformer};
use onedraw::{Color, Frame, Place};

use crate::arcade::ui::{
    CYAN, GOLD, LABEL, PINK, TEXT_SIZE, Theme, centered, left_aligned, right_aligned,
};
use crate::platformer::art::Art;
use crate::platformer::awards::{GemRow, MEDALS};
use crate::platformer::level_time::{LevelTime, TimeDifference};
use crate::platformer::progress::LevelRecord;
use crate::platformer::render_context::{CENTER_X, RenderContext};

/// The tick of the phase at which the medal is revealed.
pub const MEDAL_REVEAL_TICKS: u32 = 44;
/// In the order of [`MEDALS`].
const MEDAL_TITLES: [&str; 3] = ["Gold", "Silver", "Bronze"];
const SLIDE_TICKS: f32 = 24.0;
const PANEL_SIZE: [f32; 2] = [560.0, 204.0];
const LEFT: f32 = CENTER_X - PANEL_SIZE[0] / 2.0;
/// The right edge of the rows, and the center of the medal and the gems.
const VALUE_X: f32 = LEFT + 390.0;
const AWARD_X: f32 = LEFT + 476.0;

/// `record` is from before this clear.
pub fn draw(
    frame: &mut Frame<'_>,
    (art, theme): (&Art, &Theme),
    game: &Platformer,
    record: LevelRecord,
    render_cx: &RenderContext,
) {
    let (level_state, phase_ticks) = (game.level_state(), render_cx.phase_ticks);
    let (level, ticks) = (level_state.level(), level_state.ticks());
    let top = 64.0 - 280.0 * (1.0 - phase_ticks / SLIDE_TICKS).max(0.0).powi(3);
    theme.draw_panel(frame, [LEFT, top, PANEL_SIZE[0], PANEL_SIZE[1]]);
    let heading_style =
        |color| left_aligned([LEFT + 28.0, top + 20.0], color).size(2.0 * TEXT_SIZE);
    theme.draw_text(frame, "CLEAR!", heading_style(GOLD));
    if record.best_ticks.is_some_and(|best| ticks < best) {
        theme.draw_text(frame, "New best!", right_aligned([VALUE_X, top + 34.0], PINK));
    }

    let mut row_top = top + 72.0;
    let mut draw_row = |label: &dyn Display, value: &dyn Display, color| {
        theme.draw_text(frame, label, left_aligned([LEFT + 28.0, row_top], LABEL));
        theme.draw_text(frame, value, right_aligned([VALUE_X, row_top], color));
        row_top += 28.0;
    };
    draw_row(&"Time", &LevelTime(ticks), Color::WHITE);
    if let Some(best) = record.best_ticks {
        let label = format_args!("Best {}", LevelTime(best));
        draw_row(
            &label,
            &TimeDifference { ticks, reference_ticks: best },
            if ticks < best { CYAN } else { PINK },
        );
    }
    if let Some((label, max_ticks)) =
        find_next_medal(level, record.best_ticks.map_or(ticks, |best| best.min(ticks)))
    {
        draw_row(&label, &LevelTime(max_ticks), GOLD);
    }
    let count_up_fraction = ((phase_ticks - SLIDE_TICKS) / 40.0).clamp(0.0, 1.0);
    let bonus = Platformer::CLEAR_POINTS + game.time_bonus();
    draw_row(&"Bonus", &(bonus as f32 * count_up_fraction).round(), Color::WHITE);

    GemRow::new(level, level_state.gem_mask(), record.gem_mask).draw_large(
        frame,
        art,
        [AWARD_X, top + 166.0],
    );
    if level.medal_ticks().is_some() {
        let (center, age) =
            (Place::centered([AWARD_X, top + 66.0]), phase_ticks - MEDAL_REVEAL_TICKS as f32);
        let medal = level.find_medal(ticks).filter(|_| age >= 0.0);
        let scale = 2.0 + if medal.is_some() { 1.5 * (-age / 4.0).exp() } else { 0.0 };
        art.medal_sprite(medal).scaled([scale; 2]).draw(frame, center);
        if let Some(index) = MEDALS.iter().position(|&other| Some(other) == medal) {
            theme.draw_text(frame, MEDAL_TITLES[index], centered([AWARD_X, top + 120.0], GOLD));
        }
    }
}

/// A label and the time limit for the least medal that `best_ticks` does not earn.
fn find_next_medal(level: &Level, best_ticks: u32) -> Option<(&'static str, u32)> {
    let labels = ["For gold", "For silver", "For bronze"];
    labels.into_iter().zip(level.medal_ticks()?).rfind(|&(_, max_ticks)| best_ticks > max_ticks)
}
