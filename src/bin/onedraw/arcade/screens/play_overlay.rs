//! What the arcade draws over a running game, in the arcade's logical pixels.

use arrayvec::ArrayVec;
use onedraw::Frame;
use onedraw::rules::{Buttons, Outcome, TICKS_PER_SECOND};

use crate::arcade::players::{Device, Players};
use crate::arcade::ui::{self, Hint, Theme};
use crate::arcade::{Cx, DrawCx, GamePlugin, InputMode};
use crate::storage::Action;

/// How long the controls hint is displayed at the start of a run, and after player two joins.
const HINT_TICKS: u32 = 5 * TICKS_PER_SECOND;
const BANNER_FADE_TICKS: f32 = 30.0;

pub fn draw_outcome_banner(frame: &mut Frame<'_>, theme: &Theme, outcome: Outcome, ticks: u32) {
    let opacity = (ticks as f32 / BANNER_FADE_TICKS).min(1.0);
    let (heading, color) = ui::describe_outcome(outcome);
    theme.draw_band(frame, 250.0, 340.0, opacity);
    theme.draw_headline(frame, heading, 278.0, color.faded(opacity));
}

/// The bar at the bottom of a game that lists its controls.
#[derive(Default)]
pub struct ControlsHint {
    elapsed_ticks: u32,
    /// Player two's device, once they have joined.
    second_device: Option<Device>,
    /// The device to suggest to player two, while they can join.
    suggested_device: Option<Device>,
}

impl ControlsHint {
    /// Call it for each tick of a human's run.
    pub fn update(&mut self, players: &Players, cx: &Cx<'_>) {
        let second_device = players.get_claimed_device(1);
        let has_joined = second_device.is_some() && second_device != self.second_device;
        self.elapsed_ticks = if has_joined { 0 } else { self.elapsed_ticks.saturating_add(1) };
        self.second_device = second_device;

        let is_first_on_pad =
            players.get_claimed_device(0).map_or(cx.state.uses_pad, Device::is_pad);
        let spare_pad = cx.input.pads().get(usize::from(is_first_on_pad));
        self.suggested_device = players.has_vacancy().then(|| match spare_pad {
            Some(pad) => Device::Pad(pad.id()),
            None if is_first_on_pad => Device::MainKeys,
            None => Device::SecondKeys,
        });
    }

    pub fn draw(
        &self,
        frame: &mut Frame<'_>,
        cx: &DrawCx<'_>,
        input_mode: InputMode,
        plugin: &dyn GamePlugin,
    ) {
        let mut draw_bar = |hints: &[_], opacity| {
            cx.state.theme.draw_band(frame, ui::HEIGHT - 28.0, ui::HEIGHT, opacity);
            ui::draw_hints(frame, cx.state, hints, opacity);
        };
        match input_mode {
            InputMode::Human if self.elapsed_ticks >= HINT_TICKS => {}
            InputMode::Human => {
                let seconds_left =
                    (HINT_TICKS - self.elapsed_ticks) as f32 / TICKS_PER_SECOND as f32;
                draw_bar(&self.list_controls(cx, plugin), seconds_left.min(1.0));
            }
            InputMode::Demo => draw_bar(&[(Hint::Label, "DEMO"), (Hint::Confirm, "menu")], 1.0),
            InputMode::Replay => {
                let faster = (Hint::Bound(Action::Right), "faster");
                draw_bar(&[(Hint::Label, "REPLAY"), faster, (Hint::Back, "stop")], 1.0);
            }
        }
    }

    fn list_controls(
        &self,
        cx: &DrawCx<'_>,
        plugin: &dyn GamePlugin,
    ) -> ArrayVec<(Hint, &'static str), 6> {
        let find_hint = |device: Device, game_button| {
            let button = device.iter_bound(&cx.state.settings.controls, game_button).next();
            button.map_or(Hint::Label, Hint::Button)
        };
        let mut hints = ArrayVec::new();
        if let Some(device) = self.second_device {
            hints.extend([
                (Hint::Label, "PLAYER 2"),
                (find_hint(device, Buttons::UP), ""),
                (find_hint(device, Buttons::LEFT), ""),
                (find_hint(device, Buttons::DOWN), ""),
                (find_hint(device, Buttons::RIGHT), "move"),
                (find_hint(device, Buttons::FIRE), plugin.fire_label()),
            ]);
            return hints;
        }
        hints.extend([
            (Hint::Bound(Action::Left), ""),
            (Hint::Bound(Action::Right), "move"),
            (Hint::Bound(Action::Fire), plugin.fire_label()),
        ]);
        hints.extend(plugin.uses_run_button().then_some((Hint::Bound(Action::Run), "run")));
        hints.push((Hint::Bound(Action::Pause), "pause"));
        hints.extend(
            self.suggested_device
                .map(|device| (find_hint(device, Buttons::FIRE), "player 2 joins")),
        );
        hints
    }
}
