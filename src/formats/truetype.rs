//! TrueType fonts from files.

use super::{Asset, Result};
use crate::TrueTypeFont;

/// **Requires the `formats` feature.**
impl TrueTypeFont {
    /// Reads a `.ttf`, `.otf` or `.ttc` file, by path or from a [`Source`](super::Source).
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`TrueTypeFont::new`].
    pub fn open(file: impl Into<Asset>) -> Result<Self> {
        Self::open_collection(file, 0)
    }

    /// As [`open`](Self::open), for the font at 0-based `index` of a `.ttc` file.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`TrueTypeFont::from_collection`].
    pub fn open_collection(file: impl Into<Asset>, index: u32) -> Result<Self> {
        let file = file.into();
        Self::from_collection(file.bytes()?, index).map_err(|cause| file.error(cause))
    }
}
