//! Small binary files in the data directory, such as replays.

use onedraw::rules::Replay;

use super::backend::read_if_exists;
use super::{Backend, PlatformBackend, StorageEvent, Store};

/// A longer file reads as its first `MAX_FILE_BYTES + 1` bytes.
const MAX_FILE_BYTES: usize = Replay::MAX_BYTES;

impl Store {
    /// Returns `None` if the file is missing, or if it is unreadable, which is reported as an event.
    pub fn read_file(&self, relative_path: &str) -> Option<Vec<u8>> {
        let path = self.resolve_data_path(relative_path)?;
        read_if_exists(&path, MAX_FILE_BYTES).unwrap_or_else(|cause| {
            self.event_sender.send(StorageEvent::ReadFailed { path, cause });
            None
        })
    }

    /// Creates the file, or replaces it if `should_replace` accepts its current contents, which
    /// another instance of the game may have written. The store retries a failed write.
    pub fn save_file(
        &self,
        relative_path: &str,
        contents: Vec<u8>,
        should_replace: impl Fn(&[u8]) -> bool + 'static,
    ) {
        let Some(path) = self.resolve_data_path(relative_path) else { return };
        self.write(path, move |path, lock_timeout| {
            let _lock = PlatformBackend::lock_for_update(path, lock_timeout)?;
            match read_if_exists(path, MAX_FILE_BYTES)? {
                Some(current) if !should_replace(&current) => Ok(()),
                _ => PlatformBackend::write(path, &contents),
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const PATH: &str = "ghosts/level-1.replay";

    fn save_if_smaller(store: &Store, byte: u8) {
        store.save_file(PATH, vec![byte], move |current| byte < current[0]);
    }

    #[test]
    fn two_instances_keep_the_best_file() {
        let directory = tempfile::tempdir().unwrap();
        let [first, second] = [(); 2].map(|()| Store::new(Some(directory.path())));
        assert_eq!(first.read_file(PATH), None);
        for (store, byte, expected) in [(&first, 5, 5), (&second, 7, 5), (&second, 3, 3)] {
            save_if_smaller(store, byte);
            assert_eq!(first.read_file(PATH), Some(vec![expected]));
        }
        assert_eq!(first.poll_events().chain(second.poll_events()).count(), 0);
    }

    #[test]
    fn failures_are_reported_and_the_write_is_retried() {
        let directory = tempfile::tempdir().unwrap();
        let (store, obstacle) = (Store::new(Some(directory.path())), directory.path().join(PATH));
        fs::create_dir_all(&obstacle).unwrap();
        assert_eq!(store.read_file(PATH), None);
        save_if_smaller(&store, 5);
        let events = Vec::from_iter(store.poll_events());
        assert!(matches!(
            events[..],
            [StorageEvent::ReadFailed { .. }, StorageEvent::WriteFailed(_)]
        ));

        fs::remove_dir(obstacle).unwrap();
        assert!(store.flush().is_empty());
        assert_eq!(store.read_file(PATH), Some(vec![5]));
    }
}
