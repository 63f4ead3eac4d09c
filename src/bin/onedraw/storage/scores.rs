//! The high-score tables.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Document;

/// The capacity of each game's table.
const MAX_ENTRIES: usize = 100;

/// The tables by game name. Tables of unknown games are preserved.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scores(BTreeMap<String, Vec<ScoreEntry>>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreEntry {
    pub name: String,
    pub score: u32,
    pub ticks: u32,
    /// Stored only if it is not 1.
    #[serde(default = "get_default_player_count", skip_serializing_if = "is_default_player_count")]
    pub player_count: u8,
}

fn get_default_player_count() -> u8 {
    1
}

fn is_default_player_count(player_count: &u8) -> bool {
    *player_count == get_default_player_count()
}

impl ScoreEntry {
    /// The maximum number of characters in a name that is entered or displayed.
    pub const MAX_NAME_LENGTH: usize = 12;
}

impl Document for Scores {
    const FILE_NAME: &str = "scores.toml";
    const VERSION: i64 = 1;
}

impl Scores {
    /// Sorted by descending score.
    pub fn table(&self, game: &str) -> &[ScoreEntry] {
        self.0.get(game).map_or(&[], Vec::as_slice)
    }

    pub fn best_score(&self, game: &str) -> u32 {
        self.table(game).first().map_or(0, |entry| entry.score)
    }

    /// The zero-based index of `entry` in its table.
    pub fn find_rank(&self, game: &str, entry: &ScoreEntry) -> Option<usize> {
        self.table(game).iter().rposition(|other| other == entry)
    }

    /// Among equal scores, the earlier entry ranks higher.
    pub fn add(&mut self, game: &str, entry: ScoreEntry) {
        let table = self.0.entry(game.to_owned()).or_default();
        table.push(entry);
        table.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        table.truncate(MAX_ENTRIES);
    }

    pub fn rename(&mut self, game: &str, entry: &ScoreEntry, name: &str) {
        if let (Some(rank), Some(table)) = (self.find_rank(game, entry), self.0.get_mut(game)) {
            name.clone_into(&mut table[rank].name);
        }
    }
}
