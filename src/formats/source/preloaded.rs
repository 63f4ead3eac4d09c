//! The browser's counterpart of `directory`: the files that the page downloaded before `main`.
//!
//! They are in `globalThis.onedrawFiles`, a `Map` from path to `Uint8Array`.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use web_sys::js_sys::{self, Map, Reflect, Uint8Array};
use web_sys::wasm_bindgen::JsCast;

use super::paths::{self, PathIndex};
use crate::formats::Cause;

fn get_files() -> Map {
    let files = Reflect::get(&js_sys::global(), &"onedrawFiles".into());
    files.and_then(JsCast::dyn_into).unwrap_or_default()
}

fn list_keys() -> impl Iterator<Item = String> {
    get_files().keys().into_iter().filter_map(|key| key.ok()?.as_string())
}

fn normalize(path: &Path) -> PathBuf {
    paths::join(path, "")
}

pub(super) fn is_directory(path: &Path) -> bool {
    let directory = normalize(path);
    list_keys().any(|key| {
        paths::normalize(&key).parent().is_some_and(|parent| parent.starts_with(&directory))
    })
}

/// Returns the file and its length.
pub(super) fn open_regular_file(path: &Path) -> Result<(Cursor<Vec<u8>>, u64), Cause> {
    let files = get_files();
    let mut value = files.get(&path.to_string_lossy().as_ref().into());
    if value.is_undefined() {
        let key = DirectoryCache::default().find(path, Path::new("")).ok_or(Cause::NotFound)?;
        value = files.get(&key.to_string_lossy().as_ref().into());
    }
    let bytes = value.dyn_into::<Uint8Array>().map_err(|_| Cause::malformed("not a Uint8Array"))?;
    Ok((Cursor::new(bytes.to_vec()), bytes.length().into()))
}

/// The keys of the files, and the index of each key by its normalised path. Built on first use.
#[derive(Default)]
pub(super) struct DirectoryCache(OnceLock<(Vec<String>, PathIndex<usize>)>);

impl DirectoryCache {
    /// Returns the key of the file at `path` under `root`, preferring an exact match.
    pub fn find(&self, root: &Path, path: &Path) -> Option<PathBuf> {
        let (keys, index) = self.get_index();
        Some(PathBuf::from(&keys[index.get(&normalize(&root.join(path)))?]))
    }

    /// The names of the files in `directory` under `root`.
    pub fn list(&self, root: &Path, directory: &Path) -> Vec<OsString> {
        self.get_index().1.list_directory(&normalize(&root.join(directory)))
    }

    fn get_index(&self) -> &(Vec<String>, PathIndex<usize>) {
        self.0.get_or_init(|| {
            let keys = Vec::from_iter(list_keys());
            let index = keys.iter().map(|key| paths::normalize(key)).zip(0..).collect();
            (keys, index)
        })
    }
}
