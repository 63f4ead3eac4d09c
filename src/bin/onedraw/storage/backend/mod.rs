//! The platform's storage: files on the desktop, and `localStorage` in a browser.

#[cfg_attr(not(target_family = "wasm"), path = "file_system.rs")]
#[cfg_attr(target_family = "wasm", path = "local_storage.rs")]
mod platform;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::platform::PlatformBackend;

/// The directories of user-edited files and of all others.
#[derive(Clone)]
pub struct Directories {
    pub config: PathBuf,
    pub data: PathBuf,
}

/// Synchronous operations on files that all instances of the game share. An instance is a process
/// or a browser tab.
pub trait Backend {
    /// Whether `std::fs` can open the paths.
    const IS_FILE_SYSTEM: bool;
    /// Released on drop.
    type UpdateLock;
    /// Released on drop, and when its instance ends.
    type Reservation;

    /// The current user's directories. An error means that nothing can be stored.
    fn find_user_directories() -> io::Result<Directories>;

    /// Reads at most `limit + 1` bytes, so that the caller can detect a file longer than `limit`.
    fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Replaces the file atomically: after a crash it has either its old or its new contents.
    fn write(path: &Path, contents: &[u8]) -> io::Result<()>;

    /// Checks that [`Self::write`] can create the file. `path` is not modified.
    fn check_writable(path: &Path) -> io::Result<()>;

    fn rename(source: &Path, destination: &Path) -> io::Result<()>;

    fn remove(path: &Path) -> io::Result<()>;

    fn exists(path: &Path) -> bool;

    fn create_parent_directory(path: &Path) -> io::Result<()>;

    /// The paths in `directory`, in any order. An unreadable directory is empty.
    fn list_directory(directory: &Path) -> Vec<PathBuf>;

    /// Excludes other instances from a read-modify-write of `path`, which need not exist.
    fn lock_for_update(path: &Path, timeout: Duration) -> io::Result<Self::UpdateLock>;

    /// Marks an existing file as in use, across frames. The mark is advisory.
    fn reserve(path: &Path) -> io::Result<Self::Reservation>;

    fn is_reserved(path: &Path) -> bool;
}

/// As [`Backend::read`], and returns `None` for a missing file.
pub(super) fn read_if_exists(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    match PlatformBackend::read(path, limit) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
