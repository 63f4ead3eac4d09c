//! Detects saved files, for hot reload.
//!
//! It polls metadata, which works for in-place writes, atomic renames, symlinks, network drives and
//! directories that do not exist yet.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use web_time::Instant;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Detects saves of a set of files, for reloading what [`Assets`](super::Assets) does not.
///
/// Create it before loading. After each load, even a failed one, pass it the paths from
/// [`Source::touched`](crate::formats::Source::touched).
#[derive(Debug)]
pub struct FileWatcher {
    files: BTreeMap<PathBuf, Option<FileMetadata>>,
    created_at: SystemTime,
    last_poll: Instant,
    is_changing: bool,
}

impl FileWatcher {
    /// A watcher with no files.
    pub fn new() -> Self {
        // `SystemTime::now` panics in a browser.
        let since_epoch = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let (created_at, last_poll) = (SystemTime::UNIX_EPOCH + since_epoch, Instant::now());
        Self { files: BTreeMap::new(), created_at, last_poll, is_changing: false }
    }

    /// Adds files, which need not exist.
    pub fn add_files(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for path in files {
            self.files.entry(path).or_insert_with_key(|path| {
                let metadata = FileMetadata::read(path);
                // The file may have been saved after it was loaded and before this call.
                let modified = metadata.and_then(|metadata| metadata.modified);
                self.is_changing |= modified.is_some_and(|time| time > self.created_at);
                metadata
            });
        }
    }

    /// Returns `true` once per save, after the files have stopped changing. It reads metadata at
    /// most once in 100 ms.
    pub fn poll_saved(&mut self) -> bool {
        self.last_poll.elapsed() >= POLL_INTERVAL && self.poll_files()
    }

    pub(super) fn get_file_count(&self) -> usize {
        self.files.len()
    }

    fn poll_files(&mut self) -> bool {
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, previous) in &mut self.files {
            let metadata = FileMetadata::read(path);
            self.is_changing |= std::mem::replace(previous, metadata) != metadata;
        }
        self.last_poll = Instant::now();
        was_changing && !self.is_changing
    }
}

impl Default for FileWatcher {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct FileMetadata {
    length: u64,
    modified: Option<SystemTime>,
    /// Detects an atomic rename that keeps the length and the modification time.
    created: Option<SystemTime>,
}

impl FileMetadata {
    fn read(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self {
            length: file.len(),
            modified: file.modified().ok(),
            created: file.created().ok(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn poll_three_times(watch: &mut FileWatcher) -> [bool; 3] {
        [(); 3].map(|()| watch.poll_files())
    }

    #[test]
    fn each_kind_of_save_is_reported_once_after_it_ends() {
        let directory = tempfile::tempdir().unwrap();
        let [path, temporary] = ["new/level", "draft"].map(|name| directory.path().join(name));
        let mut watch = FileWatcher::new();
        watch.add_files([path.clone()]);
        fs::write(&temporary, "not followed").unwrap();
        assert_eq!(poll_three_times(&mut watch), [false; 3]);

        let saves: [&dyn Fn() -> std::io::Result<()>; 4] = [
            &|| fs::create_dir(directory.path().join("new")).and_then(|()| fs::write(&path, "1")),
            &|| fs::write(&path, "22"),
            &|| fs::rename(&temporary, &path),
            &|| fs::remove_file(&path),
        ];
        for save in saves {
            save().unwrap();
            watch.add_files([path.clone()]);
            assert_eq!(poll_three_times(&mut watch), [false, true, false]);
        }
    }

    #[test]
    fn a_save_during_the_first_load_is_not_missed() {
        let mut watch = FileWatcher::new();
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_modified(watch.created_at + Duration::from_secs(2)).unwrap();
        watch.add_files([file.path().to_owned()]);
        assert_eq!(poll_three_times(&mut watch), [true, false, false]);
    }
}
