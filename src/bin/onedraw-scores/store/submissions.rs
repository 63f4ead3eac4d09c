//! Inserting runs.

use onedraw::rules::name::Name;
use onedraw::rules::{Outcome, RunResult};
use rusqlite::{Connection, Result, params};
use serde::Serialize;

use super::{Entry, copies, rankings};
use crate::verification::VerifiedRun;

/// The row that represents a submitted run. For a copy, it is the original's row.
#[derive(Debug, Serialize)]
pub struct Submission {
    pub game: String,
    #[serde(flatten)]
    pub entry: Entry,
    #[serde(rename = "new")]
    pub is_new: bool,
}

/// Must run in a write transaction, so that concurrent copies cannot both be inserted.
pub fn insert_run(db: &Connection, name: &Name, run: &VerifiedRun) -> Result<Submission> {
    let original_id = copies::find_original(db, run)?;
    let id = original_id.map_or_else(|| insert_row(db, name, run), Ok)?;
    let entry = rankings::read_entry(db, id)?;
    Ok(Submission { game: run.ruleset.game.clone(), entry, is_new: original_id.is_none() })
}

fn insert_row(db: &Connection, name: &Name, run: &VerifiedRun) -> Result<i64> {
    let RunResult { score, ticks, outcome } = run.result;
    let mut statement = db.prepare_cached(
        "INSERT INTO scores
             (game, name, score, ticks, won, rules, levels, fingerprint, replay, has_second_player)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let id = statement.insert(params![
        run.ruleset.game,
        name.as_str(),
        score,
        ticks,
        outcome == Outcome::Won,
        run.ruleset.rules_version,
        run.ruleset.levels_hash.cast_signed(),
        run.fingerprint.cast_signed(),
        run.replay_bytes,
        run.has_second_player(),
    ])?;
    copies::index_run(db, id, run)?;
    Ok(id)
}
