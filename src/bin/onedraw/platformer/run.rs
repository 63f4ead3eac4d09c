//! One run of the platformer: it loads each level's scenery, and saves progress.

use std::cell::RefCell;
use std::rc::Rc;

use onedraw::engine::{Assets, Moment, Result};
use onedraw::rules::platformer::{
    Event, LEVEL_FILES, LevelSelection, Phase, Platformer, builtin_levels,
};
use onedraw::rules::{Buttons, Game, Inputs, Outcome, Replay};
use onedraw::{Frame, Rect};

use super::art::Art;
use super::ending::{self, Ending};
use super::ghost::Ghost;
use super::level_view::LevelView;
use super::render_context::Presentation;
use super::scenery::Scenery;
use super::sounds::Sounds;
use super::state::{LevelSource, PersistentState};
use crate::arcade::{Cx, DrawCx, InputMode, Run};

macro_rules! include_replays {
    ($($number:literal)*) => {
        [$(include_bytes!(concat!("../../../../tests/replays/platformer-", $number, ".replay"))),*]
    };
}

const DEMO_REPLAYS: [&[u8]; LEVEL_FILES.len()] =
    include_replays!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18);

pub struct PlatformerRun {
    game: Platformer,
    state: Rc<RefCell<PersistentState>>,
    level_source: LevelSource,
    input_mode: InputMode,
    demo_inputs: Option<Inputs>,
    /// The built-in file that corresponds to the current level or to the ending.
    map_file: &'static str,
    /// Whether the simulation is frozen while the level is edited in another window.
    is_frozen: bool,
    art: Art,
    sounds: Sounds,
    level_view: LevelView,
    ending: Option<Ending>,
}

impl PlatformerRun {
    pub fn new(
        game: Platformer,
        input_mode: InputMode,
        level_source: LevelSource,
        state: Rc<RefCell<PersistentState>>,
        assets: &mut Assets,
    ) -> Result<Self> {
        let demo_replay = Replay::from_bytes(DEMO_REPLAYS[game.level_index()]).ok();
        let art = Art::load(assets)?;
        let mut run = Self {
            demo_inputs: demo_replay
                .filter(|replay| *replay.ruleset_version() == game.ruleset_version())
                .map(|replay| replay.inputs()),
            map_file: select_map_file(&game),
            is_frozen: false,
            sounds: Sounds::load(assets)?,
            level_view: LevelView::load(&game, &art, assets)?,
            ending: None,
            art,
            game,
            state,
            level_source,
            input_mode,
        };
        run.enter_map(assets)?;
        Ok(run)
    }

    fn earns_progress(&self) -> bool {
        self.input_mode == InputMode::Human && self.level_source == LevelSource::Builtin
    }

    /// Loads what `map_file` needs.
    fn enter_map(&mut self, assets: &mut Assets) -> Result<()> {
        let state = &mut *self.state.borrow_mut();
        if self.level_source != LevelSource::Custom {
            let file = assets.source().asset(self.map_file);
            let (scenery, ()) = Scenery::load(&file, assets, |_| Ok(()))?;
            if let Some(previous) = state.builtin_scenery.replace(scenery) {
                previous.unload(assets);
            }
        }
        if self.game.phase() == Phase::Ending {
            let totals =
                self.earns_progress().then(|| state.progress.compute_totals(&builtin_levels()));
            self.ending = Some(Ending::new(totals, &self.art, assets.atlas_mut())?);
        } else if self.earns_progress() {
            self.level_view.record = state.progress.get_record(self.game.level_index());
            self.level_view.ghost = Some(Ghost::new(&self.game, &state.ghosts));
        }
        let Some(scenery) = state.get_scenery(self.level_source) else { return Ok(()) };
        self.level_view.prepare_level(&self.game, scenery, &self.art, assets)
    }

    fn save_clear(&self) {
        let (index, level_state) = (self.game.level_index(), self.game.level_state());
        let (ticks, gem_mask) = (level_state.ticks(), level_state.gem_mask());
        let state = &mut *self.state.borrow_mut();
        state.progress.update(move |progress| progress.record_clear(index, ticks, gem_mask));
        if let Some(ghost) = &self.level_view.ghost {
            ghost.save_if_fastest(&mut state.ghosts);
        }
    }
}

impl Run for PlatformerRun {
    fn game(&mut self) -> &mut dyn Game {
        &mut self.game
    }

    fn retry_level(&self) -> Option<u32> {
        let select = if self.game.is_relaxed() {
            LevelSelection::Relaxed
        } else {
            LevelSelection::StartingAt
        };
        (self.game.outcome() != Some(Outcome::Won))
            .then(|| select(self.game.level_index() as u32).into())
    }

    fn poll_hot_reload(&mut self, cx: &mut Cx<'_>) {
        self.is_frozen = true;
        let Some(custom) = &mut self.state.borrow_mut().custom_level else { return };
        let result = custom.reload_if_saved(cx.assets);
        custom.scenery.report_warnings(&mut cx.state.notices);
        match result {
            Some(Ok(())) => {
                self.game.replace_level(custom.level.clone());
                self.level_view.hud.show_reload_label();
                // The next tick repeats this call, and reports any error.
                self.level_view
                    .prepare_level(&self.game, &custom.scenery, &self.art, cx.assets)
                    .ok();
                cx.request_warm_up();
            }
            Some(Err(error)) => custom.scenery.report_reload_error(&error, &mut cx.state.notices),
            None => {}
        }
    }

    fn next_demo_buttons(&mut self) -> Buttons {
        // Without a replay for these levels, the demo runs right and jumps periodically.
        let fallback =
            Buttons::RIGHT | Buttons::FIRE.when(self.game.level_state().ticks() % 48 < 36);
        self.demo_inputs.as_mut().map_or(fallback, |inputs| inputs.next().unwrap_or_default())
    }

    fn after_tick(&mut self, cx: &mut Cx<'_>) -> Result<()> {
        self.is_frozen = false;
        if self.map_file != select_map_file(&self.game) {
            self.map_file = select_map_file(&self.game);
            self.enter_map(cx.assets)?;
            // The screen is black between two levels, which hides the compilation.
            cx.request_warm_up();
        }
        if self.level_view.needs_boss_warm_up(&self.game) {
            cx.request_warm_up();
        }
        if let Some(scenery) = self.state.borrow_mut().get_scenery(self.level_source) {
            scenery.report_warnings(&mut cx.state.notices);
            scenery.update(self.game.level_state().player().body().centre);
            self.level_view.prepare_level(&self.game, scenery, &self.art, cx.assets)?;
            self.level_view.update(&self.game, &self.art);
            self.sounds.update(&self.game, scenery.mood, cx)?;
        }
        if self.earns_progress() && self.game.events().contains(&Event::Cleared) {
            self.save_clear();
        }
        Ok(())
    }

    fn warm_up(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>) {
        self.level_view.warm_up(frame, &self.art, &cx.state.theme, &self.game);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, visible: Rect) {
        let mut state = self.state.borrow_mut();
        let Some(scenery) = state.get_scenery(self.level_source) else { return };
        let presentation = Presentation {
            moment: if self.is_frozen { Moment { fraction: 1.0, ..cx.moment } } else { cx.moment },
            visible,
            reduces_flashing: cx.state.settings.reduce_flashing,
        };
        let resources = (&self.art, &cx.state.theme, &*scenery);
        match &self.ending {
            Some(ending) => ending.draw(frame, resources, &self.game, presentation),
            None => self.level_view.draw(frame, resources, &self.game, presentation),
        }
    }
}

fn select_map_file(game: &Platformer) -> &'static str {
    match game.phase() {
        Phase::Ending => ending::MAP_FILE,
        _ => LEVEL_FILES[game.level_index()],
    }
}
