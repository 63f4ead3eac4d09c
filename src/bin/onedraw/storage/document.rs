//! The trait for values that are stored as TOML files.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The contents of one file. `Default` is the value of a missing file.
pub trait Document: Default + Serialize + DeserializeOwned + 'static {
    const FILE_NAME: &str;
    /// The value of the file's `version` key.
    const VERSION: i64;
    /// Whether users edit the file. If so, it is in the config directory, `version` is optional,
    /// and a save preserves comments and invalid lines.
    const IS_USER_EDITED: bool = false;
}
