//! The objects of one type that a context owns, in a slot map with generational indices.

use std::ffi::c_char;

use rustc_hash::FxHashMap;

use super::error::{Error, Result};
use crate::id::generate_id;

const MAX_OBJECTS: usize = 1 << 24;

/// A C struct that holds the id of an object.
pub trait Handle: Copy {
    type Object;
    const TYPE_NAME: &str;

    fn from_id(id: u64) -> Self;
    fn id(self) -> u64;

    fn is_null(self) -> bool {
        self.id() == 0
    }
}

/// A non-zero id that has `index` in its low bits. The others are random, so that it matches no id
/// of an earlier object, of another type or from another context. `capacity` is a power of two.
pub fn create_id(index: usize, capacity: usize) -> u64 {
    1 << 63 | generate_id() & !(capacity as u64 - 1) | index as u64
}

pub struct Table<H: Handle> {
    entries: Vec<Option<Entry<H::Object>>>,
    free_indices: Vec<usize>,
}

struct Entry<T> {
    id: u64,
    object: T,
    strings: StringPool,
}

impl<H: Handle> Table<H> {
    pub fn insert(&mut self, object: H::Object) -> Result<H> {
        let index = self.free_indices.pop().unwrap_or(self.entries.len());
        if index == MAX_OBJECTS {
            return Err(Error::TooManyObjects { type_name: H::TYPE_NAME, limit: MAX_OBJECTS });
        }
        if index == self.entries.len() {
            self.entries.push(None);
        }
        let id = create_id(index, MAX_OBJECTS);
        self.entries[index] = Some(Entry { id, object, strings: StringPool::default() });
        Ok(H::from_id(id))
    }

    #[inline]
    pub fn get(&self, handle: H) -> Result<&H::Object> {
        match self.entries.get(to_index(handle)) {
            Some(Some(entry)) if entry.id == handle.id() => Ok(&entry.object),
            _ => Err(to_error(handle)),
        }
    }

    /// As [`get`](Self::get), with `None` for a null handle.
    #[inline]
    pub fn get_optional(&self, handle: H) -> Result<Option<&H::Object>> {
        (!handle.is_null()).then(|| self.get(handle)).transpose()
    }

    #[inline]
    pub fn get_mut(&mut self, handle: H) -> Result<&mut H::Object> {
        Ok(self.get_with_strings(handle)?.0)
    }

    /// The object, and the strings that are freed with it.
    #[inline]
    pub fn get_with_strings(&mut self, handle: H) -> Result<(&mut H::Object, &mut StringPool)> {
        match self.entries.get_mut(to_index(handle)) {
            Some(Some(entry)) if entry.id == handle.id() => {
                Ok((&mut entry.object, &mut entry.strings))
            }
            _ => Err(to_error(handle)),
        }
    }

    /// Returns `None` for a null handle, which is no error, as for `free`.
    pub fn remove(&mut self, handle: H) -> Result<Option<H::Object>> {
        if self.get_optional(handle)?.is_none() {
            return Ok(None);
        }
        self.free_indices.push(to_index(handle));
        Ok(self.entries[to_index(handle)].take().map(|entry| entry.object))
    }

    pub fn destroy(&mut self, handle: H) -> Result<()> {
        self.remove(handle).map(drop)
    }
}

impl<H: Handle> Default for Table<H> {
    fn default() -> Self {
        Self { entries: Vec::new(), free_indices: Vec::new() }
    }
}

fn to_index(handle: impl Handle) -> usize {
    handle.id() as usize % MAX_OBJECTS
}

fn to_error<H: Handle>(handle: H) -> Error {
    Error::InvalidHandle { type_name: H::TYPE_NAME, id: handle.id() }
}

/// NUL-terminated copies of the strings that have been returned to C.
#[derive(Default)]
pub struct StringPool(FxHashMap<String, String>);

impl StringPool {
    /// The pointer is valid until the pool is dropped.
    pub fn intern(&mut self, text: &str) -> *const c_char {
        if !self.0.contains_key(text) {
            self.0.insert(text.to_owned(), format!("{text}\0"));
        }
        self.0[text].as_ptr().cast()
    }
}
