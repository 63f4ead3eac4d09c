//! Identifiers for atlases, groups, maps and fonts.

use std::hash::{BuildHasher, RandomState};

/// A random 64-bit id. It needs no shared counter, and collisions are negligible.
pub(crate) fn generate_id() -> u64 {
    RandomState::new().hash_one(())
}
