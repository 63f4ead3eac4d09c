//! Starts worker processes, and requests measurements from them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::egl;
use crate::measure::Measure;
use crate::platform::Platform;
use crate::worker::{Round, WorkerConfig};

/// The `GL_RENDERER` string of Mesa's null driver.
const NULL_RENDERER: &str = "NOOP";

/// A command that runs this executable on Mesa's null driver.
pub fn create_null_driver_command() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.envs([("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]);
    // Selects Mesa even if the display's GL driver is another vendor's.
    command.env("__GLX_VENDOR_LIBRARY_NAME", "mesa");
    Ok(command)
}

/// A warmed-up worker. It blocks on its standard input between rounds, and exits when dropped.
pub struct WorkerProcess {
    pub config: WorkerConfig,
    /// Its `GL_RENDERER` string.
    pub renderer: String,
    child: Child,
    stdout: BufReader<ChildStdout>,
    stderr: NamedTempFile,
}

impl WorkerProcess {
    pub fn start(config: WorkerConfig) -> Result<Self> {
        Self::start_with(&mut Command::new(std::env::current_exe()?), config)
    }

    pub fn start_on_null_driver(mut config: WorkerConfig) -> Result<Self> {
        if let Platform::Egl { device_index } = &mut config.platform {
            *device_index = egl::find_software_device().context("EGL lists no Mesa device")?;
        }
        let worker = Self::start_with(&mut create_null_driver_command()?, config)?;
        ensure!(worker.renderer == NULL_RENDERER, "GALLIUM_NOOP selected {}", worker.renderer);
        Ok(worker)
    }

    /// The last word of `command` must be this executable.
    pub fn start_with(command: &mut Command, config: WorkerConfig) -> Result<Self> {
        let stderr = NamedTempFile::new()?;
        let mut child = command
            .args(["worker", &serde_json::to_string(&config)?])
            // Every library must use the same window system.
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr.reopen()?)
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let stdout = BufReader::new(child.stdout.take().expect("standard output is piped"));
        let mut worker = Self { config, renderer: String::new(), child, stdout, stderr };
        worker.renderer = worker.read_reply()?;
        Ok(worker)
    }

    pub fn run_round(&mut self, measure: Measure) -> Result<Round> {
        let stdin = self.child.stdin.as_mut().context("the worker has exited")?;
        writeln!(stdin, "{}", serde_json::to_string(&measure)?)?;
        self.read_reply()
    }

    fn read_reply<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        if self.stdout.read_line(&mut line)? == 0 {
            let (status, stderr) = (self.child.wait()?, std::fs::read(&self.stderr)?);
            let WorkerConfig { library, scene_name, .. } = &self.config;
            let stderr = String::from_utf8_lossy(&stderr);
            bail!("{library} failed on {scene_name} ({status}): {}", stderr.trim_end());
        }
        serde_json::from_str(&line).with_context(|| format!("invalid worker reply: {line}"))
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        // `wait` closes standard input first. The exit status no longer affects any result.
        let _ = self.child.wait();
    }
}
