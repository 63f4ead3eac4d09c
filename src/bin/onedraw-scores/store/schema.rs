//! Opening, creating and migrating the database.

use std::fs;
use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::{StoreError, copies};

/// Identifies a score database, in SQLite's `application_id`.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"1drw");
/// The migration at index `n` upgrades schema version `n`, which is stored in `user_version`.
const MIGRATIONS: &[fn(&Connection) -> rusqlite::Result<()>] = &[
    |db| db.execute_batch(include_str!("migrations/1.sql")),
    |db| {
        db.execute_batch(include_str!("migrations/2.sql"))?;
        copies::index_stored_runs(db)
    },
    |db| db.execute_batch(include_str!("migrations/3.sql")),
];
pub const VERSION: u32 = MIGRATIONS.len() as u32;

/// Opens the database and migrates it in one transaction. A rejected file is not modified.
pub fn open_database(path: &Path) -> Result<Connection, StoreError> {
    // SQLite treats some relative paths, such as ":memory:", as temporary databases.
    let path = std::path::absolute(path)?;
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut db = Connection::open(path)?;
    // Sync each commit to disk before it returns.
    db.pragma_update(None, "synchronous", "FULL")?;

    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let (application_id, version, is_empty): (i32, u32, bool) = transaction.query_one(
        "SELECT application_id, user_version, NOT EXISTS (SELECT * FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    if application_id != APPLICATION_ID && (application_id, version, is_empty) != (0, 0, true) {
        return Err(StoreError::ForeignDatabase);
    }
    let pending = MIGRATIONS.get(version as usize..);
    for migrate in pending.ok_or(StoreError::UnsupportedSchema(version))? {
        migrate(&transaction)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()?;

    // With a write-ahead log, readers never wait for the writer.
    db.pragma_update(None, "journal_mode", "WAL")?;
    Ok(db)
}
