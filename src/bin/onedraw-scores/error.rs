//! Request errors and their HTTP status codes.

use std::ops::RangeInclusive;

use hyper::StatusCode;
use onedraw::rules::ReplayError;
use onedraw::rules::name::NameError;

use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("path not found")]
    PathNotFound,
    #[error("no such game")]
    GameNotFound,
    #[error("method not allowed (expected {0})")]
    MethodNotAllowed(&'static str),
    #[error("the page's origin may not submit runs: see the server's --allow-origin")]
    OriginNotAllowed,
    #[error("{key} must be an integer from {} to {}", range.start(), range.end())]
    InvalidParameter { key: &'static str, range: RangeInclusive<u32> },
    #[error(transparent)]
    InvalidName(#[from] NameError),
    #[error("too many submissions: wait {retry_after_seconds} s")]
    RateLimited { retry_after_seconds: u64 },
    #[error("timed out reading the request body")]
    BodyTimeout,
    #[error("the request body is truncated or malformed")]
    MalformedBody,
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("the run is unfinished: its outcome must be won or lost")]
    UnfinishedRun,
    #[error("the run was played in a mode that is not ranked")]
    UnrankedRun,
    #[error("the replay is a modified copy of the run at rank {rank}")]
    ModifiedCopy { rank: i64 },
    #[error("the memory limit for concurrent uploads is reached")]
    UploadMemoryExhausted,
    /// The cause is logged, and is not sent to the client.
    #[error("internal server error: see the server's log")]
    Internal(Box<dyn std::error::Error + Send + Sync>),
}

impl ApiError {
    pub fn status_code(&self) -> StatusCode {
        use ReplayError::*;
        match self {
            Self::PathNotFound | Self::GameNotFound => StatusCode::NOT_FOUND,
            Self::OriginNotAllowed => StatusCode::FORBIDDEN,
            Self::MethodNotAllowed(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::InvalidParameter { .. }
            | Self::InvalidName(_)
            | Self::MalformedBody
            | Self::Replay(NotAReplay | Invalid(_) | NonCanonical { .. }) => {
                StatusCode::BAD_REQUEST
            }
            Self::RateLimited { .. } => StatusCode::TOO_MANY_REQUESTS,
            Self::BodyTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::Replay(TooLarge | TooLong) => StatusCode::PAYLOAD_TOO_LARGE,
            // Another version of the server may accept these, so the game resubmits them.
            Self::Replay(
                UnsupportedFormat { .. }
                | RulesMismatch { .. }
                | LevelsMismatch
                | UnknownGame(_)
                | UnknownLevel(_),
            ) => StatusCode::CONFLICT,
            Self::Replay(_)
            | Self::UnfinishedRun
            | Self::UnrankedRun
            | Self::ModifiedCopy { .. } => StatusCode::UNPROCESSABLE_ENTITY,
            Self::UploadMemoryExhausted => StatusCode::SERVICE_UNAVAILABLE,
            Self::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        Self::Internal(error.into())
    }
}

impl From<tokio::task::JoinError> for ApiError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Internal(error.into())
    }
}
