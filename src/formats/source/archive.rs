//! Zip archives, whose entries are decompressed on demand.

use std::ffi::OsString;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use zip::ZipArchive;

use super::paths::{self, PathIndex};
use super::read_within_limit;
use crate::formats::Cause;
use crate::sync::lock;

trait Stream: Read + Seek + Send {}
impl<T: Read + Seek + Send> Stream for T {}

pub(super) struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Stream>>>,
    entries: PathIndex<usize>,
    /// The top-level directory that contains every file, if there is one.
    root_directory: Option<PathBuf>,
}

impl Archive {
    pub fn new(stream: impl Read + Seek + Send + 'static) -> Result<Self, Cause> {
        let stream: Box<dyn Stream> = Box::new(stream);
        let zip = ZipArchive::new(stream).map_err(Cause::malformed)?;
        let mut files = Vec::new();
        for (entry, name) in zip.file_names().enumerate() {
            let name = name.map_err(Cause::malformed)?;
            let path = paths::normalize(&name);
            if !name.ends_with(['/', '\\']) && !is_system_metadata(&path) {
                files.push((path, entry));
            }
        }
        let first = files.first().and_then(|(path, _)| path.parent()?.iter().next());
        let root_directory =
            first.filter(|root| files.iter().all(|(path, _)| path.starts_with(root)));
        let root_directory = root_directory.map(PathBuf::from);
        Ok(Self { zip: Mutex::new(zip), entries: files.into_iter().collect(), root_directory })
    }

    pub fn find(&self, path: &Path) -> Option<usize> {
        self.entries
            .get(path)
            .or_else(|| self.entries.get(&self.root_directory.as_ref()?.join(path)))
    }

    pub fn list_directory(&self, directory: &Path) -> Vec<OsString> {
        let mut names = self.entries.list_directory(directory);
        if let Some(root) = &self.root_directory {
            names.extend(self.entries.list_directory(&root.join(directory)));
        }
        names
    }

    pub fn read(&self, entry: usize) -> Result<Vec<u8>, Cause> {
        let mut zip = lock(&self.zip);
        let file = zip.by_index(entry).map_err(Cause::malformed)?;
        let size = file.size();
        read_within_limit(file, size)
    }
}

/// Whether `path` is a hidden metadata file that macOS or Windows adds to directories.
fn is_system_metadata(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.starts_with("__MACOSX")
        || name.starts_with("._")
        || matches!(&*name, ".DS_Store" | "Thumbs.db" | "desktop.ini")
}
