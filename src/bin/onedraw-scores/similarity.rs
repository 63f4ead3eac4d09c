//! Near-duplicate detection for input sequences, by w-shingling with a MinHash index.
//!
//! Idle ticks are removed and the rest is run-length encoded. A shingle is a hash of
//! [`SHINGLE_LENGTH`] consecutive runs. Independent players do not repeat that many durations to
//! the tick, while an edit to a copy changes only the shingles that overlap it.
//!
//! The index keys are stored in the database, so a change to them needs a migration.

use std::collections::BTreeSet;
use std::hash::Hasher;

use fnv::FnvHasher;
use onedraw::rules::{Buttons, TICKS_PER_SECOND};

const SHINGLE_LENGTH: usize = 12;
/// Periodic input has few distinct shingles, which are no evidence of copying.
const MIN_SHARED_SHINGLES: usize = 4;
/// The k of the bottom-k MinHash sketch.
const SKETCH_SIZE: usize = 4;
/// Traces with too few shingles match only if they differ by at most this many idle ticks.
const MAX_IDLE_EDITS: u32 = TICKS_PER_SECOND / 2;
/// The number of non-idle ticks in the index key that finds such traces.
const PREFIX_KEY_TICKS: usize = 5 * TICKS_PER_SECOND as usize;

/// The buttons of each tick of one player, prepared for comparison.
pub struct InputTrace {
    shingles: BTreeSet<u32>,
    index_keys: Vec<u32>,
}

impl InputTrace {
    pub fn new(ticks: impl Iterator<Item = Buttons>) -> Self {
        let active: Vec<_> = ticks.filter(|&tick| tick != Buttons::NONE).collect();
        let prefix = &active[..active.len().min(PREFIX_KEY_TICKS)];
        let mut index_keys = vec![hash_runs(&encode_runs(prefix))];
        let mut shingles = BTreeSet::new();
        for shingle in encode_runs(&active).windows(SHINGLE_LENGTH).map(hash_runs) {
            if shingles.insert(shingle) && shingles.range(..shingle).nth(SKETCH_SIZE - 1).is_none()
            {
                index_keys.push(shingle);
            }
        }
        Self { shingles, index_keys }
    }

    /// Hashes of which similar traces share at least one, with high probability: that of the first
    /// [`PREFIX_KEY_TICKS`], and the bottom-k sketch of every prefix, so that a truncated copy is
    /// found too. Their expected number is logarithmic in the trace's length.
    pub fn index_keys(&self) -> &[u32] {
        &self.index_keys
    }

    /// Whether at least half of the smaller shingle set is contained in the larger.
    pub fn shares_most_shingles(&self, other: &Self) -> bool {
        let shared_count = self.shingles.intersection(&other.shingles).count();
        let smaller_count = self.shingles.len().min(other.shingles.len());
        shared_count >= MIN_SHARED_SHINGLES && 2 * shared_count >= smaller_count
    }
}

/// Whether deleting at most [`MAX_IDLE_EDITS`] idle ticks makes one input a prefix of the other.
pub fn differs_only_by_idle_ticks(mut left: &[Buttons], mut right: &[Buttons]) -> bool {
    let mut edit_count = 0;
    while let ([left_tick, left_rest @ ..], [right_tick, right_rest @ ..]) = (left, right) {
        edit_count += u32::from(left_tick != right_tick);
        match (*left_tick, *right_tick) {
            _ if edit_count > MAX_IDLE_EDITS => return false,
            _ if left_tick == right_tick => (left, right) = (left_rest, right_rest),
            (Buttons::NONE, _) => left = left_rest,
            (_, Buttons::NONE) => right = right_rest,
            _ => return false,
        }
    }
    true
}

/// Run-length encodes one player's `ticks` as pairs of button bits and tick count.
fn encode_runs(ticks: &[Buttons]) -> Vec<(u8, u32)> {
    ticks.chunk_by(Buttons::eq).map(|run| (run[0].bits() as u8, run.len() as u32)).collect()
}

/// FNV-1a, XOR-folded to 32 bits. It is the same on every platform.
fn hash_runs(runs: &[(u8, u32)]) -> u32 {
    let mut hasher = FnvHasher::default();
    for (button_bits, tick_count) in runs {
        hasher.write_u8(*button_bits);
        hasher.write(&tick_count.to_le_bytes());
    }
    let hash = hasher.finish();
    (hash ^ (hash >> 32)) as u32
}
