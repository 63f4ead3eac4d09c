//! The two screen layouts: a full page, and a dialog over a game.

use onedraw::Frame;

use super::{BACKDROP, GOLD, Hint, SIZE, Theme, draw_hints, with_field};
use crate::arcade::DrawCx;

/// Draws the starfield, `title`, `body`, `hints` and any notice. The scene must have a
/// [wide view](super::create_wide_view).
pub fn draw_page(
    frame: &mut Frame<'_>,
    cx: &DrawCx<'_>,
    (title, hints): (&str, &[(Hint, &str)]),
    body: impl FnOnce(&mut Frame<'_>, &Theme),
) {
    let theme = &cx.state.theme;
    with_field(frame, SIZE, |frame, _| {
        theme.starfield.draw(frame, cx.now);
        theme.draw_headline(frame, title, 32.0, GOLD);
        body(frame, theme);
        draw_hints(frame, cx.state, hints, 1.0);
        cx.state.notices.draw(frame, theme);
    });
}

/// Dims the game, then draws a panel, `body`, `hints` and any notice.
pub fn draw_dialog(
    frame: &mut Frame<'_>,
    cx: &DrawCx<'_>,
    panel: [f32; 4],
    hints: &[(Hint, &str)],
    body: impl FnOnce(&mut Frame<'_>, &Theme),
) {
    let theme = &cx.state.theme;
    frame.fill_view(BACKDROP.faded(0.75));
    theme.draw_pad_light(frame, cx.state.has_pad);
    theme.draw_panel(frame, panel);
    body(frame, theme);
    draw_hints(frame, cx.state, hints, 1.0);
    cx.state.notices.draw(frame, theme);
}
