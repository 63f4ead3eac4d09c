//! Case-insensitive lookup on disk, with cached directory listings.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use super::paths::fold_case;
use crate::formats::Cause;
use crate::sync::lock;

/// The coarsest modification time resolution of a common file system, which is FAT's.
const TIMESTAMP_RESOLUTION: Duration = Duration::from_secs(2);

pub(super) fn is_directory(path: &Path) -> bool {
    path.is_dir()
}

/// Returns the file and its length. Rejects pipes, which can block indefinitely, and devices, which
/// can be infinite.
pub(super) fn open_regular_file(path: &Path) -> Result<(fs::File, u64), Cause> {
    if !fs::metadata(path)?.is_file() {
        return Err(Cause::malformed("not a regular file"));
    }
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

/// Directory listings by path, so that `n` lookups in one directory take O(n) time.
#[derive(Default)]
pub(super) struct DirectoryCache(Mutex<HashMap<PathBuf, Listing>>);

#[derive(Default)]
struct Listing {
    /// File names by their case-folded form.
    names: HashMap<String, OsString>,
    /// The directory's modification time when it was listed. `None` if that was so recent that a
    /// later change could have the same timestamp.
    modified: Option<SystemTime>,
}

impl DirectoryCache {
    /// Resolves `path` under `root`, preferring an exact match for each component.
    pub fn find(&self, root: &Path, path: &Path) -> Option<PathBuf> {
        path.components().try_fold(root.to_owned(), |directory, component| {
            let exact = directory.join(component);
            // Errors other than absence are reported by the subsequent read.
            if exact.try_exists().unwrap_or(true) {
                return Some(exact);
            }
            self.find_folded(&directory, component.as_os_str())
        })
    }

    /// The names in `directory` under `root`. One that cannot be read is empty.
    pub fn list(&self, root: &Path, directory: &Path) -> Vec<OsString> {
        let path = self.find(root, directory);
        let entries = path.and_then(|path| fs::read_dir(Path::new(".").join(path)).ok());
        entries.into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }

    fn find_folded(&self, directory: &Path, name: &OsStr) -> Option<PathBuf> {
        let key = fold_case(name);
        let look_up = |listing: &Listing| listing.names.get(&key).map(|name| directory.join(name));
        // `directory` may be empty, which the file system rejects.
        let disk_path = Path::new(".").join(directory);
        let modified = fs::metadata(&disk_path).ok()?.modified().ok();
        let mut listings = lock(&self.0);
        let listing = listings.entry(directory.to_owned()).or_default();
        let cached = look_up(listing).filter(|path| path.exists());
        if cached.is_some() || modified.is_some() && listing.modified == modified {
            return cached;
        }
        *listing = Listing::read(&disk_path, modified)?;
        look_up(listing)
    }
}

impl Listing {
    fn read(directory: &Path, modified: Option<SystemTime>) -> Option<Self> {
        let age = |time: SystemTime| time.elapsed().unwrap_or_else(|future| future.duration());
        let modified = modified.filter(|&time| age(time) > TIMESTAMP_RESOLUTION);
        let mut names: Vec<_> =
            fs::read_dir(directory).ok()?.flatten().map(|entry| entry.file_name()).collect();
        // Descending, so that the smallest of several matching names overwrites the others.
        names.sort_unstable_by(|a, b| b.cmp(a));
        let names = names.into_iter().map(|name| (fold_case(&name), name)).collect();
        Some(Self { names, modified })
    }
}
