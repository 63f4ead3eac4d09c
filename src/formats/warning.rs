//! Recoverable defects in a file that was loaded.

use std::fmt;
use std::path::PathBuf;

use super::Asset;
use super::error::write_diagnostic;

/// A defect that a loader recovered from. It displays on one line, as `path: position: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file that contains the defect.
    pub path: PathBuf,
    /// The position in the file, such as `layer "ground", cell 1,1` or `frame "run 2"`.
    pub position: Option<String>,
    /// The defect and the recovery.
    pub cause: WarningCause,
}

impl Warning {
    /// The maximum number of warnings that one load reports individually. If there are more, the
    /// list ends with one [`WarningCause::Omitted`].
    pub const MAX_PER_LOAD: usize = 100;
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_diagnostic(f, &self.path, self.position.as_deref(), &self.cause)
    }
}

/// The defect that a [`Warning`] reports.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WarningCause {
    /// Cells or objects of one layer use tile ids that no tileset has. The cells are empty, and
    /// the objects are rectangles. The warning's position is that of the first.
    #[error(
        "tile id {} is outside every tileset; cleared {count} in this layer",
        id.map_or("above the limit".into(), |id| id.to_string())
    )]
    UnknownTile {
        /// The first such global id, or `None` if it exceeds
        /// [`Map::MAX_TILE_ID`](super::map::Map::MAX_TILE_ID).
        id: Option<u32>,
        /// The number of affected cells or objects in the layer.
        count: u64,
    },
    /// An animation refers to a tile or frame that does not exist, and plays without it.
    #[error("animation frame {name:?} does not exist; skipped it")]
    MissingAnimationFrame {
        /// The frame's name, or the tile's id in its tileset.
        name: String,
    },
    /// A tileset or image that the map does not draw failed to load.
    #[error("{error}; skipped it, because the map does not draw it")]
    UnusedResource {
        /// The message of the load error.
        error: String,
    },
    /// A frame, glyph or tile extends past the edge of its image. That part is transparent.
    #[error(
        "region {}x{} at {},{} extends past the {}x{} image; clipped it",
        size[0], size[1], position[0], position[1], image_size[0], image_size[1]
    )]
    RegionClipped {
        /// The region's top left corner.
        position: [i64; 2],
        /// The region's width and height.
        size: [u32; 2],
        /// The image's width and height.
        image_size: [u32; 2],
    },
    /// A tag covers frames that the sheet lacks. It plays the others, or is dropped if there are
    /// none.
    #[error(
        "the sheet has {frame_count} of frames {from} to {to}; {}",
        if *frame_count == 0 { "dropped the tag" } else { "skipped the others" }
    )]
    IncompleteTag {
        /// The tag's first frame number.
        from: u32,
        /// The tag's last frame number.
        to: u32,
        /// The number of frames in that range that the sheet has.
        frame_count: usize,
    },
    /// A sheet's `scale` is not a positive number, so 1 is used.
    #[error("scale {value} is not a positive number; used 1")]
    InvalidScale {
        /// The value as JSON.
        value: String,
    },
    /// Tiles of an LDtk layer are not in the image of its tileset, and are left out.
    #[error("{count} tiles are outside the layer's tileset; skipped them")]
    TileOutsideImage {
        /// The number of such tiles in the layer.
        count: u64,
    },
    /// The file uses a feature that cannot be drawn, and is drawn without it.
    #[error("{feature} is not supported; ignored it")]
    Unsupported {
        /// The feature, such as `blend mode "overlay"`.
        feature: String,
    },
    /// A property has a class, whose default values are in a Tiled project that was not found.
    #[error("no .tiled-project file was found, so the default values of this class are absent")]
    MissingProject,
    /// A Tiled project that was found beside the map failed to load.
    #[error("{error}; the default values of its classes are absent")]
    InvalidProject {
        /// The message of the load error.
        error: String,
    },
    /// There were more than [`Warning::MAX_PER_LOAD`] warnings.
    #[error("{count} more warnings omitted")]
    Omitted {
        /// The number of warnings that are not in the list.
        count: u64,
    },
}

/// Collects the warnings of one load, in bounded memory.
#[derive(Clone, Debug, Default)]
pub(super) struct WarningList(Vec<Warning>);

impl WarningList {
    pub fn push(&mut self, file: &Asset, position: impl fmt::Display, cause: WarningCause) {
        if let Some(Warning { cause: WarningCause::Omitted { count }, .. }) = self.0.last_mut() {
            *count += 1;
            return;
        }
        let (position, cause) = if self.0.len() < Warning::MAX_PER_LOAD {
            (Some(position.to_string()), cause)
        } else {
            (None, WarningCause::Omitted { count: 1 })
        };
        self.0.push(Warning { path: file.display_path(), position, cause });
    }

    pub fn as_slice(&self) -> &[Warning] {
        &self.0
    }
}
