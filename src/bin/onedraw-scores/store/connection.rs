//! An asynchronous wrapper around a SQLite connection.

use std::sync::Arc;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::Mutex;

use super::StoreError;

/// A shared connection that runs one operation at a time, on the blocking thread pool.
#[derive(Clone)]
pub struct DbConnection(Arc<Mutex<Connection>>);

impl DbConnection {
    pub fn new(connection: Connection) -> Self {
        Self(Arc::new(connection.into()))
    }

    /// Once `operation` has started, it runs to completion even if the future is cancelled.
    pub async fn run_blocking<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let mut db = Arc::clone(&self.0).lock_owned().await;
        Ok(tokio::task::spawn_blocking(move || operation(&mut db)).await??)
    }

    /// Runs `operation` in a transaction, which is committed if it succeeds.
    pub async fn run_transaction<T: Send + 'static>(
        &self,
        behavior: TransactionBehavior,
        operation: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.run_blocking(move |db| {
            let transaction = db.transaction_with_behavior(behavior)?;
            let output = operation(&transaction)?;
            transaction.commit().map(|()| output)
        })
        .await
    }
}
