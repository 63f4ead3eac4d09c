//! The main menu: a card for each game, and links to the other screens.

use onedraw::engine::{Result, Scene};
use onedraw::rules::TICKS_PER_SECOND;
use onedraw::{Color, Frame, Place, Rect, View};

use super::Play;
use super::credits::Credits;
use super::high_scores::HighScores;
use super::mode_select::ModeSelect;
use super::options::Options;
use crate::arcade::ui::{
    self, ART_SCALE, CENTER_X, DIM, FADE_DURATION, GOLD, Hint, LABEL, Menu, centered, draw_page,
};
use crate::arcade::{Arcade, Cx, DrawCx};

/// The idle time after which attract mode starts.
const IDLE_TIMEOUT_TICKS: u32 = 15 * TICKS_PER_SECOND;
const CARD_SIZE: [f32; 2] = [332.0, 262.0];
const CARD_GAP: f32 = 24.0;
type MenuAction = fn(&mut Cx<'_>);
const ROWS: [(&str, MenuAction); 4] = [
    ("High scores", |cx| cx.fade(FADE_DURATION).push(HighScores::default())),
    ("Options", |cx| cx.fade(FADE_DURATION).push(Options::default())),
    ("Credits", |cx| cx.fade(FADE_DURATION).push(Credits)),
    ("Quit", |cx| cx.quit()),
];

#[derive(Default)]
pub struct MainMenu {
    /// The cards, then the rows.
    menu: Menu,
    idle_ticks: u32,
    demo_count: usize,
}

impl MainMenu {
    /// Replaces the whole scene stack with the main menu.
    pub fn return_to_menu(cx: &mut Cx<'_>) {
        cx.fade(FADE_DURATION).replace_all(Self::default());
    }
}

impl Scene<Arcade> for MainMenu {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        let (count, pitch) = (cx.state.iter_games().count(), CARD_SIZE[0] + CARD_GAP);
        let left = CENTER_X - (pitch * count as f32 - CARD_GAP) / 2.0;
        let card =
            |index| Rect::new(left + pitch * index as f32, 138.0, CARD_SIZE[0], CARD_SIZE[1]);
        self.menu =
            Menu::new((0..count).map(card).chain(Menu::layout_rows(414.0, 300.0, ROWS.len())));
        let was_last_played = |modes| cx.state.find_last_played(modes).is_some();
        self.menu.selected_index = cx.state.iter_games().position(was_last_played).unwrap_or(0);
        self.resume(cx)
    }

    fn resume(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.idle_ticks = 0;
        Arcade::play_menu_music(cx)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        let (game_count, previous_index) =
            (cx.state.iter_games().count(), self.menu.selected_index);
        if Menu::poll_back(cx) {
            self.menu.selected_index = game_count + ROWS.len() - 1;
        } else if let Some(index) = self.menu.update(cx) {
            let modes = cx.state.iter_games().nth(index).map(<[_]>::to_vec);
            match modes {
                Some(modes) => ModeSelect::open(cx.fade(FADE_DURATION), modes),
                None => ROWS[index - game_count].1(cx),
            }
            return Ok(());
        }

        let is_idle =
            cx.input.any_pressed().is_none() && previous_index == self.menu.selected_index;
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
        // Without focus, attract mode would only play sound behind another window.
        if self.idle_ticks >= IDLE_TIMEOUT_TICKS && cx.input.has_focus() {
            let modes = cx.state.list_scored_modes();
            let plugin = modes[self.demo_count % modes.len()].clone();
            self.demo_count += 1;
            cx.fade(2 * FADE_DURATION).push(Play::attract_mode(plugin));
        }
        Ok(())
    }

    fn leave(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        cx.state.flush();
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let (arcade, seconds) = (cx.state, cx.now.as_secs_f64());
        draw_page(frame, cx, ("", &[(Hint::Confirm, "choose")]), |frame, theme| {
            theme.draw_title(frame, 72.0, cx.now);
            for (index, modes) in arcade.iter_games().enumerate() {
                let plugin = &modes[arcade.find_last_played(modes).unwrap_or(0)];
                let (card, is_selected) =
                    (self.menu.item_rect(index), index == self.menu.selected_index);
                if is_selected {
                    let glow = GOLD.faded(0.75 + 0.25 * (seconds * 6.0).sin() as f32);
                    theme.draw_glow(frame, card, glow);
                }
                theme.draw_panel(frame, card);
                let tint = if is_selected { Color::WHITE } else { LABEL };
                let params = Place::at([card.x + 16.0, card.y + 14.0])
                    .size([150.0 * ART_SCALE, 104.0 * ART_SCALE]);
                frame.sprite(modes[0].thumbnail(), params.tint(tint));
                let position = [card.x + card.width / 2.0, card.y + card.height - 34.0];
                let style = centered(position, if is_selected { GOLD } else { DIM });
                match arcade.scores.best_score(plugin.name()) {
                    0 => theme.draw_text(frame, "PLAY", style),
                    best => theme.draw_text(frame, format_args!("BEST {best:06}"), style),
                }
            }
            for (index, (label, _)) in (arcade.iter_games().count()..).zip(ROWS) {
                self.menu.draw_label(frame, cx, index, label);
            }
        });
    }
}
