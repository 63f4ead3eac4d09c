//! The stored ghosts: the fastest track of each level.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::track::{Track, TrackKey};
use crate::storage::Store;

pub struct GhostLibrary {
    store: Store,
    /// This process's records by level index, which remain if the store cannot save them.
    new_records: BTreeMap<usize, Rc<Track>>,
}

impl GhostLibrary {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), new_records: BTreeMap::new() }
    }

    /// The fastest track of the level whose key is `key`.
    pub fn find_fastest(&self, level_index: usize, key: TrackKey) -> Option<Rc<Track>> {
        let bytes = self.store.read_file(&format_file_name(level_index));
        let stored = bytes.and_then(|bytes| Track::from_bytes(&bytes, key)).map(Rc::new);
        let new_record = self.new_records.get(&level_index).filter(|track| track.key == key);
        stored.into_iter().chain(new_record.cloned()).min_by_key(|track| track.samples.len())
    }

    /// Saves `track`, unless the stored one has the same key and is at least as fast.
    pub fn save(&mut self, level_index: usize, track: Track) {
        let (key, tick_count) = (track.key, track.samples.len());
        self.store.save_file(&format_file_name(level_index), track.to_bytes(), move |bytes| {
            Track::from_bytes(bytes, key).is_none_or(|stored| tick_count < stored.samples.len())
        });
        self.new_records.insert(level_index, Rc::new(track));
    }
}

fn format_file_name(level_index: usize) -> String {
    format!("ghosts/level-{}.ghost", level_index + 1)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::platformer::ghost::track::Sample;
    use crate::platformer::pose::Pose;

    const KEY: TrackKey = TrackKey { rules_version: 2, level_fingerprint: 7 };

    fn create_track(key: TrackKey, tick_count: i32) -> Track {
        let to_sample =
            |x| Sample { feet: [x, -400], pose: Pose::Running(3), faces_left: x % 2 == 0 };
        Track { key, samples: (0..tick_count).map(to_sample).collect() }
    }

    #[test]
    fn two_instances_keep_the_fastest_track_of_the_current_rules_and_level() {
        let directory = tempfile::tempdir().unwrap();
        let open = || GhostLibrary::new(&Store::new(Some(directory.path())));
        open().save(0, create_track(KEY, 300));
        open().save(0, create_track(KEY, 200));
        open().save(0, create_track(KEY, 250));
        assert_eq!(open().find_fastest(0, KEY).as_deref(), Some(&create_track(KEY, 200)));
        assert_eq!(open().find_fastest(1, KEY), None);

        let other_keys =
            [TrackKey { rules_version: 3, ..KEY }, TrackKey { level_fingerprint: 8, ..KEY }];
        for key in other_keys {
            assert_eq!(open().find_fastest(0, key), None);
            open().save(0, create_track(key, 900));
            assert_eq!(open().find_fastest(0, key).unwrap().samples.len(), 900);
        }
    }

    #[test]
    fn a_truncated_file_is_ignored_and_replaced() {
        let directory = tempfile::tempdir().unwrap();
        let open = || GhostLibrary::new(&Store::new(Some(directory.path())));
        open().save(0, create_track(KEY, 5));
        let path = directory.path().join("ghosts/level-1.ghost");
        let bytes = fs::read(&path).unwrap();
        for length in 0..bytes.len() {
            fs::write(&path, &bytes[..length]).unwrap();
            assert_eq!(open().find_fastest(0, KEY), None, "{length} bytes");
        }
        open().save(0, create_track(KEY, 50));
        assert_eq!(open().find_fastest(0, KEY).unwrap().samples.len(), 50);
    }
}
