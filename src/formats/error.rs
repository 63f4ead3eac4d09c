//! File errors.

use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure to read or write a file. It displays on one line, as `path: position: cause`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The file's path, or the name given for bytes in memory.
    pub path: PathBuf,
    /// The position in the file, such as `line 3, column 8` or `frame "run 2"`.
    #[doc(alias("position", "location"))]
    pub place: Option<String>,
    /// The reason for the failure.
    pub cause: Cause,
}

impl Error {
    /// An error with no position.
    pub fn new(path: impl AsRef<Path>, cause: impl Into<Cause>) -> Self {
        Self { path: path.as_ref().to_owned(), place: None, cause: cause.into() }
    }

    /// Sets the position in the file.
    #[must_use]
    pub fn at(self, position: impl fmt::Display) -> Self {
        Self { place: Some(position.to_string()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_diagnostic(f, &self.path, self.place.as_deref(), &self.cause)
    }
}

/// Writes `path: position: cause` on one line.
pub(super) fn write_diagnostic(
    f: &mut fmt::Formatter<'_>,
    path: &Path,
    position: Option<&str>,
    cause: &dyn fmt::Display,
) -> fmt::Result {
    let position = position.map(|position| format!("{position}: ")).unwrap_or_default();
    let message = format!("{}: {position}{cause}", path.display());
    // Names from the file may contain line breaks and terminal escape sequences.
    let mut characters = message.trim_end().chars();
    characters.try_for_each(|c| f.write_char(if c.is_control() { ' ' } else { c }))
}

/// The reason for an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file does not exist.
    #[error("no such file")]
    NotFound,
    /// The path escapes the root of a zip archive.
    #[error("the path is outside the zip archive")]
    OutsideZip,
    /// An I/O operation failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The image codec failed.
    #[error(transparent)]
    Codec(Box<image::ImageError>),
    /// The file violates its format, as the message describes.
    #[error("{0}")]
    Malformed(String),
    /// A lookup by name failed.
    #[error("there is no {kind} {name:?}")]
    NoSuch {
        /// The kind of item, such as `frame`.
        kind: &'static str,
        /// The requested name.
        name: String,
    },
    /// The file uses this unsupported feature.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file exceeds a documented limit.
    #[error("more than the limit of {limit} {unit}")]
    Limit {
        /// The maximum accepted value.
        limit: u64,
        /// The unit of `limit`, such as `bytes`.
        unit: &'static str,
    },
    /// The image is empty, or exceeds [`Image::MAX_PIXELS`](super::Image::MAX_PIXELS).
    #[error(
        "an image of {width}x{height} pixels is {}",
        if *width.min(height) == 0 { "empty" } else { "more than the limit of 16384x16384" }
    )]
    ImageSize {
        /// The requested width.
        width: u32,
        /// The requested height.
        height: u32,
    },
    /// The atlas or the batch rejected the file's contents.
    #[doc(alias = "Rejected")]
    #[error(transparent)]
    Refused(#[from] crate::Error),
    /// A referenced file failed to load.
    #[error(transparent)]
    Referenced(Box<Error>),
}

impl Cause {
    pub(crate) fn malformed(reason: impl fmt::Display) -> Self {
        Self::Malformed(reason.to_string())
    }

    /// Includes the source of `error`, which has the details.
    pub(super) fn from_xml(error: quick_xml::Error) -> Self {
        let details = std::error::Error::source(&error).map(|source| format!(": {source}"));
        Self::Malformed(format!("{error}{}", details.unwrap_or_default()))
    }

    /// Returns [`Cause::Limit`] if `count` exceeds `limit`.
    pub(crate) fn check_limit(count: u64, limit: u64, unit: &'static str) -> Result<(), Self> {
        if count <= limit { Ok(()) } else { Err(Self::Limit { limit, unit }) }
    }

    /// Whether this file, or one that it references, exceeds a limit.
    pub(super) fn exceeds_limit(&self) -> bool {
        match self {
            Self::Referenced(error) => error.cause.exceeds_limit(),
            cause => matches!(cause, Self::Limit { .. } | Self::ImageSize { .. }),
        }
    }
}

impl From<Error> for Cause {
    fn from(error: Error) -> Self {
        Self::Referenced(Box::new(error))
    }
}

/// Omits the line and column, which belong in [`Error::place`].
impl From<serde_json::Error> for Cause {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        Self::malformed(message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason))
    }
}

impl From<image::ImageError> for Cause {
    fn from(error: image::ImageError) -> Self {
        Self::Codec(Box::new(error))
    }
}
