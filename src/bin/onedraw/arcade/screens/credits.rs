//! The credits screen.

use onedraw::engine::{Result, Scene};
use onedraw::{Color, Frame, View};

use crate::arcade::ui::{
    self, CENTER_X, CYAN, FADE_DURATION, Hint, LABEL, Menu, MenuInput, PINK, SMALL_TEXT_SIZE,
    centered, draw_page,
};
use crate::arcade::{Arcade, Cx, DrawCx};

const SECTIONS: [(&str, &str); 4] = [
    ("CODE, ART AND MUSIC", "The onedraw project"),
    ("WINDOW, PADS AND SOUND", "winit, glutin, gilrs, rodio"),
    ("BUILT ON", "Rust, OpenGL, glow, image, serde"),
    ("FREE TO SHARE AND CHANGE", "MIT or Apache 2.0"),
];

pub struct Credits;

impl Scene<Arcade> for Credits {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if Menu::poll_back(cx) || MenuInput::Confirm.is_triggered(cx.input) {
            cx.fade(FADE_DURATION).pop();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        draw_page(frame, cx, ("CREDITS", &[(Hint::Back, "back")]), |frame, theme| {
            theme.draw_panel(frame, [90.0, 92.0, 620.0, 464.0]);
            theme.draw_title(frame, 170.0, cx.now);
            for (row, (heading, names)) in SECTIONS.into_iter().enumerate() {
                let top = 240.0 + 62.0 * row as f32;
                theme.draw_text(
                    frame,
                    heading,
                    centered([CENTER_X, top], CYAN).size(SMALL_TEXT_SIZE),
                );
                theme.draw_text(frame, names, centered([CENTER_X, top + 22.0], Color::WHITE));
            }
            theme.draw_text(frame, "Thank you for playing!", centered([CENTER_X, 492.0], PINK));
            let version = concat!("version ", env!("CARGO_PKG_VERSION"));
            theme.draw_text(
                frame,
                version,
                centered([CENTER_X, 522.0], LABEL).size(SMALL_TEXT_SIZE),
            );
        });
    }
}
