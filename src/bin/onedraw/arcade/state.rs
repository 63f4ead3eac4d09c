//! The state that all screens share.

use std::rc::Rc;

use onedraw::engine::{Assets, Audio, Context, DrawContext, Event, Result};
use onedraw::rules::{RunConfig, RunResult};

use super::GamePlugin;
use super::recorder::Recorder;
use super::ui::{MenuSounds, Notices, Pointer, Theme};
use crate::music::play_tune;
use crate::online::ScoreClient;
use crate::storage::{Persistent, Scores, Settings, Store};

pub type Cx<'a> = Context<'a, Arcade>;
pub type DrawCx<'a> = DrawContext<'a, Arcade>;

pub struct Arcade {
    /// In menu order.
    pub plugins: Vec<Rc<dyn GamePlugin>>,
    pub theme: Theme,
    pub sounds: MenuSounds,
    pub settings: Persistent<Settings>,
    pub scores: Persistent<Scores>,
    pub notices: Notices,
    /// `None` unless the player has set a score server.
    pub score_client: Option<ScoreClient>,
    pub store: Store,
    /// `None` without `--record`.
    pub recorder: Option<Recorder>,
    /// The seed of the next run.
    pub seed: u64,
    /// The most recent run that has ended or was abandoned.
    pub last_run: Option<(RunConfig, RunResult)>,
    pub pointer: Pointer,
    /// The mode that the player last started, which the menus select.
    pub last_played: Option<&'static str>,
    /// Whether a pad is connected.
    pub has_pad: bool,
    /// Whether hints show pad buttons instead of keys.
    pub uses_pad: bool,
    pub is_fullscreen: bool,
}

impl Arcade {
    /// Opens the settings and the scores in `store`. `seed` is the first run's seed.
    pub fn new(
        plugins: Vec<Rc<dyn GamePlugin>>,
        assets: &mut Assets,
        store: Store,
        seed: u64,
    ) -> Result<Self> {
        let mut arcade = Self {
            plugins,
            theme: Theme::load(assets)?,
            sounds: MenuSounds::load(assets)?,
            settings: Persistent::open(&store),
            scores: Persistent::open(&store),
            notices: Notices::default(),
            score_client: None,
            store,
            recorder: None,
            seed,
            last_run: None,
            pointer: Pointer::default(),
            last_played: None,
            has_pad: false,
            uses_pad: false,
            is_fullscreen: false,
        };
        // A corrupt file must be reported even if no screen ever opens.
        arcade.report_storage_events();
        Ok(arcade)
    }

    pub fn find_plugin(&self, name: &str) -> Option<Rc<dyn GamePlugin>> {
        self.plugins.iter().find(|plugin| plugin.name() == name).cloned()
    }

    /// Each game's modes.
    pub fn iter_games(&self) -> impl Iterator<Item = &[Rc<dyn GamePlugin>]> {
        self.plugins.chunk_by(|left, right| left.title() == right.title())
    }

    /// The modes that have a score table and a demo.
    pub fn list_scored_modes(&self) -> Vec<Rc<dyn GamePlugin>> {
        self.plugins.iter().filter(|plugin| plugin.has_score_table()).cloned().collect()
    }

    /// The index in `modes` of the mode that the player last started.
    pub fn find_last_played(&self, modes: &[Rc<dyn GamePlugin>]) -> Option<usize> {
        modes.iter().position(|mode| Some(mode.name()) == self.last_played)
    }

    /// The per-tick work that is common to all screens. Each calls it first in its `update`.
    pub fn update_shared(cx: &mut Cx<'_>) {
        let window_size = cx.view().window_size();
        if let Some(request) = cx.state.pointer.update(cx.input, window_size) {
            cx.request(request);
        }
        let (arcade, input) = (&mut *cx.state, cx.input);
        arcade.has_pad = input.has_pad();
        arcade.is_fullscreen = input.is_fullscreen();
        for event in input.events() {
            match *event {
                // A player who has only a pad must not be told to press Enter.
                Event::PadConnected(_) => arcade.uses_pad = true,
                Event::Pressed(button) => arcade.uses_pad = button.is_pad(),
                Event::Fullscreen(is_fullscreen) if is_fullscreen != arcade.settings.fullscreen => {
                    arcade.settings.update(move |settings| settings.fullscreen = is_fullscreen);
                }
                _ => {}
            }
        }
        arcade.uses_pad &= arcade.has_pad;
        arcade.apply_volumes(cx.audio);
        arcade.score_client.iter_mut().for_each(ScoreClient::poll_events);
        arcade.store.tick();
        arcade.report_storage_events();
        arcade.notices.tick();
    }

    pub fn play_menu_music(cx: &mut Cx<'_>) -> Result<()> {
        play_tune(cx, "arcade/theme")
    }

    pub fn apply_volumes(&self, audio: &mut Audio) {
        audio.set_music_volume(self.settings.music.to_fraction());
        audio.set_effects_volume(self.settings.effects.to_fraction());
    }

    pub fn next_seed(&mut self) -> u64 {
        let next = self.seed.wrapping_add(1);
        std::mem::replace(&mut self.seed, next)
    }
}
