//! Writes replay files for `--record`.

use std::path::{Path, PathBuf};

use onedraw::formats::{Error, Result};
use onedraw::rules::Replay;

use crate::storage::{Backend, PlatformBackend, Store};

pub struct Recorder {
    first_path: PathBuf,
    /// Includes the paths whose writes are pending, which do not exist yet.
    used_paths: Vec<PathBuf>,
}

impl Recorder {
    /// Fails now, instead of after the run, if `path` is not writable.
    pub fn new(path: &Path) -> Result<Self> {
        PlatformBackend::check_writable(path).map_err(|cause| Error::new(path, cause))?;
        Ok(Self { first_path: path.into(), used_paths: Vec::new() })
    }

    /// Saves the first run to the requested path, and each later run to a numbered sibling.
    pub fn save(&mut self, replay: &Replay, store: &Store) {
        let path = if self.used_paths.is_empty() {
            self.first_path.clone()
        } else {
            self.find_free_path()
        };
        self.used_paths.push(path.clone());
        let bytes = replay.to_bytes();
        store.write(path, move |path, _| PlatformBackend::write(path, &bytes));
    }

    pub fn is_recording_path(&self, path: &Path) -> bool {
        self.used_paths.iter().any(|used| used == path)
    }

    /// The first of `STEM-2.replay`, `STEM-3.replay` and so on that is unused.
    fn find_free_path(&self) -> PathBuf {
        let path = &self.first_path;
        let mut candidates = (2..).map(|number| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
        });
        candidates
            .find(|candidate| {
                !PlatformBackend::exists(candidate) && !self.is_recording_path(candidate)
            })
            .expect("the range is unbounded")
    }
}
