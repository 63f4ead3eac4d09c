//! The storage directories, and the write queue and event channel that all files share.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::backend::Directories;
use super::write_queue::WriteQueue;
use super::{Backend, Document, PlatformBackend, StorageEvent, WriteError};

/// A shared handle: clones use the same write queue and event channel.
#[derive(Clone)]
pub struct Store {
    /// `None` if storage is unavailable, in which case nothing is persisted.
    directories: Option<Directories>,
    write_queue: Rc<RefCell<WriteQueue>>,
    pub(super) event_sender: EventSender,
    event_receiver: Rc<Receiver<StorageEvent>>,
}

/// Lets a queued write report events without a reference cycle through the [`Store`].
#[derive(Clone)]
pub(super) struct EventSender(Sender<StorageEvent>);

impl EventSender {
    pub(super) fn send(&self, event: StorageEvent) {
        // Fails only after the store has been dropped.
        let _ = self.0.send(event);
    }
}

impl Store {
    /// Stores every file in `directory`, or by default in the platform's user directories.
    pub fn new(directory: Option<&Path>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let event_sender = EventSender(sender);
        let directories = match directory {
            Some(directory) => Ok(Directories { config: directory.into(), data: directory.into() }),
            None => PlatformBackend::find_user_directories(),
        };
        let directories =
            directories.map_err(|cause| event_sender.send(StorageEvent::Unavailable(cause))).ok();
        let event_receiver = Rc::new(receiver);
        Self { directories, write_queue: Rc::default(), event_sender, event_receiver }
    }

    /// The data directory in the file system. A browser has none.
    pub fn data_directory(&self) -> Option<&Path> {
        Some(&self.directories.as_ref().filter(|_| PlatformBackend::IS_FILE_SYSTEM)?.data)
    }

    /// The [`Backend`] path of a file in the data directory, unless storage is unavailable.
    pub fn resolve_data_path(&self, relative_path: &str) -> Option<PathBuf> {
        Some(self.directories.as_ref()?.data.join(relative_path))
    }

    pub(super) fn document_path<D: Document>(&self) -> Option<PathBuf> {
        let Directories { config, data } = self.directories.as_ref()?;
        Some(if D::IS_USER_EDITED { config } else { data }.join(D::FILE_NAME))
    }

    /// Runs `operation` now. If it fails, [`Self::tick`] and [`Self::flush`] retry it until it
    /// succeeds or a later write to `path` supersedes it.
    ///
    /// `operation` must be idempotent. It receives `path` and a timeout for file locks.
    pub fn write(
        &self,
        path: PathBuf,
        operation: impl FnMut(&Path, Duration) -> io::Result<()> + 'static,
    ) {
        if let Some(event) = self.write_queue.borrow_mut().submit(path, Box::new(operation)) {
            self.event_sender.send(event);
        }
    }

    /// Stops retrying a failed write to `path`.
    pub fn cancel_write(&self, path: &Path) {
        self.write_queue.borrow_mut().cancel(path);
    }

    /// Whether a failed write to `path` is queued for retry.
    pub fn is_write_pending(&self, path: &Path) -> bool {
        self.write_queue.borrow().is_pending(path)
    }

    /// Retries failed writes periodically. Call it once per tick.
    pub fn tick(&self) {
        self.report_recovered(self.write_queue.borrow_mut().tick());
    }

    /// Retries failed writes immediately, and returns the errors of those that fail again.
    pub fn flush(&self) -> Vec<WriteError> {
        let (saved_paths, errors) = self.write_queue.borrow_mut().flush();
        self.report_recovered(saved_paths);
        errors
    }

    /// Drains the events that have occurred since the previous call.
    pub fn poll_events(&self) -> impl Iterator<Item = StorageEvent> {
        self.event_receiver.try_iter()
    }

    fn report_recovered(&self, paths: Vec<PathBuf>) {
        for path in paths {
            self.event_sender.send(StorageEvent::WriteRecovered { path });
        }
    }
}
