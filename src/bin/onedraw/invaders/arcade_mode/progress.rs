//! The furthest sector that the player has reached, which determines where a run may start.

use serde::{Deserialize, Serialize};

use crate::storage::Document;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The number of sectors cleared, counted across loops.
    pub cleared_sectors: u32,
}

impl Document for Progress {
    const FILE_NAME: &str = "invaders.toml";
    const VERSION: i64 = 1;
}
