//! The font, sprites and drawing primitives that all screens share.

use std::fmt::{Display, Write};
use std::time::Duration;

use arrayvec::ArrayString;
use onedraw::engine::{Assets, Result};
use onedraw::rules::Outcome;
use onedraw::{Color, Frame, Grid, NineSlice, Place, Rect, Sprite, TextStyle};

use super::fonts::Fonts;
use super::hints::ButtonIconCache;
use super::starfield::Starfield;
use super::{
    ART_SCALE, BACKDROP, BORDER, CENTER_X, GOLD, LABEL, PINK, TEXT_SIZE, centered, get_visible_rect,
};

pub struct Theme {
    fonts: Fonts,
    pub(super) button_icons: ButtonIconCache,
    pub starfield: Starfield,
    title: Sprite,
    panel: NineSlice,
    cursor: Sprite,
    /// Disconnected (red), then connected (green).
    pad_lights: [Sprite; 2],
    /// One line per drawn text, so that tests can read the screen.
    #[cfg(test)]
    pub drawn_text: std::cell::RefCell<String>,
}

impl Theme {
    pub fn load(assets: &mut Assets) -> Result<Self> {
        let pad_lights = assets.sprites("arcade/led.png", Grid::cells(2, 1))?;
        Ok(Self {
            fonts: Fonts::load(assets)?,
            button_icons: ButtonIconCache::default(),
            starfield: Starfield::load(assets)?,
            title: assets.sprite("arcade/title.png")?,
            panel: NineSlice::new(assets.sprite("arcade/panel.png")?, [8; 4])?
                .border_scale(ART_SCALE),
            cursor: assets.sprite("arcade/cursor.png")?,
            pad_lights: [pad_lights[0], pad_lights[1]],
            #[cfg(test)]
            drawn_text: Default::default(),
        })
    }

    /// Formats `text` on the stack, without allocating. See [`format_on_stack`] for the limit.
    pub fn draw_text(&self, frame: &mut Frame<'_>, text: impl Display, style: TextStyle) {
        self.draw_str(frame, &format_on_stack(text), style);
    }

    /// Draws `text`, which may have any length.
    pub fn draw_str(&self, frame: &mut Frame<'_>, text: &str, style: TextStyle) {
        #[cfg(test)]
        writeln!(self.drawn_text.borrow_mut(), "{text}").unwrap();
        self.fonts.draw(frame, text, style);
    }

    pub fn measure_str(&self, text: &str, style: TextStyle) -> [f32; 2] {
        self.fonts.measure(text, style)
    }

    pub fn measure_width(&self, text: impl Display, size: f32) -> f32 {
        self.measure_str(&format_on_stack(text), TextStyle::default().size(size))[0]
    }

    /// Draws large, horizontally centered text with a drop shadow.
    pub fn draw_headline(&self, frame: &mut Frame<'_>, text: impl Display, top: f32, color: Color) {
        let style = centered([CENTER_X, top], color).size(2.0 * TEXT_SIZE);
        self.draw_text(frame, text, style.shadow([0.0, 2.0 * ART_SCALE], Color::hex(0x3a1566)));
    }

    pub fn draw_panel(&self, frame: &mut Frame<'_>, rect: impl Into<Rect>) {
        frame.nine_slice(&self.panel, rect, Color::WHITE);
    }

    /// Draws a border around `rect`, to go behind a panel.
    pub fn draw_glow(&self, frame: &mut Frame<'_>, rect: Rect, color: Color) {
        let Rect { x, y, width, height } = rect;
        // Overlapping rectangles approximate the panel's chamfered corners.
        for step in 0..6 {
            let [dx, dy] = [step, 5 - step].map(|steps| (steps - 2) as f32 * ART_SCALE);
            frame.fill([x + dx, y + dy, width - 2.0 * dx, height - 2.0 * dy], color);
        }
    }

    /// Draws the title image, oscillating around `y`.
    pub fn draw_title(&self, frame: &mut Frame<'_>, y: f32, now: Duration) {
        let offset = (now.as_secs_f64() * 1.6).sin() as f32 * 3.0;
        frame.sprite(self.title, Place::centered([CENTER_X, y + offset]).size([478.0, 98.0]));
    }

    /// Draws a full-width dark band with a border above and below.
    pub fn draw_band(&self, frame: &mut Frame<'_>, top: f32, bottom: f32, opacity: f32) {
        let Rect { x, width, .. } = get_visible_rect(frame);
        frame.fill([x, top, width, bottom - top], BACKDROP.faded(opacity));
        for y in [top, bottom] {
            frame.fill([x, y, width, ART_SCALE], BORDER.faded(opacity));
        }
    }

    /// Highlights the selected row.
    pub fn draw_highlight(&self, frame: &mut Frame<'_>, row: Rect, now: Duration) {
        frame.fill(row, Color::hex(0x5a4bd1).faded(0.4));
        let offset = (now.as_secs_f64() * 7.0).sin().round() as f32 * ART_SCALE;
        let params = Place::centered([row.x + 18.0 + offset, row.y + row.height / 2.0]);
        frame.sprite(self.cursor, params.scale(ART_SCALE));
    }

    pub fn draw_pad_light(&self, frame: &mut Frame<'_>, has_pad: bool) {
        frame.sprite(self.pad_lights[usize::from(has_pad)], Place::at([6.0; 2]).size([32.0; 2]));
    }
}

/// The heading and color for an outcome.
pub fn describe_outcome(outcome: Outcome) -> (&'static str, Color) {
    match outcome {
        Outcome::Won => ("YOU WIN!", GOLD),
        Outcome::Lost => ("GAME OVER", PINK),
        Outcome::Quit => ("THE END", LABEL),
    }
}

/// Stops at the first fragment that would exceed 256 bytes.
fn format_on_stack(text: impl Display) -> ArrayString<256> {
    let mut line = ArrayString::new();
    // Text beyond the capacity would be off screen.
    let _ = write!(line, "{text}");
    line
}
