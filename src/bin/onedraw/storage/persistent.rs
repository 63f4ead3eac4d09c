//! A value backed by a TOML file. It survives crashes, full disks and concurrent processes.

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::io;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::backend::read_if_exists;
use super::format::{self, ParseError, ParsedFile};
use super::store::EventSender;
use super::{Backend, Document, PlatformBackend, StorageEvent, Store};

/// A [`Document`] as last read, with this process's changes applied.
pub struct Persistent<D> {
    store: Store,
    value: D,
    /// Shared with the write operation, which the store may retry later.
    journal: Rc<RefCell<Journal<D>>>,
}

type Change<D> = Box<dyn Fn(&mut D)>;

#[derive(Default)]
struct Journal<D> {
    /// Reapplied to the file's current contents, so that other processes' saves are preserved.
    unsaved_changes: Vec<Change<D>>,
    /// What the latest successful save wrote.
    saved_value: Option<D>,
}

impl<D> Deref for Persistent<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.value
    }
}

impl<D: Document> Persistent<D> {
    /// Reads the document. Nothing is written, unless a file that users do not edit is corrupt.
    pub fn open(store: &Store) -> Self {
        let mut this = Self { store: store.clone(), value: D::default(), journal: Rc::default() };
        let Some(path) = store.document_path::<D>() else { return this };
        let events = &store.event_sender;
        match read_file::<D>(&path) {
            Err(cause) => events.send(StorageEvent::ReadFailed { path, cause }),
            Ok(Err(cause)) if D::IS_USER_EDITED || cause.is_newer_version() => {
                events.send(StorageEvent::FileIgnored { path, cause });
            }
            Ok(Err(_)) => this.save(),
            Ok(Ok(ParsedFile { value, source })) => {
                this.value = value;
                if D::IS_USER_EDITED {
                    for statement in source.invalid_statements {
                        events
                            .send(StorageEvent::StatementIgnored { path: path.clone(), statement });
                    }
                } else if !source.invalid_statements.is_empty() {
                    this.save();
                }
            }
        }
        this
    }

    /// Applies `change` to the value and saves it. The store retries a failed save.
    ///
    /// `change` runs more than once: on the value, and on the file's contents at each attempt.
    pub fn update(&mut self, change: impl Fn(&mut D) + 'static) {
        change(&mut self.value);
        self.journal.borrow_mut().unsaved_changes.push(Box::new(change));
        self.save();
    }

    fn save(&mut self) {
        let Some(path) = self.store.document_path::<D>() else {
            return self.journal.borrow_mut().unsaved_changes.clear();
        };
        // The result of an earlier retry lacks the latest change.
        self.journal.borrow_mut().saved_value = None;
        let (journal, events) = (self.journal.clone(), self.store.event_sender.clone());
        self.store.write(path, move |path, lock_timeout| {
            let _lock = PlatformBackend::lock_for_update(path, lock_timeout)?;
            let saved_value = rewrite_file(path, &journal.borrow().unsaved_changes, &events)?;
            journal
                .replace(Journal { unsaved_changes: Vec::new(), saved_value: Some(saved_value) });
            Ok(())
        });
        if let Some(value) = self.journal.borrow_mut().saved_value.take() {
            self.value = value;
        }
    }
}

/// A missing file reads as the default value.
fn read_file<D: Document>(path: &Path) -> io::Result<Result<ParsedFile<D>, ParseError>> {
    let bytes = read_if_exists(path, format::MAX_FILE_BYTES)?;
    Ok(bytes.map_or_else(|| Ok(ParsedFile::default()), format::parse))
}

/// Read-modify-write, under the caller's lock. Contents that it would drop go to a backup file.
fn rewrite_file<D: Document>(
    path: &Path,
    changes: &[Change<D>],
    events: &EventSender,
) -> io::Result<D> {
    let mut file = match read_file::<D>(path)? {
        Ok(file) => file,
        Err(cause) if cause.is_newer_version() => return Err(io::Error::other(cause)),
        Err(cause) => {
            let backup = find_backup_path(path);
            PlatformBackend::rename(path, &backup)?;
            events.send(StorageEvent::FileMoved { path: path.into(), cause, backup });
            ParsedFile::default()
        }
    };
    let text = file.update(|value| changes.iter().for_each(|change| change(value)));
    match file.source.invalid_statements.into_iter().next() {
        Some(first_invalid) if !D::IS_USER_EDITED => {
            let backup = find_backup_path(path);
            PlatformBackend::write(&backup, &file.source.bytes)?;
            // Otherwise each retry would leave another backup.
            PlatformBackend::write(path, text.as_bytes())
                .inspect_err(|_| drop(PlatformBackend::remove(&backup)))?;
            events.send(StorageEvent::FileRepaired { path: path.into(), first_invalid, backup });
        }
        _ => PlatformBackend::write(path, text.as_bytes())?,
    }
    Ok(file.value)
}

/// The first of `PATH.damaged-1`, `PATH.damaged-2` and so on that does not exist.
fn find_backup_path(path: &Path) -> PathBuf {
    let mut candidates = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
    candidates
        .find(|candidate| !PlatformBackend::exists(candidate))
        .expect("the range is unbounded")
}
