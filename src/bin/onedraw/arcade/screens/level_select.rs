//! The level select screen.

use std::rc::Rc;

use onedraw::engine::{Result, Scene};
use onedraw::{Frame, View};

use super::Play;
use crate::arcade::ui::{
    self, CYAN, DIM, FADE_DURATION, Hint, Menu, draw_page, left_aligned, right_aligned,
};
use crate::arcade::{Arcade, Cx, DrawCx, GamePlugin, LevelChoice};

pub struct LevelSelect {
    plugin: Rc<dyn GamePlugin>,
    levels: Vec<LevelChoice>,
    menu: Menu,
}

impl LevelSelect {
    /// Opens the plugin's own level select scene, or else this screen at the last unlocked level.
    /// If fewer than two levels are unlocked, it starts the game instead.
    pub fn open(cx: &mut Cx<'_>, plugin: Rc<dyn GamePlugin>) {
        if let Some(scene) = plugin.clone().create_level_select() {
            return cx.push(scene);
        }
        let levels = plugin.levels();
        let mut unlocked = levels.iter().filter(|level| level.is_unlocked).map(|level| level.level);
        match (unlocked.next(), unlocked.next()) {
            (level, None) => cx.push(Play::new(plugin, level.unwrap_or(0))),
            _ => {
                let top = 310.0 - 18.0 * levels.len() as f32;
                let mut menu = Menu::new(Menu::layout_rows(top, 620.0, levels.len()));
                menu.selected_index =
                    levels.iter().rposition(|level| level.is_unlocked).unwrap_or(0);
                cx.push(Self { plugin, levels, menu });
            }
        }
    }
}

impl Scene<Arcade> for LevelSelect {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if Menu::poll_back(cx) {
            cx.fade(FADE_DURATION).pop();
        } else if let Some(level) = self.menu.update(cx).map(|index| &self.levels[index])
            && level.is_unlocked
        {
            cx.fade(FADE_DURATION).replace(Play::new(self.plugin.clone(), level.level));
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let hints = [(Hint::Confirm, "play"), (Hint::Back, "back")];
        draw_page(frame, cx, (&self.plugin.title().to_uppercase(), &hints), |frame, theme| {
            theme.draw_panel(frame, self.menu.panel_rect());
            for (index, level) in self.levels.iter().enumerate() {
                let (row, (top, color)) =
                    (self.menu.item_rect(index), self.menu.draw_row(frame, cx, index));
                let (color, note, note_color) = match level.is_unlocked {
                    true => (color, level.note.as_str(), CYAN),
                    false => (DIM, "locked", DIM),
                };
                theme.draw_text(frame, &level.title, left_aligned([row.x + 40.0, top], color));
                theme.draw_text(
                    frame,
                    note,
                    right_aligned([row.x + row.width - 16.0, top], note_color),
                );
            }
        });
    }
}
