//! The score server, serving the site and the tests' own files.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::{Process, resolve_path, run_command};

const PROBE_MODULE: &str = "target/web-build/wasm32-unknown-unknown/web/examples/web_probe.wasm";

/// A copy of the site, with the probe in `probe/` and the test replays in `arcade/replays/`.
pub static SITE_DIRECTORY: LazyLock<PathBuf> = LazyLock::new(|| {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("site");
    if directory.exists() {
        fs::remove_dir_all(&directory).unwrap();
    }
    for (source, destination) in [("target/site", ""), ("tests/replays", "arcade/replays")] {
        let destination = directory.join(destination);
        run_command(Command::new("cp").arg("-R").args([resolve_path(source), destination]));
    }
    run_command(
        Command::new(env!("CARGO_BIN_EXE_onedraw-web"))
            .current_dir(resolve_path("tests/web"))
            .arg("page")
            .args([resolve_path(PROBE_MODULE), directory.join("probe")])
            .args(["--preload", "assets", "--title", "<b>\"Probe\" {{title}}"]),
    );
    directory
});

pub struct Server {
    /// Such as `http://127.0.0.1:8080`.
    pub origin: String,
    _process: Process,
    _database_directory: TempDir,
}

impl Server {
    pub fn start() -> Self {
        let database_directory = TempDir::new().unwrap();
        let mut process = Process::spawn(
            Command::new(resolve_path("target/debug/onedraw-scores"))
                .current_dir(&database_directory)
                .args(["--listen", "127.0.0.1:0", "--site"])
                .arg(&*SITE_DIRECTORY)
                .stdout(Stdio::piped()),
        );
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let origin = line.split_whitespace().find(|word| word.starts_with("http://"));
        let origin = origin.expect("the server did not print its URL").trim_end_matches('/').into();
        Self { origin, _process: process, _database_directory: database_directory }
    }
}
