//! The dialog that shows a run's result.

use onedraw::engine::{Result, Scene};
use onedraw::rules::{RunResult, TickDuration};
use onedraw::{Color, Frame};

use super::Play;
use super::high_scores::HighScores;
use super::main_menu::MainMenu;
use super::name_entry::NameEntry;
use super::score_table::ROWS_PER_PAGE;
use crate::arcade::ui::{
    CYAN, FADE_DURATION, Hint, LABEL, Menu, describe_outcome, draw_dialog, left_aligned,
    right_aligned,
};
use crate::arcade::{Arcade, Cx, DrawCx};
use crate::storage::ScoreEntry;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuAction {
    Retry,
    HighScores,
    LevelSelect,
    QuitToMenu,
}

const ROWS: [(MenuAction, &str); 4] = [
    (MenuAction::Retry, "Play again"),
    (MenuAction::HighScores, "High scores"),
    (MenuAction::LevelSelect, "Level select"),
    (MenuAction::QuitToMenu, "Menu"),
];

pub struct GameOver {
    retry: Play,
    result: RunResult,
    /// The zero-based rank in the local table.
    rank: Option<usize>,
    rows: Vec<(MenuAction, &'static str)>,
    menu: Menu,
}

impl GameOver {
    /// Opens the dialog, after name entry if the run ranks on the first page of its table.
    pub fn open(cx: &mut Cx<'_>, retry: Play, result: RunResult, entry: Option<ScoreEntry>) {
        let game = retry.game_name();
        let rank = entry.as_ref().and_then(|entry| cx.state.scores.find_rank(game, entry));
        let mut rows = ROWS.to_vec();
        rows.retain(|&(action, _)| action != MenuAction::LevelSelect || retry.has_level_select());
        let menu = Menu::new(Menu::layout_rows(336.0, 360.0, rows.len()));
        let screen = Self { retry, result, rank, rows, menu };
        match entry.zip(rank) {
            Some((entry, rank)) if rank < ROWS_PER_PAGE => {
                cx.push(NameEntry::new(game, entry, rank, screen))
            }
            _ => cx.push(screen),
        }
    }
}

impl Scene<Arcade> for GameOver {
    fn is_overlay(&self) -> bool {
        true
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        cx.state.submit_run();
        Arcade::play_menu_music(cx)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        let action = self.menu.update(cx).map(|index| self.rows[index].0);
        match action.or_else(|| Menu::poll_back(cx).then_some(MenuAction::QuitToMenu)) {
            Some(MenuAction::Retry) => self.retry.restart(cx),
            Some(MenuAction::HighScores) => {
                cx.fade(FADE_DURATION).push(HighScores::for_run(self.retry.game_name(), self.rank))
            }
            Some(MenuAction::LevelSelect) => self.retry.return_to_level_select(cx),
            Some(MenuAction::QuitToMenu) => MainMenu::return_to_menu(cx),
            None => {}
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let hints = [(Hint::Confirm, "choose"), (Hint::Back, "menu")];
        draw_dialog(frame, cx, self.menu.get_dialog_rect(130.0), &hints, |frame, theme| {
            let (label, color) = describe_outcome(self.result.outcome);
            theme.draw_headline(frame, label, 160.0, color);
            let mut draw_row = |top, label, value: &dyn std::fmt::Display, color| {
                theme.draw_text(frame, label, left_aligned([260.0, top], LABEL));
                theme.draw_text(frame, value, right_aligned([540.0, top], color));
            };
            draw_row(226.0, "Score", &self.result.score, Color::WHITE);
            draw_row(258.0, "Time", &TickDuration(self.result.ticks), Color::WHITE);
            match self.rank {
                Some(rank) => draw_row(290.0, "Rank", &(rank + 1), CYAN),
                None => draw_row(290.0, "Rank", &"-", LABEL),
            }
            for (index, (_, label)) in self.rows.iter().enumerate() {
                self.menu.draw_label(frame, cx, index, label);
            }
        });
    }
}
