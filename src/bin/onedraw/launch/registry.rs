//! The list of the arcade's games.

use std::path::Path;
use std::rc::Rc;

use onedraw::engine::{Assets, Result};

use crate::arcade::GamePlugin;
use crate::invaders::{ArcadeModePlugin, InvadersPlugin};
use crate::platformer;
use crate::storage::Store;

/// Loads every game, in menu order.
pub fn load_plugins(
    assets: &mut Assets,
    store: &Store,
    custom_level: Option<&Path>,
) -> Result<Vec<Rc<dyn GamePlugin>>> {
    let mut plugins: Vec<Rc<dyn GamePlugin>> = vec![
        Rc::new(ArcadeModePlugin::load(assets, store)?),
        Rc::new(InvadersPlugin::load(assets)?),
    ];
    plugins.extend(platformer::load_plugins(assets, store, custom_level)?);
    Ok(plugins)
}
