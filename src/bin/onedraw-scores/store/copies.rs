//! Finding the stored run of which a submission is a copy.

use std::cmp::Reverse;
use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, Result};

use crate::verification::VerifiedRun;

/// The maximum number of stored replays that are simulated for one submission.
const MAX_CANDIDATES: usize = 4;
/// The maximum number of rows that are read for one index key.
const MAX_ROWS_PER_KEY: u32 = 64;

/// The id of the row that has the fingerprint of `run`, or whose input `run` copies.
pub fn find_original(db: &Connection, run: &VerifiedRun) -> Result<Option<i64>> {
    let exact_match = db
        .prepare_cached("SELECT id FROM scores WHERE game = ? AND fingerprint = ?")?
        .query_one((&run.ruleset.game, run.fingerprint.cast_signed()), |row| row.get(0))
        .optional()?;
    if exact_match.is_some() {
        return Ok(exact_match);
    }
    for id in find_candidates(db, run)? {
        if load_run(db, id)?.is_some_and(|candidate| run.is_copy_of(&candidate)) {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

/// Adds `run`, which is stored in row `id`, to the similarity index.
pub fn index_run(db: &Connection, id: i64, run: &VerifiedRun) -> Result<()> {
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO similarity_keys VALUES (?, ?, ?)")?;
    for key in run.index_keys() {
        insert.execute((run.start_hash.cast_signed(), key, id))?;
    }
    Ok(())
}

/// Adds every row that the current rules can simulate to the similarity index.
pub fn index_stored_runs(db: &Connection) -> Result<()> {
    for id in db.prepare("SELECT id FROM scores")?.query_map([], |row| row.get(0))? {
        let id = id?;
        if let Some(run) = load_run(db, id)? {
            index_run(db, id, &run)?;
        }
    }
    Ok(())
}

/// The ids of the rows with the initial state of `run` that share the most index keys with it.
fn find_candidates(db: &Connection, run: &VerifiedRun) -> Result<Vec<i64>> {
    let mut query = db.prepare_cached(
        "SELECT score_id FROM similarity_keys WHERE start_hash = ? AND key = ?
         ORDER BY score_id LIMIT ?",
    )?;
    let mut match_counts = HashMap::<i64, u32>::new();
    for key in run.index_keys() {
        let parameters = (run.start_hash.cast_signed(), key, MAX_ROWS_PER_KEY);
        for id in query.query_map(parameters, |row| row.get(0))? {
            *match_counts.entry(id?).or_default() += 1;
        }
    }
    let mut ids: Vec<_> = match_counts.keys().copied().collect();
    ids.sort_unstable_by_key(|id| (Reverse(match_counts[id]), *id));
    ids.truncate(MAX_CANDIDATES);
    Ok(ids)
}

/// Simulates the replay in row `id`. Returns `None` if there is none that the current rules accept.
fn load_run(db: &Connection, id: i64) -> Result<Option<VerifiedRun>> {
    let mut query = db.prepare_cached("SELECT replay FROM scores WHERE id = ?")?;
    let replay_bytes = query.query_one([id], |row| row.get(0)).optional()?;
    Ok(replay_bytes.and_then(|bytes| VerifiedRun::from_bytes(bytes).ok()))
}
