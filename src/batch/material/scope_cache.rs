//! Lets the draws of one frame that use an unchanged material share its scope and its values.

use crate::batch::scope::Scope;
use crate::encoding::ScopeIndex;
use crate::id::generate_id;

/// It is searched linearly.
const CAPACITY: usize = 8;

/// Identifies one material with one set of values. A clone gets a new random one, because the two
/// may then be changed independently.
#[derive(Debug)]
pub(super) struct Revision(u64);

impl Revision {
    pub fn new() -> Self {
        Self(generate_id())
    }

    #[inline]
    pub fn advance(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0
    }
}

impl Clone for Revision {
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// A material's [`Revision`], and the scope in which it is used.
pub(super) type Key = (u64, ScopeIndex);

/// A scope that shades with a material, and the draw state that goes with it.
#[derive(Clone, Copy)]
pub(super) struct MaterialScope {
    pub scope: Scope,
    /// Of the material's header and values.
    pub aux_index: u32,
    pub cull_margin: f32,
}

/// The frame's latest material scopes, with FIFO eviction.
#[derive(Default)]
pub(in crate::batch) struct MaterialScopeCache {
    entries: Vec<(Key, MaterialScope)>,
    insert_count: usize,
}

impl MaterialScopeCache {
    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.insert_count = 0;
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<MaterialScope> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    #[inline]
    pub(super) fn insert(&mut self, key: Key, scope: MaterialScope) {
        match self.entries.get_mut(self.insert_count % CAPACITY) {
            Some(entry) => *entry = (key, scope),
            None => self.entries.push((key, scope)),
        }
        self.insert_count += 1;
    }
}
