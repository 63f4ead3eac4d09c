//! Storage events that are reported to the player.

use std::fmt;
use std::io;
use std::path::PathBuf;

use super::WriteError;
use super::format::{InvalidStatement, ParseError};

/// None of these stops the game. Each displays as one line.
#[derive(Debug)]
pub enum StorageEvent {
    /// There is no home directory, or the browser blocks storage.
    Unavailable(io::Error),
    ReadFailed {
        path: PathBuf,
        cause: io::Error,
    },
    /// The file is unusable, and is left unchanged.
    FileIgnored {
        path: PathBuf,
        cause: ParseError,
    },
    /// The file was unusable, and has been renamed to `backup`.
    FileMoved {
        path: PathBuf,
        cause: ParseError,
        backup: PathBuf,
    },
    /// One statement of a user-edited file is not applied.
    StatementIgnored {
        path: PathBuf,
        statement: InvalidStatement,
    },
    /// The file has been rewritten with only its valid entries.
    FileRepaired {
        path: PathBuf,
        first_invalid: InvalidStatement,
        backup: PathBuf,
    },
    /// A write has failed, and is queued for retry.
    WriteFailed(WriteError),
    /// A write that had failed has succeeded.
    WriteRecovered {
        path: PathBuf,
    },
}

impl fmt::Display for StorageEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unavailable(cause) => write!(f, "{cause}, so nothing will be saved"),
            Self::ReadFailed { path, cause } => {
                write!(f, "{}: cannot read: {cause}", path.display())
            }
            Self::FileIgnored { path, cause } => {
                write!(f, "{}: {cause}; the file is ignored", path.display())
            }
            Self::FileMoved { path, cause, backup } => {
                write!(f, "{}: {cause}; renamed to {}", path.display(), backup.display())
            }
            Self::StatementIgnored { path, statement } => {
                write!(f, "{}: {statement}; this setting is ignored", path.display())
            }
            Self::FileRepaired { path, first_invalid, backup } => write!(
                f,
                "{}: {first_invalid}; the valid entries are kept, and the original is {}",
                path.display(),
                backup.display()
            ),
            Self::WriteFailed(error) => write!(f, "{error}; retrying until exit"),
            Self::WriteRecovered { path } => write!(f, "{}: saved", path.display()),
        }
    }
}
