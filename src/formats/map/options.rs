//! The options of the map loaders.

use crate::Filter;
use crate::formats::Asset;

/// Options for [`Map::open_with`](super::Map::open_with) and
/// [`LoadedMap::load_with`](super::LoadedMap::load_with).
#[derive(Clone, Debug, Default)]
pub struct MapOptions {
    /// The level of an LDtk project: its identifier, its IID, or `world/level`. The default is the
    /// first.
    pub level: Option<String>,
    /// The `.tiled-project` file with the default values of classes. The default is the nearest one
    /// in the map's directory or in the three above it.
    pub project: Option<Asset>,
    /// The filter of the sprites.
    pub filter: Filter,
}
