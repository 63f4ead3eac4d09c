//! A user's map, with hot reload.

use std::path::{Path, PathBuf};

use onedraw::engine::Assets;
use onedraw::engine::FileWatcher;
use onedraw::formats::{Asset, Result};
use onedraw::rules::platformer::Level;

use super::scenery::Scenery;
use crate::assets::open_built_in;

pub struct CustomLevel {
    path: PathBuf,
    watcher: FileWatcher,
    /// The last version that loaded without an error.
    pub level: Level,
    pub scenery: Scenery,
}

impl CustomLevel {
    pub fn open(path: &Path, assets: &mut Assets) -> Result<Self> {
        let mut watcher = FileWatcher::new();
        let (scenery, level) = load_level(path, &mut watcher, assets)?;
        Ok(Self { path: path.to_owned(), watcher, level, scenery })
    }

    /// Returns `None` unless a file has been saved. After an error, the previous level remains.
    pub fn reload_if_saved(&mut self, assets: &mut Assets) -> Option<Result<()>> {
        self.watcher.poll_saved().then(|| {
            let scenery;
            (scenery, self.level) = load_level(&self.path, &mut self.watcher, assets)?;
            std::mem::replace(&mut self.scenery, scenery).unload(assets);
            Ok(())
        })
    }
}

fn load_level(
    path: &Path,
    watcher: &mut FileWatcher,
    assets: &mut Assets,
) -> Result<(Scenery, Level)> {
    let mut file = Asset::from(path);
    // The map itself must exist, but the files that it references fall back to the built-in assets.
    if let Some(name) = file.path().to_str().filter(|_| file.exists()) {
        file = file.source().clone().over(open_built_in("platformer/")).asset(name);
    }
    let loaded = Scenery::load(&file, assets, |map| Level::from_map(map, &file));
    watcher.add_files(file.source().touched());
    loaded
}
