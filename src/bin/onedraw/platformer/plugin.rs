//! The platformer's modes, and their level loading.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use onedraw::Sprite;
use onedraw::engine::{Assets, Result, Scene};
use onedraw::formats::{self, Source};
use onedraw::rules::RunConfig;
use onedraw::rules::platformer::{
    self, LEVEL_FILES, Level, LevelSelection, Platformer, builtin_levels,
};

use super::custom_level::CustomLevel;
use super::render_context::FIELD_SIZE;
use super::run::PlatformerRun;
use super::state::{LevelSource, PersistentState};
use super::world_map::WorldMap;
use crate::arcade::{Arcade, GamePlugin, InputMode, LevelLoader, Run};
use crate::storage::Store;

#[derive(Clone)]
struct PlatformerPlugin {
    thumbnail: Sprite,
    asset_source: Source,
    is_relaxed: bool,
    /// It changes from `Builtin` to `Overridden` when the levels are read and found to differ.
    level_source: Cell<LevelSource>,
    state: Rc<RefCell<PersistentState>>,
}

/// Returns the normal and the relaxed mode, or only a plugin for the map at `custom_level`.
pub fn load_plugins(
    assets: &mut Assets,
    store: &Store,
    custom_level: Option<&Path>,
) -> Result<Vec<Rc<dyn GamePlugin>>> {
    let normal = PlatformerPlugin {
        thumbnail: assets.sprite("platformer/card.png")?,
        asset_source: assets.source().clone(),
        is_relaxed: false,
        level_source: Cell::new(LevelSource::Builtin),
        state: Rc::new(RefCell::new(PersistentState::open(store))),
    };
    Ok(match custom_level {
        Some(path) => vec![normal.load_level(path, assets)?],
        None => {
            let relaxed = PlatformerPlugin { is_relaxed: true, ..normal.clone() };
            vec![Rc::new(normal), Rc::new(relaxed)]
        }
    })
}

impl PlatformerPlugin {
    fn is_custom(&self) -> bool {
        self.level_source.get() == LevelSource::Custom
    }

    fn select_levels_from(&self, level_index: u32) -> LevelSelection {
        if self.is_relaxed {
            LevelSelection::Relaxed(level_index)
        } else {
            LevelSelection::StartingAt(level_index)
        }
    }

    fn read_levels(&self) -> formats::Result<Arc<[Arc<Level>]>> {
        if self.is_custom() {
            let state = self.state.borrow();
            return Ok(state
                .custom_level
                .iter()
                .map(|custom| Arc::new(custom.level.clone()))
                .collect());
        }
        let open = |file| Level::open(self.asset_source.asset(file)).map(Arc::new);
        let levels: Arc<[_]> = LEVEL_FILES.into_iter().map(open).collect::<formats::Result<_>>()?;
        let is_same = |(a, b): (&Arc<Level>, &Arc<Level>)| a.fingerprint() == b.fingerprint();
        let is_builtin = levels.iter().zip(&*builtin_levels()).all(is_same);
        self.level_source.set(if is_builtin {
            LevelSource::Builtin
        } else {
            LevelSource::Overridden
        });
        Ok(levels)
    }
}

impl LevelLoader for PlatformerPlugin {
    fn load_level(&self, path: &Path, assets: &mut Assets) -> Result<Rc<dyn GamePlugin>> {
        let custom_level = CustomLevel::open(path, assets)?;
        if let Some(previous) = self.state.borrow_mut().custom_level.replace(custom_level) {
            previous.scenery.unload(assets);
        }
        Ok(Rc::new(Self { level_source: Cell::new(LevelSource::Custom), ..self.clone() }))
    }
}

impl GamePlugin for PlatformerPlugin {
    fn name(&self) -> &'static str {
        if self.is_relaxed { "platformer-relaxed" } else { platformer::NAME }
    }

    fn title(&self) -> &'static str {
        "Foxtrot"
    }

    fn mode_title(&self) -> &'static str {
        if self.is_relaxed { "Relaxed" } else { "Normal" }
    }

    fn mode_description(&self) -> &'static str {
        if self.is_relaxed {
            "No life limit, no time limit, and no score table"
        } else {
            "Three worlds on five lives, for the score table"
        }
    }

    fn thumbnail(&self) -> Sprite {
        self.thumbnail
    }

    fn size(&self) -> [u32; 2] {
        FIELD_SIZE
    }

    fn fire_label(&self) -> &'static str {
        "jump"
    }

    fn uses_run_button(&self) -> bool {
        true
    }

    fn is_up_jump(&self) -> bool {
        true
    }

    fn default_level(&self) -> u32 {
        self.select_levels_from(0).into()
    }

    fn create_level_select(self: Rc<Self>) -> Option<Box<dyn Scene<Arcade>>> {
        // A level that cannot be read is reported when the run begins.
        let levels = self.read_levels().ok().filter(|_| !self.is_custom())?;
        let (state, plugin) = (self.state.clone(), self.clone());
        let select_level = move |level_index| self.select_levels_from(level_index).into();
        Some(Box::new(WorldMap::new(plugin, select_level, levels, &state.borrow().progress)))
    }

    fn get_level_loader(&self) -> Option<&dyn LevelLoader> {
        (!self.is_relaxed && !self.is_custom()).then_some(self as &dyn LevelLoader)
    }

    fn demo_config(&self, seed: u64) -> RunConfig {
        let level_count = if self.is_custom() { 1 } else { LEVEL_FILES.len() };
        RunConfig { seed, level: LevelSelection::Single((seed % level_count as u64) as u32).into() }
    }

    fn has_score_table(&self) -> bool {
        !self.is_relaxed
    }

    fn is_ranked(&self) -> bool {
        !self.is_relaxed && self.level_source.get() == LevelSource::Builtin
    }

    fn has_hot_reload(&self) -> bool {
        self.is_custom()
    }

    fn create_run(
        &self,
        config: RunConfig,
        input_mode: InputMode,
        assets: &mut Assets,
    ) -> Result<Option<Box<dyn Run>>> {
        // Only the built-in levels lead to the ending.
        let selection = LevelSelection::from(config.level);
        let selection = if self.is_custom() {
            LevelSelection::Single(selection.first_level())
        } else {
            selection
        };
        let Some(game) = Platformer::new(self.read_levels()?, selection) else {
            return Ok(None);
        };
        let level_source = self.level_source.get();
        let run = PlatformerRun::new(game, input_mode, level_source, self.state.clone(), assets)?;
        Ok(Some(Box::new(run)))
    }
}
