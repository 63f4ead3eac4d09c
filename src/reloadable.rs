//! A value that hot reload can replace behind shared references.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

/// A copy-on-write value whose clones all switch to a replacement.
///
/// References to the old value may still exist, so versions form an append-only linked list. A
/// version is freed once every clone that began at or before it has been dropped or modified.
#[derive(Clone, Debug)]
pub(crate) struct Reloadable<T> {
    value: Arc<T>,
    /// `None` only while it is dropped.
    replacement: Option<Arc<OnceLock<Self>>>,
}

impl<T> Reloadable<T> {
    #[allow(dead_code, reason = "only the optional layers create and replace values")]
    pub fn new(value: T) -> Self {
        Self { value: Arc::new(value), replacement: Some(Arc::default()) }
    }

    /// Makes `self` and its clones refer to the value of `replacement`, which must not be one of them.
    #[allow(dead_code, reason = "only the optional layers create and replace values")]
    pub fn replace(&self, replacement: Self) {
        if let Some(cell) = &self.get_latest().replacement {
            cell.get_or_init(|| replacement);
        }
    }

    fn get_latest(&self) -> &Self {
        let mut version = self;
        while let Some(next) = version.replacement.as_ref().and_then(|cell| cell.get()) {
            version = next;
        }
        version
    }
}

impl<T> Deref for Reloadable<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.get_latest().value
    }
}

impl<T: Clone> DerefMut for Reloadable<T> {
    fn deref_mut(&mut self) -> &mut T {
        *self = self.get_latest().clone();
        Arc::make_mut(&mut self.value)
    }
}

/// Iterative, because recursion over a long list would overflow the stack.
impl<T> Drop for Reloadable<T> {
    fn drop(&mut self) {
        let mut link = self.replacement.take();
        while let Some(mut next) = link.and_then(Arc::into_inner).and_then(OnceLock::into_inner) {
            link = next.replacement.take();
        }
    }
}
