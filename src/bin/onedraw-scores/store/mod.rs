//! Score storage in SQLite.

mod connection;
mod copies;
mod rankings;
mod schema;
mod submissions;

use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::time::Duration;

use onedraw::rules::GameDescriptor;
use onedraw::rules::name::Name;
use onedraw::terminal::log_error;
use rusqlite::TransactionBehavior::{Deferred, Immediate};

use self::connection::DbConnection;
pub use self::rankings::{Entry, Pagination, Table};
pub use self::submissions::Submission;
use crate::verification::VerifiedRun;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
    #[error("the database belongs to another application")]
    ForeignDatabase,
    #[error("the schema is version {0}, but this server supports up to {max}", max = schema::VERSION)]
    UnsupportedSchema(u32),
    #[error("another process blocked the checkpoint, so the -wal file must be kept")]
    CheckpointBlocked,
}

/// A handle to the database. Reads have their own connection, so writes never delay them.
#[derive(Clone)]
pub struct Store {
    writer: DbConnection,
    reader: DbConnection,
}

impl Store {
    /// Opens or creates the database at `path`, and migrates it to the current schema.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        let connect = || schema::open_database(path).map(DbConnection::new);
        Ok(Self { writer: connect()?, reader: connect()? })
    }

    /// Stores `run` unless it is a copy of a stored run. Returns after the commit is synced to disk.
    pub async fn insert_run(&self, name: Name, run: VerifiedRun) -> Result<Submission, StoreError> {
        let insert = move |db: &_| submissions::insert_run(db, &name, &run);
        self.writer.run_transaction(Immediate, insert).await
    }

    pub async fn read_table(
        &self,
        game: GameDescriptor,
        rules_version: u32,
        pagination: Pagination,
    ) -> Result<Table, StoreError> {
        let read = move |db: &_| rankings::read_table(db, game, rules_version, pagination);
        self.reader.run_transaction(Deferred, read).await
    }

    /// Each game's current table, then the non-empty tables of its other rules versions.
    pub async fn read_all_tables(&self, pagination: Pagination) -> Result<Vec<Table>, StoreError> {
        let read = move |db: &_| rankings::read_all_tables(db, pagination);
        self.reader.run_transaction(Deferred, read).await
    }

    /// Copies new commits from the write-ahead log (WAL) to the database file at a fixed interval.
    /// A passive checkpoint waits for no other connection, and does no I/O if the WAL is unchanged.
    pub async fn checkpoint_periodically(&self) -> Infallible {
        let mut was_failing = false;
        loop {
            let result = self.run_checkpoint("PASSIVE").await;
            if let (Err(error), false) = (&result, was_failing) {
                log_error(format_args!("cannot checkpoint the database: {error}"));
            }
            was_failing = result.is_err();
            tokio::time::sleep(CHECKPOINT_INTERVAL).await;
        }
    }

    /// Copies all commits to the database file and empties the WAL.
    pub async fn flush_wal(&self) -> Result<(), StoreError> {
        let is_blocked = self.run_checkpoint("TRUNCATE").await?;
        if is_blocked { Err(StoreError::CheckpointBlocked) } else { Ok(()) }
    }

    /// Returns whether another connection blocked the checkpoint.
    async fn run_checkpoint(&self, mode: &str) -> Result<bool, StoreError> {
        let sql = format!("PRAGMA wal_checkpoint({mode})");
        self.writer.run_blocking(move |db| db.query_one(&sql, [], |row| row.get("busy"))).await
    }
}
