//! Runs each host with onedraw and without, and compares what the two show.
//!
//! Every host draws a scene, then lets onedraw draw, then draws an orange badge over the HUD.

mod browser;
mod desktop;
mod screenshot;

use std::process::{Child, Command};

/// A child process that is killed on drop.
struct Process(Child);

impl Process {
    fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}")))
    }

    fn assert_running(&mut self) {
        assert_eq!(self.0.try_wait().unwrap(), None, "the program exited early");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
