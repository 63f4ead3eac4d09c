//! Draws the rising lava.

use onedraw::rules::Vector;
use onedraw::rules::platformer::{HEIGHT, TILE_PIXELS};
use onedraw::{Color, Frame, Gradient, Place};

use super::art::Art;
use super::render_context::RenderContext;

const CELL_SIZE: f32 = TILE_PIXELS as f32;
/// The distance from the top of a surface cell to the lava in it.
const SURFACE_OFFSET: f32 = 12.0;
const GLOW: Color = Color::hex(0xff7030);
const GLOW_HEIGHT: f32 = 110.0;

/// `frame` must have local pixels. `surface_y` is in the rules' units.
pub fn draw(frame: &mut Frame<'_>, art: &Art, surface_y: i32, render_cx: &RenderContext) {
    let [_, surface] = render_cx.to_local(Vector { x: 0, y: surface_y });
    let ([center_x, center_y], width) = (render_cx.view_center, render_cx.visible.width);
    let (left, bottom) = (center_x - width / 2.0, center_y + HEIGHT as f32 / 2.0);
    // Below the view, the glow remains at its bottom edge as a warning.
    let glow_bottom = (surface + SURFACE_OFFSET).min(bottom + GLOW_HEIGHT / 2.0);
    let glow = Gradient::Vertical(GLOW.faded(0.0), GLOW.faded(0.55));
    frame.gradient([left, glow_bottom - GLOW_HEIGHT, width, GLOW_HEIGHT], glow);

    let top = surface - SURFACE_OFFSET;
    let first_row = ((bottom - HEIGHT as f32 - top) / CELL_SIZE).floor().max(0.0) as i32;
    let [first_column, last_column] = [left, left + width].map(|x| (x / CELL_SIZE).floor() as i32);
    for row in first_row..((bottom - top) / CELL_SIZE).ceil() as i32 {
        let sprite = art.flood.cell(render_cx.frame_index(12), usize::from(row > 0));
        for column in first_column..=last_column {
            sprite
                .draw(frame, Place::at([column as f32 * CELL_SIZE, top + row as f32 * CELL_SIZE]));
        }
    }
}
