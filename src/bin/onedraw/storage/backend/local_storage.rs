//! The browser back end. Each file is one `localStorage` item, whose key is its path.
//!
//! The API is synchronous and an item is replaced atomically, so closing the tab loses no save.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, Storage, Window, js_sys};

use super::{Backend, Directories};

/// Other applications may share the origin.
const ROOT_DIRECTORY: &str = "onedraw";
/// Items are strings, so contents that are not UTF-8 are stored as a data URL.
const BASE64_PREFIX: &str = "data:;base64,";
/// How long a [`Lease`] outlives a tab that crashed.
const LEASE_MILLISECONDS: f64 = 10.0 * 60.0 * 1000.0;

pub struct PlatformBackend;

/// An update lock that excludes nothing.
pub struct NoLock;

impl Backend for PlatformBackend {
    const IS_FILE_SYSTEM: bool = false;
    type UpdateLock = NoLock;
    type Reservation = Lease;

    fn find_user_directories() -> io::Result<Directories> {
        open_storage()?;
        Ok(Directories { config: ROOT_DIRECTORY.into(), data: ROOT_DIRECTORY.into() })
    }

    fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let text = get_item(path)?;
        let decoded = text.strip_prefix(BASE64_PREFIX).map(|data| BASE64_STANDARD.decode(data));
        let mut bytes = decoded.and_then(Result::ok).unwrap_or_else(|| text.into_bytes());
        bytes.truncate(limit + 1);
        Ok(bytes)
    }

    fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
        match str::from_utf8(contents) {
            Ok(text) if !text.starts_with(BASE64_PREFIX) => set_item(path, text),
            _ => set_item(path, &format!("{BASE64_PREFIX}{}", BASE64_STANDARD.encode(contents))),
        }
    }

    fn check_writable(_path: &Path) -> io::Result<()> {
        open_storage().map(drop)
    }

    fn rename(source: &Path, destination: &Path) -> io::Result<()> {
        set_item(destination, &get_item(source)?)?;
        Self::remove(source)
    }

    fn remove(path: &Path) -> io::Result<()> {
        open_storage()?.remove_item(&path.to_string_lossy()).map_err(convert_exception)
    }

    fn exists(path: &Path) -> bool {
        get_item(path).is_ok()
    }

    fn create_parent_directory(_path: &Path) -> io::Result<()> {
        Ok(())
    }

    fn list_directory(directory: &Path) -> Vec<PathBuf> {
        let Ok(storage) = open_storage() else { return Vec::new() };
        let keys = (0..).map_while(|index| storage.key(index).ok().flatten());
        keys.map(PathBuf::from).filter(|path| path.parent() == Some(directory)).collect()
    }

    /// `localStorage` has no lock. An update completes within one task, and only the tab that has
    /// the focus takes input or advances a run, so the updates of two tabs do not overlap.
    fn lock_for_update(_path: &Path, _timeout: Duration) -> io::Result<NoLock> {
        Ok(NoLock)
    }

    fn reserve(path: &Path) -> io::Result<Lease> {
        Lease::acquire(get_lease_path(path))
    }

    fn is_reserved(path: &Path) -> bool {
        let expiry = get_item(&get_lease_path(path)).ok().and_then(|text| text.parse().ok());
        expiry.is_some_and(|expiry: f64| js_sys::Date::now() < expiry)
    }
}

/// An item that holds its own expiry time, in milliseconds since the Unix epoch.
pub struct Lease {
    path: PathBuf,
    /// Removes the item when the tab is closed or reloaded, which runs no destructor.
    _page_hide_listener: EventListener,
}

impl Lease {
    fn acquire(path: PathBuf) -> io::Result<Self> {
        set_item(&path, &(js_sys::Date::now() + LEASE_MILLISECONDS).to_string())?;
        let item_path = path.clone();
        let remove_item = move |_: &_| drop(PlatformBackend::remove(&item_path));
        let _page_hide_listener =
            EventListener::new(get_window()?.as_ref(), "pagehide", remove_item);
        Ok(Self { path, _page_hide_listener })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let _ = PlatformBackend::remove(&self.path);
    }
}

fn get_lease_path(path: &Path) -> PathBuf {
    path.with_extension("lease")
}

fn get_window() -> io::Result<Window> {
    web_sys::window().ok_or_else(create_blocked_error)
}

fn open_storage() -> io::Result<Storage> {
    get_window()?.local_storage().map_err(convert_exception)?.ok_or_else(create_blocked_error)
}

fn get_item(path: &Path) -> io::Result<String> {
    let item = open_storage()?.get_item(&path.to_string_lossy()).map_err(convert_exception)?;
    item.ok_or_else(|| ErrorKind::NotFound.into())
}

fn set_item(path: &Path, text: &str) -> io::Result<()> {
    open_storage()?.set_item(&path.to_string_lossy(), text).map_err(convert_exception)
}

/// The Web Storage API throws only `QuotaExceededError` and `SecurityError`.
fn convert_exception(exception: JsValue) -> io::Error {
    if exception.dyn_ref().is_some_and(|error: &DomException| error.name() == "QuotaExceededError")
    {
        io::Error::new(ErrorKind::StorageFull, "the browser's storage for this site is full")
    } else {
        create_blocked_error()
    }
}

fn create_blocked_error() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "the browser blocks storage for this site")
}
