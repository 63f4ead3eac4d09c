//! The accept loop, with a connection limit and graceful shutdown.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use onedraw::terminal::log_error;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

use crate::clients::ClientId;
use crate::connection::serve_connection;
use crate::router::Router;

/// Half of the common limit of 1,024 file descriptors per process.
const MAX_CONNECTIONS: usize = 512;
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);
/// How long requests in flight may take to finish after the shutdown signal.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

/// Accepts connections until `shutdown_signal` completes, then drains the open ones.
pub async fn serve_until(
    socket: TcpListener,
    router: Router,
    shutdown_signal: impl Future<Output = ()>,
) {
    let (router, mut shutdown_signal) = (Arc::new(router), pin!(shutdown_signal));
    let mut connections = OpenConnections::default();
    loop {
        let accepted = tokio::select! {
            accepted = socket.accept() => accepted,
            () = &mut shutdown_signal => break,
        };
        connections.tasks.retain(|(_, task)| !task.is_finished());
        match accepted {
            Ok((stream, peer)) => {
                if connections.tasks.len() == MAX_CONNECTIONS {
                    connections.evict_one().await;
                }
                let task = tokio::spawn(serve_connection(stream, peer.ip(), Arc::clone(&router)));
                connections.tasks.push((peer.ip().into(), task));
            }
            // The usual cause is file descriptor exhaustion.
            Err(error) => {
                if !connections.evict_one().await {
                    log_error(format_args!("cannot accept a connection: {error}"));
                    sleep(ACCEPT_RETRY_DELAY).await;
                }
            }
        }
    }
    drop(socket);
    connections.drain().await;
}

#[derive(Default)]
struct OpenConnections {
    /// Oldest first. A connection carries one request, so the oldest is the slowest.
    tasks: Vec<(ClientId, JoinHandle<()>)>,
}

impl OpenConnections {
    /// Closes the oldest connection of the client that has the most, and returns `false` if there
    /// is none. Rejecting new connections instead would let slow clients block all others.
    async fn evict_one(&mut self) -> bool {
        let mut counts = HashMap::<ClientId, usize>::new();
        for (client, _) in &self.tasks {
            *counts.entry(*client).or_default() += 1;
        }
        let priority = |&index: &usize| Reverse(counts[&self.tasks[index].0]);
        let Some(index) = (0..self.tasks.len()).min_by_key(priority) else { return false };
        cancel_task(self.tasks.remove(index).1).await;
        true
    }

    /// Waits up to [`DRAIN_TIMEOUT`] for the connections to finish, and closes the rest.
    async fn drain(self) {
        let deadline = Instant::now() + DRAIN_TIMEOUT;
        for (_, mut task) in self.tasks {
            if timeout_at(deadline, &mut task).await.is_err() {
                cancel_task(task).await;
            }
        }
    }
}

/// Returns once the task has been dropped, and its socket closed.
async fn cancel_task(task: JoinHandle<()>) {
    task.abort();
    let _ = task.await;
}
