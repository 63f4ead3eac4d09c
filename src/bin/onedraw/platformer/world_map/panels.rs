//! The text of the world map: its header, and the selected level's panel.

use onedraw::rules::platformer::WORLD_TITLES;
use onedraw::{Color, Frame, Place, Rect};

use super::LevelEntry;
use super::layout::WORLD_COUNT;
use crate::arcade::ui::{
    CENTER_X, CYAN, DIM, GOLD, LABEL, SMALL_TEXT_SIZE, TEXT_SIZE, Theme, WIDTH, centered,
    left_aligned,
};
use crate::platformer::art::Art;
use crate::platformer::awards::{GemRow, MEDALS, draw_totals};
use crate::platformer::level_time::LevelTime;
use crate::platformer::outlined_text::draw_outlined_text;
use crate::platformer::progress::Totals;

pub const LEVEL_PANEL: Rect = Rect::new(40.0, 462.0, 720.0, 104.0);
/// The buttons for the previous and for the next world.
pub const WORLD_BUTTONS: [Rect; 2] =
    [Rect::new(0.0, 130.0, 48.0, 96.0), Rect::new(WIDTH - 48.0, 130.0, 48.0, 96.0)];

pub fn draw_header(
    frame: &mut Frame<'_>,
    (art, theme): (&Art, &Theme),
    mode_title: &str,
    world_index: usize,
    totals: Totals,
) {
    theme.draw_text(frame, "FOXTROT", left_aligned([48.0, 12.0], GOLD));
    theme.draw_text(frame, mode_title, left_aligned([48.0, 36.0], LABEL).size(SMALL_TEXT_SIZE));
    let caption = format_args!("WORLD {}", world_index + 1);
    theme.draw_text(frame, caption, centered([CENTER_X - 40.0, 12.0], LABEL).size(SMALL_TEXT_SIZE));
    theme.draw_text(
        frame,
        WORLD_TITLES[world_index],
        centered([CENTER_X - 40.0, 32.0], Color::WHITE),
    );
    draw_totals(frame, (art, theme), totals, [[542.0, 32.0], [680.0, 30.0]]);

    let buttons = [("<", world_index > 0), (">", world_index + 1 < WORLD_COUNT)];
    for ((label, is_enabled), rect) in buttons.into_iter().zip(WORLD_BUTTONS) {
        if is_enabled {
            let style =
                centered([rect.x + rect.width / 2.0, rect.y + 30.0], GOLD).size(2.0 * TEXT_SIZE);
            draw_outlined_text(frame, theme, label, style, GOLD);
        }
    }
}

pub fn draw_level_panel(
    frame: &mut Frame<'_>,
    (art, theme): (&Art, &Theme),
    level_index: usize,
    entry: &LevelEntry,
) {
    let (LevelEntry { level, record, is_unlocked }, Rect { x, y, .. }) = (entry, LEVEL_PANEL);
    theme.draw_panel(frame, LEVEL_PANEL);
    let title = format_args!("{}  {}", level_index + 1, level.title());
    theme.draw_text(
        frame,
        title,
        left_aligned([x + 28.0, y + 24.0], if *is_unlocked { GOLD } else { DIM }),
    );
    let status_style = |color| left_aligned([x + 28.0, y + 62.0], color);
    match record.best_ticks {
        Some(best) => {
            theme.draw_text(frame, format_args!("Best {}", LevelTime(best)), status_style(CYAN))
        }
        None if *is_unlocked => theme.draw_text(frame, "Not cleared yet", status_style(LABEL)),
        None => theme.draw_text(
            frame,
            format_args!("Clear level {level_index} first"),
            status_style(DIM),
        ),
    }

    GemRow::new(level, record.gem_mask, 0).draw_large(frame, art, [x + 440.0, y + 54.0]);
    let Some(medal_ticks) = level.medal_ticks() else { return };
    let earned = record.find_medal(level);
    art.medal_sprite(earned).draw(frame, Place::centered([x + 540.0, y + 48.0]));
    for (row, (medal, max_ticks)) in MEDALS.into_iter().zip(medal_ticks).enumerate() {
        let (row_y, color) =
            (y + 28.0 + 24.0 * row as f32, if earned >= Some(medal) { CYAN } else { LABEL });
        art.marker_sprite(medal.into()).draw(frame, Place::centered([x + 592.0, row_y]));
        theme.draw_text(
            frame,
            LevelTime(max_ticks),
            left_aligned([x + 610.0, row_y - 6.0], color).size(SMALL_TEXT_SIZE),
        );
    }
}
