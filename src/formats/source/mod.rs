//! A virtual file system over directories, zip archives and embedded files.

mod archive;
mod asset;
#[cfg_attr(target_family = "wasm", path = "preloaded.rs")]
mod directory;
mod paths;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use self::archive::Archive;
pub use self::asset::Asset;
pub(super) use self::asset::decode_text;
use self::directory::{DirectoryCache, is_directory, open_regular_file};
use self::paths::PathIndex;
use super::{Cause, Error, Result};
use crate::sync::lock;

/// A virtual file system: a directory, a zip archive, files embedded in the program, or an overlay
/// of several.
///
/// Paths may use either kind of slash. If no file matches exactly, lookup ignores case and Unicode
/// normalisation form, as Windows and macOS do. In a browser, the disk is the set of files that the page
/// has preloaded.
///
/// ```no_run
/// # use onedraw::formats::{Image, Source};
/// # macro_rules! include_bytes { ($path:literal) => { &[0] } }
/// let own = Source::embedded([("art/hero.png", &include_bytes!("../art/hero.png")[..])]);
/// let assets = Source::open("mod.zip")?.over(own);
/// let hero = Image::open(assets.asset("art/hero.png"))?;
/// # Ok::<(), onedraw::formats::Error>(())
/// ```
#[doc(alias = "vfs")]
#[derive(Clone)]
pub struct Source {
    /// In lookup order. Never empty.
    layers: Arc<[Arc<Layer>]>,
}

struct Layer {
    /// The prefix of file paths in messages.
    root: PathBuf,
    storage: Arc<Storage>,
    touched: Mutex<BTreeSet<PathBuf>>,
}

enum Storage {
    Directory(DirectoryCache),
    Zip(Archive),
    Embedded(PathIndex<&'static [u8]>),
}

impl Source {
    /// The maximum uncompressed file size: 1 GiB.
    pub const MAX_FILE_BYTES: u64 = 1 << 30;

    /// Opens the directory or zip archive at `path`.
    ///
    /// # Errors
    /// If `path` is neither a directory nor a readable zip archive.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if is_directory(path) {
            return Ok(Self::folder(path));
        }
        let open = || Archive::new(BufReader::new(open_regular_file(path)?.0));
        let source =
            Self::new(path, Storage::Zip(open().map_err(|cause| Error::new(path, cause))?));
        lock(&source.layers[0].touched).insert(path.to_owned());
        Ok(source)
    }

    /// The files in a directory. References may point outside it, as they can in an editor.
    #[doc(alias = "directory")]
    pub fn folder(path: impl AsRef<Path>) -> Self {
        Self::new(path.as_ref(), Storage::Directory(DirectoryCache::default()))
    }

    /// Opens a zip archive in memory. `name` is used only in error messages.
    ///
    /// If all files in an archive are under one top-level directory, paths may omit it.
    ///
    /// # Errors
    /// If `bytes` is not a zip archive.
    pub fn zip(name: impl AsRef<Path>, bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        let archive = Archive::new(Cursor::new(bytes)).map_err(|cause| Error::new(&name, cause))?;
        Ok(Self::new(name.as_ref(), Storage::Zip(archive)))
    }

    /// Files compiled into the program, as pairs of path and contents.
    pub fn embedded<'a>(files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Self {
        let files = files.into_iter().map(|(name, bytes)| (paths::normalize(name), bytes));
        Self::new(Path::new(""), Storage::Embedded(files.collect()))
    }

    /// Overlays this source on `base`, which supplies the files that this source lacks.
    #[doc(alias = "overlay")]
    #[must_use]
    pub fn over(self, base: Self) -> Self {
        Self { layers: self.layers.iter().chain(&*base.layers).cloned().collect() }
    }

    /// Returns a handle to the file at `path`, without reading it or checking that it exists.
    pub fn asset(&self, path: &str) -> Asset {
        Asset::new(self.clone(), paths::normalize(path))
    }

    /// The disk paths that have been read or looked up through this source or a clone of it.
    ///
    /// Watch these for hot reloading. They include the missing files of a failed load.
    #[doc(alias = "accessed_paths")]
    pub fn touched(&self) -> BTreeSet<PathBuf> {
        self.layers.iter().flat_map(|layer| lock(&layer.touched).clone()).collect()
    }

    /// The same files, with an empty list of [touched](Self::touched) paths.
    #[cfg(feature = "engine")]
    pub(crate) fn fork(&self) -> Self {
        let fork = |layer: &Arc<Layer>| {
            Arc::new(Layer {
                root: layer.root.clone(),
                storage: layer.storage.clone(),
                touched: Mutex::default(),
            })
        };
        Self { layers: self.layers.iter().map(fork).collect() }
    }

    /// Adds the touched paths of `fork`, which is from [`fork`](Self::fork), to its own.
    #[cfg(feature = "engine")]
    pub(crate) fn join(&self, fork: &Self) {
        for (layer, fork) in self.layers.iter().zip(&*fork.layers) {
            lock(&layer.touched).extend(lock(&fork.touched).iter().cloned());
        }
    }

    fn new(root: &Path, storage: Storage) -> Self {
        let layer =
            Layer { root: root.to_owned(), storage: storage.into(), touched: Mutex::default() };
        Self { layers: Arc::new([Arc::new(layer)]) }
    }

    fn find(&self, path: &Path) -> Result<(&Layer, FileLocation<'_>), Cause> {
        // Checked for all layers, so that a directory layer cannot be used to escape an archive.
        let has_zip = self.layers.iter().any(|layer| matches!(*layer.storage, Storage::Zip(_)));
        if has_zip && paths::escapes_root(path) {
            return Err(Cause::OutsideZip);
        }
        let mut layers = self.layers.iter();
        layers.find_map(|layer| Some((&**layer, layer.find(path)?))).ok_or(Cause::NotFound)
    }

    /// The names in `directory`, in all layers. One that cannot be read is empty.
    fn list_directory(&self, directory: &Path) -> BTreeSet<OsString> {
        let mut names = BTreeSet::new();
        for layer in &*self.layers {
            match &*layer.storage {
                Storage::Directory(cache) => names.extend(cache.list(&layer.root, directory)),
                Storage::Zip(archive) => names.extend(archive.list_directory(directory)),
                Storage::Embedded(index) => names.extend(index.list_directory(directory)),
            }
        }
        names
    }

    /// `path` prefixed with the root of the layer that contains it, or else of the first layer.
    fn display_path(&self, path: &Path) -> PathBuf {
        self.find(path).map_or(&*self.layers[0], |(layer, _)| layer).root.join(path)
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let roots: Vec<_> = self.layers.iter().map(|layer| &layer.root).collect();
        f.debug_tuple("Source").field(&roots).finish()
    }
}

impl Layer {
    fn find(&self, path: &Path) -> Option<FileLocation<'_>> {
        match &*self.storage {
            Storage::Directory(cache) => {
                let location = cache.find(&self.root, path);
                lock(&self.touched)
                    .insert(location.clone().unwrap_or_else(|| self.root.join(path)));
                location.map(FileLocation::OnDisk)
            }
            Storage::Zip(archive) => {
                archive.find(path).map(|entry| FileLocation::Zipped(archive, entry))
            }
            Storage::Embedded(index) => index.get(path).map(FileLocation::Embedded),
        }
    }
}

enum FileLocation<'a> {
    OnDisk(PathBuf),
    Zipped(&'a Archive, usize),
    Embedded(&'static [u8]),
}

impl FileLocation<'_> {
    fn read(self) -> Result<Cow<'static, [u8]>, Cause> {
        match self {
            Self::OnDisk(path) => {
                let (file, length) = open_regular_file(&path)?;
                read_within_limit(file, length).map(Cow::Owned)
            }
            Self::Zipped(archive, entry) => archive.read(entry).map(Cow::Owned),
            Self::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

fn read_within_limit(file: impl io::Read, size: u64) -> Result<Vec<u8>, Cause> {
    Cause::check_limit(size, Source::MAX_FILE_BYTES, "bytes")?;
    // Reading one extra byte makes the zip reader reach end of stream and verify its checksum.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    io::Read::read_to_end(&mut file.take(size + 1), &mut bytes)?;
    if bytes.len() as u64 > size {
        return Err(Cause::malformed(format!(
            "the data exceeds its declared size of {size} bytes"
        )));
    }
    Ok(bytes)
}
