//! The client of the score server.
//!
//! [`ScoreClient`] owns the [`outbox`] and the [`request_queue`], and is polled in each tick. Only
//! the [`transport`] differs between the desktop and the browser.

mod api;
mod client;
mod error;
mod outbox;
mod request_queue;
#[cfg(test)]
mod tests;
mod transport;

pub use client::ScoreClient;
