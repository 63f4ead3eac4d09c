//! The high-scores screen, with one tab per mode that has a table.

use std::rc::Rc;

use onedraw::engine::{MouseButton, Result, Scene};
use onedraw::{Frame, Rect, View};

use super::score_table::{
    FULL_WIDTH_LAYOUT, LOCAL_LAYOUT, ONLINE_LAYOUT, ROWS_PER_PAGE, draw_table,
};
use crate::arcade::ui::{
    self, ART_SCALE, BORDER, CENTER_X, DIM, FADE_DURATION, GOLD, Hint, LABEL, Menu, MenuInput,
    SMALL_TEXT_SIZE, Theme, centered, draw_page,
};
use crate::arcade::{Arcade, Cx, DrawCx, GamePlugin};
use crate::online::ScoreClient;

#[derive(Default)]
pub struct HighScores {
    /// The mode of each tab.
    modes: Vec<Rc<dyn GamePlugin>>,
    tab_index: usize,
    page_index: usize,
    /// The game and the rank of the run just played.
    last_run: Option<(&'static str, Option<usize>)>,
}

impl HighScores {
    /// Opens at the page of `game` that has `rank`, and highlights that row.
    pub fn for_run(game: &'static str, rank: Option<usize>) -> Self {
        Self {
            page_index: rank.unwrap_or(0) / ROWS_PER_PAGE,
            last_run: Some((game, rank)),
            ..Self::default()
        }
    }

    fn refresh_online_table(&self, arcade: &mut Arcade) {
        arcade
            .score_client
            .iter_mut()
            .for_each(|client| client.refresh_table(self.modes[self.tab_index].name()));
    }
}

impl Scene<Arcade> for HighScores {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.modes = cx.state.list_scored_modes();
        if let Some(played) = self.last_run.and_then(|(game, _)| cx.state.find_plugin(game)) {
            // A mode without a table opens at its game's first tab.
            let own_index = self.modes.iter().position(|mode| mode.name() == played.name());
            let game_index = self.modes.iter().position(|mode| mode.title() == played.title());
            self.tab_index = own_index.or(game_index).unwrap_or(0);
        }
        self.refresh_online_table(cx.state);
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        let previous = (self.tab_index, self.page_index);
        let tab_index = self.tab_index as isize + isize::from(MenuInput::horizontal_axis(cx.input));
        self.tab_index = tab_index.rem_euclid(self.modes.len() as isize) as usize;
        if cx.input.pressed(MouseButton::Left)
            && let Some(position) = ui::get_pointer_position(cx, ui::SIZE)
        {
            let is_hit = |&index: &usize| get_tab_rect(index, self.modes.len()).contains(position);
            self.tab_index = (0..self.modes.len()).find(is_hit).unwrap_or(self.tab_index);
        }
        let arcade = &mut *cx.state;
        let entry_count = arcade.scores.table(self.modes[self.tab_index].name()).len();
        if self.tab_index != previous.0 {
            self.page_index = 0;
            self.refresh_online_table(arcade);
        } else if MenuInput::Up.is_triggered(cx.input) {
            self.page_index = self.page_index.saturating_sub(1);
        } else if MenuInput::Down.is_triggered(cx.input)
            && (self.page_index + 1) * ROWS_PER_PAGE < entry_count
        {
            self.page_index += 1;
        }
        if (self.tab_index, self.page_index) != previous {
            cx.audio.play(&arcade.sounds.navigate);
        }
        if Menu::poll_back(cx) || MenuInput::Confirm.is_triggered(cx.input) {
            cx.fade(FADE_DURATION).pop();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let arcade = cx.state;
        let game = self.modes[self.tab_index].name();
        let table = arcade.scores.table(game);
        let hints = [(Hint::Vertical, "more"), (Hint::Horizontal, "game"), (Hint::Back, "back")];
        let hints = &hints[usize::from(table.len() <= ROWS_PER_PAGE)..];
        draw_page(frame, cx, ("HIGH SCORES", hints), |frame, theme| {
            let layout =
                if arcade.score_client.is_some() { LOCAL_LAYOUT } else { FULL_WIDTH_LAYOUT };
            theme.draw_panel(
                frame,
                [layout.left - 20.0, 92.0, 2.0 * (CENTER_X - layout.left + 20.0), 464.0],
            );
            draw_tabs(frame, theme, &self.modes, self.tab_index);
            let highlighted_rank = self
                .last_run
                .filter(|&(played_game, _)| played_game == game)
                .and_then(|(_, rank)| rank);
            draw_table(
                frame,
                cx,
                &layout,
                table,
                self.page_index * ROWS_PER_PAGE,
                highlighted_rank,
            );
            if let Some(client) = &arcade.score_client {
                draw_online_table(frame, cx, client, game);
            }
        });
    }
}

fn get_tab_rect(index: usize, tab_count: usize) -> Rect {
    let width = 580.0 / tab_count as f32;
    Rect::new(110.0 + width * index as f32, 106.0, width, 42.0)
}

fn draw_tabs(
    frame: &mut Frame<'_>,
    theme: &Theme,
    modes: &[Rc<dyn GamePlugin>],
    selected_index: usize,
) {
    for (index, mode) in modes.iter().enumerate() {
        let Rect { x, y, width, height } = get_tab_rect(index, modes.len());
        let (color, underline_color) =
            if index == selected_index { (GOLD, GOLD) } else { (DIM, BORDER) };
        for (text, top) in [(mode.title(), y + 3.0), (mode.mode_title(), y + 22.0)] {
            theme.draw_text(
                frame,
                text,
                centered([x + width / 2.0, top], color).size(SMALL_TEXT_SIZE),
            );
        }
        frame.fill([x, y + height, width, ART_SCALE], underline_color);
    }
}

fn draw_online_table(frame: &mut Frame<'_>, cx: &DrawCx<'_>, client: &ScoreClient, game: &str) {
    let theme = &cx.state.theme;
    frame.fill([CENTER_X - 1.0, 162.0, ART_SCALE, 358.0], BORDER);
    match client.table(game) {
        Some(table) => draw_table(frame, cx, &ONLINE_LAYOUT, table, 0, client.last_rank(game)),
        None => theme.draw_text(frame, "No answer yet", ONLINE_LAYOUT.message_style(310.0, DIM)),
    }
    let status = client.format_status(game);
    let scale = (2.0 * LOCAL_LAYOUT.width / theme.measure_width(&status, SMALL_TEXT_SIZE)).min(1.0);
    theme.draw_text(
        frame,
        status,
        centered([CENTER_X, 529.0], LABEL).size(SMALL_TEXT_SIZE * scale),
    );
}
