//! What the commands need from the desktop. `web` exports the same items.

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::task::{Context, Poll, Waker};

use onedraw::{engine, formats};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::Result;
use crate::storage::{Backend, PlatformBackend};

/// Reads a file that was named on the command line, which may be a pipe. The result is longer than
/// `max_length` if the file is.
pub fn read_input(path: &Path, max_length: usize) -> formats::Result<Vec<u8>> {
    PlatformBackend::read(path, max_length).map_err(|cause| formats::Error::new(path, cause))
}

/// Makes the first SIGINT or SIGTERM set `is_stop_requested`, and a second terminate the process.
pub fn register_stop_signals(is_stop_requested: &Arc<AtomicBool>) -> Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, is_stop_requested.clone())
            .and_then(|_| signal_hook::flag::register(signal, is_stop_requested.clone()))
            .map_err(engine::Error::Signals)?;
    }
    Ok(())
}

/// Runs `task`, which may await only [`yield_to_host`].
pub fn run_task(task: impl Future<Output = Result<()>> + 'static) -> Result<()> {
    match pin!(task).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("`yield_to_host` never suspends"),
    }
}

/// Completes immediately: a process may block.
pub async fn yield_to_host() {}
