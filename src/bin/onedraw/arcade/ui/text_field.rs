//! A single-line text field, with an on-screen keyboard for pads.

use onedraw::engine::{Key, PadButton};
use onedraw::rules::Buttons;
use onedraw::{Color, Frame, Rect, TextStyle};

use super::text_buffer::TextBuffer;
use super::{
    ART_SCALE, BACKDROP, BORDER, CENTER_X, CYAN, GOLD, Hint, LABEL, Menu, PINK, SMALL_TEXT_SIZE,
    TEXT_SIZE, centered, left_aligned,
};
use crate::arcade::players::Device;
use crate::arcade::{Arcade, Cx, DrawCx};

const COLUMNS: usize = 10;
const KEY_SIZE: [f32; 2] = [48.0, 38.0];
const WIDTH: f32 = COLUMNS as f32 * KEY_SIZE[0];
const LEFT: f32 = CENTER_X - WIDTH / 2.0;
const LINE_HEIGHT: f32 = 60.0;
/// The keys of the last row.
const ACTION_KEYS: [&str; 3] = ["SPACE", "DELETE", "DONE"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditOutcome {
    Confirmed,
    Cancelled,
}

pub struct TextField {
    buffer: TextBuffer,
    /// The text that an input method has not committed yet.
    composition: String,
    /// Set while a game key has been held since the field opened, so that its repeats are not
    /// typed.
    ignores_key_repeat: bool,
    keys: Vec<char>,
    menu: Menu,
    top: f32,
}

impl TextField {
    /// Lays out `keys` in rows of ten. With four rows the field is 262 pixels high. Typed letters
    /// are converted to uppercase unless `keys` has lowercase letters.
    pub fn new(initial_text: &str, max_length: usize, keys: &str, top: f32) -> Self {
        let keys: Vec<_> = keys.chars().collect();
        let y = |row: usize| top + LINE_HEIGHT + 12.0 + KEY_SIZE[1] * row as f32;
        let character_key = |index: usize| {
            let x = LEFT + KEY_SIZE[0] * (index % COLUMNS) as f32;
            Rect::new(x, y(index / COLUMNS), KEY_SIZE[0], KEY_SIZE[1])
        };
        let action_key = |index: usize| {
            let width = WIDTH / ACTION_KEYS.len() as f32;
            Rect::new(
                LEFT + width * index as f32,
                y(keys.len().div_ceil(COLUMNS)),
                width,
                KEY_SIZE[1],
            )
        };
        let key_rects =
            (0..keys.len()).map(character_key).chain((0..ACTION_KEYS.len()).map(action_key));
        let menu = Menu::new(key_rects).with_text_input();
        let buffer = TextBuffer::new(initial_text, max_length, !keys.contains(&'a'));
        let mut field =
            Self { buffer, composition: String::new(), ignores_key_repeat: true, keys, menu, top };
        field.select_done_key();
        field
    }

    pub fn hints(arcade: &Arcade) -> &'static [(Hint, &'static str)] {
        match arcade.uses_pad {
            true => &[(Hint::Confirm, "choose"), (Hint::Back, "delete"), (Hint::Start, "done")],
            false => &[(Hint::Label, "type, then"), (Hint::Confirm, "done"), (Hint::Back, "skip")],
        }
    }

    /// The rectangle of the line of text.
    pub fn get_line_rect(&self) -> Rect {
        Rect::new(LEFT, self.top, WIDTH, LINE_HEIGHT)
    }

    pub fn text(&self) -> &str {
        self.buffer.text().trim_end()
    }

    /// Whether input was dropped for exceeding the maximum length.
    pub fn is_truncated(&self) -> bool {
        self.buffer.is_truncated()
    }

    pub fn update(&mut self, cx: &mut Cx<'_>) -> Option<EditOutcome> {
        let input = cx.input;
        input.composition().clone_into(&mut self.composition);
        let length = self.buffer.text().len();
        let is_game_key_held = [Device::MainKeys, Device::SecondKeys]
            .into_iter()
            .any(|device| device.read_buttons(&cx.state.settings.controls, input) != Buttons::NONE);
        self.ignores_key_repeat &= input.any_pressed().is_none() && is_game_key_held;
        if !self.ignores_key_repeat && input.text().next().is_some() {
            self.buffer.insert(input.text());
            self.select_done_key();
        }
        if input.repeated(Key::Backspace) || input.repeated(PadButton::East) {
            self.buffer.delete_last();
        }
        if self.buffer.text().len() != length {
            cx.audio.play(&cx.state.sounds.navigate);
        }
        if input.pressed(Key::Escape) || input.pressed(PadButton::Select) {
            cx.audio.play(&cx.state.sounds.cancel);
            return Some(EditOutcome::Cancelled);
        } else if input.pressed(PadButton::Start) {
            self.select_done_key();
        }
        let index = self.menu.update(cx)?;
        match index.checked_sub(self.keys.len()) {
            None => self.buffer.insert([self.keys[index]]),
            Some(0) => self.buffer.insert([' ']),
            Some(1) => self.buffer.delete_last(),
            Some(_) => return Some(EditOutcome::Confirmed),
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let theme = &cx.state.theme;
        let line = self.get_line_rect();
        frame.fill(line, BACKDROP);
        frame.outline(line, ART_SCALE, BORDER);

        let max_text_width = WIDTH - 40.0;
        let size = if theme.measure_width("M", 2.0 * TEXT_SIZE) * self.buffer.max_length() as f32
            <= max_text_width
        {
            2.0
        } else {
            1.0
        };
        let (text, size) = (self.buffer.text(), size * TEXT_SIZE);
        let measure_width = |text| theme.measure_str(text, TextStyle::default().size(size))[0];
        // The first character replaces the initial text, and a composition shows that in advance.
        let text = if self.buffer.is_initial() && !self.composition.is_empty() { "" } else { text };
        let composition_width = measure_width(&self.composition);
        let width = measure_width(text) + composition_width;
        // Text that overflows is scrolled to its end.
        let end = CENTER_X + width.min(max_text_width) / 2.0;
        let top = self.top + (LINE_HEIGHT - size) / 2.0 + size / 10.0;
        let color = if self.buffer.is_initial() { CYAN } else { Color::WHITE };
        frame.with_clip(
            [CENTER_X - max_text_width / 2.0, line.y, max_text_width, line.height],
            |frame| {
                theme.draw_str(frame, text, left_aligned([end - width, top], color).size(size));
                if !self.composition.is_empty() {
                    let left = end - composition_width;
                    theme.draw_str(
                        frame,
                        &self.composition,
                        left_aligned([left, top], GOLD).size(size),
                    );
                    frame.fill([left, top + 0.9 * size, composition_width, ART_SCALE], GOLD);
                }
            },
        );
        if cx.now.subsec_millis() < 550 {
            frame.fill([end + ART_SCALE, top - ART_SCALE, 2.0 * ART_SCALE, 0.9 * size], GOLD);
        }

        if self.is_truncated() {
            let warning = format_args!("at most {} characters", self.buffer.max_length());
            theme.draw_text(
                frame,
                warning,
                centered([CENTER_X, self.top - 17.0], PINK).size(SMALL_TEXT_SIZE),
            );
        }

        frame.fill(self.menu.item_rect(self.menu.selected_index), Color::hex(0x5a4bd1).faded(0.6));
        let mut draw_label = |index: usize, text: &dyn std::fmt::Display| {
            let rect = self.menu.item_rect(index);
            let color = if index == self.menu.selected_index { GOLD } else { LABEL };
            theme.draw_text(
                frame,
                text,
                centered([rect.x + rect.width / 2.0, rect.y + 11.0], color),
            );
        };
        self.keys.iter().enumerate().for_each(|(index, key)| draw_label(index, key));
        (self.keys.len()..)
            .zip(ACTION_KEYS)
            .for_each(|(index, action_key)| draw_label(index, &action_key));
    }

    fn select_done_key(&mut self) {
        self.menu.selected_index = self.keys.len() + ACTION_KEYS.len() - 1;
    }
}
