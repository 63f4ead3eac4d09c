//! The screen that asks for the score server's URL.

use onedraw::engine::{Result, Scene};
use onedraw::{Frame, View};

use crate::arcade::ui::{
    self, CENTER_X, EditOutcome, FADE_DURATION, LABEL, PINK, SMALL_TEXT_SIZE, TextField, centered,
    draw_page,
};
use crate::arcade::{Arcade, Cx, DrawCx};
use crate::storage::ServerUrl;

const KEYS: &str = "abcdefghijklmnopqrstuvwxyz.-:/0123456789";
const MAX_LENGTH: usize = 2000;

pub struct ServerEntry {
    field: TextField,
    /// The rejected text and its error message.
    validation_error: Option<(String, String)>,
}

impl ServerEntry {
    pub fn new(arcade: &Arcade) -> Self {
        let url = arcade.score_client.as_ref().map(|online| online.server_url.to_string());
        let field = TextField::new(&url.unwrap_or_default(), MAX_LENGTH, KEYS, 196.0);
        Self { field, validation_error: None }
    }
}

impl Scene<Arcade> for ServerEntry {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        self.validation_error.take_if(|(rejected_text, _)| rejected_text != self.field.text());
        match self
            .field
            .update(cx)
            .map(|outcome| (outcome, ServerUrl::parse_optional(self.field.text())))
        {
            None => {}
            Some((EditOutcome::Cancelled, _)) => cx.fade(FADE_DURATION).pop(),
            // A truncated URL may be valid, but it is not the one that was pasted.
            Some((EditOutcome::Confirmed, _)) if self.field.is_truncated() => {}
            Some((EditOutcome::Confirmed, Err(cause))) => {
                self.validation_error = Some((self.field.text().to_owned(), cause.to_string()));
            }
            Some((EditOutcome::Confirmed, Ok(url))) => {
                cx.state.set_server(url.clone());
                cx.state.settings.update(move |settings| settings.server.clone_from(&url));
                cx.fade(FADE_DURATION).pop();
            }
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        draw_page(frame, cx, ("SCORE SERVER", TextField::hints(cx.state)), |frame, theme| {
            theme.draw_panel(frame, [50.0, 104.0, 700.0, 416.0]);
            let style = |top, color| centered([CENTER_X, top], color).size(SMALL_TEXT_SIZE);
            theme.draw_text(
                frame,
                "Each run that you finish goes here, with your name.",
                style(134.0, LABEL),
            );
            theme.draw_text(frame, "Leave it empty to send nothing.", style(160.0, LABEL));
            self.field.draw(frame, cx);
            if let Some((_, cause)) = &self.validation_error {
                theme.draw_text(frame, cause, style(478.0, PINK));
            }
        });
    }
}
