//! Queries for ranks and table pages. Each function must run inside a transaction.

use onedraw::rules::{GAMES, GameDescriptor, Outcome};
use rusqlite::{Connection, Result, Row};
use serde::Serialize;

const ENTRY_COLUMNS: &str = "name, score, ticks, won, has_second_player,
    strftime('%Y-%m-%dT%H:%M:%SZ', submitted, 'unixepoch')";

#[derive(Debug, Serialize)]
pub struct Entry {
    /// One-based, and unique within a table.
    pub rank: i64,
    pub name: String,
    pub score: u32,
    pub ticks: u32,
    pub outcome: Outcome,
    /// Omitted for one player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<u8>,
    /// The submission time, in RFC 3339 format.
    pub submitted: String,
}

impl Entry {
    /// `row` starts with [`ENTRY_COLUMNS`].
    fn from_row(row: &Row, rank: i64) -> Result<Self> {
        let (name, score, ticks, won, has_second_player, submitted) = row.try_into()?;
        let outcome = if won { Outcome::Won } else { Outcome::Lost };
        let players = bool::then_some(has_second_player, 2);
        Ok(Self { rank, name, score, ticks, outcome, players, submitted })
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pagination {
    /// One-based.
    pub page: u32,
    pub per_page: u32,
}

/// One page of the ranking of one game under one rules version.
#[derive(Debug, Serialize)]
pub struct Table {
    pub game: &'static str,
    #[serde(skip)]
    pub rules_version: u32,
    /// Whether `rules_version` is the one that this server accepts.
    #[serde(skip)]
    pub is_current: bool,
    /// The row count of all pages.
    pub total: i64,
    #[serde(flatten)]
    pub pagination: Pagination,
    pub scores: Vec<Entry>,
}

pub fn read_entry(db: &Connection, id: i64) -> Result<Entry> {
    // The rank of the last tie, minus the later ties. A new run has none, so that count is O(1).
    db.prepare_cached(&format!(
        "SELECT {ENTRY_COLUMNS},
             (SELECT sum(run_count) FROM score_counts
              WHERE game = run.game AND rules = run.rules AND score >= run.score)
           - (SELECT count(*) FROM scores
              WHERE game = run.game AND rules = run.rules AND score = run.score AND id > run.id)
           AS rank
         FROM scores AS run WHERE id = ?"
    ))?
    .query_one([id], |row| Entry::from_row(row, row.get("rank")?))
}

pub fn read_table(
    db: &Connection,
    game: GameDescriptor,
    rules_version: u32,
    pagination: Pagination,
) -> Result<Table> {
    let total = db
        .prepare_cached(
            "SELECT coalesce(sum(run_count), 0) FROM score_counts WHERE game = ? AND rules = ?",
        )?
        .query_one((game.name, rules_version), |row| row.get(0))?;
    let offset = i64::from(pagination.page - 1) * i64::from(pagination.per_page);
    let mut scores = Vec::new();
    if let Some((score, tie_offset)) = seek_offset(db, game.name, rules_version, offset)? {
        let mut query = db.prepare_cached(&format!(
            "SELECT {ENTRY_COLUMNS} FROM scores WHERE game = ? AND rules = ? AND score <= ?
             ORDER BY score DESC, id LIMIT ? OFFSET ?"
        ))?;
        let parameters = (game.name, rules_version, score, pagination.per_page, tie_offset);
        let mut rows = query.query(parameters)?;
        while let Some(row) = rows.next()? {
            scores.push(Entry::from_row(row, offset + 1 + scores.len() as i64)?);
        }
    }
    let is_current = rules_version == game.rules_version;
    Ok(Table { game: game.name, rules_version, is_current, total, pagination, scores })
}

pub fn read_all_tables(db: &Connection, pagination: Pagination) -> Result<Vec<Table>> {
    let read_current =
        |&game: &GameDescriptor| read_table(db, game, game.rules_version, pagination);
    let mut tables = GAMES.iter().map(read_current).collect::<Result<Vec<_>>>()?;
    let mut other_versions = db.prepare_cached(
        "SELECT DISTINCT rules FROM score_counts WHERE game = ? AND rules != ? AND run_count > 0
         ORDER BY rules DESC",
    )?;
    for &game in GAMES {
        for version in
            other_versions.query_map((game.name, game.rules_version), |row| row.get(0))?
        {
            tables.push(read_table(db, game, version?, pagination)?);
        }
    }
    Ok(tables)
}

/// The score of the run at zero-based `offset`, and that run's offset among those with its score.
fn seek_offset(
    db: &Connection,
    game_name: &str,
    rules_version: u32,
    mut offset: i64,
) -> Result<Option<(u32, i64)>> {
    let mut query = db.prepare_cached(
        "SELECT score, run_count FROM score_counts WHERE game = ? AND rules = ? ORDER BY score DESC",
    )?;
    let mut rows = query.query((game_name, rules_version))?;
    while let Some(row) = rows.next()? {
        let (score, run_count): (u32, i64) = row.try_into()?;
        if offset < run_count {
            return Ok(Some((score, offset)));
        }
        offset -= run_count;
    }
    Ok(None)
}
