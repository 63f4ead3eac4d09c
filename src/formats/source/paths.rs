//! Path normalisation and case-insensitive lookup.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// Converts backslashes to separators, and resolves `.` and `..` lexically.
pub(super) fn normalize(path: &str) -> PathBuf {
    join(Path::new(""), path)
}

/// Joins and normalises. Unresolved `..` components remain at the start of the result.
pub(super) fn join(directory: &Path, reference: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for component in directory.join(reference.replace('\\', "/")).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            _ => path.push(component),
        }
    }
    path
}

/// Whether a normalised `path` is absolute or starts with `..`.
pub(super) fn escapes_root(path: &Path) -> bool {
    !path.components().all(|component| matches!(component, Component::Normal(_)))
}

/// Whether `reference` has a root, a drive letter or a URL scheme, on any platform.
pub(super) fn is_absolute(reference: &str) -> bool {
    reference.starts_with(['/', '\\']) || reference.contains(":/") || reference.contains(":\\")
}

/// Applies NFC and lowercases, so that names are equal if Windows or macOS treats them as equal.
pub(super) fn fold_case(name: &OsStr) -> String {
    name.to_string_lossy().nfc().flat_map(char::to_lowercase).collect()
}

/// A map from paths that prefers an exact match and falls back to a case-folded one.
pub(super) struct PathIndex<T> {
    exact: HashMap<PathBuf, T>,
    folded: HashMap<String, T>,
}

impl<T: Copy> PathIndex<T> {
    pub fn get(&self, path: &Path) -> Option<T> {
        self.exact.get(path).or_else(|| self.folded.get(&fold_case(path.as_os_str()))).copied()
    }

    /// The names of the files in `directory`, ignoring its case.
    pub fn list_directory(&self, directory: &Path) -> Vec<OsString> {
        let key = fold_case(directory.components().as_path().as_os_str());
        let is_inside = |path: &&PathBuf| {
            path.parent().is_some_and(|parent| fold_case(parent.as_os_str()) == key)
        };
        self.exact
            .keys()
            .filter(is_inside)
            .filter_map(|path| Some(path.file_name()?.to_owned()))
            .collect()
    }
}

impl<T: Copy> FromIterator<(PathBuf, T)> for PathIndex<T> {
    fn from_iter<I: IntoIterator<Item = (PathBuf, T)>>(files: I) -> Self {
        let entries =
            |(path, file): (PathBuf, T)| ((fold_case(path.as_os_str()), file), (path, file));
        let (folded, exact) = files.into_iter().map(entries).unzip();
        Self { exact, folded }
    }
}
