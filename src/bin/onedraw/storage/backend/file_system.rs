//! The desktop back end: atomic file replacement and advisory file locks.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use super::{Backend, Directories};

const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct PlatformBackend;

impl Backend for PlatformBackend {
    const IS_FILE_SYSTEM: bool = true;
    type UpdateLock = File;
    type Reservation = File;

    fn find_user_directories() -> io::Result<Directories> {
        let user = etcetera::choose_base_strategy()
            .map_err(|_| io::Error::other("there is no home directory (see --data-dir)"))?;
        Ok(Directories {
            config: user.config_dir().join("onedraw"),
            data: user.data_dir().join("onedraw"),
        })
    }

    fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
        let Some(mut file) = open_replacement(path)? else { return fs::write(path, contents) };
        file.write_all(contents)?;
        file.commit()
    }

    fn check_writable(path: &Path) -> io::Result<()> {
        open_replacement(path).map(drop)
    }

    fn rename(source: &Path, destination: &Path) -> io::Result<()> {
        fs::rename(source, destination)
    }

    fn remove(path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn exists(path: &Path) -> bool {
        path.exists()
    }

    fn create_parent_directory(path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)
    }

    fn list_directory(directory: &Path) -> Vec<PathBuf> {
        fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    /// The lock is on a separate file, because each write replaces `path`.
    fn lock_for_update(path: &Path, timeout: Duration) -> io::Result<File> {
        Self::create_parent_directory(path)?;
        let file = File::create(path.with_extension("lock"))?;
        let mut waited = Duration::ZERO;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if waited >= timeout => {
                    return Err(io::Error::other("locked by another instance of the game"));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_POLL_INTERVAL),
            }
            waited += LOCK_POLL_INTERVAL;
        }
    }

    fn reserve(path: &Path) -> io::Result<File> {
        let file = File::open(path)?;
        file.lock().map(|()| file)
    }

    fn is_reserved(path: &Path) -> bool {
        File::open(path)
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

/// Follows a symlink instead of replacing it. Returns `None` for a pipe or a device.
fn open_replacement(path: &Path) -> io::Result<Option<AtomicWriteFile>> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(metadata) if !metadata.is_file() => Ok(None),
        _ => {
            AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| path.into())).map(Some)
        }
    }
}
