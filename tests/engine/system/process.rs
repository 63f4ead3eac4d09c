//! Child processes, and waiting for them.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const CHILD_VARIABLE: &str = "ONEDRAW_TEST_CHILD";

/// Whether this process was started by [`create_child_command`].
pub fn is_child() -> bool {
    std::env::var_os(CHILD_VARIABLE).is_some()
}

/// Returns a command that runs only the calling test, in a process with no display.
pub fn create_child_command() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args([thread::current().name().unwrap(), "--exact", "--nocapture", "--quiet"])
        .env(CHILD_VARIABLE, "1");
    for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(display);
    }
    command
}

/// Polls until `poll` returns a value. The timeout of about a minute only keeps a failure from
/// hanging.
#[track_caller]
pub fn wait_for<T>(description: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(value) = poll() {
            return value;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("timed out waiting for {description}");
}

#[track_caller]
pub fn wait_until(description: &str, mut poll: impl FnMut() -> bool) {
    wait_for(description, || poll().then_some(()));
}

/// A child process that is killed on drop.
pub struct Process {
    child: Child,
    pub stdout: LineReader,
    pub stderr: LineReader,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let stdout = LineReader::spawn(child.stdout.take().unwrap());
        Self { stdout, stderr: LineReader::spawn(child.stderr.take().unwrap()), child }
    }

    /// Asserts that the child's test passed, and returns the lines of its standard error.
    #[track_caller]
    pub fn wait_for_success(mut self) -> Vec<String> {
        assert!(self.wait_for_exit().success());
        self.stdout.wait_for_line("test result: ok. 1 passed");
        self.stderr.reader.take().unwrap().join().unwrap();
        self.stderr.get_lines()
    }

    /// Returns the number of the signal that terminated the process, if one did.
    pub fn wait_for_termination_signal(mut self) -> Option<i32> {
        self.wait_for_exit().signal()
    }

    #[track_caller]
    fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the child to exit", || self.child.try_wait().unwrap())
    }

    pub fn send_signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Returns the voluntary context switches and the CPU time in clock ticks, summed over all
    /// threads.
    pub fn get_activity(&self) -> [u64; 2] {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        tasks.fold([0; 2], |[wakeups, ticks], task| {
            let read = |name| {
                std::fs::read_to_string(task.as_ref().unwrap().path().join(name))
                    .unwrap_or_default()
            };
            let parse_number = |text: &str| text.trim().parse::<u64>().unwrap();
            let (status, stat) = (read("status"), read("stat"));
            let switches =
                status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
            let times = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
            [
                wakeups + switches.map_or(0, parse_number),
                ticks + times.map(parse_number).sum::<u64>(),
            ]
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
        if thread::panicking() {
            eprintln!(
                "{}\n{}",
                self.stdout.get_lines().join("\n"),
                self.stderr.get_lines().join("\n")
            );
        }
    }
}

/// Collects the lines of one output stream on a background thread.
pub struct LineReader {
    lines: Arc<Mutex<Vec<String>>>,
    next_index: usize,
    reader: Option<JoinHandle<()>>,
}

impl LineReader {
    fn spawn(stream: impl Read + Send + 'static) -> Self {
        let lines = Arc::<Mutex<Vec<_>>>::default();
        let shared = Arc::clone(&lines);
        let stream = BufReader::new(stream).lines().map_while(Result::ok);
        let reader =
            thread::spawn(move || stream.for_each(|line| shared.lock().unwrap().push(line)));
        Self { lines, next_index: 0, reader: Some(reader) }
    }

    pub fn get_lines(&self) -> Vec<String> {
        self.lines.lock().unwrap().clone()
    }

    /// Waits for the next line that starts with `prefix`, and returns the rest of it.
    #[track_caller]
    pub fn wait_for_line(&mut self, prefix: &str) -> String {
        wait_for(prefix, || {
            let has_ended = self.reader.as_ref().is_none_or(JoinHandle::is_finished);
            for line in &self.lines.lock().unwrap()[self.next_index..] {
                self.next_index += 1;
                if let Some(rest) = line.strip_prefix(prefix) {
                    return Some(Some(rest.to_owned()));
                }
            }
            has_ended.then_some(None)
        })
        .unwrap_or_else(|| panic!("the process exited without printing {prefix:?}"))
    }
}
