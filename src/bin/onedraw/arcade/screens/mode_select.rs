//! The screen that lists a game's modes.

use std::path::PathBuf;
use std::rc::Rc;

use onedraw::engine::{Result, Scene};
use onedraw::{Color, Frame, Place, Rect, View};

use super::level_files::LevelFiles;
use super::level_select::LevelSelect;
use crate::arcade::ui::{
    self, ART_SCALE, CENTER_X, CYAN, DIM, FADE_DURATION, Hint, Menu, SMALL_TEXT_SIZE, draw_page,
    left_aligned, right_aligned,
};
use crate::arcade::{Arcade, Cx, DrawCx, GamePlugin};

const ROW_SIZE: [f32; 2] = [660.0, 72.0];
const ROWS_TOP: f32 = 304.0;

pub struct ModeSelect {
    modes: Vec<Rc<dyn GamePlugin>>,
    /// The directory of the player's own levels, which have the last row.
    level_directory: Option<PathBuf>,
    menu: Menu,
}

impl ModeSelect {
    /// Opens this screen, or skips it if it would have one row. `modes` must not be empty.
    pub fn open(cx: &mut Cx<'_>, modes: Vec<Rc<dyn GamePlugin>>) {
        let level_directory = modes[0].get_level_loader().and(LevelFiles::get_directory(cx.state));
        let row_count = modes.len() + usize::from(level_directory.is_some());
        if row_count == 1 {
            return LevelSelect::open(cx, modes[0].clone());
        }
        let [width, height] = ROW_SIZE;
        let mut menu = Menu::new((0..row_count).map(|index| {
            Rect::new(CENTER_X - width / 2.0, ROWS_TOP + height * index as f32, width, height)
        }));
        menu.selected_index = cx.state.find_last_played(&modes).unwrap_or(0);
        cx.push(Self { modes, level_directory, menu });
    }

    fn draw_row(&self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, index: usize, text: [&str; 2]) {
        let (theme, [title, description]) = (&cx.state.theme, text);
        let (row, (_, color)) = (self.menu.item_rect(index), self.menu.draw_row(frame, cx, index));
        theme.draw_text(frame, title, left_aligned([row.x + 40.0, row.y + 14.0], color));
        let color = if index == self.menu.selected_index { Color::WHITE } else { DIM };
        let style = left_aligned([row.x + 40.0, row.y + 44.0], color).size(SMALL_TEXT_SIZE);
        theme.draw_text(frame, description, style);
    }
}

impl Scene<Arcade> for ModeSelect {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn resume(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        // A game's own level select scene may have changed the music.
        Arcade::play_menu_music(cx)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if Menu::poll_back(cx) {
            cx.fade(FADE_DURATION).pop();
        } else if let Some(index) = self.menu.update(cx) {
            if let Some(mode) = self.modes.get(index) {
                LevelSelect::open(cx.fade(FADE_DURATION), mode.clone());
            } else if let Some(directory) = self.level_directory.clone() {
                cx.fade(FADE_DURATION).push(LevelFiles::new(self.modes[0].clone(), directory));
            }
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let hints = [(Hint::Confirm, "choose"), (Hint::Back, "back")];
        draw_page(frame, cx, ("", &hints), |frame, theme| {
            theme.draw_panel(frame, [CENTER_X - 166.0, 28.0, 332.0, 236.0]);
            let thumbnail_size = [150.0 * ART_SCALE, 104.0 * ART_SCALE];
            let params = Place::centered([CENTER_X, 146.0]).size(thumbnail_size);
            frame.sprite(self.modes[0].thumbnail(), params);
            theme.draw_panel(frame, self.menu.panel_rect());
            for (index, mode) in self.modes.iter().enumerate() {
                self.draw_row(frame, cx, index, [mode.mode_title(), mode.mode_description()]);
                let row = self.menu.item_rect(index);
                let style = right_aligned([row.x + row.width - 16.0, row.y + 14.0], CYAN);
                if let best @ 1.. = cx.state.scores.best_score(mode.name()) {
                    theme.draw_text(frame, format_args!("BEST {best:06}"), style);
                }
            }
            if self.level_directory.is_some() {
                let text = ["Your levels", "Play the maps that you have made in Tiled."];
                self.draw_row(frame, cx, self.modes.len(), text);
            }
        });
    }
}
