//! The pause menu.

use onedraw::Frame;
use onedraw::engine::{Result, Scene};

use super::Play;
use super::main_menu::MainMenu;
use super::options::Options;
use crate::arcade::ui::{CENTER_X, FADE_DURATION, GOLD, Hint, Menu, PINK, centered, draw_dialog};
use crate::arcade::{Arcade, Cx, DrawCx};
use crate::storage::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MenuAction {
    Resume,
    Restart,
    Options,
    LevelSelect,
    QuitToMenu,
}

const ROWS: [(MenuAction, &str); 5] = [
    (MenuAction::Resume, "Resume"),
    (MenuAction::Restart, "Restart"),
    (MenuAction::Options, "Options"),
    (MenuAction::LevelSelect, "Level select"),
    (MenuAction::QuitToMenu, "Quit to menu"),
];

pub struct Pause {
    retry: Play,
    reason: &'static str,
    rows: Vec<(MenuAction, &'static str)>,
    menu: Menu,
}

impl Pause {
    pub fn new(retry: Play, reason: &'static str) -> Self {
        let mut rows = ROWS.to_vec();
        rows.retain(|&(action, _)| action != MenuAction::LevelSelect || retry.has_level_select());
        let menu = Menu::new(Menu::layout_rows(270.0, 360.0, rows.len()));
        Self { retry, reason, rows, menu }
    }
}

impl Scene<Arcade> for Pause {
    fn is_overlay(&self) -> bool {
        true
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        cx.audio.pause_music(true);
        cx.audio.play(&cx.state.sounds.pause);
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        // Pause may be bound to a menu key, in which case its menu function takes precedence.
        let is_unpausing = cx.state.settings.controls.pressed(cx.input, Action::Pause);
        let previous_index = self.menu.selected_index;
        let action = self.menu.update(cx).map(|index| self.rows[index].0);
        let is_unpausing =
            is_unpausing && previous_index == self.menu.selected_index || Menu::poll_back(cx);
        match action.or(is_unpausing.then_some(MenuAction::Resume)) {
            Some(MenuAction::Resume) => {
                cx.audio.pause_music(false);
                cx.pop();
            }
            Some(MenuAction::Restart) => self.retry.restart(cx),
            Some(MenuAction::Options) => cx.fade(FADE_DURATION).push(Options::default()),
            Some(MenuAction::LevelSelect) => self.retry.return_to_level_select(cx),
            Some(MenuAction::QuitToMenu) => MainMenu::return_to_menu(cx),
            None => {}
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let hints = [(Hint::Confirm, "choose"), (Hint::Back, "resume")];
        draw_dialog(frame, cx, self.menu.get_dialog_rect(166.0), &hints, |frame, theme| {
            theme.draw_headline(
                frame,
                "PAUSED",
                if self.reason.is_empty() { 204.0 } else { 190.0 },
                GOLD,
            );
            theme.draw_text(frame, self.reason, centered([CENTER_X, 240.0], PINK));
            for (index, (_, label)) in self.rows.iter().enumerate() {
                self.menu.draw_label(frame, cx, index, label);
            }
        });
    }
}
