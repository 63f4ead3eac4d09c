//! The options screen.

use onedraw::engine::{MouseButton, Result, Scene};
use onedraw::{Frame, View};

use super::controls::Controls;
use super::server_entry::ServerEntry;
use super::volume_bar::VolumeBar;
use crate::arcade::ui::{
    self, CYAN, DIM, FADE_DURATION, Hint, Menu, MenuInput, draw_page, left_aligned, right_aligned,
};
use crate::arcade::{Arcade, Cx, DrawCx};
use crate::storage::{Settings, Volume};

#[derive(Clone, Copy)]
enum Channel {
    Music,
    Effects,
}

#[derive(Clone, Copy)]
enum Row {
    Volume(Channel),
    Fullscreen,
    ReduceFlashing,
    Controls,
    Server,
    Back,
}

const ROWS: &[(Row, &str)] = &[
    (Row::Volume(Channel::Music), "Music"),
    (Row::Volume(Channel::Effects), "Effects"),
    (Row::Fullscreen, "Fullscreen"),
    (Row::ReduceFlashing, "Reduce flashing and shake"),
    (Row::Controls, "Controls"),
    (Row::Server, "Score server"),
    (Row::Back, "Back"),
];

pub struct Options {
    menu: Menu,
    /// Whether the selected row's volume bar has captured the pointer.
    is_dragging: bool,
    /// The fraction of a notch that a touchpad has scrolled without changing a volume yet.
    wheel_remainder: f32,
}

impl Default for Options {
    fn default() -> Self {
        let menu = Menu::new(Menu::layout_rows(176.0, 560.0, ROWS.len()));
        Self { menu, is_dragging: false, wheel_remainder: 0.0 }
    }
}

impl Options {
    /// Applies a click or a drag on a volume bar. Returns whether one is in progress.
    fn drag_volume(&mut self, cx: &mut Cx<'_>) -> bool {
        let position = ui::get_pointer_position(cx, ui::SIZE);
        self.is_dragging &= cx.input.held(MouseButton::Left);
        if cx.input.pressed(MouseButton::Left)
            && let Some((index, position)) = self.menu.find_hovered_index(cx).zip(position)
            && matches!(ROWS[index].0, Row::Volume(_))
            && VolumeBar::new(self.menu.item_rect(index)).contains(position)
        {
            (self.menu.selected_index, self.is_dragging) = (index, true);
        }
        if self.is_dragging
            && let (Row::Volume(channel), Some([x, _])) =
                (ROWS[self.menu.selected_index].0, position)
        {
            let bar = VolumeBar::new(self.menu.item_rect(self.menu.selected_index));
            channel.set_volume(cx, bar.get_volume_at(x));
        }
        self.is_dragging
    }

    /// Applies the wheel to the volume under the pointer, or else to the selected one.
    fn scroll_volume(&mut self, cx: &mut Cx<'_>) {
        let notches = self.wheel_remainder + cx.input.wheel()[1];
        self.wheel_remainder = notches.fract();
        let index = self.menu.find_hovered_index(cx).unwrap_or(self.menu.selected_index);
        if let Row::Volume(channel) = ROWS[index].0
            && notches.abs() >= 1.0
        {
            self.menu.selected_index = index;
            channel.add_steps(cx, notches as i8);
        }
    }
}

impl Scene<Arcade> for Options {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if self.drag_volume(cx) {
            return Ok(());
        }
        self.scroll_volume(cx);
        let (is_confirmed, direction) =
            (self.menu.update(cx).is_some(), MenuInput::horizontal_axis(cx.input));
        // A held direction auto-repeats, so it sets a switch instead of toggling it.
        let get_new_state = |is_on: bool| if direction == 0 { !is_on } else { direction > 0 };
        match ROWS[self.menu.selected_index].0 {
            _ if Menu::poll_back(cx) => cx.fade(FADE_DURATION).pop(),
            _ if !is_confirmed && direction == 0 => {}
            Row::Volume(channel) => channel.add_steps(cx, direction),
            Row::Fullscreen => cx.set_fullscreen(get_new_state(cx.input.is_fullscreen())),
            Row::ReduceFlashing => {
                let is_on = get_new_state(cx.state.settings.reduce_flashing);
                if is_on != cx.state.settings.reduce_flashing {
                    cx.state.settings.update(move |settings| settings.reduce_flashing = is_on);
                }
            }
            _ if !is_confirmed => {}
            Row::Controls => cx.fade(FADE_DURATION).push(Controls::default()),
            Row::Server => {
                let entry = ServerEntry::new(cx.state);
                cx.fade(FADE_DURATION).push(entry);
            }
            Row::Back => cx.fade(FADE_DURATION).pop(),
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let arcade = cx.state;
        let hint = match ROWS[self.menu.selected_index].0 {
            Row::Volume(_) => (Hint::Horizontal, "change"),
            _ => (Hint::Confirm, "choose"),
        };
        draw_page(frame, cx, ("OPTIONS", &[hint, (Hint::Back, "back")]), |frame, theme| {
            theme.draw_panel(frame, self.menu.panel_rect());
            for (index, &(row, label)) in ROWS.iter().enumerate() {
                let (rect, (top, color)) =
                    (self.menu.item_rect(index), self.menu.draw_row(frame, cx, index));
                theme.draw_text(frame, label, left_aligned([rect.x + 40.0, top], color));
                let describe_switch = |is_on| if is_on { ("On", CYAN) } else { ("Off", DIM) };
                let (value, color) = match row {
                    Row::Volume(channel) => {
                        VolumeBar::new(rect).draw(
                            frame,
                            theme,
                            channel.get_volume(&arcade.settings),
                        );
                        continue;
                    }
                    Row::Fullscreen => describe_switch(arcade.is_fullscreen),
                    Row::ReduceFlashing => describe_switch(arcade.settings.reduce_flashing),
                    Row::Server => describe_switch(arcade.score_client.is_some()),
                    Row::Controls => (">", color),
                    Row::Back => continue,
                };
                theme.draw_text(
                    frame,
                    value,
                    right_aligned([rect.x + rect.width - 16.0, top], color),
                );
            }
        });
    }
}

impl Channel {
    fn get_volume(self, settings: &Settings) -> Volume {
        match self {
            Self::Music => settings.music,
            Self::Effects => settings.effects,
        }
    }

    fn set_volume(self, cx: &mut Cx<'_>, volume: Volume) {
        if volume == self.get_volume(&cx.state.settings) {
            return;
        }
        cx.state.settings.update(move |settings| match self {
            Self::Music => settings.music = volume,
            Self::Effects => settings.effects = volume,
        });
        cx.state.apply_volumes(cx.audio);
        cx.audio.play(&cx.state.sounds.navigate);
    }

    fn add_steps(self, cx: &mut Cx<'_>, steps: i8) {
        self.set_volume(cx, self.get_volume(&cx.state.settings).add_steps(steps));
    }
}
