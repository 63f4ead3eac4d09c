//! Persistent storage: settings, scores and other files that outlive the process.
//!
//! To persist a new value, implement [`Document`] for it and open it with [`Persistent::open`].
//! Every write goes through [`Store::write`], which retries failures. Only the [`Backend`]
//! differs between the desktop and the browser.

mod backend;
mod binary_file;
mod document;
mod event;
mod format;
mod persistent;
mod scores;
mod server_url;
mod settings;
mod store;
mod volume;
mod write_queue;

pub use backend::{Backend, PlatformBackend};
pub use document::Document;
pub use event::StorageEvent;
pub use persistent::Persistent;
pub use scores::{ScoreEntry, Scores};
pub use server_url::ServerUrl;
pub use settings::{Action, Settings};
pub use store::Store;
pub use volume::Volume;
pub use write_queue::WriteError;
