//! An online score server that computes each score by simulating the submitted replay.
//!
//! [`listener`] accepts connections, [`connection`] serves HTTP on each, and [`router`] handles the
//! requests. A submission passes through [`rate_limiter`], [`upload`] and [`verification`] to
//! [`store`], which uses [`similarity`] to reject copies. [`origins`] decides which web pages may
//! use the API, and [`site`] serves the browser build.

mod clients;
mod connection;
mod error;
mod listener;
mod origins;
mod page;
mod query;
mod rate_limiter;
mod response;
mod router;
mod shutdown;
mod similarity;
mod site;
mod store;
mod upload;
mod verification;

use std::io::{self, Write};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use onedraw::terminal;
use tokio::net::TcpListener;

use clients::TrustedProxies;
use origins::{OriginPattern, OriginPolicy};
use rate_limiter::RateLimiter;
use router::Router;
use site::{Site, SiteError};
use store::{Store, StoreError};

/// The onedraw arcade's score server, which computes each score from its replay
#[derive(Debug, Parser)]
#[command(name = env!("CARGO_BIN_NAME"), version)]
struct Cli {
    /// The SQLite database, which is created if it does not exist
    #[arg(long, value_name = "FILE", default_value = "scores.db")]
    db: PathBuf,
    /// The address and port to listen on. Port 0 selects a free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// Trust the X-Forwarded-For header of the proxy at this address (repeatable)
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// The maximum number of submissions per minute from one client
    #[arg(long, value_name = "N", default_value = "30")]
    rate: NonZeroU32,
    /// Serve the site that scripts/build-web wrote to this directory, under /play/
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Also let web pages from this origin use the API, or with * from any origin (repeatable)
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<OriginPattern>,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{}: {cause}", path.display())]
    Database { path: PathBuf, cause: StoreError },
    #[error("{}: {cause}", path.display())]
    Site { path: PathBuf, cause: SiteError },
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    #[error("cannot install the signal handlers: {0}")]
    Signal(io::Error),
}

fn main() -> ExitCode {
    match terminal::parse_arguments().map(run_server) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            terminal::log_error(error);
            ExitCode::FAILURE
        }
        Err(usage_exit_code) => usage_exit_code,
    }
}

/// Network I/O runs on this thread. Simulation and queries run on the blocking thread pool.
#[tokio::main(flavor = "current_thread")]
async fn run_server(cli: Cli) -> Result<(), Error> {
    let Cli { db, listen, proxy, rate, site, allow_origin } = cli;
    let listen_error = |cause| Error::Listen { address: listen.clone(), cause };
    let database_error = |cause| Error::Database { path: db.clone(), cause };
    let open_site =
        |path: PathBuf| Site::open(&path, &db).map_err(|cause| Error::Site { path, cause });

    let site = site.map(open_site).transpose()?;
    let has_site = site.is_some();
    let socket = TcpListener::bind(&listen).await.map_err(listen_error)?;
    let address = socket.local_addr().map_err(listen_error)?;
    let store = Store::open(&db).map_err(database_error)?;
    let router = Router::new(
        store.clone(),
        site,
        OriginPolicy::new(&allow_origin),
        TrustedProxies::new(&proxy),
        RateLimiter::new(rate),
    );
    let shutdown_signal = shutdown::register_signals().map_err(Error::Signal)?;
    let _ = writeln!(io::stdout(), "listening on http://{address}");
    if has_site {
        let _ = writeln!(io::stdout(), "play at http://{address}{}/", site::PATH_PREFIX);
    }

    tokio::select! {
        () = listener::serve_until(socket, router, shutdown_signal) => {}
        never = store.checkpoint_periodically() => match never {},
    }
    store.flush_wal().await.map_err(database_error)
}
