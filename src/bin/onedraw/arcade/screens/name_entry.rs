//! The dialog that asks for the name on a high score.

use onedraw::engine::{Result, Scene};
use onedraw::{Color, Frame};

use super::game_over::GameOver;
use crate::arcade::ui::{CENTER_X, EditOutcome, GOLD, TextField, centered, draw_dialog};
use crate::arcade::{Arcade, Cx, DrawCx};
use crate::storage::ScoreEntry;

const KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-!?0123456789";

pub struct NameEntry {
    game: &'static str,
    /// Renamed in `leave`, so that closing the window also applies the typed name.
    entry: ScoreEntry,
    rank: usize,
    field: TextField,
    is_cancelled: bool,
    next_screen: Option<GameOver>,
}

impl NameEntry {
    pub fn new(game: &'static str, entry: ScoreEntry, rank: usize, next_screen: GameOver) -> Self {
        let field = TextField::new(&entry.name, ScoreEntry::MAX_NAME_LENGTH, KEYS, 212.0);
        Self { game, entry, rank, field, is_cancelled: false, next_screen: Some(next_screen) }
    }
}

impl Scene<Arcade> for NameEntry {
    fn is_overlay(&self) -> bool {
        true
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        cx.set_input_method(Some(self.field.get_line_rect()));
        Arcade::play_menu_music(cx)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if let Some(outcome) = self.field.update(cx)
            && let Some(next_screen) = self.next_screen.take()
        {
            self.is_cancelled = outcome == EditOutcome::Cancelled;
            cx.replace(next_screen);
        }
        Ok(())
    }

    fn leave(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        cx.set_input_method(None);
        if !self.is_cancelled {
            cx.state.rename_score(self.game, self.entry.clone(), self.field.text());
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        draw_dialog(
            frame,
            cx,
            [130.0, 90.0, 540.0, 410.0],
            TextField::hints(cx.state),
            |frame, theme| {
                theme.draw_headline(
                    frame,
                    if self.rank == 0 { "NEW RECORD!" } else { "HIGH SCORE!" },
                    120.0,
                    GOLD,
                );
                let result = format_args!("{} points, rank {}", self.entry.score, self.rank + 1);
                theme.draw_text(frame, result, centered([CENTER_X, 176.0], Color::WHITE));
                self.field.draw(frame, cx);
            },
        );
    }
}
