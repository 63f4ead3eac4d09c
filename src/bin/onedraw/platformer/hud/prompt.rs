//! The text panel of a sign or a locked door.

use onedraw::rules::platformer::{Event, Kind, Platformer};
use onedraw::rules::{PIXEL, TICKS_PER_SECOND};
use onedraw::{Color, Frame};

use crate::arcade::ui::{GOLD, Theme, centered};
use crate::platformer::render_context::CENTER_X;

/// How long a prompt remains after the player has left its entity.
const TIMEOUT_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
const WRAP_WIDTH: f32 = 540.0;
/// Above this height over the view's center, the panel would cover the player.
const MAX_PLAYER_HEIGHT: i32 = 80 * PIXEL;

pub struct Prompt {
    text: String,
    color: Color,
    age: u32,
    ticks_left: u32,
}

impl Prompt {
    /// Advances by one tick, and opens, extends or closes the prompt in `slot`.
    pub fn update(slot: &mut Option<Self>, game: &Platformer) {
        slot.take_if(|prompt| {
            (prompt.age, prompt.ticks_left) = (prompt.age + 1, prompt.ticks_left - 1);
            prompt.ticks_left == 0 || game.events().contains(&Event::Spawned)
        });
        let level_state = game.level_state();
        let Some(entity) = level_state.find_prompt_entity() else {
            let height = level_state.view().centre.y - level_state.player().body().centre.y;
            slot.take_if(|_| height > MAX_PLAYER_HEIGHT);
            return;
        };
        let (text, color) = match entity.kind() {
            Kind::Door => ("Locked! Find the key.", GOLD),
            _ => (&*level_state.level().spawns()[entity.id() as usize].text, Color::WHITE),
        };
        match slot {
            Some(prompt) if prompt.text == text => prompt.ticks_left = TIMEOUT_TICKS,
            _ if text.is_empty() => {}
            _ => *slot = Some(Self { text: text.into(), color, age: 0, ticks_left: TIMEOUT_TICKS }),
        }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, theme: &Theme) {
        let slide_fraction = self.age.min(self.ticks_left) as f32 / 8.0;
        let top = 60.0 - 14.0 * (1.0 - slide_fraction).max(0.0).powi(2);
        let style = centered([CENTER_X - WRAP_WIDTH / 2.0, top + 16.0], self.color);
        let style = style.wrap(WRAP_WIDTH).line_spacing(1.15);
        let [width, height] = theme.measure_str(&self.text, style);
        theme.draw_panel(frame, [CENTER_X - width / 2.0 - 20.0, top, width + 40.0, height + 28.0]);
        theme.draw_str(frame, &self.text, style);
    }
}
