//! The state that the plugins share with each of their runs.

use super::custom_level::CustomLevel;
use super::ghost::GhostLibrary;
use super::progress::Progress;
use super::scenery::Scenery;
use crate::storage::{Persistent, Store};

/// Where a run's levels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelSource {
    Builtin,
    /// The built-in files, of which `--assets` has changed at least one.
    Overridden,
    /// [`PersistentState::custom_level`].
    Custom,
}

pub struct PersistentState {
    pub progress: Persistent<Progress>,
    pub ghosts: GhostLibrary,
    /// The user's level that was opened last.
    pub custom_level: Option<CustomLevel>,
    /// Only one built-in level's sprites are in the atlas at a time.
    pub builtin_scenery: Option<Scenery>,
}

impl PersistentState {
    pub fn open(store: &Store) -> Self {
        Self {
            progress: Persistent::open(store),
            ghosts: GhostLibrary::new(store),
            custom_level: None,
            builtin_scenery: None,
        }
    }

    pub fn get_scenery(&mut self, source: LevelSource) -> Option<&mut Scenery> {
        match source {
            LevelSource::Custom => self.custom_level.as_mut().map(|custom| &mut custom.scenery),
            LevelSource::Builtin | LevelSource::Overridden => self.builtin_scenery.as_mut(),
        }
    }
}
