//! Reading request bodies in bounded time and memory.

use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use onedraw::rules::{Replay, ReplayError};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

use crate::error::ApiError;

/// The maximum time without data, and the maximum lag behind [`MIN_BYTES_PER_SECOND`].
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const MIN_BYTES_PER_SECOND: u32 = 16 << 10;
/// The unit of reservation. A body's first block, about an hour of play, needs no permit, so large
/// uploads cannot block typical ones.
const BLOCK_BYTES: usize = 64 << 10;
/// The limit on the further blocks of all bodies together.
const SHARED_POOL_BYTES: usize = 64 << 20;

pub struct BodyReader {
    shared_blocks: Semaphore,
}

/// A body's blocks of the shared pool, which are released on drop.
pub type MemoryReservation<'a> = Vec<SemaphorePermit<'a>>;

impl BodyReader {
    pub fn new() -> Self {
        Self { shared_blocks: Semaphore::new(SHARED_POOL_BYTES / BLOCK_BYTES) }
    }

    pub async fn read_body(
        &self,
        mut body: Incoming,
    ) -> Result<(Vec<u8>, MemoryReservation<'_>), ApiError> {
        if body.size_hint().lower() > Replay::MAX_BYTES as u64 {
            return Err(ReplayError::TooLarge.into());
        }
        let (mut bytes, mut reservation) = (Vec::new(), MemoryReservation::new());
        let mut deadline = Instant::now() + READ_TIMEOUT;
        // `timeout_at` does not fail if a frame is already available, so the loop checks too.
        while Instant::now() < deadline {
            let Ok(frame) = timeout_at(deadline, body.frame()).await else { break };
            let Some(frame) = frame else { return Ok((bytes, reservation)) };
            let data = frame.map_err(|_| ApiError::MalformedBody)?.into_data().unwrap_or_default();
            let length = bytes.len() + data.len();
            if length > Replay::MAX_BYTES {
                return Err(ReplayError::TooLarge.into());
            }
            while length > BLOCK_BYTES * (1 + reservation.len()) {
                let block = self.shared_blocks.try_acquire();
                reservation.push(block.map_err(|_| ApiError::UploadMemoryExhausted)?);
            }
            bytes.extend_from_slice(&data);
            let extension = Duration::from_secs(data.len() as u64) / MIN_BYTES_PER_SECOND;
            deadline = (deadline + extension).min(Instant::now() + READ_TIMEOUT);
        }
        Err(ApiError::BodyTimeout)
    }
}
