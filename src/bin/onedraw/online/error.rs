//! The errors of requests to the score server. Each displays as a status line.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RequestError {
    #[error("The server cannot be reached")]
    Unreachable,
    #[error("The server is too slow")]
    Timeout,
    #[error("The connection cannot be secured")]
    #[cfg(not(target_family = "wasm"))]
    Tls,
    #[error("The server is busy")]
    Busy,
    #[error("The server has moved")]
    Redirected,
    #[error("The server sent an invalid response")]
    InvalidResponse,
    /// A client error, which a retry would repeat until the server changes.
    #[error("Refused: {0}")]
    Rejected(String),
    /// Status 422: the server will never accept this run, such as a copy of a stored one.
    #[error("Refused: {0}")]
    InvalidRun(String),
}

impl RequestError {
    pub fn is_retryable(&self) -> bool {
        !matches!(self, Self::Rejected(_) | Self::InvalidRun(_))
    }
}
