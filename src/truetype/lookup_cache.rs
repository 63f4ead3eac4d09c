//! A lock-free, fixed-size cache of font table lookups.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A direct-mapped cache of `1 << SLOT_BITS` values. A key has `KEY_BITS` bits, and a value has the
/// rest of 64. A colliding key evicts the previous one.
///
/// A slot packs key and value into one atomic word, so relaxed ordering suffices. The key with every
/// bit set is reserved.
pub(super) struct LookupCache<const SLOT_BITS: u32, const KEY_BITS: u32>(Box<[AtomicU64]>);

impl<const SLOT_BITS: u32, const KEY_BITS: u32> LookupCache<SLOT_BITS, KEY_BITS> {
    pub fn new() -> Self {
        Self((0..1 << SLOT_BITS).map(|_| AtomicU64::new(u64::MAX)).collect())
    }

    /// `look_up` must be deterministic.
    #[inline]
    pub fn get_or_insert_with(&self, key: u64, look_up: impl FnOnce() -> u64) -> u64 {
        // Fibonacci hashing, which spreads consecutive keys evenly.
        let slot = &self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        let word = slot.load(Relaxed);
        if word % (1 << KEY_BITS) == key {
            return word >> KEY_BITS;
        }
        let value = look_up();
        slot.store(value << KEY_BITS | key, Relaxed);
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_caches_its_latest_key_and_detects_collisions() {
        let cache = LookupCache::<1, 40>::new();
        for (key, value) in [(0, 5), (1, 0), (2, 0xff_ffff), (1 << 39, 9)] {
            assert_eq!(cache.get_or_insert_with(key, || value), value);
            assert_eq!(cache.get_or_insert_with(key, || 7), value);
        }
    }
}
