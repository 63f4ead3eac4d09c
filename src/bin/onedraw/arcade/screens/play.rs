//! The screen that runs a game, with input from the player, the demo or a replay.

use std::mem;
use std::rc::Rc;

use onedraw::engine::{Event, Key, Result, Scene};
use onedraw::rules::{Inputs, Outcome, Replay, RunConfig, TICKS_PER_SECOND};
use onedraw::{Frame, Transform, View};

use super::game_over::GameOver;
use super::main_menu::MainMenu;
use super::pause::Pause;
use super::play_overlay::{ControlsHint, draw_outcome_banner};
use crate::arcade::players::Players;
use crate::arcade::run_log::RunLog;
use crate::arcade::ui::{self, FADE_DURATION, MenuInput};
use crate::arcade::{Arcade, Cx, DrawCx, GamePlugin, InputMode, Run};
use crate::storage::{Action, ScoreEntry};

const OUTCOME_BANNER_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
const ATTRACT_MODE_TICKS: u64 = 40 * TICKS_PER_SECOND as u64;
/// Ticks per update while a replay is fast-forwarded.
const FAST_FORWARD_FACTOR: u32 = 6;

enum InputSource {
    Human,
    /// The demo that the main menu starts when it is idle.
    AttractMode,
    /// Endless demos, cycling through these games.
    DemoLoop(Vec<Rc<dyn GamePlugin>>),
    Replay(RunConfig, Inputs),
}

pub struct Play {
    plugin: Rc<dyn GamePlugin>,
    level: u32,
    input_source: InputSource,
    /// `None` until `enter`.
    session: Option<Session>,
    players: Players,
    hint: ControlsHint,
    has_dialog: bool,
}

struct Session {
    run: Box<dyn Run>,
    log: RunLog,
    /// Ticks since the outcome, or since the end of the replay.
    ticks_since_end: u32,
    is_saved: bool,
    /// `None` unless the run was finished and entered in the score table.
    score_entry: Option<ScoreEntry>,
}

impl Play {
    pub fn new(plugin: Rc<dyn GamePlugin>, level: u32) -> Self {
        let input_source = InputSource::Human;
        Self {
            players: Players::new(plugin.player_count(), plugin.is_up_jump()),
            hint: ControlsHint::default(),
            plugin,
            level,
            input_source,
            session: None,
            has_dialog: false,
        }
    }

    pub fn at_default_level(plugin: Rc<dyn GamePlugin>) -> Self {
        let level = plugin.default_level();
        Self::new(plugin, level)
    }

    pub fn attract_mode(plugin: Rc<dyn GamePlugin>) -> Self {
        Self { input_source: InputSource::AttractMode, ..Self::new(plugin, 0) }
    }

    /// `plugins` must not be empty.
    pub fn demo_loop(mut plugins: Vec<Rc<dyn GamePlugin>>) -> Self {
        let first = plugins[0].clone();
        plugins.rotate_left(1);
        Self { input_source: InputSource::DemoLoop(plugins), ..Self::new(first, 0) }
    }

    pub fn replay(plugin: Rc<dyn GamePlugin>, replay: &Replay) -> Self {
        Self {
            input_source: InputSource::Replay(replay.config(), replay.inputs()),
            ..Self::new(plugin, 0)
        }
    }

    /// A new run of the same game, at the level to retry.
    fn create_retry(&self) -> Self {
        let level = self.session.as_ref().and_then(|session| session.run.retry_level());
        let retry = Self::new(self.plugin.clone(), level.unwrap_or(self.level));
        Self { players: self.players.create_retry(), ..retry }
    }

    /// Replaces the whole scene stack with a retry.
    pub(super) fn restart(&self, cx: &mut Cx<'_>) {
        cx.fade(FADE_DURATION).replace_all(self.create_retry());
    }

    pub(super) fn has_level_select(&self) -> bool {
        self.plugin.clone().create_level_select().is_some()
    }

    /// Replaces the whole scene stack with the game's level select scene, over the main menu.
    pub(super) fn return_to_level_select(&self, cx: &mut Cx<'_>) {
        MainMenu::return_to_menu(cx);
        if let Some(scene) = self.plugin.clone().create_level_select() {
            cx.push(scene);
        }
    }

    pub(super) fn game_name(&self) -> &'static str {
        self.plugin.name()
    }

    fn input_mode(&self) -> InputMode {
        match self.input_source {
            InputSource::Human => InputMode::Human,
            InputSource::AttractMode | InputSource::DemoLoop(_) => InputMode::Demo,
            InputSource::Replay(..) => InputMode::Replay,
        }
    }

    fn is_over(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.ticks_since_end > 0)
    }

    fn run_tick(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        if self.plugin.has_hot_reload() && matches!(self.input_source, InputSource::Human) {
            session.run.poll_hot_reload(cx);
            if !cx.input.has_focus() {
                return Ok(());
            }
        }
        let buttons = match &mut self.input_source {
            InputSource::Human => {
                let buttons = self.players.poll_buttons(&cx.state.settings.controls, cx.input);
                self.hint.update(&self.players, cx);
                Some(buttons)
            }
            InputSource::AttractMode | InputSource::DemoLoop(_) => {
                Some(session.run.next_demo_buttons())
            }
            InputSource::Replay(_, inputs) => inputs.next(),
        };
        let game = session.run.game();
        let is_replay_exhausted = buttons.is_none() && game.outcome().is_none();
        if !is_replay_exhausted {
            game.tick(buttons.unwrap_or_default());
            session.log.record(buttons.unwrap_or_default(), game);
            session.run.after_tick(cx)?;
        }
        let outcome = session.run.game().outcome();
        session.ticks_since_end += u32::from(is_replay_exhausted || outcome.is_some());
        if session.ticks_since_end == 1 {
            cx.audio.stop_music();
            if let Some(outcome) = outcome {
                let jingle =
                    if outcome == Outcome::Won { "arcade/won.ogg" } else { "arcade/lost.ogg" };
                cx.audio.play(&cx.assets.sound(jingle)?);
            }
            self.save_run(cx.state);
        }
        Ok(())
    }

    /// Saves the run once: at its outcome, or when it is abandoned.
    fn save_run(&mut self, arcade: &mut Arcade) {
        let Some(session) = &mut self.session else { return };
        if mem::replace(&mut session.is_saved, true)
            || matches!(self.input_source, InputSource::AttractMode)
        {
            return;
        }
        let is_ranked = matches!(self.input_source, InputSource::Human) && self.plugin.is_ranked();
        let score_entry = arcade.save_run(&session.log, is_ranked);
        session.score_entry = score_entry.filter(|_| session.log.result().outcome != Outcome::Quit);
    }

    fn advance_screen(&mut self, cx: &mut Cx<'_>) {
        let retry = self.create_retry();
        match (&self.input_source, &mut self.session) {
            (InputSource::Human, Some(session)) => {
                self.has_dialog = true;
                GameOver::open(cx, retry, session.log.result(), session.score_entry.take());
            }
            (InputSource::DemoLoop(plugins), _) if cx.state.recorder.is_none() => {
                cx.fade(2 * FADE_DURATION).replace(Self::demo_loop(plugins.clone()));
            }
            (InputSource::AttractMode, _) => cx.fade(FADE_DURATION).pop(),
            _ => cx.quit(),
        }
    }

    fn open_pause_menu(&mut self, cx: &mut Cx<'_>, reason: &'static str) {
        if self.input_mode() == InputMode::Human && !self.is_over() {
            self.has_dialog = true;
            cx.push(Pause::new(self.create_retry(), reason));
        }
    }

    fn draw_overlay(&self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, session: &Session) {
        let Arcade { theme, notices, has_pad, .. } = cx.state;
        theme.draw_pad_light(frame, *has_pad);
        if self.has_dialog {
            return;
        }
        if session.ticks_since_end > 0 {
            draw_outcome_banner(
                frame,
                theme,
                session.log.result().outcome,
                session.ticks_since_end,
            );
        }
        self.hint.draw(frame, cx, self.input_mode(), &*self.plugin);
        notices.draw(frame, theme);
    }
}

impl Scene<Arcade> for Play {
    fn size(&self) -> [u32; 2] {
        self.plugin.size()
    }

    fn view(&self, window: [u32; 2]) -> View {
        ui::create_wide_view(window, self.size())
    }

    fn enter(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        let config = match self.input_source {
            InputSource::Human => {
                cx.state.last_played = Some(self.plugin.name());
                RunConfig { seed: cx.state.next_seed(), level: self.level }
            }
            InputSource::AttractMode | InputSource::DemoLoop(_) => {
                self.plugin.demo_config(cx.state.next_seed())
            }
            InputSource::Replay(config, _) => config,
        };
        cx.audio.stop_music();
        let Some(mut run) = self.plugin.create_run(config, self.input_mode(), cx.assets)? else {
            MainMenu::return_to_menu(cx);
            return Ok(());
        };
        let log = RunLog::new(run.game(), config);
        self.session =
            Some(Session { run, log, ticks_since_end: 0, is_saved: false, score_entry: None });
        self.players.suppress_held_fire(&cx.state.settings.controls, cx.input);
        Ok(())
    }

    fn resume(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.players.suppress_held_fire(&cx.state.settings.controls, cx.input);
        self.has_dialog = false;
        Ok(())
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: Event) -> Result<()> {
        match event {
            Event::FocusLost if !self.plugin.has_hot_reload() => self.open_pause_menu(cx, ""),
            Event::PadLost => self.open_pause_menu(cx, "The pad was unplugged"),
            Event::PadDisconnected(id) if self.players.release_pad(id) => {
                self.open_pause_menu(cx, "A pad was unplugged");
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        Arcade::update_shared(cx);
        let (input, controls) = (cx.input, &cx.state.settings.controls);
        let is_pausing = input.pressed(Key::Escape) || controls.pressed(input, Action::Pause);
        let is_fast_forwarding =
            self.input_mode() == InputMode::Replay && controls.held(input, Action::Right);
        match self.input_source {
            InputSource::Human if is_pausing && !self.is_over() => self.open_pause_menu(cx, ""),
            InputSource::AttractMode
                if cx.ticks >= ATTRACT_MODE_TICKS || input.any_pressed().is_some() =>
            {
                self.advance_screen(cx)
            }
            InputSource::DemoLoop(_) if input.any_pressed().is_some() => {
                MainMenu::return_to_menu(cx)
            }
            InputSource::Replay(..) if MenuInput::Back.is_triggered(input) => cx.quit(),
            _ if self
                .session
                .as_ref()
                .is_some_and(|it| it.ticks_since_end >= OUTCOME_BANNER_TICKS) =>
            {
                self.advance_screen(cx)
            }
            _ => (0..if is_fast_forwarding { FAST_FORWARD_FACTOR } else { 1 })
                .try_for_each(|_| self.run_tick(cx))?,
        }
        Ok(())
    }

    fn leave(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.save_run(cx.state);
        cx.state.flush();
        Ok(())
    }

    fn warm_up(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let Some(session) = &mut self.session else { return };
        ui::with_field(frame, self.plugin.size(), |frame, _| session.run.warm_up(frame, cx));
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        let Some(mut session) = self.session.take() else { return };
        ui::with_field(frame, self.size(), |frame, visible| {
            session.run.draw(frame, cx, visible);
            let scale = self.size()[0] as f32 / ui::WIDTH;
            let to_game_units = Transform::IDENTITY.scale([scale; 2]);
            frame.with_transform(to_game_units, |frame| self.draw_overlay(frame, cx, &session));
        });
        self.session = Some(session);
    }
}
