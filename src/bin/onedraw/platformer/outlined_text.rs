//! Text with a dark outline, which is legible on any background.

use std::fmt::Display;

use onedraw::{Color, Frame, TextStyle, Transform};

use crate::arcade::ui::{ART_SCALE, Theme};

pub const OUTLINE_COLOR: Color = Color::hex(0x120c26);

pub fn draw_outlined_text(
    frame: &mut Frame<'_>,
    theme: &Theme,
    text: impl Display,
    style: TextStyle,
    color: Color,
) {
    let outline_color = OUTLINE_COLOR.faded((f32::from(color.a) / 255.0).powi(3));
    for [x, y] in [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [0.0, 2.0]] {
        let offset = Transform::at([x * ART_SCALE, y * ART_SCALE]);
        frame.with_transform(offset, |frame| {
            theme.draw_text(frame, &text, style.color(outline_color))
        });
    }
    theme.draw_text(frame, text, style.color(color));
}
