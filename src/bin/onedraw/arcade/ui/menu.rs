//! A set of selectable rectangles, navigated with the keyboard, a pad or the mouse.

use onedraw::engine::MouseButton;
use onedraw::math::Vec2;
use onedraw::{Color, Frame, Rect};

use super::{CENTER_X, GOLD, LABEL, MenuInput, SIZE, TEXT_SIZE, centered, get_pointer_position};
use crate::arcade::{Cx, DrawCx};

const ROW_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Menu {
    item_rects: Vec<Rect>,
    pub selected_index: usize,
    has_text_input: bool,
}

impl Menu {
    /// `item_rects` must not be empty.
    pub fn new(item_rects: impl IntoIterator<Item = Rect>) -> Self {
        Self { item_rects: item_rects.into_iter().collect(), ..Self::default() }
    }

    /// The rectangles of a horizontally centered list.
    pub fn layout_rows(top: f32, width: f32, count: usize) -> impl Iterator<Item = Rect> {
        let top = move |row| top + ROW_HEIGHT * row as f32;
        (0..count).map(move |row| Rect::new(CENTER_X - width / 2.0, top(row), width, ROW_HEIGHT))
    }

    /// Ignores the keys that edit text.
    pub fn with_text_input(self) -> Self {
        Self { has_text_input: true, ..self }
    }

    /// Moves the selection, and returns its index if it was confirmed.
    pub fn update(&mut self, cx: &mut Cx<'_>) -> Option<usize> {
        let previous_index = self.selected_index;
        let is_triggered = if self.has_text_input {
            MenuInput::is_triggered_while_typing
        } else {
            MenuInput::is_triggered
        };
        for (input, direction) in [
            (MenuInput::Left, [-1.0, 0.0]),
            (MenuInput::Right, [1.0, 0.0]),
            (MenuInput::Up, [0.0, -1.0]),
            (MenuInput::Down, [0.0, 1.0]),
        ] {
            if is_triggered(input, cx.input) {
                self.selected_index = self.find_neighbor(direction.into());
            }
        }
        let (hovered_index, has_moved) =
            (self.find_hovered_index(cx), cx.state.pointer.has_moved());
        let is_clicked = hovered_index.is_some() && cx.input.pressed(MouseButton::Left);
        self.selected_index =
            hovered_index.filter(|_| has_moved || is_clicked).unwrap_or(self.selected_index);

        if is_clicked || is_triggered(MenuInput::Confirm, cx.input) {
            cx.audio.play(&cx.state.sounds.confirm);
            return Some(self.selected_index);
        } else if self.selected_index != previous_index {
            cx.audio.play(&cx.state.sounds.navigate);
        }
        None
    }

    /// The index of the item under the pointer.
    pub fn find_hovered_index(&self, cx: &Cx<'_>) -> Option<usize> {
        let position = get_pointer_position(cx, SIZE)?;
        self.item_rects.iter().position(|rect| rect.contains(position))
    }

    /// Returns whether Back was pressed, and plays its sound if so.
    pub fn poll_back(cx: &mut Cx<'_>) -> bool {
        let is_back =
            MenuInput::Back.is_triggered(cx.input) || cx.input.pressed(MouseButton::Right);
        if is_back {
            cx.audio.play(&cx.state.sounds.cancel);
        }
        is_back
    }

    pub fn item_rect(&self, index: usize) -> Rect {
        self.item_rects[index]
    }

    /// The bounds of a panel that encloses a list.
    pub fn panel_rect(&self) -> Rect {
        let (first, last) = (self.item_rects[0], self.item_rects[self.item_rects.len() - 1]);
        let height = last.y + last.height - first.y;
        Rect::new(first.x - 20.0, first.y - 24.0, first.width + 40.0, height + 48.0)
    }

    /// The bounds of a dialog that starts at `top` and ends with the list.
    pub fn get_dialog_rect(&self, top: f32) -> [f32; 4] {
        let Rect { x, y, width, height } = self.panel_rect();
        [x, top, width, y + height - top]
    }

    /// Highlights the row if it is selected. Returns the y coordinate and color for its text.
    pub fn draw_row(&self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, index: usize) -> (f32, Color) {
        let row = self.item_rects[index];
        if index == self.selected_index {
            cx.state.theme.draw_highlight(frame, row, cx.now);
        }
        (
            row.y + (row.height - TEXT_SIZE) / 2.0 + 2.0,
            if index == self.selected_index { GOLD } else { LABEL },
        )
    }

    /// Draws a row with one centered label.
    pub fn draw_label(&self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, index: usize, label: &str) {
        let (top, color) = self.draw_row(frame, cx, index);
        cx.state.theme.draw_text(frame, label, centered([CENTER_X, top], color));
    }

    /// The index of the nearest item in `direction`, a unit vector along an axis. It wraps around
    /// at the edge. Horizontal movement stays within the row.
    fn find_neighbor(&self, direction: Vec2<f32>) -> usize {
        let center = |rect: &Rect| Vec2::new(rect.x + rect.width / 2.0, rect.y + rect.height / 2.0);
        let origin = center(&self.item_rects[self.selected_index]);
        let distances = self.item_rects.iter().enumerate().filter_map(|(index, rect)| {
            let offset = center(rect) - origin;
            let along = offset.dot(direction) as i16;
            let across = offset.dot(direction.perp()).abs() as u16;
            // The cast to u16 sorts negative distances last, and the farthest of those first.
            (along != 0 && (direction.x == 0.0 || across == 0)).then_some((
                along as u16,
                across,
                index,
            ))
        });
        distances.min().map_or(self.selected_index, |(_, _, index)| index)
    }
}
