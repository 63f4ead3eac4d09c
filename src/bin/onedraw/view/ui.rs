//! The viewer's background, labels, status bar and message banner.

use onedraw::engine::PixelFont;
use onedraw::formats::Warning;
use onedraw::math::Vec2;
use onedraw::{Color, Font, Frame, Rect, TextStyle};

use super::camera::PanZoomCamera;
use crate::document::Content;

const DARK_BACKGROUND: [Color; 3] =
    [Color::hex(0x1b1c22), Color::hex(0x30323a), Color::hex(0x3a3c46)];
const LIGHT_BACKGROUND: [Color; 3] =
    [Color::hex(0x84868e), Color::hex(0xd8d8dc), Color::hex(0xf0f0f2)];
const STATUS_BAR_COLOR: Color = Color::hex(0x101116);
const ERROR_COLOR: Color = Color::hex(0xa01828);
const WARNING_COLOR: Color = Color::hex(0x80580c);
const HINT_COLOR: Color = Color::hex(0x9094a4);

const KEY_HINTS: &str = "Drag pans  Wheel zooms  0 fits  Space pauses  Tab atlas  B theme";

#[derive(Default)]
pub struct Ui {
    pub is_light: bool,
    font: PixelFont,
}

impl Ui {
    /// The size of the window above the status bar.
    pub fn get_viewport_size(&self, window_size: [u32; 2]) -> Vec2<f64> {
        let bar_height = get_text_style(window_size).measure(&self.font, "\n")[1]
            + 2.0 * get_padding(window_size);
        let [width, height] = window_size.map(f64::from);
        Vec2::new(width, (height - f64::from(bar_height)).max(1.0))
    }

    /// Draws a checkerboard behind the content, to show its bounds and transparency.
    pub fn draw_background(
        &self,
        frame: &mut Frame<'_>,
        camera: PanZoomCamera,
        content_size: [u32; 2],
    ) {
        let [margin_color, even, odd] =
            if self.is_light { LIGHT_BACKGROUND } else { DARK_BACKGROUND };
        let [width, height] = frame.view().logical_size();
        frame.fill([0.0, 0.0, width, height], margin_color);
        let [[left, top], [right, bottom]] = [[0, 0], content_size].map(|corner| {
            let [x, y] = camera.content_to_window().apply(corner.map(f64::from));
            [(x as f32).clamp(0.0, width), (y as f32).clamp(0.0, height)]
        });
        let rect = Rect::new(left, top, right - left, bottom - top);
        frame.fill(rect, even);
        let side = get_text_style(frame.view().window_size()).measure(&self.font, "")[1];
        let [columns, rows] = rect.size().map(|length| (length / side).ceil() as u32);
        for row in 0..rows {
            for column in (row % 2..columns).step_by(2) {
                let [x, y] = [left + column as f32 * side, top + row as f32 * side];
                frame.fill([x, y, side.min(right - x), side.min(bottom - y)], odd);
            }
        }
    }

    /// Draws each item's name below it, if the gap between items is tall enough.
    pub fn draw_labels(&self, frame: &mut Frame<'_>, camera: PanZoomCamera, content: &Content) {
        let Content::Sheet(preview) = content else { return };
        let size = get_text_size(frame.view().window_size()) / 2.0;
        let color = if self.is_light { Color::BLACK } else { Color::WHITE };
        let [advance, height] = TextStyle::default().size(size).measure(&self.font, "m");
        let zoom = camera.zoom() as f32;
        if preview.gap() as f32 * zoom < height {
            return;
        }
        for item in preview.items() {
            let rect = item.rect();
            let below =
                camera.content_to_window().apply([rect.x, rect.y + rect.height].map(f64::from));
            let capacity = ((rect.width + preview.gap() as f32) * zoom / advance) as usize;
            let end = item.name.char_indices().nth(capacity.saturating_sub(1));
            let name = end.map_or(&*item.name, |(end, _)| &item.name[..end]);
            let style = TextStyle::at(below.map(|along| along as f32)).size(size).color(color);
            frame.text(&self.font, name, style);
        }
    }

    pub fn draw_status_bar(&self, frame: &mut Frame<'_>, status: &str) {
        let window_size = frame.view().window_size();
        let [width, top] = self.get_viewport_size(window_size).cast::<f32>().to_array();
        frame.fill([0.0, top, width, window_size[1] as f32 - top], STATUS_BAR_COLOR);
        let (size, padding) = (get_text_size(window_size), get_padding(window_size));
        let line_height = self.font.metrics().line_height * size / PixelFont::SIZE;
        for (text, below, color) in
            [(status, 0.0, Color::WHITE), (KEY_HINTS, line_height, HINT_COLOR)]
        {
            let style = TextStyle::at([padding, top + padding + below]).size(size).color(color);
            frame.text(&self.font, text, style);
        }
    }

    pub fn draw_error(&self, frame: &mut Frame<'_>, message: &str) {
        self.draw_banner(frame, message, ERROR_COLOR);
    }

    /// Draws the first of `warnings`, and the number of others.
    pub fn draw_warnings(&self, frame: &mut Frame<'_>, warnings: &[Warning]) {
        let message = match warnings {
            [] => return,
            [warning] => format!("{warning} (Enter hides)"),
            [warning, others @ ..] => {
                format!("{warning} ({} more on stderr; Enter hides)", others.len())
            }
        };
        self.draw_banner(frame, &message, WARNING_COLOR);
    }

    fn draw_banner(&self, frame: &mut Frame<'_>, message: &str, color: Color) {
        let window_size = frame.view().window_size();
        let (width, padding) = (window_size[0] as f32, get_padding(window_size));
        let style = get_text_style(window_size).wrap(width - 2.0 * padding);
        frame.fill([0.0, 0.0, width, style.measure(&self.font, message)[1] + 2.0 * padding], color);
        frame.text(&self.font, message, style);
    }
}

/// Scales in integer steps with the window height, for high-DPI screens.
fn get_text_size([_, height]: [u32; 2]) -> f32 {
    2.0 * PixelFont::SIZE * (height / 700).max(1) as f32
}

fn get_padding(window_size: [u32; 2]) -> f32 {
    get_text_size(window_size) / 4.0
}

fn get_text_style(window_size: [u32; 2]) -> TextStyle {
    TextStyle::at([get_padding(window_size); 2]).size(get_text_size(window_size))
}
