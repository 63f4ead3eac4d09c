//! The screen that displays and rebinds each action's buttons.

use onedraw::engine::{Actions, Button, Key, PadButton, Result, Scene};
use onedraw::rules::TICKS_PER_SECOND;
use onedraw::{Color, Frame, View};

use crate::arcade::ui::{
    self, CENTER_X, CYAN, DIM, FADE_DURATION, Hint, Menu, PINK, SMALL_TEXT_SIZE, centered,
    draw_page, format_button, left_aligned,
};
use crate::arcade::{Arcade, Cx, DrawCx};
use crate::storage::{Action, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Rebind(Action),
    SecondKeys,
    Reset,
    Back,
}

struct Page {
    title: &'static str,
    rows: &'static [(Row, &'static str)],
    has_pad_column: bool,
}

const MAIN_PAGE: Page = Page {
    title: "CONTROLS",
    rows: &[
        (Row::Rebind(Action::Left), "Left"),
        (Row::Rebind(Action::Right), "Right"),
        (Row::Rebind(Action::Up), "Up"),
        (Row::Rebind(Action::Down), "Down"),
        (Row::Rebind(Action::Fire), "Fire/Jump"),
        (Row::Rebind(Action::Run), "Run"),
        (Row::Rebind(Action::Pause), "Pause"),
        (Row::SecondKeys, "Player 2 keys"),
        (Row::Reset, "Reset all"),
        (Row::Back, "Back"),
    ],
    has_pad_column: true,
};
const SECOND_KEYS_PAGE: Page = Page {
    title: "PLAYER 2 KEYS",
    rows: &[
        (Row::Rebind(Action::Left2), "P2 Left"),
        (Row::Rebind(Action::Right2), "P2 Right"),
        (Row::Rebind(Action::Up2), "P2 Up"),
        (Row::Rebind(Action::Down2), "P2 Down"),
        (Row::Rebind(Action::Fire2), "P2 Fire"),
        (Row::Back, "Back"),
    ],
    has_pad_column: false,
};

/// Every pad button can be bound, so a pad cancels by timeout.
const CAPTURE_TIMEOUT_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// The engine's hotkeys.
const RESERVED_KEYS: [Key; 3] = [Key::F3, Key::F11, Key::F12];
/// The left edges of the keyboard and pad columns.
const COLUMN_X: [f32; 2] = [280.0, 490.0];

pub struct Controls {
    page: &'static Page,
    menu: Menu,
    /// The action that waits for its new button, and the ticks until the timeout.
    capture: Option<(Action, u32)>,
    /// The other action that the latest rebinding changed, and a message that says how.
    conflict: Option<(Action, String)>,
}

impl Default for Controls {
    fn default() -> Self {
        Self::new(&MAIN_PAGE)
    }
}

impl Controls {
    fn new(page: &'static Page) -> Self {
        let menu = Menu::new(Menu::layout_rows(140.0, 680.0, page.rows.len()));
        Self { page, menu, capture: None, conflict: None }
    }

    /// Returns whether the capture has ended.
    fn capture_button(&mut self, cx: &mut Cx<'_>, action: Action) -> bool {
        match cx.input.any_pressed() {
            None => return false,
            Some(Button::Key(key)) if RESERVED_KEYS.contains(&key) => return false,
            Some(Button::Key(Key::Escape)) => cx.audio.play(&cx.state.sounds.cancel),
            Some(Button::Pad(_)) if !self.page.has_pad_column => {
                cx.audio.play(&cx.state.sounds.cancel);
            }
            Some(button) => {
                let settings = &mut cx.state.settings;
                let previous_owner = settings.controls.bound_to(button).find(|&it| it != action);
                settings.update(move |settings| settings.controls.rebind(action, button));
                self.conflict = previous_owner
                    .map(|owner| (owner, describe_conflict(&settings.controls, owner, button)));
                cx.audio.play(&cx.state.sounds.confirm);
            }
        }
        true
    }

    fn draw_bindings(&self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, action: Action, top: f32) {
        let theme = &cx.state.theme;
        if let Some((_, ticks_left)) = self.capture.filter(|&(captured, _)| captured == action) {
            let kind = if self.page.has_pad_column { "key or button" } else { "key" };
            let prompt = format_args!("Press a {kind} ({})", ticks_left.div_ceil(TICKS_PER_SECOND));
            return theme.draw_text(frame, prompt, left_aligned([COLUMN_X[0], top], PINK));
        }
        let has_conflict = self.conflict.as_ref().is_some_and(|&(owner, _)| owner == action);
        let columns = [(false, Color::WHITE, 18), (true, CYAN, 22)];
        for (x, (is_pad, color, max_length)) in self.iter_column_x().zip(columns) {
            let names = format_buttons(cx.state.settings.controls.buttons(action), is_pad);
            let style = left_aligned([x, top + 2.0], if has_conflict { PINK } else { color });
            theme.draw_text(
                frame,
                format_args!("{names:.max_length$}"),
                style.size(SMALL_TEXT_SIZE),
            );
        }
    }

    fn iter_column_x(&self) -> impl Iterator<Item = f32> {
        COLUMN_X.into_iter().take(1 + usize::from(self.page.has_pad_column))
    }
}

impl Scene<Arcade> for Controls {
    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, ui::SIZE)
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        if let Some((action, ticks_left)) = self.capture {
            let has_ended = self.capture_button(cx, action) || ticks_left == 1;
            self.capture = (!has_ended).then_some((action, ticks_left - 1));
            return Ok(());
        }
        let confirmed_row = self.menu.update(cx).map(|index| self.page.rows[index].0);
        let Some(row) = confirmed_row.or_else(|| Menu::poll_back(cx).then_some(Row::Back)) else {
            return Ok(());
        };
        self.conflict = None;
        match row {
            Row::Rebind(action) => self.capture = Some((action, CAPTURE_TIMEOUT_TICKS)),
            Row::SecondKeys => cx.fade(FADE_DURATION).push(Self::new(&SECOND_KEYS_PAGE)),
            Row::Reset => cx.state.settings.update(|it| it.controls = Settings::default().controls),
            Row::Back => cx.fade(FADE_DURATION).pop(),
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let hints: &[_] = match (self.capture, self.page.rows[self.menu.selected_index].0) {
            (None, Row::Rebind(_)) => &[(Hint::Confirm, "change"), (Hint::Back, "back")],
            (None, _) => &[(Hint::Confirm, "choose"), (Hint::Back, "back")],
            _ if cx.state.uses_pad => &[(Hint::Label, "wait to cancel")],
            _ => &[(Hint::Back, "cancel")],
        };
        draw_page(frame, cx, (self.page.title, hints), |frame, theme| {
            let last_row = self.menu.item_rect(self.page.rows.len() - 1);
            let message_top = last_row.y + last_row.height + 14.0;
            theme.draw_panel(frame, [40.0, 92.0, 720.0, message_top - 50.0]);
            for (x, heading) in self.iter_column_x().zip(["KEYBOARD", "PAD"]) {
                theme.draw_text(
                    frame,
                    heading,
                    left_aligned([x, 116.0], DIM).size(SMALL_TEXT_SIZE),
                );
            }
            for (index, &(row, label)) in self.page.rows.iter().enumerate() {
                let (top, color) = self.menu.draw_row(frame, cx, index);
                theme.draw_text(frame, label, left_aligned([100.0, top], color));
                if let Row::Rebind(action) = row {
                    self.draw_bindings(frame, cx, action, top);
                }
            }
            let (message, color) = match &self.conflict {
                Some((_, message)) => (message.as_str(), PINK),
                None if self.page.has_pad_column => return,
                None => ("For two players on one keyboard. Any pad can also join.", DIM),
            };
            let style = centered([CENTER_X, message_top], color).size(SMALL_TEXT_SIZE);
            theme.draw_text(frame, message, style);
        });
    }
}

/// Says what `owner` is bound to, now that it has lost `button` to another action.
fn describe_conflict(controls: &Actions<Action>, owner: Action, button: Button) -> String {
    let mut rows = MAIN_PAGE.rows.iter().chain(SECOND_KEYS_PAGE.rows);
    let label = rows.find(|(row, _)| *row == Row::Rebind(owner)).map_or("", |(_, label)| label);
    let (buttons, lost_name) = (controls.buttons(owner), format_button(button));
    if buttons.iter().any(|other| other.is_pad() == button.is_pad()) {
        format!(
            "{label} lost {lost_name}, and is now: {}",
            format_buttons(buttons, button.is_pad())
        )
    } else {
        format!("{label} lost {lost_name}, and is now unbound")
    }
}

fn format_buttons(buttons: &[Button], is_pad: bool) -> String {
    if is_pad && PadButton::FACE.iter().all(|&face| buttons.contains(&face.into())) {
        return "Any face button".to_owned();
    }
    let on_device = buttons.iter().filter(|button| button.is_pad() == is_pad);
    let names: Vec<_> = on_device.map(|&button| format_button(button)).collect();
    if names.is_empty() { "-".to_owned() } else { names.join(", ") }
}
