//! The persistent queue of runs that no server has accepted yet.
//!
//! Each run is an ordinary `.replay` file. It is pending while a `.name` file with the same stem
//! exists.

use std::cell::OnceCell;
use std::hash::Hasher;
use std::path::PathBuf;
use std::rc::Rc;

use fnv::FnvHasher;
use onedraw::rules::Replay;
use web_time::SystemTime;

use crate::storage::{Backend, PlatformBackend, Store};

pub const DIRECTORY_NAME: &str = "unsent";
const REPLAY_EXTENSION: &str = "replay";
const NAME_EXTENSION: &str = "name";
/// Far above the length of any name that the server accepts.
const MAX_NAME_BYTES: usize = 4096;

/// A finished run and its player's name.
pub struct PendingSubmission {
    pub replay: Replay,
    pub name: String,
    /// The replay file. `None` if the store has no directory.
    path: Option<PathBuf>,
}

/// Keeps other instances from submitting a run until it is dropped. The file is reserved as soon
/// as it has been written.
#[derive(Default)]
pub struct SubmissionLock(Rc<OnceCell<<PlatformBackend as Backend>::Reservation>>);

pub struct Outbox {
    store: Store,
    directory: Option<PathBuf>,
}

impl Outbox {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), directory: store.resolve_data_path(DIRECTORY_NAME) }
    }

    /// Reads the pending runs, oldest first. Locked and unreadable ones are skipped and kept.
    pub fn load_all(&self) -> Vec<PendingSubmission> {
        let mut name_paths =
            self.directory.as_deref().map(PlatformBackend::list_directory).unwrap_or_default();
        name_paths.retain(|path| path.extension() == Some(NAME_EXTENSION.as_ref()));
        name_paths.sort();
        name_paths.iter().filter_map(|path| load(path.with_extension(REPLAY_EXTENSION))).collect()
    }

    /// Saves a run, and locks it while its player may still change the name.
    pub fn add(&self, replay: Replay, name: String) -> (PendingSubmission, SubmissionLock) {
        let micros = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        // The hash separates the runs of two instances within one step of the clock.
        let mut hasher = FnvHasher::default();
        hasher.write(&replay.to_bytes());
        let file_name = format!("{micros}-{:016x}.{REPLAY_EXTENSION}", hasher.finish());
        let path = self.directory.as_ref().map(|directory| directory.join(file_name));
        let (submission, lock) = (PendingSubmission { replay, name, path }, Default::default());
        self.save(&submission, &lock);
        (submission, lock)
    }

    /// Writes the name, and the replay unless it exists. The store retries a failed write.
    pub fn save(&self, submission: &PendingSubmission, lock: &SubmissionLock) {
        let Some(path) = submission.path.clone() else { return };
        let (bytes, name) = (submission.replay.to_bytes(), submission.name.clone());
        let lock = Rc::downgrade(&lock.0);
        self.store.write(path, move |path, _| {
            if !PlatformBackend::exists(path) {
                PlatformBackend::create_parent_directory(path)?;
                PlatformBackend::write(path, &bytes)?;
            }
            if let Some(lock) = lock.upgrade().filter(|lock| lock.get().is_none()) {
                let reservation = PlatformBackend::reserve(path)?;
                lock.get_or_init(|| reservation);
            }
            PlatformBackend::write(&path.with_extension(NAME_EXTENSION), name.as_bytes())
        });
    }

    /// Whether the run has been written.
    pub fn is_saved(&self, submission: &PendingSubmission) -> bool {
        submission.path.as_ref().is_some_and(|path| !self.store.is_write_pending(path))
    }

    /// Ends the run's pending state and keeps its replay. If the removal fails, the run is only
    /// submitted again, which the server treats as a duplicate.
    pub fn withdraw(&self, submission: &PendingSubmission) {
        if let Some(path) = &submission.path {
            self.store.cancel_write(path);
            let _ = PlatformBackend::remove(&path.with_extension(NAME_EXTENSION));
        }
    }

    pub fn delete(&self, submission: &PendingSubmission) {
        self.withdraw(submission);
        let _ = submission.path.as_deref().map(PlatformBackend::remove);
    }
}

fn load(path: PathBuf) -> Option<PendingSubmission> {
    if PlatformBackend::is_reserved(&path) {
        return None;
    }
    let bytes = PlatformBackend::read(&path, Replay::MAX_BYTES).ok()?;
    let name = PlatformBackend::read(&path.with_extension(NAME_EXTENSION), MAX_NAME_BYTES).ok()?;
    let name = String::from_utf8_lossy(&name).trim().to_owned();
    Some(PendingSubmission { replay: Replay::from_bytes(&bytes).ok()?, name, path: Some(path) })
}
