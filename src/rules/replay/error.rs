//! Replay decoding and verification errors.

use super::{Replay, RunResult};

/// Why a replay cannot be decoded or simulated. Each variant displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The magic bytes are missing.
    #[error("not a replay")]
    NotAReplay,
    /// The size exceeds [`Replay::MAX_BYTES`].
    #[error("the replay exceeds the size limit of {} bytes", Replay::MAX_BYTES)]
    TooLarge,
    /// The duration exceeds [`Replay::MAX_TICKS`].
    #[error("the replay exceeds the duration limit of {} ticks", Replay::MAX_TICKS)]
    TooLong,
    /// The file has another format version.
    #[error("unsupported replay format {found} (expected {expected})")]
    UnsupportedFormat {
        /// The file's format version.
        found: u8,
        /// The supported format version.
        expected: u8,
    },
    /// The file is truncated, or a field is malformed.
    #[error("invalid replay: {0}")]
    Invalid(&'static str),
    /// The file has trailing bytes or overlong integers.
    #[error(
        "invalid replay: non-canonical encoding ({actual_length} bytes, expected {expected_length})"
    )]
    NonCanonical {
        /// The file's length.
        actual_length: usize,
        /// The length of the canonical encoding.
        expected_length: usize,
    },
    /// No game has this name.
    #[error("the replay is for an unknown game, \"{0}\"")]
    UnknownGame(String),
    /// The game has no level with this zero-based index.
    #[error("the replay starts on level {}, which does not exist", u64::from(*.0) + 1)]
    UnknownLevel(u32),
    /// The rules version differs, so the input would produce a different run.
    #[error("recorded under version {found} of the game's rules (expected version {expected})")]
    RulesMismatch {
        /// The replay's rules version.
        found: u32,
        /// The game's rules version.
        expected: u32,
    },
    /// The hash of the levels differs.
    #[error("recorded on other levels (the level hash differs)")]
    LevelsMismatch,
    /// The simulated result differs from the claimed result.
    #[error(
        "the input scores {} in {} ticks, which differs from the claimed result",
        actual.score,
        actual.ticks
    )]
    ResultMismatch {
        /// The simulated result.
        actual: RunResult,
    },
}
