//! Text styles at the default size, one for each alignment.

use onedraw::{Align, Color, TextStyle};

use super::TEXT_SIZE;

pub fn left_aligned(position: [f32; 2], color: Color) -> TextStyle {
    TextStyle::at(position).size(TEXT_SIZE).color(color)
}

pub fn centered(position: [f32; 2], color: Color) -> TextStyle {
    left_aligned(position, color).align(Align::Center)
}

pub fn right_aligned(position: [f32; 2], color: Color) -> TextStyle {
    left_aligned(position, color).align(Align::Right)
}
