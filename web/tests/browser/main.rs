//! End-to-end tests of the site in headless Chromium. `scripts/test-web` builds what they need.

mod arcade;
mod devtools;
mod display;
mod fixture;
mod input;
mod lifecycle;
mod screenshot;
mod server;
mod site;
mod storage;

use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// A child process that is killed on drop.
struct Process(Child);

impl Process {
    fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Resolves `path` from the repository's root.
fn resolve_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Returns the standard output of `command`, which must succeed.
fn run_command(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
