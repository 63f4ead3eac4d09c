//! The best time and the gems of each cleared level, which also determine the unlocked levels.

use std::collections::BTreeMap;
use std::sync::Arc;

use onedraw::rules::platformer::{Level, Medal};
use serde::{Deserialize, Serialize};

use crate::storage::Document;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// Keyed by `level-1`, `level-2` and so on.
    best_ticks: BTreeMap<String, u32>,
    /// With the same keys. Each value has a bit for each gem that was carried to the door.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    gem_masks: BTreeMap<String, u32>,
}

/// The saved results of one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelRecord {
    /// `None` until the level is cleared.
    pub best_ticks: Option<u32>,
    pub gem_mask: u32,
}

impl LevelRecord {
    pub fn find_medal(self, level: &Level) -> Option<Medal> {
        level.find_medal(self.best_ticks?)
    }

    pub fn count_gems(self, level: &Level) -> u32 {
        (self.gem_mask & ((1 << level.gem_count()) - 1)).count_ones()
    }
}

/// The sums of the records of all levels.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The number earned, and the number that exist.
    pub gem_counts: [u32; 2],
    pub gold_medal_counts: [u32; 2],
}

impl Document for Progress {
    const FILE_NAME: &str = "platformer.toml";
    const VERSION: i64 = 1;
}

impl Progress {
    pub fn get_record(&self, level_index: usize) -> LevelRecord {
        let key = format_key(level_index);
        LevelRecord {
            best_ticks: self.best_ticks.get(&key).copied(),
            gem_mask: self.gem_masks.get(&key).copied().unwrap_or(0),
        }
    }

    pub fn compute_totals(&self, levels: &[Arc<Level>]) -> Totals {
        let mut totals = Totals::default();
        for (index, level) in levels.iter().enumerate() {
            let record = self.get_record(index);
            totals.gem_counts[0] += record.count_gems(level);
            totals.gem_counts[1] += level.gem_count();
            totals.gold_medal_counts[0] += u32::from(record.find_medal(level) == Some(Medal::Gold));
            totals.gold_medal_counts[1] += u32::from(level.medal_ticks().is_some());
        }
        totals
    }

    pub fn is_unlocked(&self, level_index: usize) -> bool {
        level_index == 0 || self.get_record(level_index - 1).best_ticks.is_some()
    }

    /// Keeps the shorter time, and the union of the gems.
    pub fn record_clear(&mut self, level_index: usize, ticks: u32, gem_mask: u32) {
        let best = self.best_ticks.entry(format_key(level_index)).or_insert(ticks);
        *best = ticks.min(*best);
        if gem_mask != 0 {
            *self.gem_masks.entry(format_key(level_index)).or_default() |= gem_mask;
        }
    }
}

fn format_key(level_index: usize) -> String {
    format!("level-{}", level_index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::{Persistent, Store};

    #[test]
    fn two_instances_keep_the_best_time_and_every_gem_of_each_level() {
        let directory = tempfile::tempdir().unwrap();
        let open =
            || -> Persistent<Progress> { Persistent::open(&Store::new(Some(directory.path()))) };
        let (mut one, mut other) = (open(), open());
        one.update(|progress| progress.record_clear(0, 3000, 0b001));
        other.update(|progress| progress.record_clear(0, 4000, 0b100));
        one.update(|progress| progress.record_clear(1, 3705, 0));

        let saved = open();
        let records = [0, 1, 2].map(|level_index| saved.get_record(level_index));
        assert_eq!(records.map(|record| record.best_ticks), [Some(3000), Some(3705), None]);
        assert_eq!(records.map(|record| record.gem_mask), [0b101, 0, 0]);
        assert_eq!([2, 3].map(|level_index| saved.is_unlocked(level_index)), [true, false]);
    }
}
