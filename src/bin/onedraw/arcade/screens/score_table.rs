//! Draws one page of a score table.

use std::fmt::Display;

use onedraw::rules::TickDuration;
use onedraw::{Color, Frame, TextStyle};

use crate::arcade::DrawCx;
use crate::arcade::ui::{
    BORDER, CYAN, DIM, GOLD, LABEL, SMALL_TEXT_SIZE, TEXT_SIZE, centered, left_aligned,
    right_aligned,
};
use crate::storage::ScoreEntry;

pub const ROWS_PER_PAGE: usize = 10;
const MEDAL_COLORS: [Color; 3] = [GOLD, Color::hex(0xdfe6ff), Color::hex(0xffa45c)];
const ROW_HEIGHT: f32 = 33.0;

pub struct TableLayout {
    name_heading: &'static str,
    pub left: f32,
    pub width: f32,
    text_size: f32,
    /// Offsets from `left` of the rank's end, the name's start, the score's end and, if the table
    /// has that column, the time's end.
    column_offsets: &'static [f32],
}

impl TableLayout {
    pub fn message_style(&self, top: f32, color: Color) -> TextStyle {
        centered([self.left + self.width / 2.0, top], color).size(self.text_size)
    }

    fn cell_styles(&self, top: f32, color: Color) -> impl Iterator<Item = TextStyle> {
        let aligned = self.column_offsets.iter().zip([
            right_aligned,
            left_aligned,
            right_aligned,
            right_aligned,
        ]);
        aligned.map(move |(x, align)| {
            align([self.left + x, top + (TEXT_SIZE - self.text_size) / 2.0], color)
                .size(self.text_size)
        })
    }
}

pub const FULL_WIDTH_LAYOUT: TableLayout = TableLayout {
    name_heading: "NAME",
    left: 110.0,
    width: 580.0,
    text_size: TEXT_SIZE,
    column_offsets: &[86.0, 118.0, 444.0, 564.0],
};
pub const LOCAL_LAYOUT: TableLayout = TableLayout {
    name_heading: "LOCAL",
    left: 28.0,
    width: 364.0,
    text_size: SMALL_TEXT_SIZE,
    column_offsets: &[72.0, 86.0, 356.0],
};
pub const ONLINE_LAYOUT: TableLayout =
    TableLayout { name_heading: "ONLINE", left: 408.0, ..LOCAL_LAYOUT };

/// Draws [`ROWS_PER_PAGE`] rows of `table`, starting at index `first_rank`.
pub fn draw_table(
    frame: &mut Frame<'_>,
    cx: &DrawCx<'_>,
    layout: &TableLayout,
    table: &[ScoreEntry],
    first_rank: usize,
    highlighted_rank: Option<usize>,
) {
    let theme = &cx.state.theme;
    for (heading, style) in ["RANK", layout.name_heading, "SCORE", "TIME"]
        .into_iter()
        .zip(layout.cell_styles(166.0, DIM))
    {
        theme.draw_text(frame, heading, style.size(SMALL_TEXT_SIZE));
    }
    if table.is_empty() {
        theme.draw_text(frame, "No scores yet", layout.message_style(310.0, LABEL));
        return theme.draw_text(
            frame,
            "The first is yours to set",
            layout.message_style(346.0, DIM),
        );
    }
    for (row, rank) in (first_rank..first_rank + ROWS_PER_PAGE).enumerate() {
        let top = 202.0 + ROW_HEIGHT * row as f32;
        let mut color = MEDAL_COLORS.get(rank).copied().unwrap_or(LABEL);
        if highlighted_rank == Some(rank) {
            let rect = [layout.left, top - 8.0, layout.width, ROW_HEIGHT - 1.0];
            theme.draw_highlight(frame, rect.into(), cx.now);
            color = CYAN;
        }
        let mut draw_cells = |cells: &[&dyn Display], color| {
            for (cell, style) in cells.iter().zip(layout.cell_styles(top, color)) {
                theme.draw_text(frame, cell, style);
            }
        };
        match table.get(rank) {
            Some(ScoreEntry { name, score, ticks, player_count }) => {
                let suffix = if *player_count > 1 { " (2P)" } else { "" };
                let name = format_args!("{name:.*}{suffix}", ScoreEntry::MAX_NAME_LENGTH);
                draw_cells(&[&(rank + 1), &name, score, &TickDuration(*ticks)], color);
            }
            None => draw_cells(&[&(rank + 1), &"-"], BORDER),
        }
    }
}
