//! The errors that end a command. Each displays as one line.

use std::io;
use std::path::PathBuf;

use onedraw::rules::ReplayError;
use onedraw::{engine, formats};

use crate::storage::WriteError;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] formats::Error),
    #[error(transparent)]
    Engine(#[from] engine::Error),
    #[error(transparent)]
    Renderer(#[from] onedraw::Error),
    /// The file loaded, but rendering it failed.
    #[error("{}: {cause}", path.display())]
    Drawing { path: PathBuf, cause: Box<engine::Error> },
    #[error("{}: {cause}", path.display())]
    Replay { path: PathBuf, cause: ReplayError },
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("--mode needs a game, as in `onedraw invaders --mode arcade`")]
    ModeWithoutGame,
    #[error("unknown mode {found:?} (expected {})", expected.join(" or "))]
    UnknownMode { found: String, expected: Vec<String> },
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
}
