//! Arcade mode's menu entry.

use std::cell::RefCell;
use std::rc::Rc;

use onedraw::Sprite;
use onedraw::engine::{Assets, Result};
use onedraw::rules::RunConfig;
use onedraw::rules::invaders::arcade_mode::{ArcadeMode, NAME, PLAYER_COUNT, SECTORS};

use super::progress::Progress;
use super::run::{ArcadeModeRun, LOGICAL_SIZE};
use crate::arcade::{GamePlugin, InputMode, LevelChoice, Run};
use crate::storage::{Persistent, Store};

const SECTOR_COUNT: u32 = SECTORS.len() as u32;

pub struct ArcadeModePlugin {
    thumbnail: Sprite,
    progress: Rc<RefCell<Persistent<Progress>>>,
}

impl ArcadeModePlugin {
    pub fn load(assets: &mut Assets, store: &Store) -> Result<Self> {
        Ok(Self {
            thumbnail: assets.sprite("invaders/card.png")?,
            progress: Rc::new(RefCell::new(Persistent::open(store))),
        })
    }
}

impl GamePlugin for ArcadeModePlugin {
    fn name(&self) -> &'static str {
        NAME
    }

    fn title(&self) -> &'static str {
        "Invaders"
    }

    fn mode_title(&self) -> &'static str {
        "Arcade"
    }

    fn mode_description(&self) -> &'static str {
        "Five sectors, five bosses, one or two players"
    }

    fn thumbnail(&self) -> Sprite {
        self.thumbnail
    }

    fn size(&self) -> [u32; 2] {
        LOGICAL_SIZE
    }

    fn fire_label(&self) -> &'static str {
        "fire"
    }

    fn player_count(&self) -> usize {
        PLAYER_COUNT
    }

    /// The second loop is listed once the first is complete.
    fn levels(&self) -> Vec<LevelChoice> {
        let cleared_count = self.progress.borrow().cleared_sectors;
        let loop_count = (1 + cleared_count / SECTOR_COUNT).min(ArcadeMode::LOOP_COUNT);
        let to_choice = |level: u32| LevelChoice {
            level,
            title: format!("{:2}  {}", level + 1, SECTORS[(level % SECTOR_COUNT) as usize].title),
            note: if level < SECTOR_COUNT { "" } else { "second loop" }.to_owned(),
            is_unlocked: level <= cleared_count,
        };
        (0..loop_count * SECTOR_COUNT).map(to_choice).collect()
    }

    fn demo_config(&self, seed: u64) -> RunConfig {
        RunConfig { seed, level: (seed % u64::from(SECTOR_COUNT)) as u32 }
    }

    fn create_run(
        &self,
        config: RunConfig,
        input_mode: InputMode,
        assets: &mut Assets,
    ) -> Result<Option<Box<dyn Run>>> {
        let Some(game) = ArcadeMode::new(config.seed, config.level) else { return Ok(None) };
        let progress = (input_mode == InputMode::Human).then(|| self.progress.clone());
        Ok(Some(Box::new(ArcadeModeRun::new(game, progress, assets)?)))
    }
}
