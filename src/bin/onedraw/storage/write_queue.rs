//! The retry queue for failed writes.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use onedraw::engine::TICKS_PER_SECOND;

use super::StorageEvent;

const RETRY_INTERVAL_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Another process holds a lock for one write, unless it is suspended during that write.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

/// An idempotent write. Its arguments are the path and how long it may block on a file lock.
pub type WriteOperation = Box<dyn FnMut(&Path, Duration) -> io::Result<()>>;

#[derive(Debug, thiserror::Error)]
#[error("{}: cannot save: {cause}", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Holds at most one failed write per path. It is driven by ticks, and uses no thread or clock.
#[derive(Default)]
pub struct WriteQueue {
    pending: BTreeMap<PathBuf, WriteOperation>,
    ticks_since_retry: u32,
}

impl WriteQueue {
    /// Runs `operation`, and queues it if it fails. It supersedes a pending write to `path`.
    /// Returns an event if `path` changed between saved and unsaved.
    pub fn submit(&mut self, path: PathBuf, mut operation: WriteOperation) -> Option<StorageEvent> {
        let was_pending = self.pending.remove(&path).is_some();
        match operation(&path, LOCK_TIMEOUT) {
            Ok(()) => was_pending.then_some(StorageEvent::WriteRecovered { path }),
            Err(cause) => {
                self.pending.insert(path.clone(), operation);
                (!was_pending).then_some(StorageEvent::WriteFailed(WriteError { path, cause }))
            }
        }
    }

    pub fn cancel(&mut self, path: &Path) {
        self.pending.remove(path);
    }

    pub fn is_pending(&self, path: &Path) -> bool {
        self.pending.contains_key(path)
    }

    /// Retries every [`RETRY_INTERVAL_TICKS`], without blocking on locks. Returns the paths that
    /// were saved.
    pub fn tick(&mut self) -> Vec<PathBuf> {
        self.ticks_since_retry = (self.ticks_since_retry + 1) % RETRY_INTERVAL_TICKS;
        if self.ticks_since_retry == 0 { self.retry(Duration::ZERO).0 } else { Vec::new() }
    }

    /// Retries immediately. Returns the paths that were saved, and the errors of the others.
    pub fn flush(&mut self) -> (Vec<PathBuf>, Vec<WriteError>) {
        self.retry(LOCK_TIMEOUT)
    }

    fn retry(&mut self, lock_timeout: Duration) -> (Vec<PathBuf>, Vec<WriteError>) {
        let (mut saved_paths, mut errors) = (Vec::new(), Vec::new());
        self.pending.retain(|path, operation| {
            let result = operation(path, lock_timeout);
            let is_pending = result.is_err();
            match result {
                Ok(()) => saved_paths.push(path.clone()),
                Err(cause) => errors.push(WriteError { path: path.clone(), cause }),
            }
            is_pending
        });
        (saved_paths, errors)
    }
}
