//! The interface between the arcade and a game.
//!
//! The arcade provides controls, pause, recording, playback, a demo, name entry and a score table.
//! A new game implements these two traits and is added to `launch/registry.rs`.

use std::path::Path;
use std::rc::Rc;

use onedraw::engine::{Assets, Result, Scene};
use onedraw::rules::{Buttons, Game, RunConfig};
use onedraw::{Frame, Rect, Sprite};

use super::{Arcade, Cx, DrawCx};

/// The menu entry and run factory of one mode of a game. It is loaded at start-up, so defer loading
/// sprites and sounds to [`Self::create_run`].
pub trait GamePlugin {
    /// The identifier in replays and score tables.
    fn name(&self) -> &'static str;

    /// The game's display name. Adjacent plugins with the same title are the modes of one game, and
    /// share a card in the main menu. The first is the default.
    fn title(&self) -> &'static str;

    /// The mode's display name. In lowercase, it is the value of `--mode`.
    fn mode_title(&self) -> &'static str {
        "Normal"
    }

    /// One line for the mode select screen, of at most 54 characters.
    fn mode_description(&self) -> &'static str {
        ""
    }

    /// The menu image: 150x104 pixels, drawn at twice that size.
    fn thumbnail(&self) -> Sprite;

    /// The logical size, with an aspect ratio of 4:3.
    fn size(&self) -> [u32; 2];

    /// The fire button's label in the controls hint.
    fn fire_label(&self) -> &'static str;

    /// Whether the controls hint shows the run button.
    fn uses_run_button(&self) -> bool {
        false
    }

    /// Whether Up jumps. If so, a stick presses Up only while it is nearly vertical, so that running
    /// on a diagonal does not jump.
    fn is_up_jump(&self) -> bool {
        false
    }

    /// The maximum number of players: 1 or 2. Player two's buttons are empty until a second device
    /// presses fire.
    fn player_count(&self) -> usize {
        1
    }

    /// A scene to use instead of the arcade's level select screen.
    fn create_level_select(self: Rc<Self>) -> Option<Box<dyn Scene<Arcade>>> {
        None
    }

    /// If there is one, the game's modes include the levels in the player's data directory.
    fn get_level_loader(&self) -> Option<&dyn LevelLoader> {
        None
    }

    /// The starting levels. The level select screen opens only if at least two are unlocked.
    fn levels(&self) -> Vec<LevelChoice> {
        Vec::new()
    }

    /// The [`RunConfig::level`] of a run that starts without a level select screen.
    fn default_level(&self) -> u32 {
        0
    }

    /// The configuration of the demo with this seed.
    fn demo_config(&self, seed: u64) -> RunConfig {
        RunConfig { seed, level: 0 }
    }

    /// Whether the mode has a tab on the high-scores screen, and a turn in the demos.
    fn has_score_table(&self) -> bool {
        true
    }

    /// Whether runs enter the score tables. They must not on custom levels.
    fn is_ranked(&self) -> bool {
        self.has_score_table()
    }

    /// Whether the level is reloaded when it is saved. If so, losing focus freezes the game without
    /// opening the pause menu.
    fn has_hot_reload(&self) -> bool {
        false
    }

    /// Returns `None` if the game has no level `config.level`.
    fn create_run(
        &self,
        config: RunConfig,
        input_mode: InputMode,
        assets: &mut Assets,
    ) -> Result<Option<Box<dyn Run>>>;
}

/// Opens the levels that the player has made.
pub trait LevelLoader {
    /// Returns an unranked plugin that plays only the Tiled map at `path`.
    fn load_level(&self, path: &Path, assets: &mut Assets) -> Result<Rc<dyn GamePlugin>>;
}

/// A row of the level select screen.
pub struct LevelChoice {
    /// The value of [`RunConfig::level`].
    pub level: u32,
    pub title: String,
    /// Right-aligned text, such as a best time.
    pub note: String,
    pub is_unlocked: bool,
}

/// The source of a run's input. Only `Human` runs earn progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputMode {
    Human,
    Demo,
    Replay,
}

/// One run of a game, with its rendering and audio state.
pub trait Run {
    /// The simulation, which the arcade ticks and records.
    fn game(&mut self) -> &mut dyn Game;

    /// The [`RunConfig::level`] for a restart, if it differs from this run's.
    fn retry_level(&self) -> Option<u32> {
        None
    }

    /// Reloads saved files. If the game [has hot reload](GamePlugin::has_hot_reload), it is called
    /// on every update, also while the game is frozen.
    fn poll_hot_reload(&mut self, _: &mut Cx<'_>) {}

    /// The demo's input for the next tick.
    fn next_demo_buttons(&mut self) -> Buttons;

    /// Called after each tick of the simulation, also after the outcome, to play audio, update
    /// effects and save progress. The arcade stops the music at the outcome.
    fn after_tick(&mut self, cx: &mut Cx<'_>) -> Result<()>;

    /// As [`Scene::warm_up`].
    fn warm_up(&mut self, _: &mut Frame<'_>, _: &DrawCx<'_>) {}

    /// Records the frame at `cx.moment`. The field spans from the origin to [`GamePlugin::size`], and
    /// its top-left 40x40 pixels are reserved for the pad light. In a wide window, `visible` extends
    /// beyond the field's left and right edges, and must be covered with scenery.
    fn draw(&mut self, frame: &mut Frame<'_>, cx: &DrawCx<'_>, visible: Rect);
}
