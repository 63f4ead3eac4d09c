//! The intro: three logos that fade in and out in sequence.

use onedraw::engine::{Result, Scene};
use onedraw::{Color, Frame, Grid, Place, Sprite};

use super::main_menu::MainMenu;
use crate::arcade::ui::{CENTER_X, CYAN, FADE_DURATION, GOLD, LABEL, PINK, centered};
use crate::arcade::{Arcade, Cx, DrawCx};

const CAPTIONS: [(&str, Color, &str); 3] = [
    ("ONEDRAW", GOLD, "presents"),
    ("ONE ATLAS", CYAN, "and one draw call a frame"),
    ("THE ARCADE", PINK, "for keyboard or pad"),
];
const FADE_TICKS: u64 = 30;
const HOLD_TICKS: u64 = 66;
const LOGO_TICKS: u64 = 2 * FADE_TICKS + HOLD_TICKS;

#[derive(Default)]
pub struct Intro {
    logos: Vec<Sprite>,
}

impl Scene<Arcade> for Intro {
    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.logos =
            cx.assets.sprites("arcade/logos.png", Grid::cells(CAPTIONS.len() as u32, 1))?.to_vec();
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if cx.input.any_pressed().is_some() || cx.ticks == LOGO_TICKS * CAPTIONS.len() as u64 {
            cx.fade(FADE_DURATION).replace(MainMenu::default());
        } else if cx.ticks % LOGO_TICKS == FADE_TICKS / 2 {
            cx.audio.play(&cx.assets.sound("arcade/logo.ogg")?);
        }
        Ok(())
    }

    fn leave(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        cx.state.flush();
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let (theme, index) = (&cx.state.theme, (cx.moment.ticks / LOGO_TICKS) as usize);
        let elapsed_ticks = (cx.moment.ticks % LOGO_TICKS) as f32 + cx.moment.fraction;
        let opacity =
            (elapsed_ticks.min(LOGO_TICKS as f32 - elapsed_ticks) / FADE_TICKS as f32).min(1.0);
        if let Some((&logo, (name, color, label))) = self.logos.iter().zip(CAPTIONS).nth(index) {
            let params = Place::centered([CENTER_X, 240.0]).size([360.0, 300.0]);
            frame.sprite(logo, params.tint(Color::WHITE.faded(opacity)));
            theme.draw_headline(frame, name, 420.0, color.faded(opacity));
            theme.draw_text(frame, label, centered([CENTER_X, 476.0], LABEL.faded(opacity)));
        }
        cx.state.notices.draw(frame, theme);
    }
}
